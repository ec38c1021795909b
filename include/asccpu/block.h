/* Inside a kernel: which block this is, the barrier, raw UB and the workspace.
 *
 * Kernel calls return no status, as on the device. A fault ends the block, cancels the launch and
 * comes back from asc_launch. So that it can name the line, each call is a macro over a function
 * `*_at` that takes the site first. Outside a kernel a call does nothing, returns zero and sets
 * asc_last_error(). */
#ifndef ASCCPU_BLOCK_H
#define ASCCPU_BLOCK_H

#include <asccpu/base.h>

typedef struct asc_site {
    const char *file; /* must outlive the launch; NULL if unknown */
    uint32_t line;
} asc_site;

#ifdef __cplusplus
#define ASC_HERE (asc_site{__FILE__, __LINE__})
#else
#define ASC_HERE ((asc_site){__FILE__, __LINE__})
#endif

/* GetBlockIdx and GetBlockNum. The number is the block dim on every core; in a 1:2 launch, vector
 * blocks count up to twice that. */
ASC_API uint32_t asc_block_idx(void);
ASC_API uint32_t asc_block_num(void);

typedef enum asc_core { ASC_VECTOR_CORE = 0, ASC_CUBE_CORE = 1 } asc_core;

/* The kind of core that this block is. As on the device, a call for the other kind does nothing. */
ASC_API asc_core asc_block_core(void);

/* GetSubBlockIdx and GetSubBlockNum: 0 or 1, of 2, on a vector core of a 1:2 launch; else 0 of 1.
 */
ASC_API uint32_t asc_sub_block_idx(void);
ASC_API uint32_t asc_sub_block_num(void);

/* The launch's thread that runs this block. A block never changes thread. */
ASC_API uint32_t asc_block_thread(void);

/* SyncAll: waits for every block, and then sees all that they wrote before it. Faults if a block
 * returns instead, or on a device platform if there are more blocks than cores. In a mixed launch
 * it is for the vector blocks alone. */
ASC_API void asc_sync_all(void);
ASC_API void asc_sync_all_at(asc_site site);
#define asc_sync_all() asc_sync_all_at(ASC_HERE)

/* Takes `bytes` of UB, rounded up to 32 and aligned to 32, until the block ends or resets its
 * pipe. The contents are undefined. Faults if UB has too little left. */
ASC_API void *asc_ub_alloc(size_t bytes);
ASC_API void *asc_ub_alloc_at(asc_site site, size_t bytes);
#define asc_ub_alloc(...) asc_ub_alloc_at(ASC_HERE, __VA_ARGS__)

/* The bytes of UB that are not taken yet. */
ASC_API uint64_t asc_ub_available(void);

/* Lets this thread's other blocks run, and ends this block if the launch has failed. A loop that
 * polls memory through a raw pointer must call it; the GM reads of this API do so by themselves. */
ASC_API void asc_yield(void);

/* GetUserWorkspace and GetSysWorkSpacePtr: GM that all blocks of this launch share. Never NULL. */
ASC_API void *asc_user_workspace_at(asc_site site);
ASC_API void *asc_system_workspace_at(asc_site site);
#define asc_user_workspace() asc_user_workspace_at(ASC_HERE)
#define asc_system_workspace() asc_system_workspace_at(ASC_HERE)

#endif
