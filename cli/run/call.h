/* One use of an operator: its inputs read and checked, and its outputs inferred. */
#ifndef CLI_RUN_CALL_H
#define CLI_RUN_CALL_H

#include "cli/run/operands.h"
#include "loader/build/operator.h"

typedef struct {
    asc_op_call call; /* the outputs have no data */
    run_operand *operands[ASC_OP_SIDES];
    loader_signature signature;
} run_call;

cli_status run_call_prepare(const loader_operator *loaded, const cli_arguments *arguments,
                            const asc_launch_info *launch, run_call *made);

/* Such as "y", or "y[2]" in a list. */
const char *run_tensor_name(const asc_op *op, const asc_op_call *call, asc_op_side side,
                            size_t index);

/* An output that is named like an input is that input's memory. Gives its index, or SIZE_MAX. */
size_t run_shared_input(const asc_op *op, const asc_op_call *call, size_t output);

static inline cli_status run_status(asc_status status)
{
    return status == ASC_OK ? CLI_DONE : status == ASC_ERR_ARGUMENT ? CLI_USAGE : CLI_FAILED;
}

#endif
