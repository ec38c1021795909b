/* The bytes that one access touches: equal rows, evenly spaced. */
#ifndef ASC_CORE_SPAN_H
#define ASC_CORE_SPAN_H

#include <stdbool.h>
#include <stdint.h>

/* Either one row with a pitch of 0, or several with gaps between them. Never empty. */
typedef struct asc_span {
    uint64_t start, bytes, rows, pitch;
} asc_span;

static inline asc_span asc_span_of(uint64_t start, uint64_t bytes)
{
    return (asc_span){start, bytes, 1, 0};
}

static inline asc_span asc_span_of_rows(uint64_t start, uint64_t bytes, uint64_t rows,
                                        uint64_t pitch)
{
    if (rows == 1 || pitch <= bytes)
        return asc_span_of(start, (rows - 1) * pitch + bytes);
    return (asc_span){start, bytes, rows, pitch};
}

static inline uint64_t asc_span_end(const asc_span *span)
{
    return span->start + (span->rows - 1) * span->pitch + span->bytes;
}

bool asc_span_find_common(const asc_span *a, const asc_span *b, asc_span *common);

/* Whether they share a byte; if so, `common` is one run of such bytes. */
static inline bool asc_spans_meet(const asc_span *a, const asc_span *b, asc_span *common)
{
    return a->start < asc_span_end(b) && b->start < asc_span_end(a) &&
           asc_span_find_common(a, b, common);
}

/* Makes `into` the union of the two, if that is a span. It starts no new pitch. */
bool asc_span_absorb(asc_span *into, const asc_span *next);

#endif
