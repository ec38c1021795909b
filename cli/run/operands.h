/* The files of the command line, and which of the operator's inputs and outputs each is. */
#ifndef CLI_RUN_OPERANDS_H
#define CLI_RUN_OPERANDS_H

#include "cli/options.h"
#include "compat/common/descriptor.h"
#include "loader/memory.h"

typedef struct {
    const char *path; /* NULL for an output that is only printed */
    size_t port;
    asc_tensor given; /* the dtype and the shape that follow the path, if any */
    bool has_shape;
} run_operand;

/* Reads words of the form [PORT=]FILE[:SHAPE][:DTYPE], and gives them in the order of the ports. */
cli_status run_operands_parse(const asc_op *op, asc_op_side side, cli_words words,
                              run_operand **operands, size_t *count);

/* Reads a file into packed memory, as cli_read_file would. */
cli_status run_tensor_read(const char *path, cli_read_options options, asc_dtype text_dtype,
                           asc_tensor *tensor);

#endif
