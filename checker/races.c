/* A sweep by address finds the accesses that meet. What one block did to the same bytes at one line
 * in many rounds is a series, and two series are compared by a search, not pair by pair. */
#include "checker/races.h"

typedef struct {
    const asc_gm_record *first; /* they follow in order of time */
    size_t count;
} series;

/* The series of one kind of access that the sweep is inside of. */
typedef struct {
    asc_access access;
    ASC_LIST_OF(series) open;
} open_set;

typedef ASC_LIST_OF(open_set) open_sets;

static int compare_but_for_block(const asc_gm_record *a, const asc_gm_record *b)
{
    ASC_ORDER_BY(a->span.start, b->span.start);
    ASC_ORDER_BY(a->span.bytes, b->span.bytes);
    ASC_ORDER_BY(a->span.rows, b->span.rows);
    ASC_ORDER_BY(a->span.pitch, b->span.pitch);
    return asc_gm_record_compare_sources(a, b);
}

static int compare_records(const void *left, const void *right)
{
    const asc_gm_record *a = left, *b = right;
    const int order = compare_but_for_block(a, b);
    ASC_ORDER_BY(order, 0);
    ASC_ORDER_BY(a->serial, b->serial);
    return asc_gm_record_compare_times(a, b);
}

static bool is_twin(const asc_gm_record *a, const asc_gm_record *b)
{
    return !a->known && a->time == UINT64_MAX && compare_but_for_block(a, b) == 0 &&
           asc_gm_record_compare_times(a, b) == 0;
}

/* Of blocks that did the same and are ordered with no other, two show every race that all would. */
static void fold_twins(asc_gm_log *log)
{
    size_t kept = 0;
    for (size_t i = 0; i < log->count; i++) {
        if (kept >= 2 && is_twin(&log->items[kept - 2], &log->items[i]) &&
            is_twin(&log->items[kept - 1], &log->items[i]))
            log->items[kept - 1].twins++;
        else
            log->items[kept++] = log->items[i];
    }
    log->count = kept;
}

static bool conflict(asc_access a, asc_access b)
{
    return a != b || a == ASC_WRITE || a == ASC_DIRTY_LINE;
}

static bool comes_before(const asc_gm_record *a, const asc_gm_record *b)
{
    return a->last_phase < b->first_phase ||
           a->time <= asc_known_time(b->known, a->serial, (asc_pipe)a->pipe);
}

/* Those of a series that come before a record are its first few. If the next comes after the
 * record, so do all the rest. */
static bool are_ordered(const series *few, const series *many)
{
    for (const asc_gm_record *record = few->first; record < few->first + few->count; record++) {
        size_t low = 0;
        for (size_t high = many->count; low < high;) {
            const size_t middle = (low + high) / 2;
            if (comes_before(&many->first[middle], record))
                low = middle + 1;
            else
                high = middle;
        }
        if (low < many->count && !comes_before(record, &many->first[low]))
            return false;
    }
    return true;
}

static bool is_excused(const asc_launch_check *check, const asc_gm_record *a,
                       const asc_gm_record *b, const asc_span *common)
{
    const asc_gm_record *read = a->access == ASC_READ ? a : b, *write = read == a ? b : a;
    /* Two scalar stores are a matter of their lines. */
    if ((a->access == ASC_UNFLUSHED && b->pipe == ASC_PIPE_S && b->access == ASC_WRITE) ||
        (b->access == ASC_UNFLUSHED && a->pipe == ASC_PIPE_S && a->access == ASC_WRITE))
        return true;
    if (read->access == ASC_READ && write->may_be_flag &&
        asc_polls_at(&check->polls, read->place.site))
        return true;
    for (size_t i = 0; i < check->exempt.count; i++)
        if (common->start - check->exempt.items[i].start < check->exempt.items[i].bytes)
            return true;
    return false;
}

/* Two long shares that meet in a line: one block starts there, and its cache has long let the line
 * go when the other ends there. Nothing guarantees that, but such kernels work on the device. */
static bool are_far_apart_in_time(const asc_gm_record *a, const asc_gm_record *b,
                                  const asc_span *common)
{
    enum { LINE_BYTES = 64, LONG_SHARE_BYTES = 16 << 10 };
    return common->bytes == LINE_BYTES && a->span.bytes >= LONG_SHARE_BYTES &&
           b->span.bytes >= LONG_SHARE_BYTES;
}

static const char *verb_of(asc_access access)
{
    return access == ASC_READ ? "reads" : access == ASC_WRITE ? "writes" : "atomically updates";
}

static void report(const asc_launch_context *launch, const asc_gm_record *a, const asc_gm_record *b,
                   asc_span common)
{
    asc_launch_check *check = launch->check;
    const bool is_stale = a->access == ASC_UNFLUSHED || b->access == ASC_UNFLUSHED;
    const bool a_leads =
        is_stale ? a->access == ASC_UNFLUSHED : asc_place_comes_first(&a->place, &b->place);
    const asc_gm_record *low = a_leads ? a : b;
    const asc_gm_record *high = low == a ? b : a;
    const asc_gm_extent extent = asc_extents_find(&check->extents, launch, common.start);
    const bool lines = a->access == ASC_DIRTY_LINE;
    const asc_note note = {lines      ? ASC_FINDING_SHARED_LINE
                           : is_stale ? ASC_FINDING_STALE_CACHE
                                      : ASC_FINDING_GM_RACE,
                           .is_warning = lines && are_far_apart_in_time(a, b, &common),
                           .repeats = a->twins + b->twins,
                           .place = low->place,
                           .other = high->place,
                           .area = &extent.area,
                           .bytes = common};
    if (lines) {
        asc_findings_add(&check->findings, &note,
                         "blocks %" PRIu32 " and %" PRIu32 " store scalars in one 64-byte line, "
                         "and each core writes the whole line back",
                         low->place.block, high->place.block);
        return;
    }
    if (is_stale) {
        asc_findings_add(
            &check->findings, &note,
            "the store may still be in the scalar cache when %s %" PRIu32 " %s those bytes",
            asc_block_title(high->place.core), high->place.block, verb_of(high->access));
        return;
    }
    check->workspace_has_race |= extent.role == ASC_GM_USER_WORKSPACE;
    asc_findings_add(&check->findings, &note,
                     "%s %" PRIu32 " %s what %s %" PRIu32
                     " %s, with no SyncAll or flag between them",
                     asc_block_title(low->place.core), low->place.block, verb_of(low->access),
                     asc_block_title(high->place.core), high->place.block, verb_of(high->access));
}

static void compare_with(const asc_launch_context *launch, open_set *set, const series *next)
{
    size_t kept = 0;
    for (size_t i = 0; i < set->open.count; i++) {
        const series open = set->open.items[i];
        const asc_gm_record *a = open.first, *b = next->first;
        if (asc_span_end(&a->span) <= b->span.start)
            continue;
        set->open.items[kept++] = open;
        asc_span common;
        if (a->serial != b->serial && asc_spans_meet(&a->span, &b->span, &common) &&
            !(open.count < next->count ? are_ordered(&open, next) : are_ordered(next, &open)) &&
            !is_excused(launch->check, a, b, &common))
            report(launch, a, b, common);
    }
    set->open.count = kept;
}

static bool open_series(open_sets *sets, const series *next)
{
    size_t index = 0;
    while (index < sets->count && sets->items[index].access != next->first->access)
        index++;
    if (index == sets->count) {
        if (!asc_list_reserve(sets, 1))
            return false;
        sets->items[sets->count++] = (open_set){next->first->access};
    }
    open_set *set = &sets->items[index];
    if (!asc_list_reserve(&set->open, 1))
        return false;
    set->open.items[set->open.count++] = *next;
    return true;
}

void asc_check_races(const asc_launch_context *launch, asc_gm_log *log)
{
    asc_launch_check *check = launch->check;
    asc_gm_log_compact(log);
    asc_list_sort(log, compare_records);
    fold_twins(log);

    open_sets sets = {0};
    for (size_t start = 0, end; start < log->count && !check->out_of_memory; start = end) {
        const asc_gm_record *first = &log->items[start];
        for (end = start + 1; end < log->count && log->items[end].serial == first->serial &&
                              compare_but_for_block(first, &log->items[end]) == 0;)
            end++;
        const series next = {first, end - start};
        for (size_t i = 0; i < sets.count; i++)
            if (conflict(sets.items[i].access, first->access))
                compare_with(launch, &sets.items[i], &next);
        check->out_of_memory = !open_series(&sets, &next);
    }
    for (size_t i = 0; i < sets.count; i++)
        free(sets.items[i].open.items);
    free(sets.items);
}
