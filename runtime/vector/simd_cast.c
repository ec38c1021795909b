/* Cast's loops. A piece of the source becomes float32 or int64, and that becomes the destination.
 */
#include "runtime/core/dtype.h"
#include "runtime/vector/template/loops.h"

static void widen(float *to, const void *from, asc_dtype dtype, size_t count)
{
    const uint16_t *halves = from;
    if (dtype == ASC_FLOAT32) {
        memcpy(to, from, count * sizeof(float));
        return;
    }
    size_t at = 0;
    for (; at + LANES_32 <= count; at += LANES_32) {
        const vf32 wide =
            dtype == ASC_FLOAT16 ? vf32_load_f16(halves + at) : vf32_load_bf16(halves + at);
        memcpy(to + at, &wide, sizeof wide);
    }
    for (; at < count; at++)
        to[at] = (dtype == ASC_FLOAT16 ? asc_float16_to_float : asc_bfloat16_to_float)(halves[at]);
}

static void narrow(void *to, const float *from, asc_dtype dtype, size_t count)
{
    uint16_t *halves = to;
    if (dtype == ASC_FLOAT32) {
        memcpy(to, from, count * sizeof(float));
        return;
    }
    size_t at = 0;
    for (vf32 wide; at + LANES_32 <= count; at += LANES_32) {
        memcpy(&wide, from + at, sizeof wide);
        if (dtype == ASC_FLOAT16)
            vf32_store_f16(halves + at, wide);
        else
            vf32_store_bf16(halves + at, wide);
    }
    for (; at < count; at++)
        halves[at] =
            (dtype == ASC_FLOAT16 ? asc_float16_from_double : asc_bfloat16_from_double)(from[at]);
}

ASC_LANES(through_float)
{
    const bool narrows = asc_size_of(args->dst_dtype) == 2;
    asc_lane_args piece_args = *args;
    for (size_t at = 0; at < count; at += ASC_PIECE) {
        const size_t length = asc_min_u64(count - at, ASC_PIECE);
        float xs[ASC_PIECE], ys[ASC_PIECE], results[ASC_PIECE];
        void *to = (char *)dst + (args->dst_dtype ? at * asc_size_of(args->dst_dtype) : at / 8);
        if (a)
            widen(xs, (const uint16_t *)a + at, args->src_dtype, length);
        if (b)
            widen(ys, (const uint16_t *)b + at, args->src_dtype, length);
        if (narrows && args->reads_dst)
            widen(results, to, args->dst_dtype, length);
        piece_args.position = args->position + at;
        args->in_float(narrows ? results : to, xs, b ? ys : NULL, NULL, length, &piece_args);
        if (narrows)
            narrow(to, results, args->dst_dtype, length);
    }
}

#define FLOAT16_LANES(name, expression)                                                            \
    ASC_LANES(name)                                                                                \
    {                                                                                              \
        uint16_t *to = dst;                                                                        \
        const uint16_t *xs = a, *ys = b;                                                           \
        vf32 y = (vf32)((vu32){0} + (uint32_t)args->scalar);                                       \
        size_t at = 0;                                                                             \
        for (; at + LANES_32 <= count; at += LANES_32) {                                           \
            const vf32 x = vf32_load_f16(xs + at);                                                 \
            if (ys)                                                                                \
                y = vf32_load_f16(ys + at);                                                        \
            vf32_store_f16(to + at, expression);                                                   \
        }                                                                                          \
        if (at < count)                                                                            \
            through_float(to + at, xs + at, ys ? ys + at : NULL, NULL, count - at, args);          \
    }

FLOAT16_LANES(float16_add, x + y)
FLOAT16_LANES(float16_sub, x - y)
FLOAT16_LANES(float16_mul, (x) * (y))

/* Whether to take the neighbour that is further from zero, for a value that is not exact. */
ALWAYS_INLINE bool goes_outward(asc_round_mode mode, bool negative, bool half_or_more,
                                bool inner_is_even)
{
    return ((mode == ASC_CAST_FLOOR) & negative) | ((mode == ASC_CAST_CEIL) & !negative) |
           ((mode == ASC_CAST_ROUND) & half_or_more) | ((mode == ASC_CAST_ODD) & inner_is_even);
}

/* Rounding to nearest finds one neighbour. The other is one step away in the bits. */
static void narrow_in_mode(uint16_t *to, const float *from, asc_dtype dtype, size_t count,
                           asc_round_mode mode)
{
    if (mode <= ASC_CAST_RINT) {
        narrow(to, from, dtype, count);
        return;
    }
    if (mode == ASC_CAST_ROUND) {
        /* One more bit, far below those that are kept, takes a tie away from zero. */
        float nudged[ASC_PIECE];
        EACH_LANE(i, count) {
            union {
                float value;
                uint32_t bits;
            } x = {from[i]};
            x.bits |= (x.bits & INT32_MAX) < 0x7f800000;
            nudged[i] = x.value;
        }
        narrow(to, nudged, dtype, count);
        return;
    }
    uint16_t nearest[ASC_PIECE], inner[ASC_PIECE], outer[ASC_PIECE];
    float nearest_value[ASC_PIECE], inner_value[ASC_PIECE], outer_value[ASC_PIECE];
    narrow(nearest, from, dtype, count);
    widen(nearest_value, nearest, dtype, count);
    EACH_LANE(i, count) {
        inner[i] = (uint16_t)(nearest[i] - (fabsf(nearest_value[i]) > fabsf(from[i])));
        outer[i] = (uint16_t)(inner[i] + 1);
    }
    widen(inner_value, inner, dtype, count);
    widen(outer_value, outer, dtype, count);
    EACH_LANE(i, count) {
        const float past_inner = fabsf(from[i] - inner_value[i]);
        const bool half_or_more =
            (nearest[i] == outer[i]) | (past_inner == fabsf(outer_value[i] - from[i]));
        to[i] =
            (uint16_t)(inner[i] + ((past_inner > 0) &
                                   goes_outward(mode, from[i] < 0, half_or_more, !(inner[i] & 1))));
    }
}

static void round_to_whole(float *values, size_t count, asc_round_mode mode)
{
    if (mode <= ASC_CAST_RINT) {
        EACH_LANE(i, count)
            values[i] = rintf(values[i]);
        return;
    }
    EACH_LANE(i, count) {
        const float x = values[i], inner = truncf(x), past_inner = fabsf(x - inner);
        const bool outward =
            (past_inner > 0) & goes_outward(mode, x < 0, past_inner >= 0.5F, false);
        values[i] = outward ? inner + copysignf(1, x) : inner;
    }
}

ALWAYS_INLINE int32_t saturated(float whole, float least, float most)
{
    const float clamped = whole > most ? most : whole < least ? least : whole;
    return (int32_t)(isnan(whole) ? 0 : clamped);
}

static void store_whole_floats(void *to, const float *from, asc_dtype dtype, size_t count)
{
    if (dtype == ASC_INT8) {
        EACH_LANE(i, count)
            ((int8_t *)to)[i] = (int8_t)saturated(from[i], INT8_MIN, INT8_MAX);
    } else if (dtype == ASC_UINT8) {
        EACH_LANE(i, count)
            ((uint8_t *)to)[i] = (uint8_t)saturated(from[i], 0, UINT8_MAX);
    } else if (dtype == ASC_INT16) {
        EACH_LANE(i, count)
            ((int16_t *)to)[i] = (int16_t)saturated(from[i], INT16_MIN, INT16_MAX);
    } else if (dtype == ASC_INT32) {
        /* The largest float that fits is 127 short of the largest int32. */
        EACH_LANE(i, count)
            ((int32_t *)to)[i] =
                saturated(from[i], -0x1p31F, 0x1p31F - 128) + (from[i] >= 0x1p31F ? 127 : 0);
    } else {
        for (size_t i = 0; i < count; i++)
            ((int64_t *)to)[i] = asc_scalar_to_int(asc_scalar_real(from[i]));
    }
}

#define INTEGER_CASES(CASE)                                                                        \
    CASE(ASC_INT8, int8_t, INT8_MIN, INT8_MAX)                                                     \
    CASE(ASC_UINT8, uint8_t, 0, UINT8_MAX)                                                         \
    CASE(ASC_INT16, int16_t, INT16_MIN, INT16_MAX)                                                 \
    CASE(ASC_UINT16, uint16_t, 0, UINT16_MAX)                                                      \
    CASE(ASC_INT32, int32_t, INT32_MIN, INT32_MAX)                                                 \
    CASE(ASC_UINT32, uint32_t, 0, UINT32_MAX)

static void load_integers(int64_t *to, const void *from, asc_dtype dtype, size_t count)
{
#define LOAD(constant, type, least, most)                                                          \
    case constant:                                                                                 \
        EACH_LANE(i, count)                                                                        \
            to[i] = (int64_t)((const type *)from)[i];                                              \
        break;
    switch (dtype) {
        INTEGER_CASES(LOAD)
    default:
        memcpy(to, from, count * sizeof *to);
    }
}

static void store_integers(void *to, const int64_t *from, asc_dtype dtype, size_t count)
{
#define STORE(constant, type, least, most)                                                         \
    case constant:                                                                                 \
        EACH_LANE(i, count)                                                                        \
            ((type *)to)[i] = (type)(from[i] > (most)    ? (most)                                  \
                                     : from[i] < (least) ? (least)                                 \
                                                         : from[i]);                               \
        break;
    switch (dtype) {
        INTEGER_CASES(STORE)
    default:
        memcpy(to, from, count * sizeof *from);
    }
}

static float integer_in_mode(int64_t value, asc_round_mode mode)
{
    const uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    const int dropped = 64 - __builtin_clzll(magnitude | 1) - 24;
    if (dropped <= 0)
        return (float)value;
    const uint64_t step = UINT64_C(1) << dropped, rest = magnitude & (step - 1);
    const bool outward = rest && goes_outward(mode, value < 0, rest >= step / 2, false);
    return copysignf((float)(magnitude - rest + (outward ? step : 0)), (float)value);
}

static void integers_to_floats(float *to, const int64_t *from, size_t count,
                               const asc_lane_args *args)
{
    if (args->mode > ASC_CAST_RINT && asc_size_of(args->src_dtype) > 2) {
        for (size_t i = 0; i < count; i++)
            to[i] = integer_in_mode(from[i], (asc_round_mode)args->mode);
    } else if (args->src_dtype == ASC_INT64) {
        EACH_LANE(i, count)
            to[i] = (float)from[i];
    } else {
        EACH_LANE(i, count)
            to[i] = (float)(int32_t)from[i];
    }
}

static void cast_piece(void *to, const void *from, size_t count, const asc_lane_args *args)
{
    const asc_round_mode mode = (asc_round_mode)args->mode;
    const asc_dtype dst = args->dst_dtype, src = args->src_dtype;
    float floats[ASC_PIECE];
    if (src >= ASC_FLOAT16) {
        widen(floats, from, src, count);
    } else {
        int64_t integers[ASC_PIECE];
        load_integers(integers, from, src, count);
        if (dst < ASC_FLOAT16) {
            store_integers(to, integers, dst, count);
            return;
        }
        integers_to_floats(floats, integers, count, args);
    }
    if (src == ASC_INT32 && dst == ASC_FLOAT16) {
        float scale;
        memcpy(&scale, &args->scalar, sizeof scale);
        EACH_LANE(i, count)
            floats[i] *= scale;
    }

    if (dst < ASC_FLOAT16 || (dst == src && mode != ASC_CAST_NONE))
        round_to_whole(floats, count, mode);
    if (dst < ASC_FLOAT16)
        store_whole_floats(to, floats, dst, count);
    else if (dst == ASC_FLOAT32)
        memcpy(to, floats, count * sizeof(float));
    else
        narrow_in_mode(to, floats, dst, count, mode);
}

static __attribute__((noinline)) void cast_in_pieces(void *dst, const void *a, size_t count,
                                                     const asc_lane_args *args)
{
    const size_t dst_size = asc_size_of(args->dst_dtype), src_size = asc_size_of(args->src_dtype);
    for (size_t at = 0; at < count; at += ASC_PIECE)
        cast_piece((char *)dst + at * dst_size, (const char *)a + at * src_size,
                   asc_min_u64(count - at, ASC_PIECE), args);
}

ASC_LANES(cast)
{
    const asc_dtype to = args->dst_dtype, from = args->src_dtype;
    if (to == ASC_FLOAT32 && (from == ASC_FLOAT16 || from == ASC_BFLOAT16))
        widen(dst, a, from, count);
    else if (from == ASC_FLOAT32 && (to == ASC_FLOAT16 || to == ASC_BFLOAT16) &&
             args->mode <= ASC_CAST_RINT)
        narrow(dst, a, to, count);
    else
        cast_in_pieces(dst, a, count, args);
}

ASC_LANES(to_int4)
{
    for (size_t at = 0; at < count; at += ASC_PIECE) {
        const size_t length = asc_min_u64(count - at, ASC_PIECE);
        float floats[ASC_PIECE];
        widen(floats, (const uint16_t *)a + at, ASC_FLOAT16, length);
        round_to_whole(floats, length, (asc_round_mode)args->mode);
        EACH_LANE(i, length / 2)
            ((uint8_t *)dst)[at / 2 + i] =
                (uint8_t)((saturated(floats[2 * i], -8, 7) & 15) |
                          (saturated(floats[2 * i + 1], -8, 7) & 15) << 4);
    }
}

ASC_LANES(from_int4)
{
    for (size_t at = 0; at < count; at += ASC_PIECE) {
        const size_t pairs = asc_min_u64(count - at, ASC_PIECE) / 2;
        float floats[ASC_PIECE];
        EACH_LANE(i, pairs) {
            const int byte = ((const uint8_t *)a)[at / 2 + i];
            floats[2 * i] = (float)(((byte & 15) ^ 8) - 8);
            floats[2 * i + 1] = (float)(((byte >> 4) ^ 8) - 8);
        }
        narrow((uint16_t *)dst + at, floats, ASC_FLOAT16, 2 * pairs);
    }
}

const asc_cast_lanes ASC_SIMD_NAME(asc_cast_lanes_table) = {
    cast,
    to_int4,
    from_int4,
    through_float,
    widen,
    narrow,
    {[ASC_ADD] = float16_add, [ASC_SUB] = float16_sub, [ASC_MUL] = float16_mul}};
