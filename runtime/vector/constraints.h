/* What each basic call of Ascend C allows on each kind of chip. The calls and the checker take
 * their rules from this table, and docs/constraints.md is printed from it. */
#ifndef ASC_VECTOR_CONSTRAINTS_H
#define ASC_VECTOR_CONSTRAINTS_H

#include "runtime/core/block.h"

#include <asccpu/cast.h>
#include <asccpu/compound.h>

typedef enum { ASC_ON_910B, ASC_ON_310P, ASC_ON_310B, ASC_ON_950, ASC_FAMILIES } asc_family;

/* A call of vector.h has its own number, or with a scalar ASC_WITH_SCALAR more. */
typedef enum asc_basic_call {
    ASC_WITH_SCALAR = 64,
    ASC_BASIC_COMPOUND = 2 * ASC_WITH_SCALAR, /* plus an asc_compound_op */
    ASC_BASIC_DUPLICATE = ASC_BASIC_COMPOUND + ASC_SCALE_ADD_RELU + 1,
    ASC_BASIC_INDEX,
    ASC_BASIC_COMPARE,
    ASC_BASIC_SELECT,
    ASC_BASIC_GATHER,
    ASC_BASIC_GATHER_MASK,
    ASC_BASIC_BRCB,
    ASC_BASIC_TRANSPOSE,
    ASC_BASIC_TRANSPOSE_BLOCKS,
    ASC_BASIC_REDUCE_SUM,
    ASC_BASIC_REDUCE_BEST,
    ASC_BASIC_REDUCE_REPEATS,
    ASC_BASIC_REDUCE_BLOCKS,
    ASC_BASIC_COPY_PAD,
    ASC_BASIC_ATOMIC,
    ASC_BASIC_FILL,
    ASC_BASIC_CALLS
} asc_basic_call;

/* X(constant, meaning). The first few only restrict or coarsen, and so `host` is free of them. */
#define ASC_RULE_TABLE(X)                                                                          \
    X(ESTIMATES, "the result has 9 bits")                                                          \
    X(TAKES_HALVES, "the count form takes 32-bit integers, but counts their 16-bit halves")        \
    X(WRITES_RESERVED_UB, "modes 1 and 2 write 32 elements to the last 8 KiB of UB")               \
    X(NEEDS_WORK, "it overwrites its work buffer")                                                 \
    X(REPEATS_NEED_WORK, "the repeat form overwrites its work buffer")                             \
    X(NEEDS_FREE_UB, "it works in the UB that InitBuffer has left")                                \
    X(COUNTS_255_REPEATS, "the count form wraps after 255 repeats")                                \
    X(WIDE_BY_COUNT_ONLY, "64-bit dtypes have the count form alone")                               \
    X(ACCUMULATES, "dst may be src1 with a repeat stride of 0")                                    \
    X(KEEPS_APART, "dst shares no byte with the source")                                           \
    X(IGNORES_MASK, "it neither uses nor changes the mask")                                        \
    X(DROPS_TAIL, "the count form skips a last, partial repeat")                                   \
    X(WANTS_WHOLE_REPEATS, "the count should be whole repeats")                                    \
    X(INDEX_COUNTS_GAPS, "the index is an offset into src, gaps included")                         \
    X(RESETS_MASK, "it leaves the mask full")                                                      \
    X(ENDS_ON_SCALAR_PIPE, "it ends on the scalar pipe, after V and before later V and MTE3 work") \
    X(PADS_ALONE, "isPad fills the last data block even with no left or right padding")

#define ASC_RULE_BIT(constant, meaning) ASC_BIT_OF_##constant,
enum { ASC_RULE_TABLE(ASC_RULE_BIT) ASC_RULES };
#undef ASC_RULE_BIT
#define ASC_RULE(constant) (1U << ASC_BIT_OF_##constant)

typedef struct asc_constraint {
    uint32_t dtypes; /* 0 if the chip lacks the call */
    uint32_t rules;
} asc_constraint;

typedef struct asc_call_row {
    const char *name; /* NULL for a number that is no basic call */
    asc_constraint on[ASC_FAMILIES];
} asc_call_row;

extern const asc_call_row asc_call_table[ASC_BASIC_CALLS];

/* A pair of dtypes that Cast has, with a bit for each of its rounding modes. */
typedef struct asc_cast_row {
    asc_dtype src, dst;
    uint8_t modes[ASC_FAMILIES];
} asc_cast_row;

extern const asc_cast_row asc_cast_table[]; /* up to a row of zeros */

/* `host` passes for a 910B. */
asc_family asc_family_of(const asc_block *block);

/* The rules that hold for this block's platform. */
uint32_t asc_rules_of(const asc_block *block, asc_basic_call call);
#define asc_has_rule(block, call, constant) ((asc_rules_of(block, call) & ASC_RULE(constant)) != 0)

/* These report what the block's chip lacks. For use only if the block is checked. */
void asc_check_constraints(asc_block *block, asc_basic_call call, uint32_t dtype,
                           asc_extent extent);
void asc_check_cast_mode(asc_block *block, uint32_t dst, uint32_t src, asc_round_mode mode);

#endif
