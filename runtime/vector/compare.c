/* Compare and Select. */
#include "runtime/vector/typed.h"

/* `src1` is NULL for the scalar form. */
static void compare(asc_block *block, asc_local bits, asc_local src0, const asc_local *src1,
                    asc_scalar scalar, asc_comparison comparison, asc_extent extent)
{
    asc_require_range(block, "the comparison", comparison, ASC_LT, ASC_NE);
    asc_require_dtype(block, src0.dtype,
                      comparison == ASC_EQ ? ASC_SET_FLOATS_INT32 : ASC_SET_FLOATS, ASC_SET_ANY);
    asc_sweep sweep;
    asc_sweep_begin(&sweep, asc_local_as(bits, ASC_DTYPE_NONE), 1);
    asc_sweep_add(&sweep, ASC_SWEEP_SRC0, src0, asc_bits_of(src0));
    asc_sweep_compute(block, &sweep, asc_lanes_for(block, src0.dtype)->compare, src0.dtype);
    sweep.args.mode = comparison;
    if (src1) {
        asc_require_same_dtype(block, "src0", src0.dtype, "src1", src1->dtype);
        asc_sweep_add(&sweep, ASC_SWEEP_SRC1, *src1, asc_bits_of(src0));
    } else {
        sweep.args.scalar = asc_scalar_to_compute(scalar, src0.dtype);
    }

    sweep.whole_repeats = !(block->launch->chip->features & ASC_QUIRK_EXACT_COMPARE);
    const uint64_t dropped =
        sweep.whole_repeats ? extent.count % (ASC_REPEAT_BYTES / asc_size_of(src0.dtype)) : 0;
    if (block->check && dropped)
        asc_note_finding(block, &(asc_note){ASC_FINDING_TRUNCATED, .is_warning = true},
                         "of %" PRIu64 " elements, the last %" PRIu64 " are not compared: "
                         "the count form takes whole repeats of 256 bytes",
                         extent.count, dropped);
    extent.count -= dropped;
    asc_sweep_run(block, &sweep, extent);
}

void asc_compare_at(asc_site site, asc_local bits, asc_local src0, asc_local src1,
                    asc_comparison comparison, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_compare");
    if (block)
        compare(block, bits, src0, &src1, (asc_scalar){0}, comparison, extent);
}

void asc_compare_scalar_at(asc_site site, asc_local bits, asc_local src, asc_scalar scalar,
                           asc_comparison comparison, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_compare_scalar");
    if (block)
        compare(block, bits, src, NULL, scalar, comparison, extent);
}

static void begin_select(asc_block *block, asc_local dst, asc_local bits, asc_local src0,
                         asc_sweep *sweep)
{
    asc_require_dtype(block, dst.dtype, ASC_SET_FLOATS, ASC_SET_ANY);
    asc_require_same_dtype(block, "dst", dst.dtype, "src0", src0.dtype);
    asc_sweep_begin(sweep, dst, asc_bits_of(dst));
    asc_sweep_add(sweep, ASC_SWEEP_SRC0, src0, asc_bits_of(dst));
    asc_sweep_add(sweep, ASC_SWEEP_BITS, bits, 1);
    sweep->lanes = asc_bit_lanes_for(block, dst.dtype)->select;
}

void asc_select_at(asc_site site, asc_local dst, asc_local bits, asc_local src0, asc_local src1,
                   bool same_bits, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_select");
    if (!block)
        return;
    asc_sweep sweep;
    begin_select(block, dst, bits, src0, &sweep);
    asc_require_same_dtype(block, "dst", dst.dtype, "src1", src1.dtype);
    asc_sweep_add(&sweep, ASC_SWEEP_SRC1, src1, asc_bits_of(dst));
    sweep.same_bits = same_bits;
    asc_sweep_run(block, &sweep, extent);
}

void asc_select_scalar_at(asc_site site, asc_local dst, asc_local bits, asc_local src0,
                          asc_scalar scalar, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_select_scalar");
    if (!block)
        return;
    asc_sweep sweep;
    begin_select(block, dst, bits, src0, &sweep);
    sweep.args.scalar = asc_scalar_encode(scalar, (asc_dtype)dst.dtype);
    asc_sweep_run(block, &sweep, extent);
}
