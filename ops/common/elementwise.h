/* The fused form of an elementwise operator. The operator gives a microkernel for packed elements;
 * this deals with strides, broadcasting, tails and sharing the work. */
#ifndef ASC_OPS_ELEMENTWISE_H
#define ASC_OPS_ELEMENTWISE_H

#include <asccpu/launch.h>
#include <asccpu/tensor.h>

enum { ASC_MOST_INPUTS = 2, ASC_MOST_GROUP_BYTES = 1024 };

typedef struct asc_microkernel {
    /* `bytes` is whole groups. `to` may be an input. With `stream`, `to` is aligned to a cache line
     * and streaming stores are welcome. */
    void (*run)(char *to, const char *const *inputs, int64_t bytes, bool stream);
    int64_t group_bytes; /* a power of two */
    double nanoseconds;  /* a rough guess, for an element */
} asc_microkernel;

/* The tensors are valid and of one dtype, and the inputs broadcast to `out`. */
asc_status asc_elementwise_fused(const asc_microkernel *microkernel,
                                 const asc_tensor *const *inputs, int input_count,
                                 const asc_tensor *out, const asc_launch_options *settings);

/* Between any two layouts; transposed ones go in square tiles. `all_bytes` counts the
 * other outputs of the same call too, since together they may not fit the cache. */
asc_status asc_elementwise_copy(const asc_tensor *from, const asc_tensor *to, uint64_t all_bytes,
                                const asc_launch_options *settings);

/* A tensor, or a row-major copy of it. */
typedef struct asc_packed {
    asc_tensor tensor;
    void *memory; /* for asc_gm_free, even after a failure */
} asc_packed;

/* Copies `x` if its last axis has gaps, it repeats no element, and there is room. */
asc_status asc_close_gaps(const asc_tensor *x, const asc_launch_options *settings,
                          asc_packed *packed);

#endif
