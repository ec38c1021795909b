/* The files of the command line, and which of the operator's inputs and outputs each is. */
#ifndef CLI_RUN_OPERANDS_H
#define CLI_RUN_OPERANDS_H

#include "cli/options.h"
#include "loader/memory.h"

#include <asccpu/loader.h>

typedef struct {
    const char *path;
    asc_operand given; /* its port, and the shape, dtype and format that follow the path, if any */
} run_operand;

/* Reads words of the form [PORT=]FILE[:SHAPE][:DTYPE][:FORMAT], and gives one operand for each, in
 * the order of the ports. */
cli_status run_operands_parse(const asc_definition *op, bool are_outputs, cli_words words,
                              run_operand **operands);

#endif
