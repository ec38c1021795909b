/* Cast on tensors of the types that only the 950 has, or with saturation other than the usual. */
#include "runtime/registers/unit.h"
#include "runtime/vector/sweep.h"

#include <asccpu/reg/cast.h>
#include <asccpu/wide.h>

#include <math.h>

/* The rest of what the loop needs, in `args.first`. */
typedef struct {
    uint8_t to, from, parts;
    bool saturate, hybrid, keeps_nan;
} cast_plan;

static asc_lane part_of(asc_lane lane)
{
    return lane == ASC_COMPLEX64 ? ASC_FLOAT32 : lane == ASC_LANE_COMPLEX32 ? ASC_FLOAT16 : lane;
}

static unsigned bits_in(asc_lane lane)
{
    return lane == ASC_FLOAT64 ? 64 : asc_lane_bits(lane);
}

/* Whether a mode wants the neighbour on the other side of `exact` from the nearest number. */
static bool wants_other(long double exact, long double nearest, long double other, bool is_odd,
                        asc_round_mode mode)
{
    const bool is_outside = fabsl(nearest) > fabsl(exact);
    return mode == ASC_CAST_FLOOR   ? nearest > exact
           : mode == ASC_CAST_CEIL  ? nearest < exact
           : mode == ASC_CAST_TRUNC ? is_outside
           : mode == ASC_CAST_ODD
               ? !is_odd
               : mode == ASC_CAST_ROUND && !is_outside && exact - nearest == other - exact;
}

static uint64_t double_of(int64_t value, asc_round_mode mode)
{
    const long double exact = value;
    double result = (double)value;
    const double other = nexttoward(result, exact);
    result = wants_other(exact, result, other, false, mode) ? other : result;
    uint64_t bits;
    memcpy(&bits, &result, sizeof bits);
    return bits;
}

static uint64_t from_double(const cast_plan *plan, uint64_t bits, asc_round_mode mode)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    if (asc_lane_is_integer(plan->to)) {
        const int64_t whole = isnan(value)       ? 0
                              : value >= 0x1p63  ? INT64_MAX
                              : value <= -0x1p63 ? INT64_MIN
                                                 : (int64_t)value;
        return asc_lane_convert(plan->to, ASC_INT64, (uint64_t)whole, mode, plan->saturate);
    }
    /* Rounding to odd first makes rounding twice the same as once. */
    const float nearest = (float)value, other = nexttowardf(nearest, value);
    uint32_t single;
    memcpy(&single, &nearest, sizeof single);
    if (wants_other(value, nearest, other, single & 1,
                    plan->to == ASC_FLOAT32 ? mode : ASC_CAST_ODD))
        memcpy(&single, &other, sizeof single);
    return plan->to == ASC_FLOAT32 ? single
                                   : asc_lane_convert(plan->to, ASC_FLOAT32, single, mode, false);
}

static uint64_t convert(const cast_plan *plan, uint64_t bits, asc_round_mode mode)
{
    if (plan->to == ASC_FLOAT64)
        return double_of((int64_t)bits, mode);
    if (plan->from == ASC_FLOAT64)
        return from_double(plan, bits, mode);
    if (plan->hybrid || plan->keeps_nan) {
        float value = asc_float16_to_float((uint16_t)bits);
        if (plan->from == ASC_FLOAT32)
            memcpy(&value, &bits, sizeof value);
        if (plan->hybrid)
            return asc_hifloat8_hybrid(value, (asc_dtype)plan->from, plan->saturate);
        if (isnan(value))
            return asc_float_format_of(plan->to).nan;
    }
    return asc_lane_convert(plan->to, plan->from, bits, mode, plan->saturate);
}

ASC_LANES(cast_lanes)
{
    cast_plan plan;
    memcpy(&plan, &args->first, sizeof plan);
    const unsigned to_bits = bits_in(plan.to), from_bits = bits_in(plan.from);
    for (size_t i = 0; i < count * plan.parts; i++) {
        uint64_t value = 0;
        memcpy(&value, (const char *)a + i * from_bits / 8, (from_bits + 7) / 8);
        value = convert(&plan, from_bits == 4 ? value >> 4 * (i % 2) & 15 : value,
                        (asc_round_mode)args->mode);
        unsigned char *to = (unsigned char *)dst + i * to_bits / 8;
        if (to_bits == 4)
            *to = (unsigned char)(i % 2 ? (*to & 15) | value << 4 : (*to & 240) | value);
        else
            memcpy(to, &value, to_bits / 8);
    }
}

static bool is_wide_pair(asc_lane to, asc_lane from)
{
    static const uint8_t both_ways[][2] = {
        {ASC_FLOAT32, ASC_HIFLOAT8},   {ASC_FLOAT32, ASC_E4M3},
        {ASC_FLOAT32, ASC_E5M2},       {ASC_FLOAT16, ASC_HIFLOAT8},
        {ASC_BFLOAT16, ASC_E2M1},      {ASC_BFLOAT16, ASC_E1M2},
        {ASC_BFLOAT16, ASC_E8M0},      {ASC_INT16, ASC_LANE_INT4},
        {ASC_INT64, ASC_FLOAT64},      {ASC_COMPLEX64, ASC_LANE_COMPLEX32},
        {ASC_COMPLEX64, ASC_COMPLEX64}};
    for (size_t i = 0; i < ASC_COUNT_OF(both_ways); i++)
        if ((to == both_ways[i][0] && from == both_ways[i][1]) ||
            (to == both_ways[i][1] && from == both_ways[i][0]))
            return true;
    if (from == ASC_FLOAT64)
        return to == ASC_FLOAT32 || to == ASC_BFLOAT16 || to == ASC_INT32;
    return from == ASC_LANE_INT4 && to == ASC_BFLOAT16;
}

void asc_wide_cast_at(asc_site site, asc_local dst, asc_lane to, asc_local src, asc_lane from,
                      asc_round_mode mode, bool hybrid, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_cast");
    if (!block)
        return;
    asc_block_require(block, ASC_FEATURE_WIDE_DTYPES, "such cast");
    const bool to_integer = asc_lane_is_integer(to), is_small = to >= ASC_E4M3 && to <= ASC_E1M2;
    const asc_reg_unit *unit = &asc_registers_of(block)->unit;
    const bool saturate = unit->cast_saturates[!to_integer][to_integer || is_small];

    if ((to == ASC_LANE_INT4 ? from : from == ASC_LANE_INT4 ? to : 0) == ASC_FLOAT16) {
        asc_cast_int4_at(site, dst, src, mode, extent);
        return;
    }
    if (!is_wide_pair(to, from)) {
        if (to > ASC_FLOAT32 || from > ASC_FLOAT32)
            asc_fault_as(block, ASC_ERR_DTYPE, ASC_FINDING_UNSUPPORTED,
                         "platform %s has no cast between these types", block->launch->chip->name);
        if (saturate == to_integer || to == ASC_FLOAT32 || (from == ASC_INT32 && !to_integer)) {
            asc_cast_at(site, dst, src, mode, extent);
            return;
        }
    }
    asc_require_range(block, "the round mode", mode, ASC_CAST_NONE, ASC_CAST_ODD);
    const cast_plan plan = {(uint8_t)part_of(to),
                            (uint8_t)part_of(from),
                            asc_lane_is_complex(to) ? 2 : 1,
                            saturate &&
                                (to_integer || bits_in(to) < bits_in(from) || to == ASC_FLOAT16),
                            hybrid && to == ASC_HIFLOAT8,
                            unit->fp8_keeps_nan && (to == ASC_E4M3 || to == ASC_E5M2)};
    asc_sweep sweep;
    asc_sweep_begin(&sweep, dst, bits_in(to));
    asc_sweep_add(&sweep, ASC_SWEEP_SRC0, src, bits_in(from));
    sweep.lanes = cast_lanes;
    sweep.args.mode = mode;
    memcpy(&sweep.args.first, &plan, sizeof plan);
    asc_sweep_run_in_general(block, &sweep, extent);
}
