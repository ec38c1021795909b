/* Gathers a launch's findings, one for each cause. */
#include "checker/findings.h"

#include "runtime/core/code_sites.h"

#include <stdio.h>

static const struct {
    const char *name, *fix;
} kinds[] = {
    [ASC_FINDING_UB_BOUNDS] = {"ub-bounds", "compare the offset and the count with the buffer's "
                                            "size, which InitBuffer takes in bytes"},
    [ASC_FINDING_GM_BOUNDS] = {"gm-bounds", "check the block's offset, and the length of the last "
                                            "block's last tile"},
    [ASC_FINDING_UNINIT_READ] = {"uninit-read", "write these bytes first (Duplicate, or a padding "
                                                "value), or leave them out of the count"},
    [ASC_FINDING_QUEUE_MISUSE] = {"queue-misuse", "a tensor goes through AllocTensor, EnQue, DeQue "
                                                  "and FreeTensor, once each, on one queue"},
    [ASC_FINDING_MISSING_SYNC] = {"missing-sync",
                                  "hand the buffer over through a queue, or put "
                                  "SetFlag and WaitFlag of that event between them"},
    [ASC_FINDING_FLAG_MISMATCH] = {"flag-mismatch", "follow each SetFlag by exactly one WaitFlag "
                                                    "of the same event and id, on every path"},
    [ASC_FINDING_GM_RACE] = {"gm-race", "give each block bytes of its own, put SyncAll or a "
                                        "cross-core flag between the two, or make both atomic"},
    [ASC_FINDING_SHARED_LINE] = {"shared-line", "store through UB with DataCopyPad, or give each "
                                                "block whole 64-byte lines"},
    [ASC_FINDING_BARRIER] = {"barrier", "every block must call SyncAll equally often, even one "
                                        "with no work, and there must be a core for each"},
    [ASC_FINDING_OVERLAP] = {"overlap", "make dst exactly the source, or give it a buffer apart"},
    [ASC_FINDING_TRUNCATED] = {"truncated", "round the count up, and size the buffers to match"},
    [ASC_FINDING_DEADLOCK] = {"deadlock",
                              "see that another block sets what each waits for, as often "
                              "as it waits, and before that one waits itself"},
    [ASC_FINDING_UNWRITTEN_OUTPUT] = {"unwritten-output",
                                      "check each block's share and the last tile; DataCopyPad "
                                      "stores a tail that is no whole data block"},
    [ASC_FINDING_STALE_CACHE] = {"stale-cache",
                                 "call DataCacheCleanAndInvalid after the store, on each 64-byte "
                                 "line or with CacheLine::ENTIRE_DATA_CACHE"},
    [ASC_FINDING_NARROWED] = {"narrowed", "split the call, so that the value fits"},
    [ASC_FINDING_SCRATCH] = {"scratch", "give the call as much as its size query asks for"},
    [ASC_FINDING_UNSUPPORTED] = {"unsupported", "use a dtype or form that this chip has"},
    [ASC_FINDING_HOST_SYNC] = {"host-sync", "synchronise the stream first"},
    [ASC_FINDING_IMPRECISE] = {"imprecise", "use Div with a tensor of ones"},
    [ASC_FINDING_LEFTOVER] = {"leftover", "restore it before the kernel returns"},
    [ASC_FINDING_THREAD_RACE] = {"thread-race",
                                 "use an atomic, or put asc_syncthreads between them"},
};

typedef struct {
    asc_finding finding;
    bool is_summary;
    /* A site's own file name may be gone once the launch is over. */
    char files[2][sizeof(asc_site_text)];
    asc_call_text calls[2];
    char fix[256];
    char buffer[2 * sizeof(asc_site_text)];
    char description[ASC_MESSAGE_BYTES / 2];
} record;

const char *asc_finding_name(asc_finding_kind kind)
{
    return (unsigned)kind < ASC_COUNT_OF(kinds) ? kinds[kind].name : NULL;
}

__attribute__((noinline)) void asc_on_finding(const asc_finding *finding)
{
    __asm__ volatile("" : : "r"(finding) : "memory");
}

/* The end of a path says most. */
static const char *kept_part(const char *file)
{
    const size_t length = file ? strlen(file) : 0, most = sizeof(asc_site_text) - 1;
    return length > most ? file + length - most : file ? file : "";
}

static int compare_places(const asc_finding_place *a, const asc_finding_place *b)
{
    const int by_file = strcmp(kept_part(a->site.file), kept_part(b->site.file));
    ASC_ORDER_BY(by_file, 0);
    ASC_ORDER_BY(a->site.line, b->site.line);
    return strcmp(a->call ? a->call : "", b->call ? b->call : "");
}

static bool same_place(const asc_finding_place *a, const asc_finding_place *b)
{
    return a->site.line == b->site.line && compare_places(a, b) == 0;
}

static bool stands_for(const record *r, const asc_note *s)
{
    const asc_finding *f = &r->finding;
    if (f->kind != s->kind || f->is_error == s->is_warning || r->is_summary != s->is_summary)
        return false;
    return s->is_summary ||
           (same_place(&f->place, &s->place) && same_place(&f->other, &s->other)) ||
           (same_place(&f->place, &s->other) && same_place(&f->other, &s->place));
}

static asc_finding_place keep_place(asc_finding_place place, char *file, asc_call_text *call)
{
    if (place.call) {
        snprintf(call->text, sizeof call->text, "%s", place.call);
        place.call = call->text;
    }
    if (place.site.file) {
        snprintf(file, sizeof(asc_site_text), "%s", kept_part(place.site.file));
        place.site.file = file;
    }
    return place;
}

static void describe_bytes(record *r, const asc_area *area, const asc_span *bytes)
{
    r->finding.buffer = r->buffer;
    r->finding.first_byte = (int64_t)(bytes->start - area->start);
    r->finding.end_byte = (int64_t)(asc_span_end(bytes) - area->start);
    if (!area->name)
        snprintf(r->buffer, sizeof r->buffer, "GM of unknown extent");
    else
        snprintf(r->buffer, sizeof r->buffer, "%.200s (%" PRIu64 " bytes%s%s)", area->name,
                 area->bytes, area->made_at.file ? ", made" : "",
                 asc_site_describe(area->made_at).text);
}

__attribute__((format(printf, 3, 0))) static void describe(record *r, const asc_note *s,
                                                           const char *format, va_list arguments)
{
    r->is_summary = s->is_summary;
    r->finding = (asc_finding){s->kind,
                               !s->is_warning,
                               r->finding.count,
                               keep_place(s->place, r->files[0], &r->calls[0]),
                               keep_place(s->other, r->files[1], &r->calls[1]),
                               .description = r->description,
                               .fix = r->fix};
    snprintf(r->fix, sizeof r->fix, "%s", s->fix ? s->fix : kinds[s->kind].fix);
    if (s->area)
        describe_bytes(r, s->area, &s->bytes);
    vsnprintf(r->description, sizeof r->description, format, arguments);
}

static record *record_for(asc_findings *findings, const asc_note *note)
{
    for (size_t i = 0; i < findings->list.count; i++)
        if (stands_for((record *)findings->list.items[i], note))
            return (record *)findings->list.items[i];
    record *r = asc_list_reserve(&findings->list, 1) ? calloc(1, sizeof *r) : NULL;
    if (r)
        findings->list.items[findings->list.count++] = &r->finding;
    else
        findings->out_of_memory = true;
    return r;
}

static void resolve(const asc_findings *findings, asc_finding_place *place, asc_call_text *room)
{
    place->site = asc_site_resolve(place->site);
    if (place->call && findings->is_ascend_c) {
        *room = asc_call_in_words(place->call, true);
        place->call = room->text;
    }
}

void asc_findings_add_list(asc_findings *findings, const asc_note *given, const char *format,
                           va_list arguments)
{
    asc_note resolved = *given, *note = &resolved;
    asc_call_text calls[2];
    resolve(findings, &note->place, &calls[0]);
    resolve(findings, &note->other, &calls[1]);
    pthread_mutex_lock(&findings->lock);
    record *r = record_for(findings, note);
    if (r) {
        const bool is_new = r->finding.count == 0;
        r->finding.count += 1 + note->repeats;
        /* The lowest block stands for all, so that the report does not depend on the schedule. */
        if (is_new || asc_place_comes_first(&note->place, &r->finding.place))
            describe(r, note, format, arguments);
        if (is_new)
            asc_on_finding(&r->finding);
    }
    pthread_mutex_unlock(&findings->lock);
}

void asc_findings_add(asc_findings *findings, const asc_note *note, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    asc_findings_add_list(findings, note, format, arguments);
    va_end(arguments);
}

static bool is_raced(const asc_findings *findings, const asc_finding *f)
{
    for (size_t i = 0; i < findings->list.count; i++) {
        const asc_finding *race = findings->list.items[i];
        if (race->kind == ASC_FINDING_GM_RACE &&
            (same_place(&race->place, &f->place) || same_place(&race->other, &f->place)))
            return true;
    }
    return false;
}

/* Their order is settled only when they are published. */
static void drop(asc_findings *findings, asc_finding_kind kind, bool only_raced)
{
    for (size_t i = findings->list.count; i-- > 0;) {
        asc_finding *f = findings->list.items[i];
        if (f->kind == kind && (!only_raced || is_raced(findings, f))) {
            findings->list.items[i] = findings->list.items[--findings->list.count];
            free(f);
        }
    }
}

void asc_findings_drop(asc_findings *findings, asc_finding_kind kind)
{
    drop(findings, kind, false);
}

void asc_findings_drop_raced(asc_findings *findings, asc_finding_kind kind)
{
    drop(findings, kind, true);
}

bool asc_findings_have_error(const asc_findings *findings, asc_finding_kind kind)
{
    for (size_t i = 0; i < findings->list.count; i++)
        if (findings->list.items[i]->kind == kind && findings->list.items[i]->is_error)
            return true;
    return false;
}

static int compare_findings(const void *left, const void *right)
{
    const asc_finding *a = *(asc_finding *const *)left, *b = *(asc_finding *const *)right;
    ASC_ORDER_BY(b->is_error, a->is_error);
    const int by_place = compare_places(&a->place, &b->place);
    ASC_ORDER_BY(by_place, 0);
    ASC_ORDER_BY(a->kind, b->kind);
    return compare_places(&a->other, &b->other);
}

void asc_findings_sort(asc_findings *findings)
{
    asc_list_sort(&findings->list, compare_findings);
}
