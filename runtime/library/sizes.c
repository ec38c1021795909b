/* How much temporary UB each high-level call takes on the 910B. The formulas are fitted to what the
 * toolkit's size queries answer; tests/library/sizes.c keeps a sample of those answers. */
#include "runtime/core/dtype.h"
#include "runtime/core/error.h"
#include "runtime/core/isa.h"
#include "runtime/library/rules.h"

#include <asccpu/extent.h>
#include <asccpu/tiling.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, REPEAT = ASC_REPEAT_BYTES, FLOAT = sizeof(float), LANES = 64 };

typedef struct {
    asc_library_call call;
    asc_dtype dtype;
    uint64_t m, k, size, other_size;
    uint32_t form;
    bool narrow, reuses;
} question;

static uint64_t blocks(uint64_t bytes)
{
    return asc_round_up_u64(bytes, BLOCK);
}

static asc_need between(uint64_t least, uint64_t most)
{
    return (asc_need){least, asc_max_u64(least, most), asc_min_u64(least, most)};
}

static asc_need exactly(uint64_t bytes)
{
    return between(bytes, bytes);
}

/* The call can work on one row at a time, or on all of them. */
static asc_need by_rows(const question *q, uint64_t each_row, uint64_t fixed)
{
    return between(each_row + fixed, q->m * each_row + fixed);
}

static asc_need linear(const question *q)
{
    const asc_call_rule *rule = asc_rule_of(q->call);
    asc_linear_need row = q->narrow                          ? rule->narrow
                          : q->reuses && rule->reusing.least ? rule->reusing
                                                             : rule->broad;
    uint64_t count = q->m * q->k;
    uint32_t extra = 0;
    if (q->call == ASC_CALL_POWER) {
        const uint16_t more =
            q->narrow ? 0 : (q->dtype == ASC_INT32) + !!(q->form & ASC_FORM_SCALAR);
        row.least += more * REPEAT;
        row.each += more * FLOAT + (q->dtype == ASC_INT32 ? FLOAT : 0);
        extra = q->dtype == ASC_INT32 ? 0 : REPEAT;
    } else if (q->call == ASC_CALL_WELFORD_UPDATE || q->call == ASC_CALL_WELFORD_FINALIZE) {
        count = asc_round_up_u64(count, q->call == ASC_CALL_WELFORD_UPDATE ? LANES : 8);
        extra = q->call == ASC_CALL_WELFORD_UPDATE ? 0 : 2 * REPEAT;
    } else if (q->call == ASC_CALL_QUANT) {
        count = asc_round_up_u64(count, 16);
    }
    asc_need need = between(row.least, row.each * count + extra);
    need.factor = (uint32_t)asc_ceil_div_u64(row.each, q->size);
    need.extra = extra;
    return need;
}

static asc_need flash_v2(const question *q)
{
    const uint64_t statistics = BLOCK / q->other_size * (q->narrow ? 2 : 1);
    const uint64_t copy = q->narrow ? q->k : 0;
    asc_need need = by_rows(q, FLOAT * (copy + LANES + statistics), 0);
    if (q->form & ASC_FORM_PACKED) {
        need.least *= asc_min_u64(q->m, BLOCK / q->size);
    } else if (q->form & ASC_FORM_BASIC_BLOCK && q->k % LANES == 0) {
        const uint64_t folded = q->k % 128 == 0 ? 128 : LANES;
        need.least = 8 * FLOAT * (copy + folded + BLOCK / q->other_size);
        need.most = asc_max_u64(need.most, need.least);
    }
    return need;
}

static asc_need softmax(const question *q)
{
    const uint64_t block = BLOCK / q->size;
    uint64_t floats = q->k + block + LANES;
    if (q->call == ASC_CALL_SOFTMAX_FLASH_V2)
        return flash_v2(q);
    if (q->call == ASC_CALL_ADJUST_SOFTMAX)
        return exactly(0);
    if (q->call == ASC_CALL_SOFTMAX_FLASH && q->form & ASC_FORM_UPDATE)
        floats = 2 * q->k + 4 * block;
    else if (q->call == ASC_CALL_SOFTMAX_FLASH_V3)
        floats = 2 * q->k + 40 + LANES;
    else if (q->call >= ASC_CALL_SOFTMAX_GRAD && q->narrow)
        floats += 2 * q->k + block;
    else if (q->call == ASC_CALL_SOFTMAX_GRAD)
        floats += block;
    asc_need need = by_rows(q, FLOAT * floats, 0);
    /* It shares SoftMax's query, but reduces nothing. */
    if (q->call == ASC_CALL_SIMPLE_SOFTMAX && !q->narrow)
        need.enough = 0;
    return need;
}

static asc_need norm(const question *q)
{
    const uint64_t m = q->m, k = q->k, statistic = blocks(FLOAT * m);
    const bool reuses = q->reuses && !q->narrow;
    const uint64_t by_eights = 8 * k * (asc_round_up_u64(m, 8) + 1);
    const uint64_t one_row = asc_max_u64((q->other_size == 2 ? 16 : 8) * k, statistic);
    switch (q->call) {
    case ASC_CALL_LAYER_NORM_RSTD:
        return between(one_row + statistic, by_eights + statistic);
    case ASC_CALL_NORMALIZE:
        return between(one_row, by_eights);
    case ASC_CALL_RMS_NORM:
        return between((q->narrow ? 8 : 4) * k + BLOCK,
                       (q->narrow ? 8 : 4) * m * k + FLOAT * asc_round_up_u64(m, BLOCK / q->size));
    case ASC_CALL_BATCH_NORM:
        return between(8 * k + 12 * m * (BLOCK / q->size), 8 * k + 12 * m * k);
    case ASC_CALL_LAYER_NORM_GRAD: {
        const uint64_t row = (q->narrow ? 18 : reuses ? 16 : 24) * k;
        return (asc_need){row * asc_min_u64(m, k), row * asc_max_u64(m, k), row};
    }
    case ASC_CALL_LAYER_NORM_GRAD_BETA:
        return by_rows(q, (q->narrow ? 16 : 8) * k, 0);
    default:
        return by_rows(q, (reuses ? 8 : 12) * k, 2 * statistic);
    }
}

/* What is left of an axis when it is first folded: the largest power of two below its length. */
static uint64_t folded(uint64_t length)
{
    return length <= 1 ? length : UINT64_C(1) << (63 - __builtin_clzll(length - 1));
}

static uint64_t reduction(const question *q)
{
    const uint64_t row = blocks(q->k * q->size);
    const uint64_t first_fold = q->m == 1 ? row : blocks(folded(q->k) * q->size);
    if (q->form & ASC_FORM_FIRST_AXIS)
        return q->reuses ? 0 : folded(q->m) * row;
    if (q->size == 1)
        return 2 * row + q->m * BLOCK;
    if (q->call == ASC_CALL_REDUCE_PROD)
        return REPEAT + (q->reuses ? 0 : first_fold + q->m * BLOCK);
    if (q->reuses)
        return 0;
    if (q->call == ASC_CALL_REDUCE_SUM || q->call == ASC_CALL_REDUCE_MEAN)
        return q->k <= LANES ? 0 : q->m * first_fold;
    return q->m * (q->k * q->size < REPEAT ? BLOCK : REPEAT);
}

static asc_need along_an_axis(const question *q)
{
    const uint64_t repeats = asc_ceil_div_u64(q->k * q->size, REPEAT);
    asc_need need;
    switch (q->call) {
    case ASC_CALL_SUM:
        need = exactly(blocks(repeats * q->size));
        need.enough *= repeats > 1;
        return need;
    case ASC_CALL_MEAN:
        if (q->other_size > q->size)
            return exactly(FLOAT * asc_round_up_u64(q->k, 16) +
                           blocks(asc_ceil_div_u64(q->k, LANES)));
        need = exactly(blocks(repeats));
        need.enough *= repeats > 1;
        return need;
    case ASC_CALL_REDUCE_XOR_SUM:
        return exactly((q->reuses ? 2 : 3) * asc_max_u64(REPEAT, q->m * q->k * q->size));
    case ASC_CALL_CUM_SUM:
        if (q->form & ASC_FORM_FIRST_AXIS)
            return exactly(q->narrow ? FLOAT * q->m * q->k : 0);
        return between((q->narrow ? 6 : 8) * q->k * 16,
                       (q->narrow ? 6 : 8) * q->k * asc_round_up_u64(q->m, 16));
    case ASC_CALL_TOP_K:
        if (q->form & ASC_FORM_PACKED)
            return exactly(2 * BLOCK + 128 * q->m *
                                           (2 + !(q->form & ASC_FORM_INDEXED) +
                                            !!(q->form & ASC_FORM_ASCENDING)));
        return exactly(q->k * (q->form & ASC_FORM_INDEXED ? 16 : 20));
    case ASC_CALL_SORT:
        need = exactly(8 * q->m * q->k);
        need.enough *= q->m * q->k > 32;
        return need;
    default:
        return exactly(reduction(q));
    }
}

/* The shape is dst's. */
// NOLINTNEXTLINE(misc-no-recursion): once, for a simpler shape
static asc_need broadcast(const question *q)
{
    if (q->size == 1) {
        question as_halves = *q;
        as_halves.size = 2;
        const uint64_t source = q->form & ASC_FORM_FIRST_AXIS ? q->k : q->m;
        const uint64_t copies = blocks(2 * source) + blocks(2 * q->m * q->k);
        const asc_need rest = broadcast(&as_halves);
        return (asc_need){copies + rest.least, copies + rest.most, copies + rest.enough};
    }
    if (q->m == 1)
        return exactly(0);
    if (q->form & ASC_FORM_FIRST_AXIS)
        return exactly(BLOCK);
    const uint64_t row = q->k * q->size % BLOCK ? blocks(q->k * q->size) : 0;
    return between(BLOCK / q->size * (BLOCK + row), asc_round_up_u64(q->m, 8) * BLOCK + q->m * row);
}

static asc_need select_by_mask(const question *q)
{
    const uint64_t count = q->m * q->k;
    const uint64_t mask = q->form & ASC_FORM_WIDER_MASK && !q->reuses ? count * q->other_size : 0;
    return between(asc_max_u64(1024, 512 + asc_min_u64(2 * count, 8192)) + mask,
                   asc_max_u64(1024, 512 + 2 * count) + mask);
}

static asc_need other_call(const question *q)
{
    const uint64_t count = q->m * q->k;
    switch (q->call) {
    case ASC_CALL_DEQUANT: {
        /* The query adds a margin to the scales and one row. */
        asc_need need = by_rows(q, FLOAT * q->k, FLOAT * (q->k + 8 + LANES));
        need.enough = FLOAT * q->k * 2;
        return need;
    }
    case ASC_CALL_ANTI_QUANT:
        return q->dtype != ASC_BFLOAT16        ? exactly(0)
               : q->form & ASC_FORM_SCALAR     ? between(1024, FLOAT * count)
               : q->form & ASC_FORM_TRANSPOSED ? between(asc_max_u64(1024, 320 * q->m), 320 * q->m)
                                               : exactly(8 * q->k + REPEAT * q->m);
    case ASC_CALL_SELECT:
        return select_by_mask(q);
    case ASC_CALL_BROADCAST:
        return broadcast(q);
    case ASC_CALL_PAD:
        return between(1024, asc_round_up_u64(LANES * count, 2048));
    case ASC_CALL_TRANSPOSE:
        return q->form & ASC_FORM_TRANSPOSED
                   ? exactly(512 * q->size)
                   : between(REPEAT * q->size, 16 * q->size * asc_round_up_u64(q->m, 16));
    case ASC_CALL_TRANS_DATA:
        return (asc_need){count * q->size, count * q->size};
    default:
        return linear(q);
    }
}

asc_need asc_need_of(const asc_temporary_query *query)
{
    const uint64_t size = asc_size_of(query->dtype);
    const question q = {
        query->call,    query->dtype, query->rows,
        query->columns, size,         query->other ? asc_size_of(query->other) : size,
        query->form,    size <= 2,    query->form & ASC_FORM_REUSES_SOURCE};
    return q.call >= ASC_CALL_QUANT            ? other_call(&q)
           : q.call >= ASC_CALL_REDUCE_SUM     ? along_an_axis(&q)
           : q.call >= ASC_CALL_WELFORD_UPDATE ? linear(&q)
           : q.call >= ASC_CALL_LAYER_NORM     ? norm(&q)
           : q.call >= ASC_CALL_SOFTMAX        ? softmax(&q)
                                               : linear(&q);
}

asc_status asc_temporary_size_of(asc_platform platform, const asc_temporary_query *query,
                                 asc_temporary_size *size)
{
    if (!query || !size || !ASC_RESERVED_IS_ZERO(query))
        return asc_fail(ASC_ERR_ARGUMENT,
                        "asc_temporary_size_of: a pointer is NULL, or a reserved word is not zero");
    if (!asc_chip_of(platform) || !asc_rule_of(query->call))
        return asc_fail(ASC_ERR_ARGUMENT, "asc_temporary_size_of: no such platform or call");
    if (!asc_size_of(query->dtype) || (query->other && !asc_size_of(query->other)))
        return asc_fail(ASC_ERR_DTYPE, "asc_temporary_size_of: no such dtype");
    const uint64_t limit = UINT64_C(1) << 40;
    if (query->rows > limit || query->columns > limit / asc_max_u64(query->rows, 1))
        return asc_fail(ASC_ERR_LIMIT, "asc_temporary_size_of: the shape has over 2^40 elements");
    /* Not 0, since tilings divide by the answer or refuse a buffer of no bytes. */
    const asc_need need =
        platform == ASC_PLATFORM_HOST ? (asc_need){REPEAT, REPEAT, 0, 1, 0} : asc_need_of(query);
    *size = (asc_temporary_size){need.least, need.most, need.factor, need.extra};
    return ASC_OK;
}
