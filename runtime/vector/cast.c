/* Cast: which pairs of dtypes and which modes there are. */
#include "runtime/vector/constraints.h"
#include "runtime/vector/replay.h"
#include "runtime/vector/typed.h"

#define TO(dtype) ASC_SET_OF(ASC_##dtype)

/* For each source: its destinations on the 910B and the 310s, and those that 950 and host add. */
static const struct {
    uint32_t classic, added;
} destinations[] = {
    [ASC_INT8] = {TO(FLOAT16), TO(INT16) | TO(INT32)},
    [ASC_UINT8] = {TO(FLOAT16), TO(UINT16) | TO(UINT32)},
    [ASC_INT16] = {ASC_SET_FLOATS, TO(UINT8) | TO(INT32) | TO(UINT32)},
    [ASC_UINT16] = {0, TO(UINT8) | TO(UINT32)},
    [ASC_INT32] = {ASC_SET_FLOATS | TO(INT16) | TO(INT64), TO(UINT8) | TO(UINT16)},
    [ASC_UINT32] = {0, TO(UINT8) | ASC_SET_INTS_16},
    [ASC_INT64] = {TO(INT32) | TO(FLOAT32)},
    [ASC_FLOAT16] = {TO(INT8) | TO(UINT8) | TO(INT16) | TO(INT32) | TO(FLOAT32), TO(BFLOAT16)},
    [ASC_BFLOAT16] = {TO(INT32) | TO(FLOAT32), TO(FLOAT16)},
    [ASC_FLOAT32] = {ASC_SET_NUMBERS | TO(BFLOAT16) | TO(INT64)},
};

static void require_pair(asc_block *block, uint32_t dst, uint32_t src)
{
    asc_operand_size(block, dst, "dst");
    asc_operand_size(block, src, "src");
    uint32_t set = 0;
    if (src < ASC_COUNT_OF(destinations))
        set =
            destinations[src].classic | (asc_has_wide_dtypes(block) ? destinations[src].added : 0);
    if (!(set >> dst & 1))
        asc_fault_as(block, ASC_ERR_DTYPE, ASC_FINDING_UNSUPPORTED,
                     "platform %s has no cast from %s to %s", block->launch->chip->name,
                     asc_dtype_name((asc_dtype)src), asc_dtype_name((asc_dtype)dst));
}

static void require_mode(asc_block *block, asc_round_mode mode, uint32_t dst, uint32_t src)
{
    asc_require_range(block, "the round mode", mode, ASC_CAST_NONE, ASC_CAST_ODD);
    if (mode == ASC_CAST_ODD && (src != ASC_FLOAT32 || dst != ASC_FLOAT16))
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UNSUPPORTED,
                     "rounding to odd is only from float32 to float16");
}

/* False outside a kernel. */
static bool prepare(asc_block *block, asc_sweep *sweep, asc_local dst, asc_local src,
                    asc_round_mode mode, asc_extent extent)
{
    if (!block)
        return false;
    require_pair(block, dst.dtype, src.dtype);
    require_mode(block, mode, dst.dtype, src.dtype);
    asc_sweep_begin(sweep, dst, asc_bits_of(dst));
    if (block->check && (extent.count || extent.repeat))
        asc_check_cast_mode(block, dst.dtype, src.dtype, mode);
    asc_sweep_add(sweep, ASC_SWEEP_SRC0, src, asc_bits_of(src));
    sweep->lanes = ASC_SIMD_SELECT(asc_cast_lanes_table, block->launch->isa)->cast;
    sweep->args.src_dtype = (asc_dtype)src.dtype;
    sweep->args.mode = src.dtype == ASC_INT32 && dst.dtype == ASC_FLOAT16 ? ASC_CAST_RINT : mode;
    memcpy(&sweep->args.scalar, &block->modes.cast_scale, sizeof(float));
    return true;
}

static __attribute__((noinline)) void cast(asc_site site, asc_local dst, asc_local src,
                                           asc_round_mode mode, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_cast");
    asc_sweep sweep;
    if (!prepare(block, &sweep, dst, src, mode, extent))
        return;
    asc_sweep_run_in_general(block, &sweep, extent);
    asc_remember(block, &(asc_small_call){ASC_CASTS, mode, dst, src, src}, &sweep);
}

void asc_cast_at(asc_site site, asc_local dst, asc_local src, asc_round_mode mode,
                 asc_extent extent)
{
    uint32_t scale = 0;
    if (asc_current_vector_block)
        memcpy(&scale, &asc_current_vector_block->modes.cast_scale, sizeof scale);
    if (!asc_replays(site, &(asc_small_call){ASC_CASTS, mode, dst, src, src}, scale, extent))
        cast(site, dst, src, mode, extent);
}

/* By way of int64, whose low bytes are kept. */
static void cast_and_wrap(void *dst, const void *src, const void *b, const void *bits, size_t count,
                          const asc_lane_args *args)
{
    const asc_lanes_fn lanes =
        ASC_SIMD_SELECT(asc_cast_lanes_table, asc_current_block->launch->isa)->cast;
    const size_t to = asc_size_of(args->dst_dtype), from = asc_size_of(args->src_dtype);
    asc_lane_args widening = *args;
    widening.dst_dtype = ASC_INT64;
    for (size_t done = 0; done < count; done += ASC_PIECE) {
        int64_t wide[ASC_PIECE];
        const size_t length = asc_min_u64(count - done, ASC_PIECE);
        lanes(wide, (const char *)src + done * from, b, bits, length, &widening);
        for (size_t i = 0; i < length; i++)
            asc_move_element((char *)dst + (done + i) * to, &wide[i], to);
    }
}

void asc_cast_wrapping_at(asc_site site, asc_local dst, asc_local src, asc_round_mode mode,
                          asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_cast");
    asc_sweep sweep;
    if (!prepare(block, &sweep, dst, src, mode, extent))
        return;
    if (dst.dtype < ASC_FLOAT16)
        sweep.lanes = cast_and_wrap;
    asc_sweep_run_in_general(block, &sweep, extent);
}

void asc_cast_int4_at(asc_site site, asc_local dst, asc_local src, asc_round_mode mode,
                      asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_cast_int4");
    if (!block)
        return;
    const bool packs = src.dtype == ASC_FLOAT16;
    const uint32_t bytes = TO(INT8) | TO(UINT8);
    asc_require_dtype(block, packs ? dst.dtype : src.dtype, bytes, bytes);
    asc_require_dtype(block, packs ? src.dtype : dst.dtype, TO(FLOAT16), TO(FLOAT16));
    require_mode(block, mode, dst.dtype, src.dtype);
    if (extent.count % 2)
        asc_fault(block, ASC_ERR_KERNEL, "the count is %" PRIu64 " but must be even", extent.count);

    if (block->check && (extent.count || extent.repeat))
        asc_check_cast_mode(block, dst.dtype, src.dtype, mode);

    const asc_cast_lanes *lanes = ASC_SIMD_SELECT(asc_cast_lanes_table, block->launch->isa);
    asc_sweep sweep;
    asc_sweep_begin(&sweep, dst, packs ? 4 : 16);
    asc_sweep_add(&sweep, ASC_SWEEP_SRC0, src, packs ? 16 : 4);
    sweep.lanes = packs ? lanes->to_int4 : lanes->from_int4;
    sweep.args.mode = mode;
    asc_sweep_run(block, &sweep, extent);
}

void asc_set_cast_scale_at(asc_site site, double scale)
{
    asc_block *block = asc_vector_enter(site, "asc_set_cast_scale");
    if (block)
        block->modes.cast_scale = asc_float16_to_float(asc_float16_from_double(scale));
}
