/* The short way for the repeat form. */
#include "runtime/vector/replay.h"

enum { BLOCK = ASC_DATA_BLOCK_BYTES };

bool asc_replay_repeats(asc_block *block, const asc_replay *replay, const asc_repeat *repeat)
{
    const asc_memo *memo = replay->memo;
    const bool reads = replay->shape != ASC_FILLS, reads_two = replay->shape == ASC_BINARY;
    const asc_strides dst = repeat->dst, src0 = reads ? repeat->src0 : dst;
    const asc_strides src1 = reads_two ? repeat->src1 : src0;
    const uint32_t widest = memo->dst_size > memo->src_size ? memo->dst_size : memo->src_size;
    if (widest < 2 || dst.block != 1 || src0.block != 1 || src1.block != 1)
        return false;
    const uint32_t lane_bits = (uint32_t)(__builtin_ctz(ASC_REPEAT_BYTES) - __builtin_ctz(widest));
    asc_plain plain = asc_plain_of(block, repeat, lane_bits);
    if (plain.repeats == 0)
        return false;

    const uint64_t dst_pitch = (uint64_t)dst.repeat * BLOCK, dst_row = plain.lanes * memo->dst_size;
    const uint64_t pitch0 = (uint64_t)src0.repeat * BLOCK, pitch1 = (uint64_t)src1.repeat * BLOCK;
    const uint64_t src_row = plain.lanes * memo->src_size, last = plain.repeats - 1;
    const uint32_t *offsets = replay->offsets;
    if (offsets[0] + last * dst_pitch + dst_row > block->ub_bytes ||
        offsets[1] + last * pitch0 + src_row > block->ub_bytes ||
        offsets[2] + last * pitch1 + src_row > block->ub_bytes)
        return false;

    /* Rows that touch are one row, if each is a whole repeat. */
    if (plain.lanes >> lane_bits && dst_pitch == dst_row && pitch0 == src_row && pitch1 == src_row)
        plain = (asc_plain){1, 0, (uint32_t)last * plain.lanes + plain.last_lanes};
    if (plain.repeats > 1 && reads_two && replay->args->src_dtype == ASC_FLOAT32 &&
        plain.last_lanes >> lane_bits) {
        const asc_typed_lanes *floats = ASC_SIMD_SELECT(asc_float_lanes, block->launch->isa);
        if (floats->on_rows[replay->variant]) {
            floats->on_rows[replay->variant](&(asc_repeat_rows){
                {block->ub + offsets[0], block->ub + offsets[1], block->ub + offsets[2]},
                {dst_pitch, pitch0, pitch1},
                plain.repeats});
            return true;
        }
    }
    const asc_lanes_fn lanes = (asc_lanes_fn)memo->lanes;
    for (uint64_t i = 0; i < plain.repeats; i++)
        lanes(block->ub + offsets[0] + i * dst_pitch,
              reads ? block->ub + offsets[1] + i * pitch0 : NULL,
              reads_two ? block->ub + offsets[2] + i * pitch1 : NULL, NULL,
              i + 1 < plain.repeats ? plain.lanes : plain.last_lanes, replay->args);
    return true;
}
