/* The calls of the table in vector.h, and the two that fill a tensor. */
#include "runtime/vector/elementwise.h"

#include "runtime/vector/constraints.h"
#include "runtime/vector/typed.h"

#define OP_ROW(constant, value, name, sources, classic, wide)                                      \
    [constant] = {"asc_" #name, sources, ASC_SET_##classic, ASC_SET_##wide},
static const struct {
    const char *name;
    uint32_t sources, classic, wide;
} ops[ASC_VECTOR_OPS] = {{"a vector call"}, ASC_VECTOR_OP_TABLE(OP_ROW)};

static unsigned row_of(asc_vector_op op)
{
    return (unsigned)op < ASC_VECTOR_OPS ? op : ASC_VECTOR_OP_NONE;
}

uint32_t asc_vector_op_sources(asc_vector_op op)
{
    return ops[row_of(op)].sources;
}

static inline __attribute__((always_inline)) asc_block *begin(asc_site site, asc_vector_op op,
                                                              uint32_t sources, asc_local dst,
                                                              asc_local src, asc_sweep *sweep)
{
    const unsigned row = row_of(op);
    asc_block *block = asc_vector_enter(site, ops[row].name);
    if (!block)
        return NULL;
    if (ops[row].sources != sources)
        asc_fault(block, ASC_ERR_KERNEL, "%d is no call with %" PRIu32 " source(s)", op, sources);
    asc_require_dtype(block, src.dtype, ops[row].classic, ops[row].wide);
    if (!(op == ASC_MUL_ADD && dst.dtype == ASC_FLOAT32 && src.dtype == ASC_FLOAT16))
        asc_require_same_dtype(block, "dst", dst.dtype, "src0", src.dtype);

    asc_sweep_begin(sweep, dst, asc_bits_of(dst));
    asc_sweep_add(sweep, ASC_SWEEP_SRC0, src, asc_bits_of(src));
    sweep->op = op;
    sweep->args.reads_dst = op == ASC_MUL_ADD;
    if (op == ASC_MOVE)
        sweep->lanes = asc_bit_lanes_for(block, src.dtype)->ops[op];
    else
        asc_sweep_compute(block, sweep, asc_lanes_for(block, src.dtype)->ops[op], src.dtype);
    if (src.dtype == ASC_FLOAT16 && op <= ASC_MUL)
        sweep->lanes = ASC_SIMD_SELECT(asc_cast_lanes_table, block->launch->isa)->in_float16[op];
    return block;
}

void asc_unary_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src, asc_extent extent)
{
    asc_sweep sweep;
    asc_block *block = begin(site, op, 1, dst, src, &sweep);
    if (!block)
        return;
    if ((op == ASC_RECIPROCAL || op == ASC_RSQRT) &&
        asc_has_rule(block, (asc_basic_call)op, ESTIMATES)) {
        const asc_typed_lanes *lanes = asc_lanes_for(block, src.dtype);
        asc_sweep_compute(block, &sweep,
                          op == ASC_RSQRT ? lanes->rsqrt_estimate : lanes->reciprocal_estimate,
                          src.dtype);
    }
    asc_sweep_run(block, &sweep, extent);
}

void asc_divide_one_at(asc_site site, asc_local dst, asc_local src, asc_extent extent)
{
    asc_sweep sweep;
    asc_block *block = begin(site, ASC_RECIPROCAL, 1, dst, src, &sweep);
    if (!block)
        return;
    sweep.op = ASC_VECTOR_OP_NONE;
    asc_sweep_run_in_general(block, &sweep, extent);
}

static bool takes_halves(asc_vector_op op, asc_local dst, asc_local src0, asc_local src1,
                         asc_extent extent)
{
    return (dst.dtype == ASC_INT32 || dst.dtype == ASC_UINT32) && src0.dtype == dst.dtype &&
           src1.dtype == dst.dtype && !extent.repeat && asc_current_block &&
           asc_has_rule(asc_current_block, (asc_basic_call)op, TAKES_HALVES);
}

void asc_binary_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src0, asc_local src1,
                   asc_extent extent)
{
    if ((op == ASC_AND || op == ASC_OR) && takes_halves(op, dst, src0, src1, extent))
        dst.dtype = src0.dtype = src1.dtype = ASC_UINT16;
    asc_sweep sweep;
    sweep.tensors[ASC_SWEEP_SRC1] = src1; /* while it is whole: stored in pieces, it loads slowly */
    asc_block *block = begin(site, op, 2, dst, src0, &sweep);
    if (!block)
        return;
    asc_require_same_dtype(block, "src0", src0.dtype, "src1", src1.dtype);
    sweep.bits[ASC_SWEEP_SRC1] = sweep.bits[ASC_SWEEP_SRC0];
    asc_sweep_run(block, &sweep, extent);
}

void asc_binary_scalar_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                          asc_scalar scalar, asc_extent extent)
{
    asc_sweep sweep;
    asc_block *block = begin(site, op, 2, dst, src, &sweep);
    if (!block)
        return;
    if (op >= ASC_SHIFT_LEFT && op <= ASC_SHIFT_RIGHT_ROUNDED)
        asc_require_range(block, "the shift", asc_scalar_to_int(scalar), 0,
                          asc_has_wide_dtypes(block) ? INT8_MAX : asc_bits_of(src));
    sweep.args.scalar = asc_scalar_to_compute(scalar, src.dtype);
    asc_sweep_run(block, &sweep, extent);
}

void asc_duplicate_at(asc_site site, asc_local dst, asc_scalar scalar, asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_duplicate");
    if (!block)
        return;
    asc_require_dtype(block, dst.dtype, ASC_SET_ANY_16_32, ASC_SET_ANY);
    asc_sweep sweep;
    asc_sweep_begin(&sweep, dst, asc_bits_of(dst));
    sweep.lanes = asc_bit_lanes_for(block, dst.dtype)->duplicate;
    sweep.call = ASC_BASIC_DUPLICATE;
    sweep.args.scalar = asc_scalar_encode(scalar, (asc_dtype)dst.dtype);
    asc_sweep_run(block, &sweep, extent);
}

void asc_progression_at(asc_site site, asc_local dst, asc_scalar first, asc_scalar step,
                        asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_progression");
    if (!block)
        return;
    asc_require_dtype(block, dst.dtype, ASC_SET_NUMBERS, ASC_SET_FLOATS_SIGNED);
    asc_sweep sweep;
    asc_sweep_begin(&sweep, dst, asc_bits_of(dst));
    asc_sweep_compute(block, &sweep, asc_lanes_for(block, dst.dtype)->progression, dst.dtype);
    sweep.call = ASC_BASIC_INDEX;
    sweep.args.first = asc_scalar_to_compute(first, dst.dtype);
    sweep.args.scalar = asc_scalar_to_compute(step, dst.dtype);
    asc_sweep_run(block, &sweep, extent);
}
