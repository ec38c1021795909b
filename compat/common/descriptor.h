/* What an operator's compiled halves export to `asccpu run`, in plain C. It is private to one
 * release: the cache is keyed by this file. */
#ifndef ASCCPU_COMPAT_COMMON_DESCRIPTOR_H
#define ASCCPU_COMPAT_COMMON_DESCRIPTOR_H

#include "dtypes.h"

#include <asccpu/block.h>
#include <asccpu/launch.h>
#include <asccpu/tensor.h>

typedef enum { ASC_OP_INPUTS, ASC_OP_OUTPUTS, ASC_OP_SIDES } asc_op_side;
typedef enum { ASC_OP_REQUIRED, ASC_OP_OPTIONAL, ASC_OP_LIST } asc_op_presence;

/* An input or output. The definition's dtypes form a table with a column for each combination. */
typedef struct {
    const char *name;
    asc_op_presence presence;
    const int32_t *dtypes, *formats;
    size_t dtype_count, format_count;
    bool in_any_column;     /* DataTypeList: each of its dtypes goes with every combination */
    const char *dtype_from; /* Follow: the name of an input, or NULL */
    const char *shape_from;
    bool is_initialised; /* InitValue */
    double initial;
    bool shape_is_computed; /* by the kernel: OutputShapeDependOnCompute */
    bool is_scalar, is_scalar_list, is_read_by_tiling;
    uint32_t version;
} asc_op_port;

typedef enum { ASC_OP_BOOL, ASC_OP_INT, ASC_OP_FLOAT, ASC_OP_STRING } asc_op_type;

static inline size_t asc_op_type_size(asc_op_type type)
{
    return type == ASC_OP_INT ? sizeof(int64_t) : type == ASC_OP_FLOAT ? sizeof(float) : 1;
}

typedef struct {
    const void *items; /* bool, int64_t, float, or char with a terminator */
    size_t count;
} asc_op_value;

typedef struct {
    const char *name;
    asc_op_type type;
    bool is_list;
    bool must_be_given;
    asc_op_value fallback;
    uint32_t version;
} asc_op_attribute;

typedef struct {
    asc_tensor tensor;
    size_t port;
    int32_t format;
    bool has_shape;
} asc_op_tensor;

/* One use of the operator. Tensors are in the order of their ports. */
typedef struct {
    asc_op_tensor *tensors[ASC_OP_SIDES];
    size_t tensor_count[ASC_OP_SIDES];
    asc_op_value *attributes;
    asc_launch_info launch;
} asc_op_call;

/* What it points to lasts until the next tiling. */
typedef struct {
    uint64_t key;
    uint32_t block_dim;
    uint64_t workspace_bytes;
    const void *data;
    size_t data_bytes;
    const char *fields; /* a line "name = value" for each that is known */
} asc_op_tiling;

typedef struct asc_op asc_op;
struct asc_op {
    const char *name;
    const char *kernel_file; /* without its extension; NULL unless the definition says */
    bool has_chip;           /* whether the definition lists the one that was asked for */
    const asc_op_port *ports[ASC_OP_SIDES];
    size_t port_count[ASC_OP_SIDES];
    const asc_op_attribute *attributes;
    size_t attribute_count;
    /* Each is NULL if the author has none. They set the outputs' dtypes or shapes, where the
     * author's function does, and return whether that succeeded. */
    bool (*infer_dtypes)(const asc_op *op, asc_op_call *call);
    bool (*infer_shapes)(const asc_op *op, asc_op_call *call);
    bool (*tile)(const asc_op *op, const asc_op_call *call, asc_op_tiling *tiling);
    /* The macro-defined tiling structs as a kernel needs them: a line each, of a name, a space and
     * a declaration. `main` gets the name of the one for this key, or NULL. */
    const char *(*declare)(const asc_op *op, uint64_t key, const char **main);
};

/* The host half's asc_op_describe: its operator number `index`, as defined for a chip such as
 * "ascend910b", or NULL past the last. */
typedef const asc_op *asc_op_describe_fn(size_t index, const char *chip);

/* What the kernel half's asc_op_prepare is told before its asc_op_kernel is launched. */
typedef struct {
    /* A pointer for each port, the workspace and the tiling data, which then follows in place. */
    uint8_t **arguments;
    void (*on_buffer)(asc_site site, const char *position, uint32_t count, uint64_t bytes);
    /* For each output whose shape is computed, the kernel writes its rank and then its axes. It may
     * be NULL. */
    uint64_t *shapes;
} asc_op_launch;
#define ASC_OP_SHAPE_WORDS 9
typedef void asc_op_prepare_fn(const asc_op_launch *launch);

/* The asc_op_pair of a mixed kernel's vector build is told those two of its cube build. */
typedef void asc_op_pair_fn(asc_op_prepare_fn *prepare, asc_kernel_fn kernel);

#endif
