/* What each platform has: its cores, memories, features and dtypes, and its names in Ascend C. */
#ifndef ASCCPU_CHIP_H
#define ASCCPU_CHIP_H

#include <asccpu/platform.h>

/* A core's own memories. A vector core has the first, and a cube core the others. */
typedef enum asc_memory {
    ASC_UB = 0,
    ASC_L1 = 1,
    ASC_L0A = 2,
    ASC_L0B = 3,
    ASC_L0C = 4,
    ASC_BIAS_TABLE = 5,
    ASC_FIXPIPE_BUFFER = 6
} asc_memory;
#define ASC_MEMORIES 7

/* Such as "L0A"; NULL for a value that is no memory. */
ASC_API const char *asc_memory_name(asc_memory memory);

typedef enum asc_feature {
    ASC_FEATURE_SYNC_ALL = 1 << 0,
    ASC_FEATURE_SYNC_PAST_CORES = 1 << 1, /* waiting among more blocks than cores */
    ASC_FEATURE_COPY_PAD = 1 << 2,
    ASC_FEATURE_NEGATIVE_GAP = 1 << 3,
    ASC_FEATURE_SIMT = 1 << 4,
    ASC_FEATURE_WIDE_DTYPES = 1 << 5,
    ASC_FEATURE_SPLIT_CORES = 1 << 6, /* without it, each core is of both kinds */
    ASC_FEATURE_PAIR_FLAGS = 1 << 7,  /* cross-core flags in mode 4 */
    ASC_ALL_FEATURES = (1 << 16) - 1,
    /* Where chips behave differently, host is like the 910B, which has none of these. */
    ASC_QUIRK_TREE_SUM = 1 << 16,
    ASC_QUIRK_EXACT_COMPARE = 1 << 17,
    ASC_QUIRK_KEEPS_COUNTER_MODE = 1 << 18,
    ASC_QUIRK_ORDERS_VECTOR_CALLS = 1 << 19
} asc_feature;

/* The library owns it; later releases may lengthen it. In its names, `host` passes for a 910B. */
typedef struct asc_chip {
    const char *name;                  /* as ASC_PLATFORM takes it */
    uint32_t vector_cores, cube_cores; /* 0: by the usable CPUs */
    uint32_t memory_bytes[ASC_MEMORIES];
    uint32_t system_workspace_bytes;
    uint32_t features; /* asc_feature bits */
    uint64_t dtypes;   /* a bit for each asc_dtype that some call of the chip computes with */

    const char *family;     /* in an operator's AddConfig */
    const char *folders[2]; /* of op_host, with sources for this chip alone; NULL for none */
    const char *vector_macro, *cube_macro; /* what each kind of core's build defines */
    int32_t aicore;                        /* __CCE_AICORE__ */
    int32_t npu_arch;                      /* __NPU_ARCH__ */
} asc_chip;

/* NULL for a value that is no platform. */
ASC_API const asc_chip *asc_chip_of(asc_platform platform);

#endif
