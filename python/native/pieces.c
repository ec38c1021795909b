#include "python/native/pieces.h"

#include <asccpu/plan.h>

#include <math.h>
#include <stdlib.h>
#include <time.h>

/* Work is counted in differences, with a few more for each pair's root and store. A difference
 * takes from 0.01 to over 10 ns, by p, form, ISA and data. So the first piece finds the pace, and
 * each piece sizes the next. They all pack the rows again, and are no shorter than Ctrl-C needs.
 * The fused form without a general power is quick enough to start with far more. */
enum { WORK_PER_PAIR = 8 };
static const double first_slow_work = 0x1p22, first_quick_work = 0x1p32, piece_seconds = 0.3;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

typedef struct {
    intptr_t first, end;
} byte_span;

static byte_span span_of(const asc_tensor *tensor)
{
    const int64_t size = (int64_t)asc_dtype_size(tensor->dtype);
    byte_span span = {(intptr_t)tensor->data, (intptr_t)tensor->data + size};
    for (uint32_t axis = 0; axis < tensor->rank; axis++) {
        const int64_t reach = (tensor->shape[axis] - 1) * tensor->strides[axis] * size;
        *(reach < 0 ? &span.first : &span.end) += reach;
    }
    return span;
}

static bool are_apart(const asc_tensor *a, const asc_tensor *b)
{
    const byte_span first = span_of(a), second = span_of(b);
    return first.end <= second.first || second.end <= first.first;
}

/* Whether no two elements share an address, for a vector or a matrix with the usual strides. */
static bool is_plainly_distinct(const asc_tensor *out)
{
    const int inner = out->rank == 2 && llabs(out->strides[1]) < llabs(out->strides[0]);
    if (out->rank == 1 || out->shape[0] == 1 || out->shape[1] == 1)
        return out->strides[out->rank == 2 && out->shape[0] == 1] != 0;
    return out->strides[inner] != 0 &&
           llabs(out->strides[!inner]) / out->shape[inner] >= llabs(out->strides[inner]);
}

asc_status infer_distances(const distance_call *call, asc_tensor *result)
{
    return call->kind == RESULT_CDIST    ? asc_cdist_infer(&call->a, &call->b, result)
           : call->kind == RESULT_SQUARE ? asc_pdist_square_infer(&call->a, result)
                                         : asc_pdist_infer(&call->a, result);
}

/* The library sees one piece of the output at a time. So a call whose output could be at fault as
 * a whole is not divided, and is refused before anything is written. */
static bool may_divide(const distance_call *call)
{
    const asc_tensor *out = &call->out;
    asc_tensor all;
    if (infer_distances(call, &all) != ASC_OK || out->rank != all.rank)
        return false;
    for (uint32_t axis = 0; call->whole && axis < all.rank; axis++)
        if (out->shape[axis] != all.shape[axis])
            return false;
    return is_plainly_distinct(out) && are_apart(&call->a, out) &&
           (call->kind != RESULT_CDIST || are_apart(&call->b, out));
}

static asc_status compute(const distance_call *c)
{
    const asc_distance *d = &c->distance;
    const uint64_t row = c->first[0], column = c->first[1];
    switch (c->kind) {
    case RESULT_CDIST:
        return c->whole ? asc_cdist(&c->a, &c->b, d, &c->out, &c->options)
                        : asc_cdist_range(&c->a, &c->b, d, row, column, &c->out, &c->options);
    case RESULT_SQUARE:
        return c->whole ? asc_pdist_square(&c->a, d, &c->out, &c->options)
                        : asc_pdist_square_range(&c->a, d, row, column, &c->out, &c->options);
    default:
        return c->whole ? asc_pdist_metric(&c->a, d, &c->out, c->form, &c->options)
                        : asc_pdist_metric_range(&c->a, d, row, &c->out, c->form, &c->options);
    }
}

/* `count` indices of the output's `axis`, from `first`. */
static asc_status compute_piece(const distance_call *call, int axis, int64_t first, int64_t count)
{
    if (call->kind == RESULT_SQUARE && call->whole)
        return asc_pdist_square_step(&call->a, &call->distance, (uint64_t)first, (uint64_t)count,
                                     &call->out, &call->options);
    distance_call piece = *call;
    piece.whole = false;
    piece.first[axis] += (uint64_t)first;
    piece.out.data = (char *)call->out.data +
                     first * call->out.strides[axis] * (int64_t)asc_dtype_size(call->out.dtype);
    piece.out.shape[axis] = count;
    return compute(&piece);
}

static bool is_quick(const distance_call *call)
{
    asc_norm norm;
    return call->form == ASC_FORM_FUSED &&
           (call->distance.metric != ASC_METRIC_MINKOWSKI ||
            (asc_norm_from_p(call->distance.p, &norm) == ASC_OK && norm != ASC_NORM_GENERAL));
}

bool distances_in_pieces(const distance_call *call)
{
    const double share = call->kind == RESULT_SQUARE && call->whole ? 0.5 : 1;
    const double work =
        share * (double)asc_tensor_count(&call->out) * ((double)call->a.shape[1] + WORK_PER_PAIR);
    const double first_work = is_quick(call) ? first_quick_work : first_slow_work;
    const bool divides = work > first_work && may_divide(call);
    const int axis = call->out.rank == 2 && call->out.shape[1] > call->out.shape[0];
    const int64_t total = divides ? call->out.shape[axis] : 1;
    double wanted = divides ? (double)total * share * first_work / work : 1;
    for (int64_t done = 0; done < total;) {
        const int64_t count = (int64_t)fmin(ceil(wanted), (double)(total - done));
        PyThreadState *thread = PyEval_SaveThread();
        const double start = now();
        const asc_status status = divides ? compute_piece(call, axis, done, count) : compute(call);
        wanted = (double)count * piece_seconds / (now() - start);
        PyEval_RestoreThread(thread);
        if (!succeeded(status) || PyErr_CheckSignals() != 0)
            return false;
        done += count;
    }
    return true;
}
