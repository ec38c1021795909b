/* The instructions that do two things at once, and round once. */
#include "runtime/vector/constraints.h"
#include "runtime/vector/typed.h"

void asc_compound_at(asc_site site, asc_compound_op op, asc_local dst, asc_local src0,
                     asc_local src1, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_compound");
    if (!block)
        return;
    asc_require_range(block, "the operation", op, ASC_ADD_RELU, ASC_SCALE_ADD_RELU);
    asc_name_call(block, asc_call_table[ASC_BASIC_COMPOUND + op].name);
    asc_require_dtype(block, dst.dtype, ASC_SET_NUMBERS, ASC_SET_ANY);
    asc_require_same_dtype(block, "dst", dst.dtype, "src0", src0.dtype);
    asc_require_same_dtype(block, "src0", src0.dtype, "src1", src1.dtype);
    asc_sweep sweep;
    asc_sweep_begin(&sweep, dst, asc_bits_of(dst));
    asc_sweep_add(&sweep, ASC_SWEEP_SRC0, src0, asc_bits_of(dst));
    asc_sweep_add(&sweep, ASC_SWEEP_SRC1, src1, asc_bits_of(dst));
    asc_sweep_compute(block, &sweep, asc_lanes_for(block, dst.dtype)->fused[op], dst.dtype);
    sweep.call = ASC_BASIC_COMPOUND + op;
    sweep.args.reads_dst = op >= ASC_SCALE_ADD;
    asc_sweep_run(block, &sweep, extent);
}
