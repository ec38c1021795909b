/* An operator's tensors as files: .npy, text, or raw elements in a .bin. */
#ifndef CLI_RUN_TENSORS_H
#define CLI_RUN_TENSORS_H

#include "cli/run/operands.h"

/* Gives `operand` its data, which lasts. Its dtype, if it has one, and its shape stand; text
 * without a dtype is read as `usual`. */
cli_status run_tensor_read(const char *path, cli_read_options options, asc_dtype usual,
                           asc_operand *operand);

/* To a draft, or to standard output. */
cli_status run_tensor_write(const char *path, cli_format format, const asc_tensor *tensor);

/* A packed copy that lasts. */
asc_tensor run_tensor_copy(const asc_tensor *tensor);

bool run_is_raw(const char *path);

/* A packed one, in a dtype that can be printed. */
asc_tensor run_tensor_widened(const asc_tensor *tensor);

#endif
