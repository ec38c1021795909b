/* Writes an array, a piece at a time, as .npy or text. A regular file is a draft until
 * cli_drafts_finish; standard output, pipes and devices are written directly. */
#ifndef CLI_FILES_OUTPUT_H
#define CLI_FILES_OUTPUT_H

#include "cli/array.h"

typedef enum { CLI_FORMAT_BY_NAME, CLI_FORMAT_NPY, CLI_FORMAT_CSV, CLI_FORMAT_TSV } cli_format;

/* A format's name is also its files' extension. An unknown name gives CLI_FORMAT_BY_NAME. */
const char *cli_format_name(cli_format format);
cli_format cli_format_from_name(const char *name);

typedef struct {
    const char *name;
    int descriptor;
    bool is_draft;
    cli_format format;
    asc_dtype dtype;
    uint64_t row_length; /* of text: the last axis, but 1 for a vector */
    uint64_t column;
} cli_output;

bool cli_is_standard_output(const char *path);

/* Starts an array with the dtype and shape of `tensor`. `path` may be NULL or "-" for standard
 * output. Refuses if the disk cannot hold it and `more` elements that are to follow it there. */
cli_status cli_output_open(cli_output *output, const char *path, cli_format format,
                           const asc_tensor *tensor, uint64_t more);

/* The next `count` elements in row-major order. */
cli_status cli_output_write(cli_output *output, const void *elements, uint64_t count);

/* Ends an output that was opened. `status` says how the writing went; returns the outcome. */
cli_status cli_output_close(cli_output *output, cli_status status);

/* A whole file of these bytes as they are. */
cli_status cli_output_bytes(const char *path, const void *bytes, size_t size);

#endif
