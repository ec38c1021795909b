/* An open operator: what to build, and the helpers that wait for a call. */
#ifndef ASC_LOADER_HANDLE_H
#define ASC_LOADER_HANDLE_H

#include "loader/process.h"

struct asc_operator {
    const loader_request *sources;
    loader_wire storage; /* of the sources */
    char **environment;
    uint32_t flags;
    bool in_place; /* without a helper: the kernel works on the caller's own packed tensors */
    loader_process *idle; /* under asc_lock() */
};

/* An idle helper, or else a new one. */
asc_status loader_helper_take(asc_operator *op, loader_process **process);

void loader_helper_give_back(asc_operator *op, loader_process *process);

#endif
