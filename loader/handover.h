/* Checking a call, and copying its inputs to a helper's memory. */
#ifndef ASC_LOADER_HANDOVER_H
#define ASC_LOADER_HANDOVER_H

#include "loader/handle.h"

/* What can be checked without the definition. */
asc_status loader_call_validate(const asc_call *call);

/* Copies the inputs, and writes the question that goes with them. */
asc_status loader_hand_over(const asc_operator *op, const asc_call *call, loader_process *process,
                            loader_wire *question);

#endif
