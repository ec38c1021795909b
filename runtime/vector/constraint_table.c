/* The data of constraints.h, from the vendor's reference pages. Where its sources show that more
 * works than a page says, the table follows them. */
#include "runtime/vector/constraints.h"
#include "runtime/vector/dtypes.h"

#define OF(dtype) ASC_SET_OF(ASC_##dtype)

enum {
    FLOATS = ASC_SET_FLOATS,
    NUMBERS = ASC_SET_NUMBERS,
    INTS_16 = ASC_SET_INTS_16,
    INTS_16_32 = ASC_SET_INTS_16_32,
    INTS_64 = OF(INT64) | OF(UINT64),
    INTS = ASC_SET_INTS,
    BYTES = OF(INT8) | OF(UINT8),
    BF16 = OF(BFLOAT16),
    WORDS = FLOATS | INTS_16_32,
    ANY = ASC_SET_ANY
};

#define ON(family, dtypes, rules) [ASC_ON_##family] = {dtypes, rules}
#define OLDER(dtypes, rules)                                                                       \
    ON(910B, dtypes, rules), ON(310P, dtypes, rules), ON(310B, dtypes, rules)
#define ON_950(dtypes, rules)                                                                      \
    ON(950, dtypes, (rules) | ((dtypes) & INTS_64 ? R(WIDE_BY_COUNT_ONLY) : 0))
/* The 310P has no bfloat16. */
#define MOVES(rules)                                                                               \
    ON(910B, WORDS | BF16, rules), ON(310P, WORDS, rules), ON(310B, WORDS | BF16, rules)
#define R ASC_RULE
#define SCALAR(op) [ASC_WITH_SCALAR + (op)]
#define COMPOUND(op) [ASC_BASIC_COMPOUND + (op)]
#define ARITHMETIC(wide) {OLDER(NUMBERS, R(ACCUMULATES)), ON_950(wide, R(ACCUMULATES))}
#define LOGIC                                                                                      \
    {ON(910B, INTS_16, R(TAKES_HALVES)), ON(310P, INTS_16, 0), ON(310B, INTS_16, 0),               \
     ON_950(INTS, 0)}
#define PLAIN(older, wide) {OLDER(older, 0), ON_950(wide, 0)}

const asc_call_row asc_call_table[ASC_BASIC_CALLS] = {
    [ASC_ADD] = {"Add", ARITHMETIC(ANY)},
    [ASC_SUB] = {"Sub", ARITHMETIC(ANY)},
    [ASC_MUL] = {"Mul", ARITHMETIC(ANY & ~BYTES)},
    [ASC_DIV] = {"Div", PLAIN(FLOATS, WORDS | INTS_64)},
    [ASC_MAX] = {"Max", ARITHMETIC(ANY)},
    [ASC_MIN] = {"Min", ARITHMETIC(ANY)},
    [ASC_MUL_ADD] = {"MulAddDst", PLAIN(FLOATS, FLOATS | INTS_64)},
    [ASC_AND] = {"And", LOGIC},
    [ASC_OR] = {"Or", LOGIC},
    [ASC_MOVE] = {"Copy", {MOVES(0), ON_950(ANY, 0)}},
    [ASC_NOT] = {"Not", PLAIN(INTS_16, INTS)},
    [ASC_ABS] = {"Abs", PLAIN(FLOATS, ASC_SET_FLOATS_SIGNED)},
    [ASC_RELU] = {"Relu", PLAIN(FLOATS | OF(INT32), FLOATS | OF(INT32) | OF(INT64))},
    [ASC_RECIPROCAL] = {"Reciprocal", {OLDER(FLOATS, R(ESTIMATES)), ON_950(FLOATS, 0)}},
    [ASC_SQRT] = {"Sqrt", PLAIN(FLOATS, FLOATS)},
    [ASC_RSQRT] = {"Rsqrt", {OLDER(FLOATS, R(ESTIMATES)), ON_950(FLOATS, 0)}},
    [ASC_EXP] = {"Exp", PLAIN(FLOATS, FLOATS)},
    [ASC_LN] = {"Ln", PLAIN(FLOATS, FLOATS)},
    SCALAR(ASC_ADD) = {"Adds", PLAIN(NUMBERS, ANY)},
    SCALAR(ASC_SUB) = {"Subs", {ON_950(ANY, 0)}},
    SCALAR(ASC_MUL) = {"Muls", PLAIN(NUMBERS, ANY & ~BYTES)},
    SCALAR(ASC_DIV) = {"Divs", {ON_950(FLOATS | INTS_64, 0)}},
    SCALAR(ASC_MAX) = {"Maxs", PLAIN(NUMBERS, ANY)},
    SCALAR(ASC_MIN) = {"Mins", PLAIN(NUMBERS, ANY)},
    SCALAR(ASC_MUL_ADD) = {"Axpy", PLAIN(FLOATS, FLOATS | BF16 | INTS_64)},
    SCALAR(ASC_LEAKY_RELU) = {"LeakyRelu", PLAIN(FLOATS, FLOATS)},
    SCALAR(ASC_SHIFT_LEFT) = {"ShiftLeft", PLAIN(INTS_16_32, INTS)},
    SCALAR(ASC_SHIFT_RIGHT) = {"ShiftRight", PLAIN(INTS_16_32, INTS)},
    COMPOUND(ASC_ADD_RELU) = {"AddRelu",
                              {OLDER(FLOATS | OF(INT16), R(ACCUMULATES)),
                               ON_950(FLOATS | OF(INT16) | INTS_64, R(ACCUMULATES))}},
    COMPOUND(ASC_SUB_RELU) = {"SubRelu",
                              {OLDER(FLOATS | OF(INT16), R(ACCUMULATES)),
                               ON_950(FLOATS | OF(INT16) | INTS_64, R(ACCUMULATES))}},
    COMPOUND(ASC_SCALE_ADD) = {"FusedMulAdd", PLAIN(FLOATS, FLOATS | BF16 | INTS_64)},
    COMPOUND(ASC_SCALE_ADD_RELU) = {"MulAddRelu", PLAIN(FLOATS, FLOATS | INTS_64)},
    [ASC_BASIC_DUPLICATE] = {"Duplicate", {MOVES(0), ON_950(ANY, 0)}},
    [ASC_BASIC_INDEX] = {"CreateVecIndex", PLAIN(NUMBERS, ASC_SET_FLOATS_SIGNED)},
    [ASC_BASIC_COMPARE] = {"Compare, Compares",
                           {ON(910B, FLOATS | OF(INT32), R(IGNORES_MASK) | R(DROPS_TAIL)),
                            ON(310P, FLOATS, R(IGNORES_MASK) | R(DROPS_TAIL)),
                            ON(310B, FLOATS | OF(INT32), R(WANTS_WHOLE_REPEATS)), ON_950(ANY, 0)}},
    [ASC_BASIC_SELECT] = {"Select",
                          {ON(910B, FLOATS, R(WRITES_RESERVED_UB)),
                           ON(310P, FLOATS, R(WRITES_RESERVED_UB)), ON(310B, FLOATS, 0),
                           ON_950(ANY, 0)}},
    [ASC_BASIC_GATHER] = {"Gather",
                          {ON(910B, WORDS | BF16, R(KEEPS_APART) | R(COUNTS_255_REPEATS)),
                           ON(310P, WORDS, R(KEEPS_APART) | R(COUNTS_255_REPEATS)),
                           ON(310B, WORDS | BF16, R(KEEPS_APART)), ON(950, ANY, R(KEEPS_APART))}},
    [ASC_BASIC_GATHER_MASK] = {"GatherMask", {MOVES(0), ON_950(ANY & ~INTS_64, 0)}},
    [ASC_BASIC_BRCB] = {"Brcb",
                        {MOVES(R(KEEPS_APART) | R(RESETS_MASK)), ON(950, ANY, R(KEEPS_APART))}},
    [ASC_BASIC_TRANSPOSE] = {"Transpose",
                             PLAIN(INTS_16 | OF(FLOAT16) | BF16, INTS_16 | OF(FLOAT16) | BF16)},
    [ASC_BASIC_TRANSPOSE_BLOCKS] = {"TransDataTo5HD", PLAIN(WORDS | BYTES, WORDS | BYTES | BF16)},
    [ASC_BASIC_REDUCE_SUM] = {"ReduceSum",
                              {ON(910B, FLOATS, R(REPEATS_NEED_WORK) | R(ENDS_ON_SCALAR_PIPE)),
                               ON(310P, FLOATS, R(NEEDS_WORK) | R(ENDS_ON_SCALAR_PIPE)),
                               ON(310B, FLOATS, R(NEEDS_WORK)), ON_950(FLOATS | INTS_64, 0)}},
    [ASC_BASIC_REDUCE_BEST] =
        {"ReduceMax, ReduceMin",
         {ON(910B, FLOATS, R(NEEDS_WORK) | R(ENDS_ON_SCALAR_PIPE) | R(INDEX_COUNTS_GAPS)),
          ON(310P, FLOATS, R(NEEDS_WORK) | R(ENDS_ON_SCALAR_PIPE) | R(INDEX_COUNTS_GAPS)),
          ON(310B, FLOATS, R(NEEDS_WORK)), ON_950(WORDS | INTS_64, 0)}},
    [ASC_BASIC_REDUCE_REPEATS] = {"WholeReduce*", PLAIN(FLOATS, WORDS)},
    [ASC_BASIC_REDUCE_BLOCKS] = {"BlockReduce*, PairReduceSum", PLAIN(FLOATS, FLOATS)},
    [ASC_BASIC_COPY_PAD] = {"DataCopyPad",
                            {ON(910B, ANY, 0), ON(310B, ANY, 0), ON(950, ANY, R(PADS_ALONE))}},
    [ASC_BASIC_ATOMIC] = {"SetAtomic*",
                          {ON(910B, NUMBERS | OF(INT8) | BF16, 0), ON(310P, NUMBERS, 0),
                           ON(310B, NUMBERS, 0), ON(950, NUMBERS | OF(INT8) | BF16, 0)}},
    [ASC_BASIC_FILL] = {"Fill, InitOutput",
                        {MOVES(R(NEEDS_FREE_UB)), ON(950, ANY, R(NEEDS_FREE_UB))}},
};

enum {
    NONE = 1 << ASC_CAST_NONE,
    RINT = 1 << ASC_CAST_RINT,
    ODD = 1 << ASC_CAST_ODD,
    ROUNDS = ODD - RINT, /* the five from RINT to TRUNC */
    EITHER = NONE | ROUNDS
};

/* 910B, 310P, 310B, 950 */
const asc_cast_row asc_cast_table[] = {
    {ASC_FLOAT32, ASC_FLOAT32, {ROUNDS, 0, ROUNDS, ROUNDS}},
    {ASC_FLOAT32, ASC_FLOAT16, {EITHER | ODD, NONE | ODD, EITHER | ODD, EITHER | ODD}},
    {ASC_FLOAT32, ASC_BFLOAT16, {ROUNDS, 0, ROUNDS, ROUNDS}},
    {ASC_FLOAT32, ASC_INT16, {ROUNDS, 0, ROUNDS, ROUNDS}},
    {ASC_FLOAT32, ASC_INT32, {ROUNDS, ROUNDS, ROUNDS, ROUNDS}},
    {ASC_FLOAT32, ASC_INT64, {ROUNDS, 0, ROUNDS, ROUNDS}},
    {ASC_FLOAT16, ASC_FLOAT32, {NONE, NONE, NONE, NONE}},
    {ASC_FLOAT16, ASC_BFLOAT16, {0, 0, 0, ROUNDS}},
    {ASC_FLOAT16, ASC_INT8, {EITHER, EITHER & ~RINT, EITHER, EITHER}},
    {ASC_FLOAT16, ASC_UINT8, {EITHER, EITHER & ~RINT, EITHER, EITHER}},
    {ASC_FLOAT16, ASC_INT16, {ROUNDS, RINT, ROUNDS, ROUNDS}},
    {ASC_FLOAT16, ASC_INT32, {ROUNDS, ROUNDS, ROUNDS, ROUNDS}},
    {ASC_BFLOAT16, ASC_FLOAT32, {NONE, 0, NONE, NONE}},
    {ASC_BFLOAT16, ASC_FLOAT16, {0, 0, 0, ROUNDS}},
    {ASC_BFLOAT16, ASC_INT32, {ROUNDS, 0, ROUNDS, ROUNDS}},
    {ASC_INT8, ASC_FLOAT16, {NONE, NONE, NONE, NONE}},
    {ASC_INT8, ASC_INT16, {0, 0, 0, NONE}},
    {ASC_INT8, ASC_INT32, {0, 0, 0, NONE}},
    {ASC_UINT8, ASC_FLOAT16, {NONE, NONE, NONE, NONE}},
    {ASC_UINT8, ASC_UINT16, {0, 0, 0, NONE}},
    {ASC_UINT8, ASC_UINT32, {0, 0, 0, NONE}},
    {ASC_INT16, ASC_FLOAT16, {EITHER, NONE, EITHER, EITHER}},
    {ASC_INT16, ASC_FLOAT32, {NONE, 0, NONE, NONE}},
    {ASC_INT16, ASC_UINT8, {0, 0, 0, NONE}},
    {ASC_INT16, ASC_INT32, {0, 0, 0, NONE}},
    {ASC_INT16, ASC_UINT32, {0, 0, 0, NONE}},
    {ASC_UINT16, ASC_UINT8, {0, 0, 0, NONE}},
    {ASC_UINT16, ASC_UINT32, {0, 0, 0, NONE}},
    {ASC_INT32, ASC_FLOAT16, {EITHER, EITHER, EITHER, EITHER}},
    {ASC_INT32, ASC_FLOAT32, {EITHER, NONE, EITHER, EITHER}},
    {ASC_INT32, ASC_UINT8, {0, 0, 0, NONE}},
    {ASC_INT32, ASC_INT16, {NONE, 0, NONE, NONE}},
    {ASC_INT32, ASC_UINT16, {0, 0, 0, NONE}},
    {ASC_INT32, ASC_INT64, {NONE, 0, NONE, NONE}},
    {ASC_UINT32, ASC_UINT8, {0, 0, 0, NONE}},
    {ASC_UINT32, ASC_INT16, {0, 0, 0, NONE}},
    {ASC_UINT32, ASC_UINT16, {0, 0, 0, NONE}},
    {ASC_INT64, ASC_FLOAT32, {ROUNDS, 0, ROUNDS, ROUNDS}},
    {ASC_INT64, ASC_INT32, {NONE, 0, NONE, NONE}},
    {0},
};
