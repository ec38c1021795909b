/* Merges and compacts a log of GM accesses. */
#include "checker/gm_log.h"

enum { MERGE_REACH = 4 };

int asc_gm_record_compare_sources(const asc_gm_record *a, const asc_gm_record *b)
{
    ASC_ORDER_BY(a->place.site.line, b->place.site.line);
    ASC_ORDER_BY(a->access, b->access);
    ASC_ORDER_BY(a->pipe, b->pipe);
    ASC_ORDER_BY(a->may_be_flag, b->may_be_flag);
    ASC_ORDER_BY((uintptr_t)a->place.site.file, (uintptr_t)b->place.site.file);
    ASC_ORDER_BY((uintptr_t)a->place.call, (uintptr_t)b->place.call);
    return 0;
}

int asc_gm_record_compare_times(const asc_gm_record *a, const asc_gm_record *b)
{
    ASC_ORDER_BY(a->first_phase, b->first_phase);
    ASC_ORDER_BY(a->last_phase, b->last_phase);
    ASC_ORDER_BY(a->time, b->time);
    ASC_ORDER_BY(a->known ? a->known->number : 0, b->known ? b->known->number : 0);
    return 0;
}

static bool absorb(asc_gm_record *into, const asc_gm_record *next)
{
    return into->serial == next->serial && asc_gm_record_compare_times(into, next) == 0 &&
           asc_gm_record_compare_sources(into, next) == 0 &&
           asc_span_absorb(&into->span, &next->span);
}

bool asc_gm_log_absorb(asc_gm_log *log, const asc_gm_record *record)
{
    for (size_t back = 1; back <= MERGE_REACH && back <= log->count; back++)
        if (absorb(&log->items[log->count - back], record))
            return true;
    return false;
}

/* Brings together what could merge: rows of one pitch go by their column, then their address. */
static int compare_records(const void *left, const void *right)
{
    const asc_gm_record *a = left, *b = right;
    ASC_ORDER_BY(a->serial, b->serial);
    const int by_source = asc_gm_record_compare_sources(a, b);
    ASC_ORDER_BY(by_source, 0);
    const int by_time = asc_gm_record_compare_times(a, b);
    ASC_ORDER_BY(by_time, 0);
    ASC_ORDER_BY(a->span.pitch, b->span.pitch);
    if (a->span.pitch) {
        ASC_ORDER_BY(a->span.start % a->span.pitch, b->span.start % b->span.pitch);
        ASC_ORDER_BY(a->span.bytes, b->span.bytes);
    }
    ASC_ORDER_BY(a->span.start, b->span.start);
    ASC_ORDER_BY(a->span.rows, b->span.rows);
    return 0;
}

void asc_gm_log_compact(asc_gm_log *log)
{
    asc_list_sort(log, compare_records);
    const size_t count = log->count;
    log->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!asc_gm_log_absorb(log, &log->items[i]))
            log->items[log->count++] = log->items[i];
}

bool asc_gm_log_add(asc_gm_log *log, const asc_gm_record *record)
{
    if (asc_gm_log_absorb(log, record))
        return true;
    if (log->count == log->capacity) {
        /* Leaving it at most half full keeps the sorting rare. */
        asc_gm_log_compact(log);
        if (!asc_list_reserve(log, log->count + 1))
            return false;
    }
    log->items[log->count++] = *record;
    return true;
}

bool asc_gm_log_append(asc_gm_log *log, const asc_gm_log *more)
{
    for (size_t i = 0; i < more->count; i++)
        if (!asc_gm_log_add(log, &more->items[i]))
            return false;
    return true;
}
