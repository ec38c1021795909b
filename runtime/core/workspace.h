/* A launch's workspaces. Their mappings are kept for the next launch, since fresh pages cost more
 * than most kernels' use of them. The system may take back an idle one's whenever it needs them. */
#ifndef ASC_CORE_WORKSPACE_H
#define ASC_CORE_WORKSPACE_H

#include <asccpu/base.h>

#include <stdatomic.h>

/* Published kernels write a little workspace that they never asked for, as the device allows. */
enum { ASC_WORKSPACE_SLACK_BYTES = 1 << 16 };

typedef struct asc_workspace {
    _Atomic(void *) memory; /* NULL until someone needs it, unless borrowed */
    uint64_t bytes;
    bool borrowed;
    size_t mapped_bytes;
} asc_workspace;

/* Maps it on first use, from any thread. NULL if the system refuses. */
void *asc_workspace_get(asc_workspace *workspace);
void asc_workspace_release(asc_workspace *workspace);

#endif
