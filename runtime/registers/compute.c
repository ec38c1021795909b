/* The arithmetic on registers that is too long, or too rare, to be inline. */
#include "runtime/vector/typed.h"

#include <asccpu/reg.h>

#include <complex.h>

static double complex complex_at(asc_lane lane, const asc_reg *reg, size_t at)
{
    const uint64_t bits = asc_reg_get(reg, asc_lane_width(lane), at);
    if (lane == ASC_LANE_COMPLEX32)
        return __builtin_complex((double)asc_float16_to_float((uint16_t)bits),
                                 (double)asc_float16_to_float((uint16_t)(bits >> 16)));
    float complex value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void compute_complex(asc_vector_op op, asc_lane lane, asc_reg *dst, const asc_reg *a,
                            const asc_reg *b)
{
    for (size_t at = 0; at < ASC_REG_BYTES / asc_lane_width(lane); at++) {
        const double complex x = complex_at(lane, a, at), y = complex_at(lane, b, at);
        const double complex exact = op == ASC_MUL ? x * y : op == ASC_DIV ? x / y : cabs(x);
        const float complex rounded = (float complex)exact;
        if (lane == ASC_COMPLEX64)
            memcpy((char *)dst + 8 * at, &rounded, sizeof rounded);
        else
            asc_reg_set(dst, 4, at,
                        asc_float16_from_double(creal(exact)) |
                            (uint32_t)asc_float16_from_double(cimag(exact)) << 16);
    }
}

void asc_reg_compute(asc_vector_op op, asc_lane lane, asc_reg *dst, const asc_reg *a,
                     const asc_reg *b)
{
    asc_block *block = asc_current_block;
    *dst = (asc_reg){0};
    if (!block) {
        asc_block_enter((asc_site){0}, "asc_reg_compute");
        return;
    }
    if (asc_lane_is_complex(lane) && (op == ASC_MUL || op == ASC_DIV || op == ASC_ABS)) {
        compute_complex(op, lane, dst, a, b);
        return;
    }
    const bool is_float = lane == ASC_FLOAT32 || asc_is_half(lane);
    const bool is_there = is_float ? asc_vector_op_sources(op) == 1
                                   : op == ASC_DIV && lane >= ASC_INT8 && lane <= ASC_UINT64;
    const asc_lanes_fn lanes = is_there ? asc_lanes_for(block, lane)->ops[op] : NULL;
    if (!lanes) {
        asc_block_enter((asc_site){0}, "a call on registers");
        asc_fault(block, ASC_ERR_DTYPE, "operation %d has no lanes of type %u", op, lane);
    }
    /* The loops of the calls on tensors, so that both give the same bits. */
    asc_sweep sweep = {.args.dst_dtype = (asc_dtype)lane};
    asc_sweep_compute(block, &sweep, lanes, lane);
    sweep.lanes(dst, a, is_float ? NULL : b, NULL, ASC_REG_BYTES / asc_lane_width(lane),
                &sweep.args);
}

void asc_reg_mul_wide(asc_lane lane, asc_reg *low, asc_reg *high, const asc_reg *a,
                      const asc_reg *b, const asc_reg_mask *mask)
{
    for (size_t at = 0; at < ASC_REG_BYTES / 4; at++) {
        const uint64_t x = asc_reg_get(a, 4, at), y = asc_reg_get(b, 4, at);
        uint64_t product = lane == ASC_INT32 ? (uint64_t)((int64_t)(int32_t)x * (int32_t)y) : x * y;
        product = !mask || asc_mask_has(mask, 4, at) ? product : 0;
        asc_reg_set(low, 4, at, product);
        asc_reg_set(high, 4, at, product >> 32);
    }
}

void asc_reg_add_carry(bool subtract, asc_reg_mask *carry_out, asc_reg *dst, const asc_reg *a,
                       const asc_reg *b, const asc_reg_mask *carry_in, const asc_reg_mask *mask)
{
    for (size_t at = 0; at < ASC_REG_BYTES / 4; at++) {
        uint64_t sum = asc_reg_get(a, 4, at) +
                       (asc_reg_get(b, 4, at) ^ (subtract ? UINT32_MAX : 0)) +
                       (carry_in ? asc_mask_has(carry_in, 4, at) : subtract);
        sum = !mask || asc_mask_has(mask, 4, at) ? sum : 0;
        asc_reg_set(dst, 4, at, sum);
        asc_reg_set(carry_out, 4, at, sum >> 32);
    }
}

void asc_reg_histogram(asc_reg *dst, const asc_reg *src, const asc_reg_mask *mask, unsigned first,
                       bool cumulative)
{
    uint16_t counts[UINT8_MAX + 1] = {0};
    for (size_t at = 0; at < ASC_REG_BYTES; at++)
        counts[asc_reg_get(src, 1, at)] += !mask || asc_mask_has(mask, 1, at);
    for (size_t value = 1; value <= UINT8_MAX && cumulative; value++)
        counts[value] += counts[value - 1];
    for (size_t at = 0; at < ASC_REG_BYTES / 2 && first + at <= UINT8_MAX; at++)
        asc_reg_set(dst, 2, at, asc_reg_get(dst, 2, at) + counts[first + at]);
}
