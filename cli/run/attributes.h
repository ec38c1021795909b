/* --attr NAME=VALUE, checked against the operator's definition. */
#ifndef CLI_RUN_ATTRIBUTES_H
#define CLI_RUN_ATTRIBUTES_H

#include "cli/options.h"
#include "compat/common/descriptor.h"
#include "loader/memory.h"

/* Gives a value for each of the definition's attributes. */
cli_status run_attributes_parse(const asc_op *op, cli_words given, asc_op_value **values);

#endif
