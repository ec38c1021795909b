/* The copy from GM along up to five axes, which can transpose, broadcast and pad. */
#include "runtime/memory/ub.h"

#include <asccpu/multi_copy.h>

#include <stdlib.h>

/* With strides in bytes, no axis of one element, and neighbours merged where they can be. */
typedef struct {
    asc_copy_axis axes[ASC_MAX_COPY_AXES];
    uint32_t count;
    size_t size;
    const unsigned char *padding;
} box;

static uint64_t padded_size(const asc_copy_axis *axis)
{
    return axis->left + axis->size + axis->right;
}

static void add_axis(box *shape, asc_copy_axis axis)
{
    axis.src_stride *= shape->size;
    axis.dst_stride *= shape->size;
    asc_copy_axis *inner = &shape->axes[shape->count ? shape->count - 1 : 0];
    if (padded_size(&axis) == 1)
        return;
    if (shape->count && !(axis.left | axis.right | inner->left | inner->right) &&
        axis.src_stride == inner->src_stride * inner->size &&
        axis.dst_stride == inner->dst_stride * inner->size && inner->size >> 20 == 0)
        inner->size *= axis.size;
    else
        shape->axes[shape->count++] = axis;
}

static inline __attribute__((always_inline)) void
copy_line_of(size_t size, unsigned char *restrict dst, uint64_t dst_step,
             const unsigned char *restrict src, uint64_t src_step, uint64_t count)
{
    if (dst_step == size && src_step == size) {
        memcpy(dst, src, count * size);
    } else if (dst_step == size && src_step == 0) {
#pragma omp simd
        for (uint64_t i = 0; i < count; i++)
            memcpy(dst + i * size, src, size);
    } else {
        for (uint64_t i = 0; i < count; i++)
            memcpy(dst + i * dst_step, src + i * src_step, size);
    }
}

static void copy_line(size_t size, unsigned char *dst, uint64_t dst_step, const unsigned char *src,
                      uint64_t src_step, uint64_t count)
{
    if (size == 1)
        copy_line_of(1, dst, dst_step, src, src_step, count);
    else if (size == 2)
        copy_line_of(2, dst, dst_step, src, src_step, count);
    else if (size == 4)
        copy_line_of(4, dst, dst_step, src, src_step, count);
    else
        copy_line_of(8, dst, dst_step, src, src_step, count);
}

/* The axes up to `level`. A source of NULL is all padding. */
// NOLINTNEXTLINE(misc-no-recursion): once for each axis
static void copy_axes(const box *shape, uint32_t level, unsigned char *dst,
                      const unsigned char *src)
{
    const asc_copy_axis *axis = &shape->axes[level];
    const bool repeats_edge = src && !shape->padding;
    const struct {
        const unsigned char *src;
        uint64_t step, count;
    } parts[] = {
        {repeats_edge ? src : NULL, 0, axis->left},
        {src, src ? axis->src_stride : 0, axis->size},
        {repeats_edge ? src + (axis->size - 1) * axis->src_stride : NULL, 0, axis->right},
    };
    for (size_t part = 0; part < ASC_COUNT_OF(parts); part++) {
        const unsigned char *from = parts[part].src;
        const uint64_t count = parts[part].count, step = parts[part].step;
        if (level == 0 && count)
            copy_line(shape->size, dst, axis->dst_stride, from ? from : shape->padding, step,
                      count);
        for (uint64_t i = 0; level > 0 && i < count; i++)
            copy_axes(shape, level - 1, dst + i * axis->dst_stride, from ? from + i * step : NULL);
        dst += count * axis->dst_stride;
    }
}

/* One side of the copy, for the checker, to which the order of the elements does not matter. */
typedef struct {
    uint64_t step, count;
} run;

static int by_step(const void *a, const void *b)
{
    const uint64_t x = ((const run *)a)->step, y = ((const run *)b)->step;
    return (x > y) - (x < y);
}

// NOLINTNEXTLINE(misc-no-recursion): once for each axis
static bool record_runs(asc_block *block, asc_operand operand, const run *runs, uint32_t count)
{
    if (count == 0)
        return ASC_RECORD(block, ASC_PIPE_MTE2, ASC_FLOW_DEFINE, operand);
    const run outer = runs[count - 1];
    for (uint64_t i = 0; i < outer.count; i++, operand.rows.start += outer.step)
        if (!record_runs(block, operand, runs, count - 1))
            return false;
    return true;
}

static bool record_side(asc_block *block, const box *shape, asc_operand operand)
{
    run runs[ASC_MAX_COPY_AXES];
    for (uint32_t i = 0; i < shape->count; i++) {
        const asc_copy_axis *axis = &shape->axes[i];
        runs[i] = operand.in_gm ? (run){axis->src_stride, axis->size}
                                : (run){axis->dst_stride, padded_size(axis)};
    }
    qsort(runs, shape->count, sizeof *runs, by_step);
    asc_span *rows = &operand.rows;
    uint32_t used = 0;
    for (; used < shape->count && runs[used].step <= rows->bytes; used++)
        rows->bytes += (runs[used].count - 1) * runs[used].step;
    rows->pitch = used < shape->count ? runs[used].step : 0;
    for (; used < shape->count && runs[used].step == rows->rows * rows->pitch; used++)
        rows->rows *= runs[used].count;
    return record_runs(block, operand, runs + used, shape->count - used);
}

static void require_axis(asc_block *block, const asc_copy_axis *axis)
{
    asc_require_range(block, "loopSize", (int64_t)axis->size, 0, (1 << 20) - 1);
    asc_require_range(block, "the left padding", axis->left, 0, UINT8_MAX);
    asc_require_range(block, "the right padding", axis->right, 0, UINT8_MAX);
    if (axis->size > 1)
        asc_require_range(block, "loopSrcStride", (int64_t)axis->src_stride, 0,
                          (INT64_C(1) << 40) - 1);
    if (padded_size(axis) > 1)
        asc_require_range(block, "loopDstStride", (int64_t)axis->dst_stride, 0, (1 << 20) - 1);
}

void asc_copy_in_axes_at(asc_site site, asc_local dst, asc_global src, const asc_copy_axis *axes,
                         uint32_t count, const void *padding)
{
    asc_block *block = asc_vector_enter(site, "asc_copy_in_axes");
    if (!block)
        return;
    asc_block_require(block, ASC_FEATURE_SIMT, "multi-axis copy");
    asc_require_same_dtype(block, "dst", dst.dtype, "src", src.dtype);
    asc_require_range(block, "the number of axes", axes ? count : 0, 1, ASC_MAX_COPY_AXES);
    box shape = {.size = asc_operand_size(block, dst.dtype, "dst"), .padding = padding};
    asc_require_range(block, "an element's size", (int64_t)shape.size, 1, sizeof(uint64_t));
    for (uint32_t i = 0; i < count; i++)
        if (axes[i].size == 0)
            return;

    uint64_t reach = shape.size, bytes = shape.size;
    for (uint32_t i = 0; i < count; i++) {
        require_axis(block, &axes[i]);
        reach += (padded_size(&axes[i]) - 1) * axes[i].dst_stride * shape.size;
        bytes *= axes[i].size;
        add_axis(&shape, axes[i]);
    }
    if (shape.count == 0)
        shape.axes[shape.count++] = (asc_copy_axis){1};
    unsigned char *to = asc_ub_range(block, dst, reach, shape.size, "dst");
    const unsigned char *from = asc_gm_address(block, src, 1, "src");
    ASC_OBSERVE(block, ASC_PIPE_MTE2, bytes);
    if (block->check) {
        record_side(block, &shape, asc_local_rows("dst", ASC_WRITE, dst, shape.size, 1, 0));
        if (!record_side(block, &shape, asc_global_rows("src", ASC_READ, src, shape.size, 1, 0)))
            return;
    }
    copy_axes(&shape, shape.count - 1, to, from);
    atomic_thread_fence(memory_order_acquire);
}
