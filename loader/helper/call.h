/* One use of an operator: its arguments checked against the definition, and its outputs inferred.
 */
#ifndef ASC_LOADER_HELPER_CALL_H
#define ASC_LOADER_HELPER_CALL_H

#include "loader/build/operator.h"
#include "loader/helper/slots.h"

typedef struct {
    asc_op_call call; /* the outputs have no data */
    loader_signature signature;
} loader_call;

/* The inputs are the first of `slots`. */
asc_status loader_call_prepare(const asc_op *op, const asc_call *given,
                               const asc_launch_info *launch, loader_slots *slots,
                               loader_call *made);

/* Such as "y", or "y[2]" in a list. */
const char *loader_tensor_name(const asc_op *op, const asc_op_call *call, asc_op_side side,
                               size_t index);

/* An output that is named like an input is that input's memory. Gives its index, or SIZE_MAX. */
size_t loader_shared_input(const asc_op *op, const asc_op_call *call, size_t output);

/* The definition's table of dtypes. */
size_t loader_column_count(const asc_op *op);
int32_t loader_dtype_in(const asc_op_port *port, size_t column);

#endif
