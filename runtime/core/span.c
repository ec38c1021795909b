/* Intersects and joins strided spans of bytes. */
#include "runtime/core/span.h"

#include <asccpu/tiling.h>

static uint64_t later(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static uint64_t first_row_past(const asc_span *span, uint64_t address)
{
    if (address < span->start + span->bytes)
        return 0;
    return span->pitch ? (address - span->start - span->bytes) / span->pitch + 1 : 1;
}

static bool meets_run(const asc_span *span, uint64_t start, uint64_t end, asc_span *common)
{
    const uint64_t row = first_row_past(span, start);
    const uint64_t row_start = span->start + row * span->pitch;
    if (row >= span->rows || row_start >= end)
        return false;
    start = later(start, row_start);
    *common = asc_span_of(start, asc_min_u64(end, row_start + span->bytes) - start);
    return true;
}

bool asc_span_find_common(const asc_span *a, const asc_span *b, asc_span *common)
{
    /* With one pitch, each row of the span that starts later fares as its first does. */
    if (a->pitch == b->pitch || !a->pitch || !b->pitch) {
        const bool a_is_run = a->pitch == b->pitch ? a->start > b->start : !a->pitch;
        const asc_span *run = a_is_run ? a : b;
        return meets_run(a_is_run ? b : a, run->start, run->start + run->bytes, common);
    }
    const asc_span *sparse = a->pitch > b->pitch ? a : b, *dense = sparse == a ? b : a;
    const uint64_t end = asc_span_end(dense);
    for (uint64_t row = first_row_past(sparse, dense->start); row < sparse->rows; row++) {
        const uint64_t start = sparse->start + row * sparse->pitch;
        if (start >= end)
            break;
        if (meets_run(dense, start, start + sparse->bytes, common))
            return true;
    }
    return false;
}

static bool absorb_beside(asc_span *into, const asc_span *next)
{
    const uint64_t end = into->start + into->bytes, next_end = next->start + next->bytes;
    if (into->rows != next->rows || into->pitch != next->pitch || next->start > end ||
        into->start > next_end)
        return false;
    const uint64_t start = asc_min_u64(into->start, next->start);
    *into = asc_span_of_rows(start, later(end, next_end) - start, into->rows, into->pitch);
    return true;
}

static bool absorb_below(asc_span *into, const asc_span *next)
{
    if (!into->pitch || into->bytes != next->bytes || (next->pitch && next->pitch != into->pitch) ||
        next->start < into->start || next->start > into->start + into->rows * into->pitch ||
        (next->start - into->start) % into->pitch)
        return false;
    into->rows = later(into->rows, (next->start - into->start) / into->pitch + next->rows);
    return true;
}

bool asc_span_absorb(asc_span *into, const asc_span *next)
{
    if (!into->pitch && next->start >= into->start && asc_span_end(next) <= asc_span_end(into))
        return true;
    return absorb_beside(into, next) || absorb_below(into, next);
}
