/* A pool holds the workers of one launch. It is kept, so that the next launch finds their fibers.
 * They are not thread-locals, because OpenMP ends and replaces its threads as it likes. */
#ifndef ASC_BLOCKDIM_POOL_H
#define ASC_BLOCKDIM_POOL_H

#include "blockdim/run.h"

typedef struct asc_pool {
    struct asc_pool *next;
    uint32_t size;
    asc_worker workers[];
} asc_pool;

/* At least `size` workers, or NULL if there is no memory. */
asc_pool *asc_pool_take(uint32_t size);
void asc_pool_give_back(asc_pool *pool);

#endif
