/* What the checker keeps about a GM allocation from one launch to the next, if its owner asks. */
#ifndef ASC_CHECKER_LEDGER_H
#define ASC_CHECKER_LEDGER_H

#include "checker/workspace_map.h"
#include "runtime/core/span.h"

/* From the lowest address to past the highest. */
typedef struct {
    _Atomic(uint64_t) first, end;
} asc_hull;

typedef struct asc_gm_ledger {
    asc_workspace_map map;
    asc_hull touched[2];    /* read, and written, since they were last taken */
    atomic_bool is_scratch; /* like a workspace, it may be given undefined bytes */
} asc_gm_ledger;

/* For memory from asc_gm_alloc_guarded, all of which becomes undefined. NULL if memory is out. */
asc_gm_ledger *asc_ledger_open(void *data, uint64_t bytes);
void asc_ledger_close(void *data);

void asc_ledger_touch(asc_gm_ledger *ledger, bool is_write, const asc_span *span);
/* Empties it. The span has no bytes if nothing was touched. */
asc_span asc_ledger_take(asc_gm_ledger *ledger, bool is_write);

#endif
