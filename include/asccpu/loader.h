/* Calling an Ascend C operator from its sources: a folder with op_host/ and op_kernel/.
 *
 * The sources are compiled on demand and run in a helper process, which is kept between calls. A
 * crash or an endless loop there fails one call, and the next call gets a new helper. Helpers end
 * when the operator is closed or the caller ends, however it does.
 *
 *     asc_operator_open("softsign", NULL, &op);
 *     asc_operator_call(op, &(asc_call){.inputs = &x, .input_count = 1}, &job);
 *     use(asc_job_result(job)->outputs[0].tensor);
 *     asc_job_free(job);
 *     asc_operator_close(op);
 *
 * Threads may call one operator at once, each on a helper of its own. After fork the child can go
 * on using an operator, and can only free the jobs that it inherits. */
#ifndef ASCCPU_LOADER_H
#define ASCCPU_LOADER_H

#include <asccpu/launch.h>

typedef struct asc_operator asc_operator;
typedef struct asc_job asc_job;

typedef enum asc_open_flag {
    ASC_OPEN_EXPLAIN = 1 << 0,  /* name the members of the tiling data */
    ASC_OPEN_SANITIZE = 1 << 1, /* build the sources with ASan and UBSan */
    ASC_OPEN_COVERAGE = 1 << 2, /* count the kernel's lines, for ASC_GOAL_COVERAGE */
    /* What the compiler and the sources print goes to the result, not to this process's streams. */
    ASC_OPEN_CAPTURE = 1 << 3,
    /* For a debugger: no helper, and so no protection, time limit, capture or sanitizer. */
    ASC_OPEN_IN_PROCESS = 1 << 4
} asc_open_flag;

/* Each list ends with NULL, and may be NULL. */
typedef struct asc_open_options {
    const char *name;             /* which operator, if the folder defines several */
    const char *const *includes;  /* folders to search for headers first */
    const char *const *defines;   /* MACRO or MACRO=VALUE */
    const char *const *checkouts; /* other repositories that the sources depend on */
    asc_platform platform;        /* by default ASC_PLATFORM, or else what the definition lists */
    uint32_t flags;               /* asc_open_flag */
    uint64_t reserved[8];
} asc_open_options;

/* Compiles nothing yet. It keeps the options and the environment as they are now. */
ASC_API asc_status asc_operator_open(const char *folder, const asc_open_options *options,
                                     asc_operator **op);

/* Its jobs must have been freed. NULL is ignored. */
ASC_API void asc_operator_close(asc_operator *op);

/* The definition */

typedef enum asc_presence {
    ASC_PORT_REQUIRED = 0,
    ASC_PORT_OPTIONAL = 1,
    ASC_PORT_LIST = 2
} asc_presence;

/* What the definition says of a port for the sake of its two-phase call. */
typedef enum asc_port_trait {
    ASC_PORT_SCALAR = 1 << 0,
    ASC_PORT_SCALAR_LIST = 1 << 1,
    ASC_PORT_VALUES = 1 << 2,     /* the tiling function reads them */
    ASC_PORT_INITIALISED = 1 << 3 /* before the kernel starts */
} asc_port_trait;

/* An input or output. */
typedef struct asc_port {
    const char *name;
    asc_presence presence;
    uint32_t in_any_column; /* 1 if each of its dtypes goes with every column */
    /* One for each column of the definition's table, unless it is in any or declares none.
     * ASC_DTYPE_NONE stands for a dtype that the library lacks. */
    const asc_dtype *dtypes;
    uint64_t dtype_count;
    uint32_t traits;  /* asc_port_trait */
    uint32_t version; /* the first of the two-phase call that has it */
    uint64_t reserved[3];
} asc_port;

typedef enum asc_attribute_type {
    ASC_ATTRIBUTE_BOOL = 0,  /* the items are bool, */
    ASC_ATTRIBUTE_INT = 1,   /* int64_t, */
    ASC_ATTRIBUTE_FLOAT = 2, /* float, */
    ASC_ATTRIBUTE_STRING = 3 /* or char, with no need of a terminator */
} asc_attribute_type;

/* In a call, a value. In a definition, the default. */
typedef struct asc_attribute {
    const char *name;
    asc_attribute_type type;
    uint16_t is_list, is_required; /* only a definition sets these */
    const void *items;
    uint64_t count;
    uint64_t version; /* as of a port */
    uint64_t reserved[1];
} asc_attribute;

typedef struct asc_definition {
    const char *name;
    const char *kernel_file, *kernel_entry;
    const char *chip;      /* as definitions name it, such as "ascend910b" */
    asc_platform platform; /* what the default came to */
    const asc_port *inputs, *outputs;
    uint64_t input_count, output_count;
    const asc_attribute *attributes;
    uint64_t attribute_count;
    const uint64_t *tiling_keys; /* those that the kernel's sources name, for ASC_GOAL_KEYS */
    uint64_t tiling_key_count;
    const char *tiling_header; /* C++: the macro-defined tiling structs, as a kernel sees them */
} asc_definition;

/* A call */

typedef struct asc_operand {
    asc_tensor tensor;
    uint32_t port;      /* an index into the definition's inputs or outputs */
    uint32_t has_shape; /* of an output: 1 if the tensor's shape replaces the inference */
    const char *format; /* such as "NCHW"; NULL means ND, if the definition allows that */
    const char *name;   /* only a result sets it: "y", or "y[2]" in a list */
    uint64_t reserved[2];
} asc_operand;

/* How far a call goes. */
typedef enum asc_goal {
    ASC_GOAL_RUN = 0,
    ASC_GOAL_DESCRIBE = 1,  /* compile the host side, and give the definition */
    ASC_GOAL_INFER = 2,     /* give the outputs' dtypes and shapes */
    ASC_GOAL_TILE = 3,      /* and the tiling */
    ASC_GOAL_BUILD = 4,     /* compile the kernel for the first dtypes and tiling key */
    ASC_GOAL_BUILD_ALL = 5, /* or for all */
    ASC_GOAL_COVERAGE = 6,  /* give how often the calls so far have run each line of the kernel */
    ASC_GOAL_KEYS = 7       /* give the definition with its tiling keys */
} asc_goal;

typedef struct asc_call {
    asc_goal goal;
    /* In the order of their ports, with any strides. An absent input has no operand, and a list has
     * several. They are copied before asc_operator_start returns, and never changed. */
    const asc_operand *inputs;
    uint64_t input_count;
    /* Likewise, without data; a dtype or shape here replaces the inference. If there are none, each
     * port gets one, and a list as many as the inputs, the inference or the attributes imply. */
    const asc_operand *outputs;
    uint64_t output_count;
    const asc_attribute *attributes; /* in any order; the others have their defaults */
    uint64_t attribute_count;
    /* May be NULL. Its platform must be the same chip as the operator's; its workspace and buffers
     * are the call's own affair, and must be zero. */
    const asc_launch_options *launch;
    double timeout; /* seconds for each of the author's functions, compiling aside; 0 for none */
    uint64_t reserved[8];
} asc_call;

/* The result. Later releases may lengthen asc_call_result and asc_definition. */

typedef enum asc_stage {
    ASC_STAGE_NONE = 0,
    ASC_STAGE_BUILD = 1,
    ASC_STAGE_DEFINITION = 2,
    ASC_STAGE_ARGUMENTS = 3,
    ASC_STAGE_DTYPES = 4,
    ASC_STAGE_SHAPES = 5,
    ASC_STAGE_TILING = 6,
    ASC_STAGE_KERNEL = 7,
    ASC_STAGE_LISTS = 8 /* nothing gave the length of a list output */
} asc_stage;

typedef enum asc_mishap {
    ASC_MISHAP_CUT_SHORT = 1 << 0, /* a block did not reach its end, so the outputs mean nothing */
    ASC_MISHAP_UB_OVERFLOW = 1 << 1, /* that was for lack of UB */
    ASC_MISHAP_BAD_ADDRESS = 1 << 2  /* a crash was an access to unmapped memory */
} asc_mishap;

/* What the checker found, or what ended the call: a "fault", a "crash" or a "timeout". */
typedef struct asc_call_finding {
    const char *kind, *severity; /* such as "gm-race", and "error" or "warning" */
    const char *file;            /* NULL if it is unknown */
    uint32_t line;
    int32_t block; /* -1 outside a kernel */
    const char *message;
    const char *fix; /* may be NULL */
    uint64_t reserved[4];
} asc_call_finding;

typedef struct asc_call_result {
    asc_status status;
    asc_stage stage;                  /* where a failure came */
    const char *message;              /* of a failure, or "" */
    const char *printed, *logged;     /* standard output and error, if captured: their last MiB */
    const asc_definition *definition; /* for ASC_GOAL_DESCRIBE */

    /* Packed. They have data if the kernel ran to its end, as it may despite ASC_ERR_CHECK. Then
     * one whose shape the kernel computes has that shape. */
    const asc_operand *outputs;
    uint64_t output_count;
    const asc_call_finding *findings;
    uint64_t finding_count;
    const char *report;    /* the checker's, as it is printed; NULL if nothing was checked */
    uint64_t raw_pointers; /* as in asc_check_report */

    asc_platform platform;
    uint32_t cores;
    uint32_t block_dim; /* 0 until the tiling function has succeeded */
    uint32_t has_data;  /* of the outputs */
    uint64_t tiling_key;
    uint64_t workspace_bytes; /* besides the system's */
    const void *tiling_data;
    uint64_t tiling_bytes;
    /* These are lines of text, or NULL. The first three need ASC_OPEN_EXPLAIN. */
    const char *tiling_fields, *template_arguments, *ub_map;
    const char *coverage; /* "COUNT LINE FILE" for each line of the kernel that has code */
    double seconds;       /* that the launch took */
    uint64_t mishaps;     /* asc_mishap */
} asc_call_result;

/* Starts a call and returns. On failure `*job` is NULL. */
ASC_API asc_status asc_operator_start(asc_operator *op, const asc_call *call, asc_job **job);

/* Whether the job has ended. It waits up to `seconds`, or less if a signal comes. The call's
 * timeout takes effect only during a wait. */
ASC_API bool asc_job_wait(asc_job *job, double seconds);

/* Starts a call, waits for its end and gives its status. Free `*job` in any case: it is NULL if the
 * call could not start. */
ASC_API asc_status asc_operator_call(asc_operator *op, const asc_call *call, asc_job **job);

/* NULL until the job has ended. All that it points to lasts until the job is freed. */
ASC_API const asc_call_result *asc_job_result(const asc_job *job);

/* After a checked run, as asc_last_check_writers, for one byte of an output. */
ASC_API uint32_t asc_job_writers(asc_job *job, uint64_t output, uint64_t byte, uint32_t *blocks,
                                 uint32_t capacity);

/* A job holds its helper until this. One that has not ended is stopped, with any compiler that it
 * started. NULL is ignored. */
ASC_API void asc_job_free(asc_job *job);

/* Judging an output */

/* An element is outside if it is further than absolute + relative * |expected| from what it should
 * be. NaN equals NaN here, and a complex number's parts are judged apart. */
typedef struct asc_tolerance {
    double relative, absolute;
    double share; /* of the elements, from 0 to 1, that may be outside, */
    double limit; /* if none at all is further off than both this and 32 ulp */
    uint64_t reserved[4];
} asc_tolerance;

/* The vendor's standard. It lets no integer differ. */
ASC_API asc_tolerance asc_tolerance_of(asc_dtype dtype);

#define ASC_DIFFERENCES_LISTED 8

typedef struct asc_differences {
    uint64_t count; /* of elements outside */
    uint64_t first[ASC_DIFFERENCES_LISTED];
    uint64_t are_tolerable; /* 1 or 0 */
    uint64_t reserved[4];
} asc_differences;

/* Fails unless both are packed, and alike in dtype and number of elements. */
ASC_API asc_status asc_tensor_differences(const asc_tensor *got, const asc_tensor *expected,
                                          const asc_tolerance *tolerance, asc_differences *found);

/* The whole life of a helper, which is the asccpu command started with ASC_HELPER_ARGUMENT. Gives
 * its exit status. */
ASC_API int asc_operator_serve(char **argv);
#define ASC_HELPER_ARGUMENT "--serve-operator"

#endif
