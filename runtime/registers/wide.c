/* The calls on tensors that the 950 makes of loops over registers. */
#include "runtime/memory/ub.h"
#include "runtime/registers/unit.h"
#include "runtime/vector/typed.h"

#include <asccpu/reg.h>
#include <asccpu/wide.h>

enum { SCALAR_FIRST = 1 << 8 };

static asc_block *enter(asc_site site, const char *call)
{
    asc_block *block = asc_vector_enter(site, call);
    if (block)
        asc_block_require(block, ASC_FEATURE_WIDE_DTYPES, "such call");
    return block;
}

static void begin(asc_sweep *sweep, asc_lanes_fn lanes, asc_local dst, asc_local src)
{
    asc_sweep_begin(sweep, dst, asc_bits_of(dst));
    asc_sweep_add(sweep, ASC_SWEEP_SRC0, src, asc_bits_of(src));
    sweep->args.src_dtype = (asc_dtype)src.dtype;
    sweep->lanes = lanes;
}

/* `first` is the type of the lanes. */
ASC_LANES(by_registers)
{
    const asc_lane lane = (asc_lane)args->first;
    const asc_vector_op op = (asc_vector_op)(args->mode % SCALAR_FIRST);
    const bool swaps = args->mode & SCALAR_FIRST;
    const size_t bytes = count * asc_lane_width(lane);
    asc_reg x = {0}, y, result;
    asc_reg_fill(asc_lane_width(lane), &y, args->scalar, NULL, ASC_ZEROING);
    for (size_t at = 0; at < bytes; at += ASC_REG_BYTES) {
        const size_t piece = asc_min_u64(ASC_REG_BYTES, bytes - at);
        const asc_reg *left = swaps ? &y : &x, *right = swaps ? &x : &y;
        memcpy(&x, (const char *)a + at, piece);
        if (b)
            memcpy(&y, (const char *)b + at, piece);
        if (!asc_reg_is_inline(op, lane))
            asc_reg_compute(op, lane, &result, left, right);
        for (unsigned i = 0; i < ASC_REG_CHUNKS && asc_reg_is_inline(op, lane); i++)
            result.chunks[i] =
                asc_chunk_op(op, lane, left->chunks[i], right->chunks[i], left->chunks[i]);
        memcpy((char *)dst + at, &result, piece);
    }
}

void asc_wide_binary_at(asc_site site, asc_vector_op op, asc_lane lane, asc_local dst,
                        const asc_local *src0, const asc_local *src1, uint64_t scalar,
                        asc_extent extent)
{
    asc_block *block = enter(site, "asc_wide_binary");
    if (!block)
        return;
    asc_require_range(block, "the operation", op, ASC_ADD, ASC_DIV);
    if (!src0 && !src1)
        asc_fault(block, ASC_ERR_KERNEL, "neither source is a tensor");
    if ((lane > ASC_FLOAT32 && !asc_lane_is_complex(lane)) ||
        asc_lane_width(lane) != asc_operand_size(block, dst.dtype, "dst"))
        asc_fault(block, ASC_ERR_DTYPE, "dst cannot hold lanes of type %u", lane);
    const asc_local src = src0 ? *src0 : *src1;
    asc_require_same_dtype(block, "dst", dst.dtype, "src0", src.dtype);
    asc_sweep sweep;
    begin(&sweep, by_registers, dst, src);
    if (src0 && src1) {
        asc_require_same_dtype(block, "dst", dst.dtype, "src1", src1->dtype);
        asc_sweep_add(&sweep, ASC_SWEEP_SRC1, *src1, asc_bits_of(*src1));
    }
    sweep.args.mode = op | (src0 ? 0 : SCALAR_FIRST);
    sweep.args.first = lane;
    sweep.args.scalar = scalar;
    asc_sweep_run_in_general(block, &sweep, extent);
}

ASC_LANES(scalar_where_set)
{
    const size_t size = asc_size_of(args->dst_dtype);
    for (size_t i = 0; i < count; i++)
        memmove((char *)dst + i * size,
                ((const uint8_t *)bits)[i / 8] >> i % 8 & 1 ? (const char *)&args->scalar
                                                            : (const char *)a + i * size,
                size);
}

void asc_select_scalar_first_at(asc_site site, asc_local dst, asc_local bits, uint64_t scalar,
                                asc_local src, asc_extent extent)
{
    asc_block *block = enter(site, "asc_select_scalar_first");
    if (!block)
        return;
    asc_require_same_dtype(block, "dst", dst.dtype, "src1", src.dtype);
    asc_scalar_size(block, dst.dtype);
    asc_sweep sweep;
    begin(&sweep, scalar_where_set, dst, src);
    asc_sweep_add(&sweep, ASC_SWEEP_BITS, bits, 1);
    sweep.args.scalar = scalar;
    asc_sweep_run_in_general(block, &sweep, extent);
}

uint64_t asc_first_element_at(asc_site site, asc_local src)
{
    asc_block *block = enter(site, "asc_first_element");
    uint64_t bits = 0;
    if (!block)
        return bits;
    const size_t size = asc_scalar_size(block, src.dtype);
    memcpy(&bits, asc_ub_range(block, src, size, size, "the scalar"), size);
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    if (block->check)
        ASC_RECORD(block, ASC_PIPE_V, ASC_FLOW_OWN,
                   asc_local_rows("the scalar", ASC_READ, src, size, 1, 0));
    return bits;
}

ASC_LANES(whole_numbers)
{
    const size_t bytes = count * asc_size_of(args->dst_dtype);
    asc_reg x = {0};
    for (size_t at = 0; at < bytes; at += ASC_REG_BYTES) {
        const size_t piece = asc_min_u64(ASC_REG_BYTES, bytes - at);
        memcpy(&x, (const char *)a + at, piece);
        if (args->dst_dtype == ASC_FLOAT32)
            asc_reg_round(ASC_FLOAT32, &x, &x, (asc_round_mode)args->mode, NULL, ASC_ZEROING);
        else
            asc_reg_round(args->dst_dtype == ASC_FLOAT16 ? ASC_FLOAT16 : ASC_BFLOAT16, &x, &x,
                          (asc_round_mode)args->mode, NULL, ASC_ZEROING);
        memcpy((char *)dst + at, &x, piece);
    }
}

void asc_make_whole_at(asc_site site, asc_local dst, asc_local src, asc_round_mode mode,
                       uint64_t count)
{
    asc_block *block = enter(site, "asc_make_whole");
    if (!block)
        return;
    asc_require_dtype(block, src.dtype, 0, ASC_SET_FLOATS | ASC_SET_OF(ASC_BFLOAT16));
    asc_require_same_dtype(block, "dst", dst.dtype, "src", src.dtype);
    asc_require_range(block, "the round mode", mode, ASC_CAST_NONE, ASC_CAST_TRUNC);
    asc_sweep sweep;
    begin(&sweep, whole_numbers, dst, src);
    sweep.args.mode = mode;
    asc_sweep_run_in_general(block, &sweep, asc_extent_count(count));
}

ASC_LANES(moduli)
{
    const asc_lane lane = args->dst_dtype == ASC_FLOAT32 ? ASC_COMPLEX64 : ASC_LANE_COMPLEX32;
    const unsigned size = asc_lane_width(lane) / 2;
    asc_reg x = {0}, result;
    for (size_t at = 0; at < count * size; at += ASC_REG_BYTES / 2) {
        const size_t piece = asc_min_u64(ASC_REG_BYTES / 2, count * size - at);
        memcpy(&x, (const char *)a + 2 * at, 2 * piece);
        asc_reg_compute(ASC_ABS, lane, &result, &x, &x);
        for (size_t part = 0; part < piece; part += size)
            memcpy((char *)dst + at + part, (const char *)&result + 2 * part, size);
    }
}

void asc_modulus_at(asc_site site, asc_local dst, asc_local src, uint64_t count)
{
    asc_block *block = enter(site, "asc_modulus");
    if (!block)
        return;
    asc_require_dtype(block, dst.dtype, 0, ASC_SET_FLOATS);
    if (asc_bits_of(src) != 2 * asc_bits_of(dst))
        asc_fault(block, ASC_ERR_DTYPE, "src's elements are not twice as wide as dst's");
    asc_sweep sweep;
    begin(&sweep, moduli, dst, src);
    asc_sweep_run_in_general(block, &sweep, asc_extent_count(count));
}

static const asc_cast_lanes *casts(void)
{
    return ASC_SIMD_SELECT(asc_cast_lanes_table, asc_current_block->launch->isa);
}

ASC_LANES(exp_of_difference)
{
    const asc_typed_lanes *floats = asc_lanes_for(asc_current_block, ASC_FLOAT32);
    const size_t size = asc_size_of(args->src_dtype);
    float x[ASC_PIECE], y[ASC_PIECE];
    for (size_t at = 0; at < count; at += ASC_PIECE) {
        const size_t piece = asc_min_u64(ASC_PIECE, count - at);
        casts()->widen(x, (const char *)a + at * size, args->src_dtype, piece);
        casts()->widen(y, (const char *)b + at * size, args->src_dtype, piece);
        floats->ops[ASC_SUB](x, x, y, NULL, piece, args);
        floats->ops[ASC_EXP](x, x, NULL, NULL, piece, args);
        casts()->narrow((char *)dst + at * asc_size_of(args->dst_dtype), x, args->dst_dtype, piece);
    }
}

void asc_exp_sub_at(asc_site site, asc_local dst, asc_local src0, asc_local src1, uint64_t count)
{
    asc_block *block = enter(site, "asc_exp_sub");
    if (!block)
        return;
    asc_require_dtype(block, dst.dtype, 0, ASC_SET_FLOATS);
    asc_require_dtype(block, src0.dtype, 0, ASC_SET_FLOATS);
    asc_require_same_dtype(block, "src0", src0.dtype, "src1", src1.dtype);
    asc_sweep sweep;
    begin(&sweep, exp_of_difference, dst, src0);
    asc_sweep_add(&sweep, ASC_SWEEP_SRC1, src1, asc_bits_of(src1));
    asc_sweep_run_in_general(block, &sweep, asc_extent_count(count));
}

ASC_LANES(scale_and_cast)
{
    float products[ASC_PIECE];
    for (size_t at = 0; at < count; at += ASC_PIECE) {
        const size_t piece = asc_min_u64(ASC_PIECE, count - at);
        asc_lanes_for(asc_current_block, ASC_FLOAT32)
            ->ops[ASC_MUL](products, (const float *)a + at, NULL, NULL, piece, args);
        casts()->cast((uint16_t *)dst + at, products, NULL, NULL, piece, args);
    }
}

void asc_scale_cast_at(asc_site site, asc_local dst, asc_local src, float scale, uint64_t count)
{
    asc_block *block = enter(site, "asc_scale_cast");
    if (!block)
        return;
    asc_require_dtype(block, dst.dtype, 0, ASC_SET_OF(ASC_FLOAT16));
    asc_require_dtype(block, src.dtype, 0, ASC_SET_OF(ASC_FLOAT32));
    asc_sweep sweep;
    begin(&sweep, scale_and_cast, dst, src);
    sweep.args.mode = ASC_CAST_ROUND;
    memcpy(&sweep.args.scalar, &scale, sizeof scale);
    asc_sweep_run_in_general(block, &sweep, asc_extent_count(count));
}

typedef struct {
    asc_pair_op op;
    asc_dtype dtype;
    uint64_t dst_count;
} pairing;

/* `both` is a copy of the sources, one after the other. A product's shadow is that of either. */
static void make_pair(const pairing *how, unsigned char *const dst[2], const unsigned char *both,
                      bool is_shadow)
{
    const size_t size = asc_size_of(how->dtype);
    const uint64_t count = how->dst_count;
    for (uint64_t i = 0; i < count && how->op == ASC_MUL_WIDE; i++) {
        const uint32_t x = ((const uint32_t *)both)[i], y = ((const uint32_t *)both)[count + i];
        const uint64_t product = is_shadow                 ? -(uint64_t)(x || y)
                                 : how->dtype == ASC_INT32 ? (uint64_t)(int32_t)x * (int32_t)y
                                                           : (uint64_t)x * y;
        ((uint32_t *)dst[0])[i] = (uint32_t)product;
        ((uint32_t *)dst[1])[i] = (uint32_t)(product >> 32);
    }
    for (uint64_t side = 0; side < 2 && how->op != ASC_MUL_WIDE; side++)
        for (uint64_t i = 0, at = side * count; i < count; i++, at++)
            memcpy(dst[side] + i * size,
                   both +
                       (how->op == ASC_INTERLEAVE ? at % 2 * count + at / 2 : 2 * i + side) * size,
                   size);
}

void asc_pair_at(asc_site site, asc_pair_op op, asc_local dst0, asc_local dst1, asc_local src0,
                 const asc_local *src1, uint64_t count)
{
    static const char *const names[] = {"src0", "src1", "dst0", "dst1"};
    asc_block *block = enter(site, "asc_pair");
    if (!block || count == 0)
        return;
    asc_require_range(block, "the operation", op, ASC_INTERLEAVE, ASC_MUL_WIDE);
    asc_require_range(block, "count", (int64_t)count, 0, block->ub_bytes);
    if (op == ASC_MUL_WIDE)
        asc_require_dtype(block, src0.dtype, 0, ASC_SET_OF(ASC_INT32) | ASC_SET_OF(ASC_UINT32));
    else if (count % 2)
        asc_fault(block, ASC_ERR_KERNEL, "the count is %" PRIu64 " but must be even", count);
    if (!src1 && op != ASC_DEINTERLEAVE)
        asc_fault(block, ASC_ERR_KERNEL, "src1 is NULL");

    const pairing how = {op, (asc_dtype)src0.dtype, src1 ? count : count / 2};
    const uint64_t size = asc_operand_size(block, src0.dtype, "src0"), bytes = count * size;
    const asc_local tensors[] = {src0, src1 ? *src1 : src0, dst0, dst1};
    unsigned char *at[4];
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    for (int i = 0; i < 4; i++) {
        asc_require_same_dtype(block, "src0", src0.dtype, names[i], tensors[i].dtype);
        at[i] = asc_ub_operand(block, i < 2 ? ASC_READ : ASC_WRITE, tensors[i],
                               i < 2 ? bytes : how.dst_count * size, names[i]);
    }
    asc_register_state *state = asc_registers_of(block);
    if (!state->sources)
        state->sources = asc_block_allocate(block, (size_t)2 * block->ub_bytes, NULL);
    for (int is_shadow = 0; is_shadow <= (block->check != NULL); is_shadow++) {
        for (int i = 0; i < 4 && is_shadow; i++)
            at[i] = asc_shadow_of(block, tensors[i].offset);
        memcpy(state->sources, at[0], bytes);
        memcpy(state->sources + bytes, at[1], bytes);
        make_pair(&how, at + 2, state->sources, is_shadow);
    }
}
