/* What the vendor's pages and size queries say of each high-level call. */
#ifndef ASC_LIBRARY_RULES_H
#define ASC_LIBRARY_RULES_H

#include "runtime/vector/constraints.h"

#include <asccpu/temporary.h>
#include <asccpu/vector.h>

static inline uint64_t asc_max_u64(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* An element-wise call's temporary buffer: `least` bytes, and at most `each` for an element. */
typedef struct asc_linear_need {
    uint16_t least, each;
} asc_linear_need;

typedef struct asc_call_rule {
    const char *name;
    uint32_t classic, wide; /* the dtypes of the 910B and the 310s, and those of 950 and host */
    uint8_t sources;        /* of an element-wise call; 0 for the others */
    uint8_t op;             /* the vector call that it is, if any */
    /* For 16 bits, for 32, and for 32 if the source may be reused (where that is less). */
    asc_linear_need narrow, broad, reusing;
    bool in_place; /* the page lets dst be a source */
    /* A bit for each source that the 910B, for that width, reads again after it has written dst. */
    uint8_t rereads_narrow, rereads_broad;
} asc_call_rule;

/* NULL for a value that is no call. */
const asc_call_rule *asc_rule_of(asc_library_call call);

/* False where the toolkit leaves a call of the 910B out for the 310P or the 310B. */
bool asc_family_has(asc_family family, asc_library_call call);

typedef struct asc_need {
    uint64_t least, most; /* as the chip's query answers */
    uint64_t enough;      /* what it cannot do without, which for a small shape is under `least` */
    uint32_t factor, extra;
} asc_need;

/* On the 910B, for a valid query. */
asc_need asc_need_of(const asc_temporary_query *query);

#endif
