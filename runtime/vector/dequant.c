/* Calls that narrow what they compute. They are rare, and go a lane at a time. */
#include "runtime/memory/scalar.h"
#include "runtime/vector/schedule.h"

#include <asccpu/dequant.h>

#include <math.h>

enum { MOST_LANES = 128, BLOCK_LANES = 16, OFFSET_BIT = 37, SIGN_BIT = 46, SCALE_CUT_BITS = 13 };

typedef struct narrowing narrowing;
struct narrowing {
    asc_local dst, sources[2];
    int source_count;
    /* Gives dst's bits. */
    uint64_t (*compute)(const narrowing *call, uint32_t lane, const double values[2]);
    asc_narrowing op;
    double scale;
    bool fills_half, second_half;
    uint64_t words[BLOCK_LANES];
};

static uint64_t dst_offset(const narrowing *call, const asc_schedule *schedule, uint64_t repeat,
                           uint32_t lane)
{
    if (!call->fills_half)
        return asc_lane_offset(schedule->dst, 8 * (uint32_t)asc_size_of(call->dst.dtype), repeat,
                               lane);
    return asc_lane_offset(schedule->dst, 16, repeat, lane / BLOCK_LANES * BLOCK_LANES) +
           BLOCK_LANES * call->second_half + lane % BLOCK_LANES;
}

static unsigned char *reach(asc_block *block, asc_access access, asc_local tensor, uint64_t bytes,
                            const char *name)
{
    unsigned char *data = asc_ub_range(block, tensor, bytes, ASC_DATA_BLOCK_BYTES, name);
    if (block->check)
        asc_observe_local(block, ASC_PIPE_V, access, tensor, asc_span_of(tensor.offset, bytes),
                          name);
    return data;
}

/* A repeat is read whole before it is written, as dst may lie over a source. */
static void run_repeat(asc_block *block, const narrowing *call, const asc_schedule *schedule,
                       uint64_t repeat)
{
    const size_t from = asc_size_of(call->sources[0].dtype), to = asc_size_of(call->dst.dtype);
    const asc_mask mask = asc_mask_of(schedule, repeat);
    uint64_t results[MOST_LANES];
    bool is_defined[MOST_LANES];
    for (uint32_t lane = 0; lane < schedule->lanes; lane++) {
        double values[2] = {0};
        is_defined[lane] = true;
        for (int i = 0; i < call->source_count && (mask >> lane & 1); i++) {
            const uint64_t offset =
                call->sources[i].offset + asc_lane_offset(i ? schedule->src1 : schedule->src0,
                                                          8 * (uint32_t)from, repeat, lane);
            uint64_t bits = 0;
            memcpy(&bits, block->ub + offset, from);
            values[i] =
                asc_scalar_to_double(asc_scalar_decode(bits, (asc_dtype)call->sources[i].dtype));
            is_defined[lane] &=
                !block->check || asc_shadow_is_defined(asc_shadow_of(block, offset), from);
        }
        results[lane] = call->compute(call, lane, values);
    }
    for (uint32_t lane = 0; lane < schedule->lanes; lane++) {
        const uint64_t offset = call->dst.offset + dst_offset(call, schedule, repeat, lane);
        if (!(mask >> lane & 1))
            continue;
        memcpy(block->ub + offset, &results[lane], to);
        if (block->check)
            memset(asc_shadow_of(block, offset), is_defined[lane] ? 0 : UINT8_MAX, to);
    }
}

static void run(asc_block *block, const narrowing *call, asc_extent extent)
{
    const uint32_t bits = 8 * (uint32_t)asc_size_of(call->sources[0].dtype);
    asc_schedule schedule = asc_schedule_make(block, extent, bits, UINT8_MAX);
    if (schedule.repeats == 0)
        return;
    if (!extent.repeat && !call->fills_half)
        schedule.dst.repeat = ASC_REPEAT_BYTES / ASC_DATA_BLOCK_BYTES / 2;
    for (int i = 0; i < call->source_count; i++)
        reach(block, ASC_READ, call->sources[i],
              asc_schedule_reach(&schedule, i ? schedule.src1 : schedule.src0, bits),
              i ? "src1" : "src0");
    reach(block, ASC_WRITE, call->dst,
          asc_schedule_reach(&schedule, schedule.dst, call->fills_half ? bits : bits / 2), "dst");
    for (uint64_t repeat = 0; repeat < schedule.repeats; repeat++)
        run_repeat(block, call, &schedule, repeat);
}

static uint64_t to_byte(double value, bool is_signed)
{
    const double least = is_signed ? INT8_MIN : 0;
    return isnan(value) ? 0 : (uint8_t)(int)fmin(fmax(nearbyint(value), least), least + UINT8_MAX);
}

static uint64_t combine(const narrowing *call, uint32_t lane, const double values[2])
{
    (void)lane;
    const asc_dtype dtype = (asc_dtype)call->sources[0].dtype;
    double result = call->op == ASC_NARROW_MUL        ? values[0] * values[1]
                    : call->op == ASC_NARROW_ADD_RELU ? values[0] + values[1]
                                                      : values[0] - values[1];
    if (dtype == ASC_FLOAT16 || dtype == ASC_FLOAT32)
        result = asc_scalar_to_double(
            asc_scalar_decode(asc_scalar_encode(asc_scalar_real(result), dtype), dtype));
    result *= call->scale;
    result = call->op != ASC_NARROW_MUL && result <= 0 ? 0 : result;
    return call->dst.dtype == ASC_FLOAT16 ? asc_float16_from_double(result)
                                          : to_byte(result, call->dst.dtype == ASC_INT8);
}

static void require_dtypes(asc_block *block, bool are_right, asc_local dst, asc_local src)
{
    asc_operand_size(block, dst.dtype, "dst");
    asc_operand_size(block, src.dtype, "src");
    if (!are_right)
        asc_fault_as(block, ASC_ERR_DTYPE, ASC_FINDING_UNSUPPORTED, "it has no form from %s to %s",
                     asc_dtype_name((asc_dtype)src.dtype), asc_dtype_name((asc_dtype)dst.dtype));
}

static bool is_byte(asc_local tensor)
{
    return tensor.dtype == ASC_INT8 || tensor.dtype == ASC_UINT8;
}

void asc_binary_cast_at(asc_site site, asc_narrowing op, asc_local dst, asc_local src0,
                        asc_local src1, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_binary_cast");
    if (!block)
        return;
    asc_require_range(block, "the operation", op, ASC_NARROW_ADD_RELU, ASC_NARROW_MUL);
    const bool from_32 = src0.dtype == ASC_FLOAT32 || src0.dtype == ASC_INT32;
    const bool from_16 = src0.dtype == ASC_FLOAT16 || src0.dtype == ASC_INT16;
    require_dtypes(block,
                   src1.dtype == src0.dtype &&
                       (from_16 ? is_byte(dst) : from_32 && dst.dtype == ASC_FLOAT16),
                   dst, src0);
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    run(block,
        &(narrowing){dst,
                     {src0, src1},
                     2,
                     combine,
                     op,
                     src0.dtype == ASC_INT32 ? block->modes.cast_scale : 1},
        extent);
}

uint64_t asc_dequant_word(float scale, int16_t offset, bool is_signed)
{
    uint32_t bits;
    memcpy(&bits, &scale, sizeof bits);
    return bits | (uint64_t)(offset & 0x1ff) << OFFSET_BIT | (uint64_t)is_signed << SIGN_BIT;
}

void asc_set_dequant_at(asc_site site, uint64_t word)
{
    asc_block *block = asc_vector_enter(site, "asc_set_dequant");
    if (block)
        block->modes.dequant = word;
}

/* The product is saturated to 9 bits before the offset is added. */
static uint64_t quantise(const narrowing *call, uint32_t lane, const double values[2])
{
    const uint64_t word = call->words[lane % BLOCK_LANES];
    const uint32_t bits = (uint32_t)word >> SCALE_CUT_BITS << SCALE_CUT_BITS;
    const int offset = (int)(word >> OFFSET_BIT & 0xff) - (int)(word >> OFFSET_BIT & 0x100);
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    return to_byte(fmin(fmax(nearbyint(values[0] * scale), -256), 255) + offset,
                   word >> SIGN_BIT & 1);
}

void asc_cast_dequant_at(asc_site site, asc_local dst, asc_local src, bool per_lane,
                         bool second_half, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_cast_dequant");
    if (!block)
        return;
    require_dtypes(block, src.dtype == ASC_INT16 && is_byte(dst), dst, src);
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    narrowing call = {dst, {src}, 1, quantise, .fills_half = true, .second_half = second_half};
    for (int lane = 0; lane < BLOCK_LANES; lane++)
        call.words[lane] = block->modes.dequant;
    if (per_lane) {
        asc_require_range(block, "the offset of the scales", (int64_t)block->modes.dequant, 0,
                          block->ub_bytes);
        const asc_local words =
            asc_local_make((uint32_t)block->modes.dequant, sizeof call.words, ASC_UINT64);
        memcpy(call.words,
               asc_ub_range(block, words, sizeof call.words, ASC_DATA_BLOCK_BYTES, "the scales"),
               sizeof call.words);
    }
    run(block, &call, extent);
}
