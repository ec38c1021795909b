/* Input files: .npy or delimited text, told apart by their first bytes. */
#ifndef CLI_FILES_INPUT_H
#define CLI_FILES_INPUT_H

#include "cli/array.h"

enum { CLI_MAX_LINE_BYTES = 64 << 20 };

/* For both, `array` starts empty and the caller frees it, even on failure. Here it may point into
 * `bytes`, which need no terminator. */
cli_status cli_read_memory(const char *bytes, size_t size, const cli_read_request *request,
                           cli_array *array);

/* "-" is standard input. Notes go to standard error, and they and errors name the file. */
cli_status cli_read_file(const char *path, cli_read_request request, cli_array *array);

/* For an array whose request kept its text: reads that once more, in silence, as another dtype. */
bool cli_keeps_text(const cli_array *array);
cli_status cli_read_again(const cli_array *array, cli_read_request request, asc_dtype dtype,
                          cli_array *again);
void cli_drop_text(cli_array *array);

#endif
