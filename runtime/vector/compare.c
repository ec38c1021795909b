/* Compare and Select. */
#include "runtime/vector/constraints.h"
#include "runtime/vector/typed.h"

enum { RESERVED_UB_BYTES = 8 << 10, RESERVED_ELEMENTS = 32 };

/* The mask that the call is given still tells the checker which lanes the kernel meant. */
static void run_keeping_mask(asc_block *block, asc_sweep *sweep, asc_extent extent)
{
    asc_block_modes *modes = &block->modes;
    const uint64_t low = modes->mask[0], high = modes->mask[1];
    const bool counter_mode = modes->counter_mode;
    asc_sweep_run(block, sweep, extent);
    modes->mask[0] = low;
    modes->mask[1] = high;
    modes->counter_mode = counter_mode;
}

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

    const uint32_t rules = asc_rules_of(block, sweep.call = ASC_BASIC_COMPARE);
    const bool drops = rules & ASC_RULE(DROPS_TAIL);
    const uint64_t tail =
        extent.repeat ? 0 : extent.count % (ASC_REPEAT_BYTES / asc_size_of(src0.dtype));
    sweep.whole_repeats =
        !(block->launch->chip->features & ASC_QUIRK_EXACT_COMPARE) && (drops || extent.repeat);
    if (block->check && tail && (drops || rules & ASC_RULE(WANTS_WHOLE_REPEATS)))
        asc_note_finding(block, &(asc_note){ASC_FINDING_TRUNCATED, .is_warning = true},
                         "of %" PRIu64 " elements, the last %" PRIu64 " are not compared%s: "
                         "the count form takes whole repeats of 256 bytes",
                         extent.count, tail, drops ? "" : " on a 910B");
    extent.count -= drops ? tail : 0;
    if (rules & ASC_RULE(IGNORES_MASK))
        run_keeping_mask(block, &sweep, extent);
    else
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
    sweep->call = ASC_BASIC_SELECT;
}

/* The device puts the scalar there, or the address of the bits. */
static void write_reserved_ub(asc_block *block, size_t size)
{
    const uint32_t ub_bytes = block->launch->chip->memory_bytes[ASC_UB];
    if (asc_has_rule(block, ASC_BASIC_SELECT, WRITES_RESERVED_UB) && block->ub_bytes == ub_bytes)
        ASC_NOTICE(block, ASC_RESERVED_WRITTEN,
                   .span = &(asc_span){ub_bytes - RESERVED_UB_BYTES, RESERVED_ELEMENTS * size, 1});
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
    if (block->check && !same_bits)
        write_reserved_ub(block, sizeof(uint32_t));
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
    if (block->check)
        write_reserved_ub(block, asc_size_of(dst.dtype));
    asc_sweep_run(block, &sweep, extent);
}
