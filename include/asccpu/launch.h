/* The host's side of a kernel: launching it, and asking how it would be launched. */
#ifndef ASCCPU_LAUNCH_H
#define ASCCPU_LAUNCH_H

#include <asccpu/chip.h>
#include <asccpu/tensor.h>

#define ASC_MAX_CORES 1024
#define ASC_MAX_THREADS 1024
#define ASC_MAX_BLOCK_DIM 65535
#define ASC_MAX_UB_BYTES (1 << 24)
/* Blocks of one launch that may be started and unfinished at once, as all are in a SyncAll. Each
 * takes four of the 65530 memory mappings that Linux allows a process by default. */
#define ASC_MAX_LIVE_BLOCKS 8192

typedef void (*asc_kernel_fn)(void *args);

/* The first three have the values of an asc_switch. */
typedef enum asc_check_mode {
    ASC_CHECK_DEFAULT = 0,
    ASC_CHECK_ON = 1,
    ASC_CHECK_OFF = 2,
    ASC_CHECK_STRICT = 3 /* also reports what the device's compiler would order by itself */
} asc_check_mode;

/* The cores that a launch has for each of its block dim. A cube core and its vector cores are a
 * group, which stays on one thread. */
typedef enum asc_launch_kind {
    ASC_LAUNCH_VECTOR = 0,
    ASC_LAUNCH_CUBE = 1,
    ASC_LAUNCH_MIXED_1_1 = 2,
    ASC_LAUNCH_MIXED_1_2 = 3
} asc_launch_kind;

/* What a kernel is written in. Reports use that language's names, and in Ascend C a queue holds
 * event ids, as it does on the device. */
typedef enum asc_language { ASC_LANGUAGE_C = 0, ASC_LANGUAGE_ASCEND_C = 1 } asc_language;

/* Tells the checker where some GM ends, and what its reports are to call it. */
typedef struct asc_gm_buffer {
    const void *data;
    uint64_t bytes;
    const char *name; /* may be NULL */
    /* 1 if the kernel must write all of it. A checked launch leaves zeros wherever it does not. */
    uint32_t is_output;
    uint32_t reserved_word;
    uint64_t reserved[1];
} asc_gm_buffer;

/* A field that is not zero overrides the variable named beside it. */
typedef struct asc_launch_options {
    uint32_t cores;           /* ASC_CORES */
    uint32_t threads;         /* ASC_THREADS */
    asc_platform platform;    /* ASC_PLATFORM */
    asc_isa isa;              /* ASC_ISA */
    asc_switch pin;           /* ASC_PIN */
    asc_check_mode check;     /* ASC_CHECK */
    uint64_t stack_bytes;     /* of each block: 64 KiB to 1 GiB, 1 MiB by default */
    uint64_t workspace_bytes; /* what asc_user_workspace() points to; its contents are undefined */
    void *workspace;          /* the caller's memory for it, or NULL for the library's */
    const char *trace;        /* ASC_TRACE; "" for none */
    const asc_gm_buffer *buffers; /* for the checker: this launch's inputs and outputs */
    uint64_t buffer_count;
    asc_switch report; /* ASC_OFF keeps findings and the trace's summary off standard error */
    uint32_t ub_bytes; /* instead of the platform's: whole data blocks, up to ASC_MAX_UB_BYTES */
    asc_launch_kind kind;
    uint32_t
        allowed; /* bit k makes errors of asc_finding_kind k warnings, unless they end a block */
    asc_kernel_fn cube_kernel; /* what the cube cores run, if not the launch's kernel */
    asc_language language;
    uint32_t reserved_word;
    uint64_t reserved[7];
} asc_launch_options;

/* Equals this loop, except that the calls run in parallel and may wait for each other:
 *
 *     for (block = 0; block < block_dim; block++) kernel(args);
 *
 * A block_dim of 0 means the core count, or with cube cores their count; options may be NULL. A
 * fault in a block cancels the launch, and is returned; asc_last_error() names the block, the call
 * and its line. The blocks that were cut short are not unwound, so memory that they took from
 * malloc is not freed.
 *
 * Blocks run with default floating-point modes. Afterwards each thread has the modes and the
 * affinity it had. Launching is allowed from several threads at once, inside an OpenMP region and
 * after fork; inside a kernel it fails with ASC_ERR_CONTEXT. */
ASC_API asc_status asc_launch(asc_kernel_fn kernel, void *args, uint32_t block_dim,
                              const asc_launch_options *options);

/* The ASC_* variables are read at first use. This reads them again, and fails with ASC_ERR_SETTING
 * if one is bad, as every launch then does. */
ASC_API asc_status asc_settings_reload(void);

/* What the options, the variables and the machine come to. */
typedef struct asc_launch_info {
    asc_platform platform;
    asc_isa isa;
    uint32_t cores;
    uint32_t block_dim;
    uint32_t threads; /* asked of OpenMP, which may grant fewer */
    uint32_t pinned;  /* 1 if those threads are to be pinned */
    uint64_t ub_bytes;
    uint64_t system_workspace_bytes;
    const char *threads_reason; /* what set the thread count, in words; static text */
    uint32_t usable_cpus;       /* the least of the next three */
    uint32_t affinity_cpus;     /* the caller's mask, or OpenMP's places if it binds threads */
    uint32_t quota_cpus;        /* the cgroup quota, rounded up; 0 if there is none */
    uint32_t openmp_threads;    /* omp_get_max_threads() and the thread limit */
    asc_check_mode check;
    uint32_t cube_cores;
    const char *trace; /* NULL if there is none */
    uint64_t reserved[8];
} asc_launch_info;

/* Fails as asc_launch would for this block dim and these options, without running anything. */
ASC_API asc_status asc_launch_describe(uint32_t block_dim, const asc_launch_options *options,
                                       asc_launch_info *info);

typedef struct asc_cpu {
    uint32_t os_index; /* as taskset counts */
    uint32_t core;     /* physical core; SMT siblings share it */
    uint32_t package;
    uint32_t reserved[5];
} asc_cpu;

/* The CPUs that the caller may use, in the order that threads 0, 1, ... would take them now.
 * Fills at most `capacity` entries and sets `*count` to the number there are. Fails with
 * ASC_ERR_UNSUPPORTED if the topology cannot be read, in which case launches run unpinned. */
ASC_API asc_status asc_placement_describe(asc_cpu *cpus, uint32_t capacity, uint32_t *count);

/* Global memory as the device hands it out: aligned, and padded to whole 32-byte data blocks so
 * that a kernel may copy its last one. The contents are undefined. NULL if there is no memory. */
ASC_API void *asc_gm_alloc(uint64_t bytes);
/* Likewise, but zeroed and between unmapped pages. A kernel that strays 1 KiB past its end, or a
 * page before its start, gets SIGSEGV and does not spoil other memory. */
ASC_API void *asc_gm_alloc_guarded(uint64_t bytes);
ASC_API void asc_gm_free(void *memory);

/* Tells the checker, for every launch from now on, where GM of the caller's own ends. Undo it
 * before freeing that memory; asc_gm_unregister fails if `data` is not registered. */
ASC_API asc_status asc_gm_register(const void *data, uint64_t bytes);
ASC_API asc_status asc_gm_unregister(const void *data);

/* The bytes from a valid tensor's lowest element to its highest. */
ASC_API asc_gm_buffer asc_gm_buffer_of(const asc_tensor *tensor, const char *name);

#endif
