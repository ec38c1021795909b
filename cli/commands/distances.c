#include "cli/commands/distances.h"

#include "cli/commands/precision.h"
#include "cli/files/input.h"
#include "cli/progress.h"
#include "cli/text/header.h"

#include <asccpu/tiling.h>

#include <string.h>

/* The result is made and written in pieces. These bound a piece's memory, and its time so that the
 * progress bar moves, but keep it large enough to pay for packing the rows again. */
enum { PIECE_BYTES = 32 << 20, LEAST_PIECE_ROWS = 64 };
static const uint64_t piece_differences = UINT64_C(1) << 33;

typedef struct {
    const cli_arguments *arguments;
    asc_distance distance;
    const asc_tensor *a, *b; /* for pdist, `b` is NULL */
    asc_tensor result;       /* without data */
} distances;

static uint64_t longest_piece(const distances *d)
{
    const asc_tensor *x = d->b ? d->b : d->a;
    const uint64_t by_time = piece_differences / ((uint64_t)x->shape[1] + 1);
    const uint64_t least = LEAST_PIECE_ROWS * asc_min_u64((uint64_t)x->shape[0], PIECE_BYTES);
    return asc_min_u64(
        asc_min_u64(asc_tensor_count(&d->result), PIECE_BYTES / asc_dtype_size(x->dtype)),
        by_time > least ? by_time : least);
}

/* From distance number `first`, up to `most` of them: of a matrix, whole rows or part of one. */
static asc_tensor piece_at(const distances *d, uint64_t first, uint64_t most, void *memory)
{
    const int64_t count = (int64_t)asc_min_u64(most, asc_tensor_count(&d->result) - first);
    if (d->result.rank == 1)
        return asc_tensor_make(memory, d->result.dtype, 1, &count);
    const int64_t width = d->result.shape[1];
    const int64_t shape[] = {count == 0      ? 0
                             : count < width ? 1
                                             : count / width,
                             count == 0 ? 0 : asc_min_i64(count, width - (int64_t)first % width)};
    return asc_tensor_make(memory, d->result.dtype, 2, shape);
}

static asc_status compute(const distances *d, uint64_t first, const asc_tensor *piece)
{
    const asc_launch_options *launch = &d->arguments->launch;
    if (d->result.rank == 1)
        return asc_pdist_metric_range(d->a, &d->distance, first, piece, d->arguments->form, launch);
    const uint64_t row = first ? first / (uint64_t)d->result.shape[1] : 0;
    const uint64_t column = first - row * (uint64_t)d->result.shape[1];
    return d->b ? asc_cdist_range(d->a, d->b, &d->distance, row, column, piece, launch)
                : asc_pdist_square_range(d->a, &d->distance, row, column, piece, launch);
}

static cli_status stream(const distances *d, cli_output *output)
{
    const uint64_t all = asc_tensor_count(&d->result), most = longest_piece(d);
    cli_array buffer = {0};
    cli_status status = cli_array_allocate(&buffer, d->a->dtype, 1, (int64_t[]){(int64_t)most});
    cli_progress progress = cli_progress_start(output->descriptor);
    for (uint64_t first = 0; first < all && status == CLI_DONE;) {
        const asc_tensor piece = piece_at(d, first, most, buffer.memory);
        cli_progress_update(&progress, first, all);
        status = cli_library(compute(d, first, &piece));
        if (status == CLI_DONE)
            status = cli_output_write(output, buffer.memory, asc_tensor_count(&piece));
        first += asc_tensor_count(&piece);
    }
    cli_progress_end(&progress);
    cli_array_free(&buffer);
    return status;
}

static cli_status write_distances(distances *d)
{
    const cli_arguments *arguments = d->arguments;
    const bool square = cli_option_given(arguments, "square");
    CLI_TRY(cli_library(d->b     ? asc_cdist_infer(d->a, d->b, &d->result)
                        : square ? asc_pdist_square_infer(d->a, &d->result)
                                 : asc_pdist_infer(d->a, &d->result)));
    const asc_tensor nothing = piece_at(d, 0, 0, NULL);
    CLI_TRY(cli_library(compute(d, 0, &nothing))); /* so that a refusal comes before any output */
    cli_output output;
    CLI_TRY(cli_output_open(&output, arguments->output, arguments->format, &d->result, 0));
    return cli_output_close(&output, stream(d, &output));
}

/* As NumPy does. Text that is to be float64 is read again, so that it keeps its digits. */
static cli_status promote(cli_array *inputs, const cli_read_request *request)
{
    const asc_dtype a = inputs[0].tensor.dtype, b = inputs[1].tensor.dtype;
    if (a == b)
        return CLI_DONE;
    const asc_dtype wide = a == ASC_FLOAT64 || b == ASC_FLOAT64 ? ASC_FLOAT64 : ASC_FLOAT32;
    for (int i = 0; i < 2; i++) {
        if (inputs[i].tensor.dtype == wide)
            continue;
        cli_array exact = {0};
        const cli_status status = cli_keeps_text(&inputs[i])
                                      ? cli_read_again(&inputs[i], *request, wide, &exact)
                                      : cli_array_convert(&inputs[i], wide);
        if (exact.memory) {
            cli_array_free(&inputs[i]);
            inputs[i] = exact;
        }
        CLI_TRY(status);
    }
    return CLI_DONE;
}

/* Columns are paired by their places, so two headers must not say otherwise. */
static cli_status read_both(char *const *paths, cli_read_request request, cli_array *inputs)
{
    cli_header headers[2] = {0};
    cli_status status = CLI_DONE;
    for (int i = 0; i < 2 && status == CLI_DONE; i++) {
        request.header = request.user.columns ? NULL : &headers[i];
        status = cli_read_file(paths[i], request, &inputs[i]);
    }
    if (status == CLI_DONE)
        status = cli_headers_agree(&headers[0], &headers[1]);
    cli_header_free(&headers[0]);
    cli_header_free(&headers[1]);
    return status;
}

static cli_status read_inputs(const cli_arguments *arguments, cli_array *inputs)
{
    const cli_read_request request = {.user = arguments->read,
                                      .text_dtype = ASC_FLOAT32,
                                      .integer_dtype = ASC_FLOAT64,
                                      .keeps_text = !arguments->read.dtype};
    const int count = arguments->operand_count;
    if (count == 2) {
        CLI_TRY(read_both(arguments->operands, request, inputs));
        CLI_TRY(promote(inputs, &request));
    } else {
        CLI_TRY(cli_read_file(arguments->operands[0], request, inputs));
    }
    cli_note_lost_precision(inputs, arguments->operands, count, &request);
    for (int i = 0; i < count; i++)
        cli_drop_text(&inputs[i]);
    return CLI_DONE;
}

static cli_status check_usage(const cli_arguments *arguments)
{
    const bool two = arguments->operand_count == 2;
    if (two && strcmp(arguments->operands[0], "-") == 0 && strcmp(arguments->operands[1], "-") == 0)
        return cli_misuse("only one input can be standard input");
    if (arguments->metric && arguments->metric != ASC_METRIC_MINKOWSKI &&
        cli_option_given(arguments, "p"))
        return cli_misuse("-p is for the metric minkowski, not %s",
                          asc_metric_name(arguments->metric));
    if (arguments->form == ASC_FORM_STAGED && (two || cli_option_given(arguments, "square")))
        return cli_misuse("%s has no staged form, to run or to check", two ? "cdist" : "--square");
    return CLI_DONE;
}

cli_status cli_distances_run(const cli_arguments *arguments)
{
    CLI_TRY(check_usage(arguments));
    cli_array inputs[2] = {0};
    const asc_metric metric = arguments->metric ? arguments->metric : ASC_METRIC_MINKOWSKI;
    distances d = {arguments,
                   {metric, arguments->method, arguments->p},
                   &inputs[0].tensor,
                   arguments->operand_count == 2 ? &inputs[1].tensor : NULL};
    cli_status status = read_inputs(arguments, inputs);
    if (status == CLI_DONE)
        status = write_distances(&d);
    cli_array_free(&inputs[0]);
    cli_array_free(&inputs[1]);
    return status;
}
