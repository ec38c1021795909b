/* Each thread's last report, as data and as text. */
#include "checker/report.h"

#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    asc_check_report report;
    asc_gm_log writes;
} kept_report;

static pthread_key_t report_key;
static pthread_once_t report_key_once = PTHREAD_ONCE_INIT;
static bool have_report_key;

static void free_report(void *memory)
{
    kept_report *kept = memory;
    if (!kept)
        return;
    for (uint64_t i = 0; i < kept->report.errors + kept->report.warnings; i++)
        free((void *)kept->report.findings[i]);
    free((void *)kept->report.findings);
    free((void *)kept->report.text);
    free(kept->writes.items);
    free(kept);
}

static void create_report_key(void)
{
    have_report_key = pthread_key_create(&report_key, free_report) == 0;
}

static kept_report *last_report(void)
{
    pthread_once(&report_key_once, create_report_key);
    return have_report_key ? pthread_getspecific(report_key) : NULL;
}

const asc_check_report *asc_last_check(void)
{
    const kept_report *kept = last_report();
    return kept ? &kept->report : NULL;
}

uint32_t asc_last_check_writers(const void *address, uint32_t *blocks, uint32_t capacity)
{
    const kept_report *kept = last_report();
    const asc_span byte = asc_span_of((uintptr_t)address, 1);
    uint32_t count = 0, latest = 0;
    for (size_t i = 0; kept && i < kept->writes.count; i++) {
        const asc_gm_record *write = &kept->writes.items[i];
        asc_span common;
        if ((count && write->place.block == latest) ||
            !asc_spans_meet(&write->span, &byte, &common))
            continue;
        latest = write->place.block;
        if (blocks && count < capacity)
            blocks[count] = latest;
        count++;
    }
    return count;
}

static const char *plural(uint64_t count, const char *ending)
{
    return count == 1 ? "" : ending;
}

/* As compilers do, so that editors can jump there. */
static void print_site(FILE *text, asc_site site)
{
    if (site.file)
        fprintf(text, "%s:%" PRIu32 ": ", site.file, site.line);
    else
        fputs("(unknown line): ", text);
}

/* The author's own line, if its file is still there. */
static void quote(FILE *text, asc_site site)
{
    enum { LONGEST_QUOTE = 160 };
    struct stat about;
    const bool is_file = site.file && stat(site.file, &about) == 0 && S_ISREG(about.st_mode);
    FILE *source = is_file ? fopen(site.file, "re") : NULL;
    if (!source)
        return;
    char *line = NULL;
    size_t room = 0;
    uint32_t number = 0;
    while (number < site.line && getline(&line, &room, source) >= 0)
        number++;
    if (line && number == site.line) {
        const char *start = line + strspn(line, " \t");
        int length = 0;
        while ((unsigned char)start[length] >= ' ' || start[length] == '\t')
            length++;
        if (length <= LONGEST_QUOTE)
            fprintf(text, "\n      | %.*s", length, start);
    }
    free(line);
    fclose(source);
}

static void print_finding(FILE *text, const asc_finding *f, bool quotes)
{
    print_site(text, f->place.site);
    fprintf(text, "%s: %s: %s\n", f->is_error ? "error" : "warning", asc_finding_name(f->kind),
            f->description);
    fprintf(text, "    in %s, %s %" PRIu32, f->place.call, asc_block_title(f->place.core),
            f->place.block);
    if (f->count > 1)
        fprintf(text, "; %" PRIu64 " times in all", f->count);
    if (quotes)
        quote(text, f->place.site);
    if (f->other.call) {
        fputs("\n    other side: ", text);
        print_site(text, f->other.site);
        fprintf(text, "%s, %s %" PRIu32, f->other.call, asc_block_title(f->other.core),
                f->other.block);
        if (quotes && f->other.site.line != f->place.site.line)
            quote(text, f->other.site);
    }
    /* No buffer is this large, so these are addresses. */
    if (f->buffer && f->first_byte >> 40 > 0)
        fprintf(text, "\n    bytes %#" PRIx64 " to %#" PRIx64 " of %s", f->first_byte,
                f->end_byte - 1, f->buffer);
    else if (f->buffer)
        fprintf(text, "\n    bytes %" PRId64 " to %" PRId64 " of %s", f->first_byte,
                f->end_byte - 1, f->buffer);
    fprintf(text, "\n    fix: %s\n", f->fix);
}

static char *text_of(const asc_check_report *r, uint32_t block_dim, const asc_launch_check *check)
{
    const bool has_fault = check->fault_status != ASC_OK;
    char *memory = NULL;
    size_t length;
    FILE *text = open_memstream(&memory, &length);
    if (!text)
        return NULL;
    for (uint64_t i = 0; i < r->errors + r->warnings; i++)
        print_finding(text, r->findings[i], check->findings.is_ascend_c);
    fprintf(text,
            "asccpu check: %" PRIu64 " error%s, %" PRIu64 " warning%s in %" PRIu32 " block%s%s; "
            "%" PRIu64 " raw pointer%s, %" PRIu64 " access%s to GM of unknown extent\n",
            r->errors, plural(r->errors, "s"), r->warnings, plural(r->warnings, "s"), block_dim,
            plural(block_dim, "s"), has_fault ? ", but a fault stopped the launch early" : "",
            r->raw_pointers, plural(r->raw_pointers, "s"), r->unbounded_accesses,
            plural(r->unbounded_accesses, "es"));
    const bool failed = ferror(text);
    if (fclose(text) == 0 && !failed)
        return memory;
    free(memory);
    return NULL;
}

static kept_report *take_report(asc_launch_check *check, uint32_t block_dim)
{
    kept_report *kept = check->out_of_memory ? NULL : malloc(sizeof *kept);
    if (!kept)
        return NULL;
    asc_findings_sort(&check->findings);
    asc_gm_log_compact(&check->writes);
    *kept = (kept_report){{(const asc_finding *const *)check->findings.list.items,
                           .raw_pointers = check->raw_pointers,
                           .unbounded_accesses = check->unbounded_accesses},
                          check->writes};
    asc_check_report *report = &kept->report;
    for (size_t i = 0; i < check->findings.list.count; i++)
        ++*(report->findings[i]->is_error ? &report->errors : &report->warnings);
    memset(&check->findings.list, 0, sizeof check->findings.list);
    check->writes = (asc_gm_log){0};
    report->text = text_of(report, block_dim, check);
    if (report->text)
        return kept;
    free_report(kept);
    return NULL;
}

const asc_check_report *asc_check_publish(asc_launch_check *check, uint32_t block_dim)
{
    kept_report *previous = last_report(), *kept = take_report(check, block_dim);
    if (have_report_key && pthread_setspecific(report_key, kept) == 0)
        free_report(previous);
    else
        free_report(kept);
    return asc_last_check();
}
