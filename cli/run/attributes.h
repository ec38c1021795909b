/* --attr NAME=VALUE, checked against the operator's definition. */
#ifndef CLI_RUN_ATTRIBUTES_H
#define CLI_RUN_ATTRIBUTES_H

#include "cli/options.h"
#include "loader/memory.h"

#include <asccpu/loader.h>

/* Gives a value for each word. */
cli_status run_attributes_parse(const asc_definition *op, cli_words given,
                                const asc_attribute **values);

#endif
