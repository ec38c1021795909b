#include "aclnn/views.h"

#include "device/findings.h"

/* From its first element to past its last; UINT64_MAX if that is beyond all memory. */
static uint64_t bytes_spanned(const asc_tensor *view)
{
    uint64_t last = 0, step;
    for (uint32_t axis = 0; axis < view->rank; axis++)
        if (__builtin_mul_overflow(view->shape[axis] - 1, view->strides[axis], &step) ||
            __builtin_add_overflow(last, step, &last) || last >> 56)
            return UINT64_MAX;
    return (last + 1) * asc_dtype_size(view->dtype);
}

/* The margin of an allocation forgives a little, as on the device. */
static bool fits(const char *call, const asc_nn_place *place)
{
    const uint64_t bytes = bytes_spanned(&place->view);
    const asc_allocation *allocation =
        asc_allocation_find((const char *)place->view.data - place->offset);
    if (!allocation || bytes == UINT64_MAX)
        return bytes != UINT64_MAX;
    const uint64_t end = (uint64_t)((unsigned char *)place->view.data - allocation->data) + bytes;
    if (end > allocation->bytes && asc_device_is_checked())
        asc_device_report((asc_finding){.kind = ASC_FINDING_GM_BOUNDS,
                                        .place = {.call = call},
                                        .buffer = asc_device_buffer_name(allocation).text,
                                        .first_byte = (int64_t)allocation->bytes,
                                        .end_byte = (int64_t)end,
                                        .fix = "allocate for the tensor's shape and dtype"},
                          "the tensor %s runs %" PRIu64 " bytes past an allocation of %" PRIu64,
                          place->name, end - allocation->bytes, allocation->bytes);
    return end <= allocation->padded_bytes;
}

asc_nn_status asc_nn_view_check(const char *call, const asc_nn_place *place)
{
    if (!place->view.dtype || asc_tensor_count(&place->view) == 0)
        return ASC_NN_OK;
    if (!place->view.data)
        return asc_fail(ASC_NN_NULL_ARGUMENT, "the tensor %s has no memory", place->name);
    return ASC_LOCKED(fits(call, place))
               ? ASC_NN_OK
               : asc_fail(ASC_NN_BAD_ARGUMENT, "the tensor %s runs past its allocation",
                          place->name);
}

typedef struct {
    const char *call;
    asc_stream stream;
    const asc_tensor *view;
    char *packed;
    bool is_unpacking;
} copy;

static asc_nn_status copy_run(copy *work, char *strided, int64_t count, int64_t step)
{
    const uint64_t size = asc_dtype_size(work->view->dtype);
    const bool out = work->is_unpacking;
    const asc_device_transfer transfer = {.call = work->call,
                                          .to = out ? strided : work->packed,
                                          .from = out ? work->packed : strided,
                                          .bytes = size,
                                          .rows = (uint64_t)count,
                                          .to_pitch = out ? (uint64_t)step : size,
                                          .from_pitch = out ? size : (uint64_t)step,
                                          .stream = &work->stream};
    work->packed += (uint64_t)count * size;
    return asc_device_move(&transfer) == ASC_DEVICE_OK ? ASC_NN_OK : ASC_NN_RUNTIME_FAILED;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each axis
static asc_nn_status copy_axis(copy *work, uint32_t axis, char *strided)
{
    const asc_tensor *view = work->view;
    const int64_t size = (int64_t)asc_dtype_size(view->dtype);
    if (axis == view->rank)
        return copy_run(work, strided, 1, size);
    const int64_t step = view->strides[axis] * size;
    if (axis + 1 == view->rank && step)
        return copy_run(work, strided, view->shape[axis], step);
    for (int64_t i = 0; i < view->shape[axis]; i++)
        ASC_NN_TRY(copy_axis(work, axis + 1, strided + i * step));
    return ASC_NN_OK;
}

asc_nn_status asc_nn_view_open(const char *call, asc_stream stream, int side,
                               const asc_nn_place *place)
{
    if (side == ASC_NN_INPUTS)
        return place->own && place->view.data
                   ? copy_axis(&(copy){call, stream, &place->view, place->own}, 0, place->view.data)
                   : ASC_NN_OK;
    /* The loader writes any other initial value over this. */
    const uint64_t bytes = place->is_initialised ? asc_tensor_bytes(&place->view) : 0;
    const asc_device_transfer fill = {.call = call,
                                      .to = place->own ? place->own : place->view.data,
                                      .bytes = bytes,
                                      .rows = 1,
                                      .to_pitch = bytes,
                                      .stream = &stream,
                                      .is_fill = true};
    return asc_device_move(&fill) == ASC_DEVICE_OK ? ASC_NN_OK : ASC_NN_RUNTIME_FAILED;
}

asc_nn_status asc_nn_view_close(const char *call, asc_stream stream, const asc_nn_place *place)
{
    return place->own ? copy_axis(&(copy){call, stream, &place->view, place->own, true}, 0,
                                  place->view.data)
                      : ASC_NN_OK;
}
