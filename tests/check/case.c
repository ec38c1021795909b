#include "tests/check/case.h"

typedef struct {
    void (*body)(const scene *);
    bool faulty;
    float *x, *y;
    _Atomic(uint32_t) blamed[MOST_BLAMED];
} run;

void blame_line(const scene *s, uint32_t line)
{
    for (int i = 0; i < MOST_BLAMED; i++) {
        uint32_t held = 0;
        if (atomic_compare_exchange_strong(&s->blamed[i], &held, line) || held == line)
            return;
    }
}

static void kernel(void *args)
{
    run *r = args;
    scene s = {r->faulty,
               asc_block_idx(),
               asc_global_make(r->x, ASC_FLOAT32),
               asc_global_make(r->y, ASC_FLOAT32),
               asc_global_make(asc_user_workspace(), ASC_FLOAT32),
               .blamed = r->blamed};
    s.a = asc_scratch_init(ASC_FLOAT32, 1024);
    s.b = asc_scratch_init(ASC_FLOAT32, 1024);
    s.c = asc_scratch_init(ASC_FLOAT32, 1024);
    r->body(&s);
}

static asc_status launch(run *r, const expectation *expected, uint32_t threads)
{
    asc_launch_options options = expected->options;
    options.threads = threads;
    options.report = ASC_OFF;
    options.cores = options.cores ? options.cores : 8;
    options.check = options.check ? options.check : ASC_CHECK_ON;
    options.workspace_bytes = 4096;
    const asc_gm_buffer output = {r->y, expected->output_length * sizeof(float), "y", true};
    options.buffers = &output;
    options.buffer_count = 1;
    for (int i = 0; i < SCENE_LENGTH; i++)
        r->x[i] = r->y[i] = 1;
    return asc_launch(kernel, r, expected->blocks ? expected->blocks : 3, &options);
}

static bool is_blamed(const run *r, uint32_t line)
{
    for (int i = 0; i < MOST_BLAMED; i++)
        if (r->blamed[i] == line)
            return true;
    return false;
}

static bool is_padding_warning(const asc_finding *f)
{
    return f->kind == ASC_FINDING_GM_BOUNDS && !f->is_error;
}

static void expect_findings(const run *r, const expectation *expected)
{
    const asc_check_report *report = asc_last_check();
    const uint64_t count = report->errors + report->warnings;
    EXPECT(count > 0 && strstr(report->text, expected->words) &&
               strstr(report->text, asc_finding_name(expected->kind)),
           "no '%s' in:\n%s", expected->words, report->text);
    for (uint64_t i = 0; i < count; i++) {
        const asc_finding *f = report->findings[i];
        if (is_padding_warning(f) && !expected->is_warning)
            continue;
        EXPECT(f->kind == expected->kind && f->is_error != expected->is_warning &&
                   is_blamed(r, f->place.site.line) &&
                   (!f->other.call || is_blamed(r, f->other.site.line)),
               "finding %" PRIu64 " is not expected:\n%s", i, report->text);
    }
    for (int b = 0; b < MOST_BLAMED && r->blamed[b]; b++) {
        bool named = false;
        for (uint64_t i = 0; i < count; i++)
            named |= report->findings[i]->place.site.line == r->blamed[b] ||
                     report->findings[i]->other.site.line == r->blamed[b];
        EXPECT(named, "line %" PRIu32 " is not in:\n%s", (uint32_t)r->blamed[b], report->text);
    }
}

static void run_faulty(run *r, const expectation *expected)
{
    char *first = NULL;
    r->faulty = true;
    for (uint32_t threads = 1; threads <= 3; threads++) {
        const asc_status status = launch(r, expected, threads);
        expect_findings(r, expected);
        ck_assert_int_eq(status, expected->is_warning ? ASC_OK : ASC_ERR_CHECK);
        if (!first)
            first = strdup(asc_last_check()->text);
        ck_assert_str_eq(asc_last_check()->text, first);
    }
    free(first);
}

void run_case(void (*body)(const scene *), const expectation *expected)
{
    const uint64_t bytes = SCENE_LENGTH * sizeof(float);
    run r = {body, .x = asc_gm_alloc(bytes), .y = asc_gm_alloc(bytes)};
    if (expected->kind)
        run_faulty(&r, expected);
    r.faulty = false;
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        const asc_status status = launch(&r, expected, threads);
        const asc_check_report *report = asc_last_check();
        const bool only_padding = report->warnings == 1 && is_padding_warning(report->findings[0]);
        EXPECT(status == ASC_OK && (report->warnings == 0 ||
                                    (only_padding && expected->kind != ASC_FINDING_GM_BOUNDS)),
               "the twin: %s\n%s", status ? asc_last_error() : "", report->text);
    }
    asc_gm_free(r.x);
    asc_gm_free(r.y);
}
