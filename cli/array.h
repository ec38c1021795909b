/* An array that was read from a file, and how to read one. */
#ifndef CLI_ARRAY_H
#define CLI_ARRAY_H

#include "cli/report.h"

#include <asccpu/tensor.h>

#include <stdio.h>

typedef struct {
    asc_tensor tensor;
    void *memory;  /* from malloc, or NULL if the elements are in the file's bytes */
    void *mapping; /* those bytes, if the array keeps them mapped */
    size_t mapping_bytes;
    size_t text_bytes; /* if they are text, kept at the request's wish */
} cli_array;

/* What the user asked for. Zero means "work it out". */
typedef struct {
    asc_dtype dtype;
    const char *columns;
    char delimiter;
    char decimal;
    bool skip_lines_given;
    uint64_t skip_lines;
} cli_read_options;

typedef struct {
    cli_read_options user;
    asc_dtype text_dtype;    /* without a dtype; none picks one that keeps the values exactly */
    asc_dtype integer_dtype; /* likewise for a .npy of integers or bools; none leaves it as it is */
    bool keeps_text;         /* for cli_read_again */
    struct cli_header *header; /* if not NULL, gets the names of a text's columns */
    const char *name;          /* of the input, for notes */
    FILE *notes;               /* NULL for silence */
} cli_read_request;

/* Says something about the input that is no error. */
void cli_note(const cli_read_request *request, const char *format, ...) CLI_PRINTF(2);

/* Gives `array`, which is empty, memory for a row-major tensor. */
cli_status cli_array_allocate(cli_array *array, asc_dtype dtype, uint32_t rank,
                              const int64_t *shape);

/* Leaves the array empty, as `{0}` is. */
void cli_array_free(cli_array *array);

/* Fails, naming the element, if a value does not fit. The array is packed in either order. */
cli_status cli_array_convert(cli_array *array, asc_dtype dtype);

/* Keeps the columns of a matrix that `list` numbers. */
cli_status cli_array_pick_columns(cli_array *array, const char *list);

/* Such as "(3, 4)", "(3,)" or "()". */
typedef struct {
    char text[ASC_MAX_RANK * 22 + 4];
} cli_tuple;
cli_tuple cli_tuple_of(const int64_t *values, uint32_t count);

#endif
