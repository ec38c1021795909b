/* split: shape inference and validation. */
#include "ops/common/elementwise.h"
#include "ops/common/entry.h"
#include "ops/split/forms.h"

#include <asccpu/tiling.h>

#include <stdlib.h>

static asc_status validate_params(const asc_tensor *x, const asc_split_params *params,
                                  asc_split_layout *layout)
{
    ASC_TRY(asc_tensor_validate_shape(x, "split: the input"));
    if (!params || !ASC_RESERVED_IS_ZERO(params))
        return asc_fail(ASC_ERR_ARGUMENT,
                        "split: params is NULL, or its reserved words are not zero");
    const int64_t rank = x->rank;
    if (params->axis < -rank || params->axis >= rank)
        return asc_fail(ASC_ERR_ARGUMENT, "split: the shape %s has no axis %" PRId64,
                        asc_tensor_shape_text(x).text, params->axis);
    if (params->indices ? params->sections != 0 : params->index_count != 0)
        return asc_fail(ASC_ERR_ARGUMENT, "split: give either sections or an array of indices");
    if (!params->indices && params->sections < 1)
        return asc_fail(ASC_ERR_ARGUMENT, "split: %" PRId64 " sections; there must be at least 1",
                        params->sections);
    const uint64_t cuts = params->indices ? params->index_count : (uint64_t)params->sections - 1;
    if (cuts >= ASC_MAX_SPLIT_OUTPUTS)
        return asc_fail(ASC_ERR_LIMIT,
                        "split: %" PRIu64 " cuts make more than the %d outputs allowed", cuts,
                        ASC_MAX_SPLIT_OUTPUTS);
    const int64_t axis = params->axis < 0 ? params->axis + rank : params->axis;
    *layout = (asc_split_layout){x, (uint32_t)axis, cuts + 1};
    return ASC_OK;
}

/* Where output `index` starts along the axis, and so where the one before it ends. */
static int64_t boundary(const asc_split_layout *layout, const asc_split_params *params,
                        uint64_t index)
{
    const int64_t length = layout->x->shape[layout->axis];
    if (index == 0 || index == layout->count)
        return index == 0 ? 0 : length;
    if (!params->indices)
        return (int64_t)index * (length / params->sections) +
               asc_min_i64((int64_t)index, length % params->sections);
    const int64_t cut = params->indices[index - 1];
    if (cut >= 0)
        return asc_min_i64(cut, length);
    return cut < -length ? 0 : cut + length;
}

static asc_split_part part_at(const asc_split_layout *layout, const asc_split_params *params,
                              uint64_t index)
{
    const int64_t start = boundary(layout, params, index);
    const int64_t end = boundary(layout, params, index + 1);
    return (asc_split_part){start, end > start ? end - start : 0};
}

static asc_tensor output_of(const asc_split_layout *layout, asc_split_part part)
{
    asc_tensor shaped = *layout->x;
    shaped.shape[layout->axis] = part.length;
    return asc_tensor_make(NULL, shaped.dtype, shaped.rank, shaped.shape);
}

asc_status asc_split_infer(const asc_tensor *x, const asc_split_params *params, asc_tensor *outputs,
                           uint64_t capacity, uint64_t *count)
{
    asc_split_layout layout;
    ASC_TRY(validate_params(x, params, &layout));
    if (!count || (!outputs && capacity))
        return asc_fail(ASC_ERR_ARGUMENT, "split: a result pointer is NULL");
    *count = layout.count;
    for (uint64_t i = 0; i < asc_min_u64(capacity, layout.count); i++)
        outputs[i] = output_of(&layout, part_at(&layout, params, i));
    return ASC_OK;
}

static asc_status validate_output(const asc_split_layout *layout, asc_split_part part,
                                  const asc_tensor *output)
{
    const asc_tensor expected = output_of(layout, part);
    ASC_TRY(asc_tensor_validate_output(output, &expected, "it"));
    if (!asc_tensor_is_contiguous(output))
        return asc_fail(ASC_ERR_ARGUMENT, "it is not contiguous");
    if (asc_tensors_overlap(layout->x, output))
        return asc_fail(ASC_ERR_ARGUMENT, "it overlaps the input");
    return ASC_OK;
}

typedef struct {
    uintptr_t first, end;
    uint64_t output;
} byte_range;

static int compare_ranges(const void *a, const void *b)
{
    const uintptr_t first_a = ((const byte_range *)a)->first;
    const uintptr_t first_b = ((const byte_range *)b)->first;
    return (first_a > first_b) - (first_a < first_b);
}

static asc_status validate_disjoint(byte_range *ranges, uint64_t count)
{
    qsort(ranges, count, sizeof *ranges, compare_ranges);
    for (uint64_t i = 1; i < count; i++)
        if (ranges[i].first < ranges[i - 1].end)
            return asc_fail(ASC_ERR_ARGUMENT, "split: outputs %" PRIu64 " and %" PRIu64 " overlap",
                            ranges[i - 1].output, ranges[i].output);
    return ASC_OK;
}

/* `ranges` is scratch, with room for every output. */
static asc_status lay_out(const asc_split_layout *layout, const asc_split_params *params,
                          const asc_tensor *outputs, asc_split_part *parts, byte_range *ranges)
{
    uint64_t total = 0;
    uint64_t range_count = 0;
    for (uint64_t i = 0; i < layout->count; i++) {
        parts[i] = part_at(layout, params, i);
        const asc_status status = validate_output(layout, parts[i], &outputs[i]);
        if (status != ASC_OK)
            return asc_fail(status, "split: output %" PRIu64 ": %s", i, asc_last_error());
        parts[i].offset = total;
        total += asc_tensor_count(&outputs[i]);
        const uintptr_t address = (uintptr_t)outputs[i].data;
        if (total > parts[i].offset)
            ranges[range_count++] =
                (byte_range){address, address + asc_tensor_bytes(&outputs[i]), i};
    }
    parts[layout->count] = (asc_split_part){.offset = total};
    return validate_disjoint(ranges, range_count);
}

/* Tells the checker where the tensors end. */
static asc_status run_checked(const asc_split_layout *layout, const asc_tensor *outputs,
                              asc_launch_options settings)
{
    asc_gm_buffer *buffers = malloc((layout->count + 1) * sizeof *buffers);
    if (!buffers)
        return asc_fail(ASC_ERR_MEMORY, "split: out of memory for the checker");
    for (uint64_t i = 0; i < layout->count; i++)
        buffers[i] = asc_gm_buffer_of(&outputs[i], "an output");
    buffers[layout->count] = asc_gm_buffer_of(layout->x, "the input");
    settings.buffers = buffers;
    settings.buffer_count = layout->count + 1;
    const asc_status status = asc_split_staged(layout, outputs, &settings);
    free(buffers);
    return status;
}

static asc_status run(const asc_split_layout *layout, const asc_tensor *outputs, asc_form form,
                      const asc_launch_options *settings)
{
    const uint64_t bytes = layout->parts[layout->count].offset * asc_dtype_size(layout->x->dtype);
    if (bytes == 0)
        return ASC_OK;
    if (form == ASC_FORM_FUSED)
        return asc_split_fused(layout, outputs, settings);
    if (settings->workspace && settings->workspace_bytes < bytes)
        return asc_fail(ASC_ERR_ARGUMENT,
                        "split: the workspace has %" PRIu64 " bytes but needs %" PRIu64,
                        settings->workspace_bytes, bytes);
    asc_packed input;
    asc_split_layout packed = *layout;
    packed.x = &input.tensor;
    asc_status status = asc_close_gaps(layout->x, settings, &input);
    if (status == ASC_OK)
        status = settings->check != ASC_CHECK_OFF ? run_checked(&packed, outputs, *settings)
                                                  : asc_split_staged(&packed, outputs, settings);
    asc_gm_free(input.memory);
    return status;
}

asc_status asc_split(const asc_tensor *x, const asc_split_params *params, const asc_tensor *outputs,
                     uint64_t count, asc_form form, const asc_launch_options *options)
{
    asc_launch_options settings;
    asc_split_layout layout;
    ASC_TRY(asc_operator_begin("split", form, options, &settings));
    ASC_TRY(asc_tensor_validate(x, "split: the input"));
    ASC_TRY(validate_params(x, params, &layout));
    if (!outputs || count != layout.count)
        return asc_fail(ASC_ERR_ARGUMENT,
                        "split: %" PRIu64 " outputs were given, for %" PRIu64 " parts",
                        outputs ? count : 0, layout.count);

    asc_split_part *parts = malloc((count + 1) * (sizeof(asc_split_part) + sizeof(byte_range)));
    if (!parts)
        return asc_fail(ASC_ERR_MEMORY, "split: out of memory for %" PRIu64 " outputs", count);
    layout.parts = parts;
    asc_status status = lay_out(&layout, params, outputs, parts, (byte_range *)(parts + count + 1));
    if (status == ASC_OK)
        status = run(&layout, outputs, form, &settings);
    free(parts);
    return status;
}
