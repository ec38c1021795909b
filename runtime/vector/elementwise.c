/* The calls of the table in vector.h, and the two that fill a tensor. */
#include "runtime/vector/elementwise.h"

#include "runtime/vector/constraints.h"
#include "runtime/vector/replay.h"
#include "runtime/vector/typed.h"

#define WITH_SCALAR(op, name)                                                                      \
    ((op) <= ASC_MIN ? name "s" : (op) == ASC_MUL_ADD ? "asc_axpy" : (name))
#define OP_ROW(constant, value, name, sources, classic, wide)                                      \
    [constant] = {{"asc_" #name, WITH_SCALAR(constant, "asc_" #name)},                             \
                  sources,                                                                         \
                  ASC_SET_##classic,                                                               \
                  ASC_SET_##wide},
static const struct {
    const char *names[2]; /* the second is with a scalar */
    uint32_t sources, classic, wide;
} ops[ASC_VECTOR_OPS] = {{{"a vector call", "a vector call"}}, ASC_VECTOR_OP_TABLE(OP_ROW)};

static unsigned row_of(asc_vector_op op)
{
    return (unsigned)op < ASC_VECTOR_OPS ? op : ASC_VECTOR_OP_NONE;
}

static asc_block *begin(asc_site site, asc_vector_op op, uint32_t sources, bool has_scalar,
                        asc_local dst, asc_local src, asc_sweep *sweep)
{
    const unsigned row = row_of(op);
    asc_block *block = asc_vector_enter(site, ops[row].names[has_scalar]);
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

#define LONG_WAY static __attribute__((noinline)) void

LONG_WAY unary(asc_site site, asc_vector_op op, asc_local dst, asc_local src, asc_extent extent)
{
    asc_sweep sweep;
    asc_block *block = begin(site, op, 1, false, dst, src, &sweep);
    if (!block)
        return;
    if ((op == ASC_RECIPROCAL || op == ASC_RSQRT) &&
        asc_has_rule(block, (asc_basic_call)op, ESTIMATES)) {
        const asc_typed_lanes *lanes = asc_lanes_for(block, src.dtype);
        asc_sweep_compute(block, &sweep,
                          op == ASC_RSQRT ? lanes->rsqrt_estimate : lanes->reciprocal_estimate,
                          src.dtype);
    }
    asc_sweep_run_in_general(block, &sweep, extent);
    asc_remember(block, &(asc_small_call){ASC_UNARY, op, dst, src, src}, &sweep);
}

void asc_unary_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src, asc_extent extent)
{
    if (!asc_replays(site, &(asc_small_call){ASC_UNARY, op, dst, src, src}, 0, extent))
        unary(site, op, dst, src, extent);
}

void asc_divide_one_at(asc_site site, asc_local dst, asc_local src, asc_extent extent)
{
    asc_sweep sweep;
    asc_block *block = begin(site, ASC_RECIPROCAL, 1, false, dst, src, &sweep);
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

LONG_WAY binary(asc_site site, asc_vector_op op, asc_local dst, asc_local src0, asc_local src1,
                asc_extent extent)
{
    if ((op == ASC_AND || op == ASC_OR) && takes_halves(op, dst, src0, src1, extent))
        dst.dtype = src0.dtype = src1.dtype = ASC_UINT16;
    asc_sweep sweep;
    asc_block *block = begin(site, op, 2, false, dst, src0, &sweep);
    if (!block)
        return;
    asc_require_same_dtype(block, "src0", src0.dtype, "src1", src1.dtype);
    asc_sweep_add(&sweep, ASC_SWEEP_SRC1, src1, sweep.bits[ASC_SWEEP_SRC0]);
    asc_sweep_run_in_general(block, &sweep, extent);
    asc_remember(block, &(asc_small_call){ASC_BINARY, op, dst, src0, src1}, &sweep);
}

void asc_binary_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src0, asc_local src1,
                   asc_extent extent)
{
    if (!asc_replays(site, &(asc_small_call){ASC_BINARY, op, dst, src0, src1}, 0, extent))
        binary(site, op, dst, src0, src1, extent);
}

LONG_WAY with_scalar(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                     asc_scalar scalar, asc_extent extent)
{
    asc_sweep sweep;
    asc_block *block = begin(site, op, 2, true, dst, src, &sweep);
    if (!block)
        return;
    const bool shifts = op >= ASC_SHIFT_LEFT && op <= ASC_SHIFT_RIGHT_ROUNDED;
    if (shifts)
        asc_require_range(block, "the shift", asc_scalar_to_int(scalar), 0,
                          asc_has_wide_dtypes(block) ? INT8_MAX : asc_bits_of(src));
    sweep.args.scalar = asc_scalar_to_compute(scalar, src.dtype);
    asc_sweep_run_in_general(block, &sweep, extent);
    if (!shifts)
        asc_remember(block, &(asc_small_call){ASC_WITH_A_SCALAR, op, dst, src, src}, &sweep);
}

/* Only a valid dtype can take a scalar of another kind. */
static bool can_encode(asc_scalar scalar, uint32_t dtype)
{
    return scalar.kind == ASC_KIND_NONE || (dtype < 32 && ASC_SET_ANY >> dtype & 1);
}

void asc_binary_scalar_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                          asc_scalar scalar, asc_extent extent)
{
    if (!can_encode(scalar, src.dtype) ||
        !asc_replays(site, &(asc_small_call){ASC_WITH_A_SCALAR, op, dst, src, src},
                     asc_scalar_to_compute(scalar, src.dtype), extent))
        with_scalar(site, op, dst, src, scalar, extent);
}

LONG_WAY duplicate(asc_site site, asc_local dst, asc_scalar scalar, asc_extent extent)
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
    asc_sweep_run_in_general(block, &sweep, extent);
    asc_remember(block, &(asc_small_call){ASC_FILLS, 0, dst, dst, dst}, &sweep);
}

void asc_duplicate_at(asc_site site, asc_local dst, asc_scalar scalar, asc_extent extent)
{
    if (!can_encode(scalar, dst.dtype) ||
        !asc_replays(site, &(asc_small_call){ASC_FILLS, 0, dst, dst, dst},
                     asc_scalar_encode(scalar, (asc_dtype)dst.dtype), extent))
        duplicate(site, dst, scalar, extent);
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
