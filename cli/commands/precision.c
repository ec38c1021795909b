/* Nearly every decimal is rounded, and harmlessly. What matters is rows that are close for the size
 * of their numbers. Sorting brings such rows together, and only if there are any is the text read
 * again, in float64, to see what rounding did to their differences. */
#include "cli/commands/precision.h"

#include "cli/files/input.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double noticed_error = 0.01;

/* The rows of both inputs, numbered as one. */
typedef struct {
    const cli_array *inputs;
    int64_t first_rows, rows, columns;
    cli_array exact[2];
} row_set;

static int input_of(const row_set *set, int64_t row)
{
    return row >= set->first_rows;
}

static int64_t own_number(const row_set *set, int64_t row)
{
    return input_of(set, row) ? row - set->first_rows : row;
}

static float rounded(const row_set *set, int64_t row, int64_t column)
{
    const asc_tensor *x = &set->inputs[input_of(set, row)].tensor;
    return ((const float *)x->data)[own_number(set, row) * x->strides[0] + column * x->strides[1]];
}

static double as_written(const row_set *set, int64_t row, int64_t column)
{
    const double *exact = set->exact[input_of(set, row)].tensor.data;
    return exact ? exact[own_number(set, row) * set->columns + column] : rounded(set, row, column);
}

static int compare_rows(const void *left, const void *right, void *rows)
{
    const row_set *set = rows;
    const int64_t i = *(const int64_t *)left, j = *(const int64_t *)right;
    for (int64_t column = 0; column < set->columns; column++) {
        const float a = rounded(set, i, column), b = rounded(set, j, column);
        const int order = isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a > b) - (a < b);
        if (order)
            return order;
    }
    return (i > j) - (i < j);
}

static bool are_close(const row_set *set, int64_t i, int64_t j)
{
    float size = 0, difference = 0;
    for (int64_t column = 0; column < set->columns; column++) {
        const float a = rounded(set, i, column), apart = fabsf(a - rounded(set, j, column));
        size = fabsf(a) > size ? fabsf(a) : size;
        difference = apart > difference ? apart : difference;
    }
    return difference * noticed_error <= 2 * FLT_EPSILON * size;
}

/* If so, gives the column where the rows differ most. */
static bool is_spoilt(const row_set *set, int64_t i, int64_t j, int64_t *widest)
{
    double difference = 0, error = 0;
    for (int64_t column = 0; column < set->columns; column++) {
        const double exact = as_written(set, i, column) - as_written(set, j, column);
        error =
            fmax(error, fabs(exact - ((double)rounded(set, i, column) - rounded(set, j, column))));
        if (fabs(exact) > difference) {
            difference = fabs(exact);
            *widest = column;
        }
    }
    return difference > 0 && error > noticed_error * difference;
}

static void note(const row_set *set, char *const *paths, int64_t i, int64_t j, int64_t column)
{
    const char *names[2];
    for (int k = 0; k < 2; k++) {
        const char *path = paths[input_of(set, k ? j : i)];
        names[k] = strcmp(path, "-") == 0 ? "standard input" : path;
    }
    fprintf(stderr,
            "asccpu: note: precision was lost: row %" PRId64 " of %s and row %" PRId64
            " of %s differ by %.3g, but by %.3g as float32; --dtype float64 keeps it\n",
            own_number(set, i) + 1, names[0], own_number(set, j) + 1, names[1],
            fabs(as_written(set, i, column) - as_written(set, j, column)),
            fabs((double)rounded(set, i, column) - rounded(set, j, column)));
}

static void look_at_neighbours(row_set *set, const int64_t *order, char *const *paths, int count,
                               const cli_read_request *request)
{
    bool has_read = false;
    for (int64_t at = 1; at < set->rows; at++) {
        const int64_t i = order[at - 1], j = order[at];
        if (!are_close(set, i, j))
            continue;
        for (int k = 0; !has_read && k < count; k++)
            if (cli_keeps_text(&set->inputs[k]) &&
                cli_read_again(&set->inputs[k], *request, ASC_FLOAT64, &set->exact[k]) != CLI_DONE)
                return;
        has_read = true;
        int64_t column = 0;
        if (is_spoilt(set, i, j, &column)) {
            note(set, paths, i, j, column);
            return;
        }
    }
}

void cli_note_lost_precision(const cli_array *inputs, char *const *paths, int count,
                             const cli_read_request *request)
{
    row_set set = {inputs, inputs[0].tensor.shape[0], .columns = inputs[0].tensor.shape[1]};
    bool any_text = false;
    for (int i = 0; i < count; i++) {
        const asc_tensor *x = &inputs[i].tensor;
        if (x->dtype != ASC_FLOAT32 || x->rank != 2 || x->shape[1] != set.columns)
            return;
        any_text |= cli_keeps_text(&inputs[i]);
        set.rows += x->shape[0];
    }
    int64_t *order = any_text ? reallocarray(NULL, (size_t)set.rows, sizeof *order) : NULL;
    if (!order)
        return;
    for (int64_t row = 0; row < set.rows; row++)
        order[row] = row;
    qsort_r(order, (size_t)set.rows, sizeof *order, compare_rows, &set);
    look_at_neighbours(&set, order, paths, count, request);
    free(order);
    cli_array_free(&set.exact[0]);
    cli_array_free(&set.exact[1]);
}
