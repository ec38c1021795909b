/* Select, Where and DropOut. An element that is not chosen may be undefined. */
#include "runtime/library/frame.h"

#include <asccpu/filter.h>

enum { IF_SET, IF_CLEAR, CHOICES };

typedef struct {
    asc_frame frame;
    const asc_filter_params *params;
    const asc_plane *dst, *mask, *tensors[CHOICES]; /* NULL for a scalar */
    const asc_typed_lanes *bit_lanes;
    uint64_t scalars[CHOICES][ASC_PIECE];
} filter;

static void take_choice(filter *f, int choice, const asc_source *source)
{
    const asc_filter_params *p = f->params;
    const char *name =
        choice == IF_SET ? "the source for a set mask" : "the source for a clear mask";
    const asc_plane *plane =
        asc_frame_source(&f->frame, name, source, f->dst->shape, ASC_REACH_OWN);
    if (plane)
        asc_require_same_dtype(f->frame.block, "dst", p->dst.dtype, name, plane->tensor.dtype);
    f->tensors[choice] = source->kind == ASC_SOURCE_TENSOR ? plane : NULL;
    if (f->tensors[choice])
        return;
    const asc_lane_args args = {
        asc_scalar_encode(asc_source_value(source, plane, p->dst.dtype), (asc_dtype)p->dst.dtype)};
    f->bit_lanes->duplicate(f->scalars[choice], NULL, NULL, NULL, ASC_PIECE, &args);
}

static void choose_piece(const filter *f, uint32_t row, uint32_t at, size_t count)
{
    const asc_frame *frame = &f->frame;
    uint8_t packed[ASC_PIECE / 8];
    const void *bits = asc_plane_at(f->mask, row, at);
    if (!f->params->mask_is_bits) {
        const uint32_t dtype = f->mask->tensor.dtype;
        asc_lanes_for(frame->block, dtype == ASC_BOOL ? ASC_UINT8 : dtype)
            ->compare(packed, bits, NULL, NULL, count, &(asc_lane_args){.mode = ASC_NE});
        bits = packed;
    }
    const void *from[CHOICES];
    for (int i = 0; i < CHOICES; i++)
        from[i] =
            f->tensors[i] ? asc_plane_at(f->tensors[i], row, at) : (const void *)f->scalars[i];
    unsigned char *to = asc_plane_at(f->dst, row, at);
    f->bit_lanes->select(to, from[IF_SET], from[IF_CLEAR], bits, count, NULL);
    if (frame->call == ASC_CALL_DROP_OUT) {
        float values[ASC_PIECE];
        asc_load_floats(frame, values, to, f->dst->tensor.dtype, count);
        asc_apply_scalar(frame, ASC_MUL, values, 1 / f->params->keep, count);
        asc_store_floats(frame, to, values, f->dst->tensor.dtype, count);
    }
    if (!frame->block->check)
        return;
    static const uint64_t defined[ASC_PIECE];
    for (int i = 0; i < CHOICES; i++)
        from[i] =
            f->tensors[i] ? asc_plane_shadow(frame, f->tensors[i], row, at) : (const void *)defined;
    f->bit_lanes->select(asc_plane_shadow(frame, f->dst, row, at), from[IF_SET], from[IF_CLEAR],
                         bits, count, NULL);
}

void asc_filter_at(asc_site site, asc_library_call call, const asc_filter_params *params,
                   const asc_temporary *temporary)
{
    filter f;
    asc_frame *frame = &f.frame;
    if (!asc_frame_open(frame, site, call, ASC_CALL_SELECT, ASC_CALL_WHERE, temporary))
        return;
    asc_block *block = frame->block;
    ASC_REQUIRE_PARAMS(block, params);
    asc_frame_require_dtype(frame, params->dst.dtype);
    const uint32_t masks = ASC_SET_INTS | ASC_SET_OF(ASC_BOOL);
    asc_require_dtype(block, params->mask.dtype, masks, masks);
    const uint32_t rows = params->rows, columns = params->columns;
    if (rows == 0 || columns == 0)
        return;
    const bool drops = call == ASC_CALL_DROP_OUT;
    if (drops && !(params->keep > 0 && params->keep <= 1))
        asc_fault(block, ASC_ERR_KERNEL, "keepProb is %g, which is no probability above 0",
                  params->keep);
    f.params = params;
    f.bit_lanes =
        asc_bit_lanes_for(block, params->dst.dtype == ASC_BOOL ? ASC_UINT8 : params->dst.dtype);
    f.dst = asc_frame_write(frame, "dst", params->dst, (asc_plane_shape){rows, columns},
                            ASC_REACH_ELEMENT);
    asc_plane *mask = asc_frame_read(
        frame, "the mask", params->mask,
        (asc_plane_shape){rows, columns, params->mask_pitch, .bits = params->mask_is_bits ? 1 : 0},
        ASC_REACH_ELEMENT);
    if (params->mask_is_bits && rows > 1 && mask->shape.pitch % 8)
        asc_fault(block, ASC_ERR_KERNEL, "the rows of a mask of bits must be whole bytes");
    mask->reusable = true;
    f.mask = mask;
    const asc_source zero = asc_source_scalar(asc_scalar_signed(0));
    take_choice(&f, IF_SET, &params->if_set);
    take_choice(&f, IF_CLEAR, drops ? &zero : &params->if_clear);
    frame->moves_shadow = true;
    asc_frame_begin(
        frame,
        (asc_temporary_query){0, (asc_dtype)params->dst.dtype, (asc_dtype)params->mask.dtype,
                              mask->shape.pitch > columns ? ASC_FORM_WIDER_MASK : 0, rows, columns},
        0);
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t at = 0; at < columns; at += ASC_PIECE)
            choose_piece(&f, row, at, asc_min_u64(columns - at, ASC_PIECE));
    asc_frame_end(frame);
}
