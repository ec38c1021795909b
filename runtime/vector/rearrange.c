/* Brcb, broadcast and the transposes: moves that follow a fixed pattern. */
#include "runtime/vector/checks.h"
#include "runtime/vector/plain.h"
#include "runtime/vector/squares.h"
#include "runtime/vector/typed.h"

#include <asccpu/rearrange.h>
#include <asccpu/tensor.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, BLOCKS = ASC_REPEAT_BYTES / BLOCK, SIDE = 16 };

static void fill_elements(const asc_block *block, unsigned char *to, const unsigned char *element,
                          size_t size, size_t count)
{
    static const asc_dtype carriers[] = {
        [1] = ASC_UINT8, [2] = ASC_UINT16, [4] = ASC_UINT32, [8] = ASC_UINT64};
    asc_lane_args args;
    args.scalar = 0;
    asc_move_element(&args.scalar, element, size);
    asc_lanes_for(block, carriers[size])->duplicate(to, NULL, NULL, NULL, count, &args);
}

static void brcb(unsigned char *to, const unsigned char *from, size_t size, uint64_t repeats,
                 asc_strides strides)
{
    const uint64_t spreader = UINT64_MAX / (UINT64_MAX >> (64 - 8 * size));
    for (uint64_t i = 0; i < repeats * BLOCKS; i++) {
        uint64_t word = 0;
        asc_move_element(&word, from + i * size, size);
        word *= spreader;
        memcpy(to + (i / BLOCKS * strides.repeat + i % BLOCKS * strides.block) * BLOCK,
               (uint64_t[]){word, word, word, word}, BLOCK);
    }
}

void asc_brcb_at(asc_site site, asc_local dst, asc_local src, uint64_t repeats,
                 asc_strides dst_strides)
{
    asc_block *block = asc_vector_enter(site, "asc_brcb");
    if (!block)
        return;
    asc_require_dtype(block, dst.dtype, ASC_SET_ANY_16_32, ASC_SET_ANY);
    asc_require_same_dtype(block, "dst", dst.dtype, "src", src.dtype);
    asc_require_fit(block, "repeats", (int64_t)repeats, ASC_MAX_REPEATS);
    asc_require_range(block, "a stride", dst_strides.block | dst_strides.repeat, 0, UINT16_MAX);
    if (block->check)
        asc_check_constraints(block, ASC_BASIC_BRCB, dst.dtype, asc_extent_count(0));
    if (asc_has_rule(block, ASC_BASIC_BRCB, RESETS_MASK))
        block->modes.mask[0] = block->modes.mask[1] = UINT64_MAX;
    if (repeats == 0)
        return;
    const size_t size = asc_size_of(dst.dtype);
    const uint64_t reach =
        ((repeats - 1) * dst_strides.repeat + (BLOCKS - 1) * dst_strides.block + 1) * BLOCK;
    unsigned char *to = asc_ub_range(block, dst, reach, BLOCK, "dst");
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const asc_span source = asc_span_of(src.offset, repeats * BLOCKS * size);
    const unsigned char *from = asc_ub_operand(block, ASC_READ, src, source.bytes, "src");
    if (block->check) {
        for (uint64_t i = 0; i < BLOCKS; i++) {
            const asc_span target =
                asc_span_of_rows(dst.offset + i * dst_strides.block * BLOCK, BLOCK, repeats,
                                 (uint64_t)dst_strides.repeat * BLOCK);
            asc_observe_local(block, ASC_PIPE_V, ASC_WRITE, dst, target, "dst");
            asc_check_apart(block, dst, &target, &source);
        }
        brcb(asc_shadow_at(block, to), asc_shadow_at(block, from), size, repeats, dst_strides);
    }
    brcb(to, from, size, repeats, dst_strides);
}

/* `view` has dst's shape and src's strides, which are 0 along a repeated axis. */
static void broadcast(const asc_block *block, unsigned char *to, const unsigned char *from,
                      const asc_tensor *view)
{
    const size_t size = asc_size_of(view->dtype);
    const uint32_t last = view->rank - 1;
    const uint64_t length = (uint64_t)view->shape[last], rows = asc_tensor_count(view) / length;
    for (uint64_t row = 0; row < rows; row++, to += length * size) {
        uint64_t offset = 0;
        for (uint64_t rest = row, axis = last; axis-- > 0; rest /= (uint64_t)view->shape[axis])
            offset += rest % (uint64_t)view->shape[axis] * (uint64_t)view->strides[axis];
        if (view->strides[last])
            memmove(to, from + offset * size, length * size);
        else
            fill_elements(block, to, from + offset * size, size, length);
    }
}

/* Whether only leading axes are repeated, so that dst starts with src as it is. */
static bool repeats_whole(const asc_tensor *view)
{
    bool is_inside = false;
    for (uint32_t axis = 0; axis < view->rank; axis++) {
        if (is_inside && view->shape[axis] > 1 && !view->strides[axis])
            return false;
        is_inside |= view->shape[axis] > 1 && view->strides[axis];
    }
    return true;
}

void asc_broadcast_at(asc_site site, asc_local dst, asc_local src, uint32_t rank,
                      const int64_t *dst_shape, const int64_t *src_shape)
{
    asc_block *block = asc_vector_enter(site, "asc_broadcast");
    if (!block)
        return;
    asc_require_dtype(block, dst.dtype, ASC_SET_ANY, ASC_SET_ANY);
    asc_require_same_dtype(block, "dst", dst.dtype, "src", src.dtype);
    asc_require_range(block, "the rank", rank, 1, ASC_MAX_RANK);
    const asc_tensor source = asc_tensor_make(NULL, (asc_dtype)src.dtype, rank, src_shape);
    asc_tensor view = asc_tensor_make(NULL, (asc_dtype)src.dtype, rank, dst_shape);
    for (uint32_t axis = 0; axis < rank; axis++) {
        if (view.shape[axis] < 0 ||
            (source.shape[axis] != 1 && source.shape[axis] != view.shape[axis]))
            asc_fault(block, ASC_ERR_KERNEL,
                      "axis %" PRIu32 " cannot go from length %" PRId64 " to %" PRId64, axis,
                      source.shape[axis], view.shape[axis]);
        view.strides[axis] = source.shape[axis] == 1 ? 0 : source.strides[axis];
    }
    if (asc_tensor_count(&view) == 0)
        return;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const asc_span target = asc_span_of(dst.offset, asc_tensor_bytes(&view));
    const asc_span read = asc_span_of(src.offset, asc_tensor_bytes(&source));
    unsigned char *to = asc_ub_operand(block, ASC_WRITE, dst, target.bytes, "dst");
    const unsigned char *from = asc_ub_operand(block, ASC_READ, src, read.bytes, "src");
    if (block->check) {
        if (to != from || !repeats_whole(&view))
            asc_check_apart(block, dst, &target, &read);
        broadcast(block, asc_shadow_at(block, to), asc_shadow_at(block, from), &view);
    }
    broadcast(block, to, from, &view);
}

typedef struct {
    uint32_t dst[SIDE], src[SIDE]; /* UB offsets of the first repeat's blocks */
    size_t size;
    asc_transpose_params params;
} transposition;

static inline __attribute__((always_inline)) void
transpose_sized(unsigned char *ub, const transposition *t, size_t size)
{
    const asc_transpose_params *p = &t->params;
    const size_t dst_half = size == 1 && p->dst_high_half ? SIDE : 0;
    const size_t src_half = size == 1 && p->src_high_half ? SIDE : 0;
    for (uint64_t repeat = 0; repeat < p->repeats; repeat++) {
        const unsigned char *rows[SIDE];
        unsigned char columns[SIDE * BLOCK];
        for (size_t row = 0; row < SIDE; row++)
            rows[row] = ub + t->src[row] + repeat * p->src_repeat * BLOCK + src_half;
        asc_transpose_rows(columns, rows, size);
        const size_t bytes = size == 1 ? SIDE : BLOCK;
        for (size_t i = 0; i < SIDE; i++)
            memcpy(ub + t->dst[i] + repeat * p->dst_repeat * BLOCK + dst_half, columns + i * bytes,
                   bytes);
    }
}

static void transpose(unsigned char *ub, const transposition *t)
{
    if (t->size == 1)
        transpose_sized(ub, t, 1);
    else if (t->size == 2)
        transpose_sized(ub, t, 2);
    else
        transpose_sized(ub, t, 4);
}

static void check_transpose(asc_block *block, const asc_local *dst, const asc_local *src,
                            const transposition *t)
{
    const asc_transpose_params *p = &t->params;
    const uint64_t bytes = t->size == 1 ? SIDE : BLOCK;
    const uint64_t dst_half = t->size == 1 && p->dst_high_half ? SIDE : 0;
    const uint64_t src_half = t->size == 1 && p->src_high_half ? SIDE : 0;
    for (int i = 0; i < SIDE; i++) {
        asc_observe_local(
            block, ASC_PIPE_V, ASC_READ, src[i],
            asc_span_of_rows(t->src[i] + src_half, bytes, p->repeats, p->src_repeat * BLOCK),
            "src");
        asc_observe_local(
            block, ASC_PIPE_V, ASC_WRITE, dst[i],
            asc_span_of_rows(t->dst[i] + dst_half, bytes, p->repeats, p->dst_repeat * BLOCK),
            "dst");
    }
    transpose(block->shadows[ASC_UB], t);
}

static void transpose_blocks(asc_block *block, const asc_local *dst, const asc_local *src,
                             const asc_transpose_params *params)
{
    transposition t = {.size = asc_size_of(dst[0].dtype), .params = *params};
    const uint64_t last = params->repeats == 1 ? 1 : params->repeats - 1;
    const uint32_t skipped = params->repeats == 1 ? BLOCK : 0;
    for (int i = 0; i < SIDE; i++) {
        asc_require_same_dtype(block, "dst", dst[i].dtype, "src", src[0].dtype);
        asc_require_same_dtype(block, "dst", dst[0].dtype, "src", src[i].dtype);
        asc_ub_range(block, dst[i], (last * params->dst_repeat + 1) * BLOCK, BLOCK, "dst");
        asc_ub_range(block, src[i], (last * params->src_repeat + 1) * BLOCK, BLOCK, "src");
        t.dst[i] = dst[i].offset + skipped * params->dst_repeat;
        t.src[i] = src[i].offset + skipped * params->src_repeat;
    }
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    if (block->check)
        check_transpose(block, dst, src, &t);
    transpose(block->ub, &t);
}

void asc_transpose_blocks_at(asc_site site, const asc_local dst[16], const asc_local src[16],
                             const asc_transpose_params *params)
{
    enum { DTYPES = ASC_SET_ANY_16_32 | ASC_SET_OF(ASC_INT8) | ASC_SET_OF(ASC_UINT8) };
    asc_block *block = asc_vector_enter(site, "asc_transpose_blocks");
    if (!block)
        return;
    ASC_REQUIRE_PARAMS(block, params);
    asc_require_dtype(block, dst[0].dtype, DTYPES, DTYPES);
    asc_require_fit(block, "repeats", (int64_t)params->repeats, ASC_MAX_REPEATS);
    asc_require_range(block, "a stride", params->dst_repeat | params->src_repeat, 0, UINT16_MAX);
    if (block->check)
        asc_check_constraints(block, ASC_BASIC_TRANSPOSE_BLOCKS, dst[0].dtype, asc_extent_count(0));
    if (params->repeats)
        transpose_blocks(block, dst, src, params);
}

void asc_transpose_at(asc_site site, asc_local dst, asc_local src)
{
    enum { DTYPES = ASC_SET_INTS_16 | ASC_SET_OF(ASC_FLOAT16) | ASC_SET_OF(ASC_BFLOAT16) };
    asc_block *block = asc_vector_enter(site, "asc_transpose");
    if (!block)
        return;
    asc_require_dtype(block, dst.dtype, DTYPES, DTYPES);
    enum { BYTES = SIDE * BLOCK };
    if (!block->observed && dst.dtype == src.dtype &&
        asc_ub_holds(block, dst.offset, BYTES, BLOCK) &&
        asc_ub_holds(block, src.offset, BYTES, BLOCK)) {
        const unsigned char *rows[SIDE];
        unsigned char columns[BYTES];
        for (size_t row = 0; row < SIDE; row++)
            rows[row] = block->ub + src.offset + row * BLOCK;
        asc_transpose_rows(columns, rows, sizeof(uint16_t));
        memcpy(block->ub + dst.offset, columns, BYTES);
        return;
    }
    asc_local dst_rows[SIDE], src_rows[SIDE];
    for (int64_t row = 0; row < SIDE; row++) {
        dst_rows[row] = asc_local_slice(dst, row * SIDE);
        src_rows[row] = asc_local_slice(src, row * SIDE);
    }
    transpose_blocks(block, dst_rows, src_rows, &(asc_transpose_params){.repeats = 1});
}
