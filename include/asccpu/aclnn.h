/* An operator's two-phase call on device memory. compat/acl/nn.h gives these aclnn's names, and the
 * library that `asccpu build --aclnn` makes is a list of arguments for each call. The operator's
 * code runs in the caller's process. asc_last_error() explains each failure. */
#ifndef ASCCPU_ACLNN_H
#define ASCCPU_ACLNN_H

#include <asccpu/device.h>
#include <asccpu/loader.h>

/* The values are aclnn's. */
typedef enum asc_nn_status {
    ASC_NN_OK = 0,
    ASC_NN_NULL_ARGUMENT = 161001,
    ASC_NN_BAD_ARGUMENT = 161002,
    ASC_NN_RUNTIME_FAILED = 361001,
    ASC_NN_FAILED = 561000,
    ASC_NN_TILING_FAILED = 561002,
    ASC_NN_NO_KERNEL = 561003,
    ASC_NN_NULL_OBJECT = 561103
} asc_nn_status;

typedef enum asc_nn_kind {
    ASC_NN_TENSOR = 1, /* `data` is the device's, */
    ASC_NN_SCALAR = 2, /* one element on the host, */
    ASC_NN_ARRAY = 3,  /* shape[0] of them, */
    ASC_NN_LIST = 4    /* or shape[0] pointers to tensors or scalars */
} asc_nn_kind;

typedef struct asc_nn_value {
    asc_nn_kind kind;
    int32_t dtype, format; /* acl's codes */
    uint32_t rank, storage_rank;
    int64_t shape[ASC_MAX_RANK], strides[ASC_MAX_RANK], storage_shape[ASC_MAX_RANK], offset;
    void *data;
} asc_nn_value;

/* Copies the items. A tensor has none, and a list becomes the owner of its. NULL on failure. */
ASC_API asc_nn_value *asc_nn_value_create(asc_nn_kind kind, int32_t dtype, const void *items,
                                          uint64_t count);
/* NULL is ignored, and a value that is destroyed already is refused. */
ASC_API asc_nn_status asc_nn_value_destroy(const asc_nn_value *value);

/* Without strides the view is packed. */
ASC_API asc_nn_status asc_nn_tensor_set(asc_nn_value *tensor, const int64_t *shape, uint64_t rank,
                                        int32_t dtype, const int64_t *strides, int64_t offset,
                                        int32_t format, const int64_t *storage_shape,
                                        uint64_t storage_rank, void *data);

typedef enum asc_nn_role {
    ASC_NN_ATTRIBUTE = 0,
    ASC_NN_INPUT = 1,
    ASC_NN_OUTPUT = 2,
    ASC_NN_IN_PLACE = ASC_NN_INPUT | ASC_NN_OUTPUT
} asc_nn_role;

typedef struct asc_nn_argument {
    const char *name; /* in the definition */
    asc_nn_role role;
    const asc_nn_value *value; /* NULL if it is absent */
} asc_nn_argument;

typedef struct asc_nn_operator {
    const char *folder;
    asc_open_options options; /* its flags are ignored */
    asc_operator *opened;     /* NULL at first; the first call opens it for good */
} asc_nn_operator;

typedef struct asc_nn_executor asc_nn_executor;

/* The first phase: checks the arguments, copies all but the tensors' memory, and tiles. */
ASC_API asc_nn_status asc_nn_prepare(asc_nn_operator *op, const asc_nn_argument *arguments,
                                     uint64_t count, uint64_t *workspace_bytes,
                                     asc_nn_executor **executor);

/* The second phase. `call` is the name that reports use. It destroys the executor, unless that is
 * kept. The kernel's own failure comes from the stream's next wait, and is also left in `*outcome`.
 */
ASC_API asc_nn_status asc_nn_run(const char *call, void *workspace, uint64_t workspace_bytes,
                                 asc_nn_executor *executor, asc_stream stream,
                                 asc_device_status *outcome);

ASC_API asc_nn_status asc_nn_executor_keep(asc_nn_executor *executor);
ASC_API asc_nn_status asc_nn_executor_destroy(asc_nn_executor *executor);

/* Gives one tensor of the sides in `role` other memory, in the executor and in `value`. For a list,
 * `index` counts the ports and `item` is the place in it. Else `index` counts tensors, where an
 * absent one counts too. */
ASC_API asc_nn_status asc_nn_executor_rebind(asc_nn_executor *executor, asc_nn_role role,
                                             uint64_t index, uint64_t item, asc_nn_value *value,
                                             void *data);

#endif
