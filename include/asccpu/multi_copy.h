/* Inside a kernel: the copies that 950 and host add to those of copy.h. */
#ifndef ASCCPU_MULTI_COPY_H
#define ASCCPU_MULTI_COPY_H

#include <asccpu/copy.h>

/* DataCopyPad with PaddingMode::Compact. In UB the rows follow each other whatever the gap there,
 * and are padded as if they were one. */
ASC_API void asc_copy_in_compact_at(asc_site site, asc_local dst, asc_global src,
                                    const asc_copy_params *params, const asc_pad_params *pad);
ASC_API void asc_copy_out_compact_at(asc_site site, asc_global dst, asc_local src,
                                     const asc_copy_params *params);
#define asc_copy_in_compact(...) asc_copy_in_compact_at(ASC_HERE, __VA_ARGS__)
#define asc_copy_out_compact(...) asc_copy_out_compact_at(ASC_HERE, __VA_ARGS__)

/* What asc_set_pad_value has set. */
ASC_API uint64_t asc_get_pad_value(void);

typedef enum asc_copy_direction { ASC_COPY_OUT = 0, ASC_COPY_IN = 1 } asc_copy_direction;

/* The steps are bytes from one turn's start to the next's. */
typedef struct asc_copy_loop {
    uint64_t turns, ub_step, gm_step;
} asc_copy_loop;

/* SetLoopModePara: from now on, each copy of rows in that direction runs inside two loops. Level 0
 * is the inner one. A block starts with one turn of each. */
ASC_API void asc_set_copy_loop_at(asc_site site, asc_copy_direction direction, uint32_t level,
                                  asc_copy_loop loop);
ASC_API asc_copy_loop asc_get_copy_loop(asc_copy_direction direction, uint32_t level);
#define asc_set_copy_loop(...) asc_set_copy_loop_at(ASC_HERE, __VA_ARGS__)

#define ASC_MAX_COPY_AXES 5

/* All in elements. A source stride of 0 broadcasts. */
typedef struct asc_copy_axis {
    uint64_t size, src_stride, dst_stride;
    uint32_t left, right; /* padding, up to 255 */
} asc_copy_axis;

/* DataCopy with NdDmaParams, the innermost axis first. The padding holds the element at `padding`,
 * or if that is NULL the nearest one of the source. */
ASC_API void asc_copy_in_axes_at(asc_site site, asc_local dst, asc_global src,
                                 const asc_copy_axis *axes, uint32_t count, const void *padding);
#define asc_copy_in_axes(...) asc_copy_in_axes_at(ASC_HERE, __VA_ARGS__)

/* Where the device's interface for C keeps such a copy's settings. They start as zeros. */
typedef struct asc_axis_registers {
    asc_copy_axis axes[ASC_MAX_COPY_AXES];
    uint64_t padding;
} asc_axis_registers;
ASC_API __attribute__((returns_nonnull)) asc_axis_registers *asc_axis_registers_of_block(void);

#endif
