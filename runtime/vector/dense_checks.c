/* The short way under the checker: dense operands that are wholly defined, and apart or the same.
 */
#include "runtime/vector/constraints.h"
#include "runtime/vector/reduce_plain.h"
#include "runtime/vector/replay.h"

static bool is_defined(const asc_block *block, uint32_t offset, uint64_t bytes)
{
    return ASC_SIMD_SELECT(asc_shadow_lanes_table, block->launch->isa)
        ->is_defined(block->shadows[ASC_UB] + offset, bytes);
}

static void define(const asc_block *block, uint32_t offset, uint64_t bytes)
{
    memset(block->shadows[ASC_UB] + offset, 0, bytes);
}

static inline void describe(asc_operand *operand, const char *name, asc_access access,
                            const asc_local *tensor, uint64_t bytes)
{
    operand->name = name;
    operand->access = access;
    operand->in_gm = false;
    operand->local = *tensor;
    operand->rows = asc_span_of(tensor->offset, bytes);
    operand->owner = NULL;
}

bool asc_check_dense_sweep(asc_block *block, const asc_small_call *call, const asc_memo *memo,
                           uint64_t count)
{
    const uint64_t dst_bytes = count * memo->dst_size, src_bytes = count * memo->src_size;
    const uint32_t dst = call->dst.offset;
    asc_operand operands[3];
    uint32_t described = 0;
    bool is_in_place = false;
    const int sources = (call->shape != ASC_FILLS) + (call->shape == ASC_BINARY);
    for (int source = sources; source > 0; source--) {
        const asc_local *src = source == 2 ? &call->src1 : &call->src0;
        const bool is_dst = src->offset == dst && src_bytes == dst_bytes;
        if (!is_dst && src->offset < dst + dst_bytes && dst < src->offset + src_bytes)
            return false;
        if (!(is_dst && is_in_place) && !is_defined(block, src->offset, src_bytes))
            return false;
        is_in_place |= is_dst;
        describe(&operands[described++], asc_sweep_operand_names[source], ASC_READ, src, src_bytes);
    }
    if (memo->reads_dst && !is_defined(block, dst, dst_bytes))
        return false;
    describe(&operands[described++], asc_sweep_operand_names[ASC_SWEEP_DST], ASC_WRITE, &call->dst,
             dst_bytes);
    block->call = memo->call;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    asc_observe(block, &(asc_record){ASC_PIPE_V, ASC_FLOW_OWN, described, operands});
    if (!is_in_place)
        define(block, dst, dst_bytes);
    return true;
}

bool asc_check_dense_reduction(asc_block *block, asc_basic_call call, const asc_local *dst,
                               const asc_local *src, uint32_t count, uint32_t results,
                               const asc_repeat *repeat)
{
    const bool asks_too_many = repeat->mask_kind == ASC_MASK_LANES &&
                               repeat->mask[0] > ASC_REPEAT_BYTES / sizeof(float) &&
                               !block->modes.counter_mode;
    if (block->trace || asks_too_many || !is_defined(block, src->offset, count * sizeof(float)))
        return false;
    if (!(block->allowed_reductions >> (call == ASC_BASIC_REDUCE_BLOCKS) & 1)) {
        const uint32_t findings = block->findings;
        asc_check_constraints(block, call, ASC_FLOAT32, asc_extent_repeat(repeat));
        block->allowed_reductions |= (findings == block->findings)
                                     << (call == ASC_BASIC_REDUCE_BLOCKS);
    }
    asc_operand operands[2];
    describe(&operands[0], "src", ASC_READ, src, count * sizeof(float));
    describe(&operands[1], "dst", ASC_WRITE, dst, results * sizeof(float));
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    asc_observe(block, &(asc_record){ASC_PIPE_V, ASC_FLOW_OWN, 2, operands});
    if (dst->offset != src->offset)
        define(block, dst->offset, results * sizeof(float));
    return true;
}
