/* pdist as a device kernel, by row batching.
 *
 * A block brings in a batch of second rows, and runs each of its first rows against them. Their
 * differences become terms, and are folded in place until one repeat of each is left to reduce.
 * That order depends on the row length alone, so a distance has the same bits whichever run it is
 * in. */
#include "ops/pdist/staged.h"

#include <asccpu/asccpu.h>

enum {
    DOUBLE_BUFFERED = 2,
    PARTIAL_PAIRS = 16, /* of a repeat each */
    MOST_REPEAT_STRIDE = 255,
    SLICE_ELEMENTS = 4096 /* of a batch, computed together so that they stay in a CPU's L1 cache */
};

typedef struct {
    const asc_pdist_args *args;
    asc_norm norm;
    asc_dtype dtype, term_dtype;
    asc_vector_op combine;
    uint64_t columns;
    asc_queue *first_row, *second_rows, *results;
    asc_local differences; /* one of the second rows' two buffers, at the normal scale */
    asc_local wide_results, wide_differences, powers, partials;
} pdist_block;

/* Rows in UB, `stride` elements apart. */
typedef struct {
    asc_local data;
    uint64_t rows, columns, stride;
} batch;

static uint32_t size_of(asc_dtype dtype)
{
    return dtype == ASC_FLOAT32 ? sizeof(float) : sizeof(uint16_t);
}

static uint64_t lanes_of(asc_dtype dtype)
{
    return ASC_REPEAT_BYTES / size_of(dtype);
}

static uint32_t blocks_of(const batch *x)
{
    return (uint32_t)(x->stride * size_of(asc_local_dtype(x->data)) / ASC_DATA_BLOCK_BYTES);
}

/* How many rows one call can take as its repeats. */
static uint64_t rows_in_a_call(const batch *x)
{
    return blocks_of(x) <= MOST_REPEAT_STRIDE ? ASC_MAX_REPEATS : 1;
}

static inline asc_local element(const batch *x, uint64_t row, uint64_t column)
{
    asc_local rest;
    asc_local_slice_sized(&rest, &x->data, (int64_t)(row * x->stride + column),
                          size_of(asc_local_dtype(x->data)));
    return rest;
}

/* to = x op y, along the rows or across them, whichever takes fewer calls. */
static void apply_to_rows(asc_vector_op op, asc_local to, const batch *x, const batch *y)
{
    const uint64_t lanes = lanes_of(asc_local_dtype(x->data));
    const batch result = {to, .stride = x->stride};
    if (asc_min_u64(x->rows, rows_in_a_call(x)) * lanes <= x->columns) {
        for (uint64_t row = 0; row < x->rows; row++)
            asc_binary(op, element(&result, row, 0), element(x, row, 0), element(y, row, 0),
                       x->columns);
    } else {
        asc_repeat repeat = asc_repeat_make(0, 0);
        repeat.dst.repeat = repeat.src0.repeat = blocks_of(x);
        repeat.src1.repeat = blocks_of(y);
        for (uint64_t row = 0; row < x->rows; row += repeat.repeats) {
            repeat.repeats = asc_min_u64(x->rows - row, rows_in_a_call(x));
            for (uint64_t column = 0; column < x->columns; column += lanes) {
                repeat.mask[0] = asc_min_u64(x->columns - column, lanes);
                asc_binary(op, element(&result, row, column), element(x, row, column),
                           element(y, row, column), &repeat);
            }
        }
    }
    asc_pipe_barrier(ASC_PIPE_V);
}

/* A call in place, which the next one waits for. */
static void apply(asc_vector_op op, asc_local x, uint64_t count)
{
    asc_unary(op, x, x, count);
    asc_pipe_barrier(ASC_PIPE_V);
}

static void apply_scalar(asc_vector_op op, asc_local x, double scalar, uint64_t count)
{
    asc_binary_scalar(op, x, x, scalar, count);
    asc_pipe_barrier(ASC_PIPE_V);
}

/* Gives the buffer that the terms of `count` differences end up in. */
static asc_local make_terms(const pdist_block *b, asc_local terms, uint64_t count)
{
    if (b->norm == ASC_NORM_EUCLIDEAN) {
        asc_mul(terms, terms, terms, count);
        asc_pipe_barrier(ASC_PIPE_V);
        return terms;
    }
    apply(ASC_ABS, terms, count);
    if (b->norm == ASC_NORM_HAMMING) {
        /* Scaled by 2^150, even the least subnormal is over 1. */
        apply_scalar(ASC_MUL, terms, 0x1p75, count);
        apply_scalar(ASC_MUL, terms, 0x1p75, count);
        apply_scalar(ASC_MIN, terms, 1, count);
    } else if (b->norm == ASC_NORM_GENERAL) {
        asc_powers(b->powers, terms, b->args->p, count);
        asc_pipe_barrier(ASC_PIPE_V);
        return b->powers;
    }
    return terms;
}

/* Combines the right half of each row into its left. With ASC_MUL_ADD, both are squared first. */
static void fold(asc_vector_op op, batch *terms)
{
    const uint64_t lanes = lanes_of(asc_local_dtype(terms->data));
    const uint64_t half = asc_round_up_u64(asc_ceil_div_u64(terms->columns, 2), lanes);
    const batch left = {terms->data, terms->rows, terms->columns - half, terms->stride};
    const batch right = {element(terms, 0, half), left.rows, left.columns, left.stride};
    terms->columns = half;
    if (op == ASC_MUL_ADD)
        apply_to_rows(ASC_MUL, terms->data, terms, terms);
    apply_to_rows(op, left.data, op == ASC_MUL_ADD ? &right : &left, &right);
}

/* The folded terms of `first` against each of the `second` rows. The differences may
 * overwrite those. */
static batch compute_terms(const pdist_block *b, asc_local first, batch second,
                           asc_local differences)
{
    const batch padded = {second.data, second.rows, second.stride, second.stride};
    apply_to_rows(ASC_SUB, differences, &padded, &(batch){first, .stride = 0});
    const uint64_t count = second.rows * second.stride, lanes = lanes_of(b->term_dtype);
    second.data = b->term_dtype == b->dtype ? differences : b->wide_differences;
    if (b->term_dtype != b->dtype) {
        asc_cast(second.data, differences, ASC_CAST_NONE, count);
        asc_pipe_barrier(ASC_PIPE_V);
    }
    if (b->norm == ASC_NORM_EUCLIDEAN && second.columns > lanes)
        fold(ASC_MUL_ADD, &second);
    else
        second.data = make_terms(b, second.data, count);
    while (second.columns > lanes)
        fold(b->combine, &second);
    return second;
}

static void reduce_rows(const pdist_block *b, asc_local totals, const batch *terms)
{
    asc_repeat repeat = asc_repeat_make(terms->columns, 0);
    repeat.dst.repeat = 1;
    repeat.src0.repeat = asc_min_u32(blocks_of(terms), MOST_REPEAT_STRIDE);
    for (uint64_t row = 0; row < terms->rows; row += repeat.repeats) {
        repeat.repeats = asc_min_u64(terms->rows - row, rows_in_a_call(terms));
        asc_reduce_repeats(b->combine, asc_local_slice(totals, (int64_t)row),
                           element(terms, row, 0), ASC_ONLY_VALUE, &repeat);
    }
    asc_pipe_barrier(ASC_PIPE_V);
}

/* Brings in rows of x from `column` on, as far as the plan allows. The caller frees them. */
static batch copy_in(const pdist_block *b, asc_queue *queue, uint64_t row, uint64_t rows,
                     uint64_t column)
{
    const uint64_t columns = asc_min_u64(b->columns - column, b->args->plan.process_m);
    asc_tensor view = b->args->x;
    const int64_t offset = (int64_t)row * view.strides[0] + (int64_t)column * view.strides[1];
    view.data = (char *)view.data + offset * (int64_t)asc_dtype_size(b->dtype);
    view.shape[0] = (int64_t)rows;
    view.shape[1] = (int64_t)columns;

    const asc_local buffer = asc_alloc_tensor(queue, b->dtype);
    asc_tile tile = asc_tile_make(b->dtype, (uint32_t)rows, (uint32_t)columns);
    asc_tile_assign(&tile, buffer);
    asc_tile_load(&tile, &view);
    asc_enque(queue, buffer);
    return (batch){asc_deque(queue), rows, columns, tile.stride};
}

static void total_normal(const pdist_block *b, asc_local totals, uint64_t i, batch second)
{
    const batch first = copy_in(b, b->first_row, i, 1, 0);
    const uint64_t slice = asc_ceil_div_u64(SLICE_ELEMENTS, second.stride);
    for (uint64_t row = 0; row < second.rows; row += slice) {
        const batch rows = {element(&second, row, 0), asc_min_u64(second.rows - row, slice),
                            second.columns, second.stride};
        const batch terms = compute_terms(b, first.data, rows, b->differences);
        reduce_rows(b, asc_local_slice(totals, (int64_t)row), &terms);
    }
    asc_free_tensor(b->first_row, first.data);
}

static void total_huge(const pdist_block *b, asc_local totals, uint64_t i, uint64_t j,
                       uint64_t count)
{
    const uint64_t lanes = lanes_of(b->term_dtype);
    const batch partials = {b->partials, count, lanes, lanes};
    asc_duplicate(partials.data, 0, partials.rows * lanes);
    asc_pipe_barrier(ASC_PIPE_V);
    for (uint64_t column = 0; column < b->columns; column += b->args->plan.process_m) {
        const batch first = copy_in(b, b->first_row, i, 1, column);
        for (uint64_t pair = 0; pair < partials.rows; pair++) {
            const batch second = copy_in(b, b->second_rows, j + pair, 1, column);
            const batch terms = compute_terms(b, first.data, second, second.data);
            const asc_local partial = element(&partials, pair, 0);
            asc_binary(b->combine, partial, partial, terms.data, terms.columns);
            asc_pipe_barrier(ASC_PIPE_V);
            asc_free_tensor(b->second_rows, second.data);
        }
        asc_free_tensor(b->first_row, first.data);
    }
    reduce_rows(b, totals, &partials);
}

static void take_roots(const pdist_block *b, asc_local totals, uint64_t count)
{
    if (b->norm == ASC_NORM_EUCLIDEAN) {
        apply(ASC_SQRT, totals, count);
    } else if (b->norm == ASC_NORM_GENERAL) {
        /* The device's Power does not work in place. */
        apply(ASC_LN, totals, count);
        apply_scalar(ASC_MUL, totals, 1 / b->args->p, count);
        apply(ASC_EXP, totals, count);
    }
}

/* The pairs of row i with the rows from j on, which at the normal scale are in UB. */
static void compute(const pdist_block *b, uint64_t i, uint64_t j, batch second)
{
    const uint64_t count = second.rows;
    const asc_local results = asc_alloc_tensor(b->results, b->dtype);
    const asc_local totals = b->term_dtype == b->dtype ? results : b->wide_results;
    if (b->columns == 0) {
        asc_duplicate(results, 0, count);
    } else {
        if (b->args->plan.data_scale == ASC_SCALE_HUGE)
            total_huge(b, totals, i, j, count);
        else
            total_normal(b, totals, i, second);
        take_roots(b, totals, count);
        if (b->term_dtype != b->dtype)
            asc_cast(results, totals, ASC_CAST_RINT, count);
    }
    asc_pipe_barrier(ASC_PIPE_V);
    asc_enque(b->results, results);
}

static void copy_out(const pdist_block *b, uint64_t first, uint64_t count)
{
    const asc_global out = asc_global_make(b->args->out, b->dtype);
    const asc_local results = asc_deque(b->results);
    const asc_copy_params row = {1, (int64_t)(count * asc_dtype_size(b->dtype))};
    asc_copy_out_pad(asc_global_slice(out, (int64_t)first), results, &row);
    asc_free_tensor(b->results, results);
}

static pdist_block init(const asc_pdist_args *args)
{
    const asc_pdist_plan *plan = &args->plan;
    const bool chebyshev = plan->norm == ASC_NORM_CHEBYSHEV;
    pdist_block b = {.args = args,
                     .norm = plan->norm,
                     .dtype = args->x.dtype,
                     .term_dtype = chebyshev ? args->x.dtype : ASC_FLOAT32,
                     .combine = chebyshev ? ASC_MAX : ASC_ADD,
                     .columns = (uint64_t)args->x.shape[1]};
    const uint64_t size = asc_dtype_size(b.dtype), tile = plan->pairs.tile_elements;
    const uint64_t elements = plan->batch_size * plan->process_m;

    b.results = asc_queue_init(ASC_VECOUT, 1, DOUBLE_BUFFERED, tile * size);
    b.first_row = asc_queue_init(ASC_VECIN, 1, DOUBLE_BUFFERED, plan->process_m * size);
    b.second_rows = asc_queue_init(ASC_VECIN, 1, DOUBLE_BUFFERED, elements * size);
    if (b.term_dtype != b.dtype) {
        b.wide_results = asc_scratch_init(ASC_FLOAT32, tile * sizeof(float));
        b.wide_differences = asc_scratch_init(ASC_FLOAT32, elements * sizeof(float));
    }
    if (plan->norm == ASC_NORM_GENERAL)
        b.powers = asc_scratch_init(ASC_FLOAT32, elements * sizeof(float));
    if (plan->data_scale == ASC_SCALE_HUGE)
        b.partials = asc_scratch_init(b.term_dtype, (uint64_t)PARTIAL_PAIRS * ASC_REPEAT_BYTES);
    if (asc_ub_available() != plan->ub.ub_bytes - plan->ub.used_bytes)
        asc_trap("pdist's buffers differ from its plan");
    return b;
}

/* The rows of a block's first and last pairs. */
typedef struct {
    uint64_t first_i, first_j, last_i, last_j;
} pair_share;

static void run_batch(const pdist_block *b, const pair_share *share, uint64_t j, uint64_t count,
                      bool in_ub)
{
    const uint64_t rows = (uint64_t)b->args->x.shape[0];
    const batch second = in_ub ? copy_in(b, b->second_rows, j, count, 0) : (batch){0};
    for (uint64_t i = share->first_i; i <= share->last_i && i + 1 < j + count; i++) {
        const uint64_t least = i == share->first_i ? share->first_j : i + 1;
        const uint64_t first = least > j ? least : j;
        const uint64_t end = asc_min_u64(j + count, i == share->last_i ? share->last_j + 1 : rows);
        if (first >= end)
            continue;
        const asc_local from = in_ub ? element(&second, first - j, 0) : second.data;
        compute(b, i, first, (batch){from, end - first, second.columns, second.stride});
        copy_out(b, asc_pair_index(rows, i, first) - b->args->first_pair, end - first);
    }
    if (in_ub)
        asc_free_tensor(b->second_rows, second.data);
}

void asc_pdist_kernel(void *arguments)
{
    const asc_pdist_args *args = arguments;
    pdist_block b = init(args);
    const asc_share own = asc_partition_share(&args->pairs, asc_block_idx());
    if (own.count == 0)
        return;
    const uint64_t rows = (uint64_t)args->x.shape[0], first = args->first_pair + own.first;
    pair_share share;
    asc_pair_rows(rows, first, &share.first_i, &share.first_j);
    asc_pair_rows(rows, first + own.count - 1, &share.last_i, &share.last_j);

    const bool huge = args->plan.data_scale == ASC_SCALE_HUGE, in_ub = !huge && b.columns > 0;
    const uint64_t most = asc_min_u64(huge    ? PARTIAL_PAIRS
                                      : in_ub ? args->plan.batch_size
                                              : rows,
                                      args->pairs.tile_elements);
    const bool one_row = share.first_i == share.last_i;
    const uint64_t end = one_row ? share.last_j + 1 : rows;
    if (in_ub)
        b.differences = asc_alloc_tensor(b.second_rows, b.dtype);
    for (uint64_t j = one_row ? share.first_j : share.first_i + 1; j < end; j += most)
        run_batch(&b, &share, j, asc_min_u64(most, end - j), in_ub);
    if (in_ub)
        asc_free_tensor(b.second_rows, b.differences);
}
