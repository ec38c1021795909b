/* Broadcast, Pad, Transpose and TransData. Each is a walk over axes with a stride on either side,
 * which moves the shadow as it does the data. */
#include "runtime/library/frame.h"

#include <asccpu/layouts.h>
#include <asccpu/rearrange.h>
#include <asccpu/tensor.h>

enum { MOST_AXES = 6, MOST_RANK = 9, C0 = ASC_STRIP_COLUMNS };

/* In elements. */
typedef struct {
    uint64_t length, to, from;
} axis;

typedef struct {
    uint64_t to, from;    /* where it starts */
    axis axes[MOST_AXES]; /* outermost first, up to one of length 0 */
} walk;

typedef struct {
    uint64_t dst_count, src_count;
    bool clears;   /* dst has padding, which becomes 0 */
    walk walks[2]; /* the second is for a last, short group of channels */
} layout_change;

static inline __attribute__((always_inline)) void
move_run(unsigned char *to, const unsigned char *from, const axis *run, size_t size)
{
    for (uint64_t i = 0; i < run->length; i++)
        memcpy(to + i * run->to * size, from + i * run->from * size, size);
}

// NOLINTNEXTLINE(misc-no-recursion): once for each axis
static void move_axes(unsigned char *to, const unsigned char *from, const axis *axes, int count,
                      size_t size)
{
    if (count > 1) {
        for (uint64_t i = 0; i < axes->length; i++)
            move_axes(to + i * axes->to * size, from + i * axes->from * size, axes + 1, count - 1,
                      size);
    } else if (axes->to == 1 && axes->from == 1) {
        memcpy(to, from, axes->length * size);
    } else if (size == 2) {
        move_run(to, from, axes, 2);
    } else if (size == 4) {
        move_run(to, from, axes, 4);
    } else {
        move_run(to, from, axes, size);
    }
}

/* By way of a copy, since dst may lie on src. */
static void move(const asc_frame *frame, const layout_change *change, unsigned char *to,
                 const unsigned char *from, size_t size)
{
    unsigned char *copy = memcpy(frame->work, from, change->src_count * size);
    if (change->clears)
        memset(to, 0, change->dst_count * size);
    for (int i = 0; i < 2; i++) {
        const walk *w = &change->walks[i];
        int count = 0;
        while (count < MOST_AXES && w->axes[count].length)
            count++;
        if (count)
            move_axes(to + w->to * size, copy + w->from * size, w->axes, count, size);
    }
}

static layout_change attention_change(asc_relayout kind, const uint32_t *shape)
{
    const uint64_t b = shape[0], n = shape[1], s = shape[2], d = shape[3], all = n * s * d;
    /* Strips of a head's NZ matrix, head after head, are also the strips of the merged matrix. */
    layout_change change = {
        b * all, b * all,
        .walks[0].axes = {
            {b, all, all}, {n, s * d, s * d}, {d / C0, s * C0, s * C0}, {s, C0, C0}, {C0, 1, 1}}};
    axis *heads = &change.walks[0].axes[1], *strips = heads + 1, *rows = heads + 2;
    if (kind == ASC_NZ_BNSD_TO_ND_BSND || kind == ASC_NZ_BNSD_TO_ND_BSH)
        heads->to = d, strips->to = C0, rows->to = n * d;
    else if (kind == ASC_NZ_BNSD_TO_NZ_BSND)
        heads->to = C0, strips->to = n * C0, rows->to = n * d;
    else if (kind == ASC_NZ_BSH_TO_ND_BNSD)
        strips->to = C0, rows->to = d;
    return change;
}

static layout_change axis_change(asc_relayout kind, const uint32_t *shape, uint64_t strip)
{
    const uint64_t a = shape[0], b = shape[1], c = shape[2];
    walk w = {.axes = {{a, b * c, b * c}, {b, 1, c}, {c, b, 1}}};
    if (kind == ASC_AXES_102)
        w = (walk){.axes = {{a, c, b * c}, {b, a * c, c}, {c, 1, 1}}};
    else if (kind == ASC_AXES_210)
        w = (walk){.axes = {{a, 1, b * c}, {b, a, c}, {c, a * b, 1}}};
    else if (kind == ASC_ND_TO_NZ)
        w = (walk){
            .axes = {
                {a, b * c, b * c}, {c / strip, b * strip, strip}, {b, strip, c}, {strip, 1, 1}}};
    return (layout_change){a * b * c, a * b * c, .walks[0] = w};
}

static void reverse(layout_change *change)
{
    *change = (layout_change){
        change->src_count, change->dst_count, true, {change->walks[0], change->walks[1]}};
    for (walk *w = change->walks; w < change->walks + 2; w++) {
        const walk forward = *w;
        w->to = forward.from, w->from = forward.to;
        for (int i = 0; i < MOST_AXES; i++)
            w->axes[i] = (axis){forward.axes[i].length, forward.axes[i].from, forward.axes[i].to};
    }
}

static layout_change channel_change(asc_relayout kind, const uint32_t *shape)
{
    const uint64_t n = shape[0], c = shape[1], d = shape[2], hw = shape[3];
    const uint64_t plane = asc_round_up_u64(hw, C0), groups = asc_ceil_div_u64(c, C0);
    const bool is_fractal = kind >= ASC_NCDHW_TO_FRACTAL_Z_3D;
    const uint64_t pixel = is_fractal ? asc_round_up_u64(n, C0) * C0 : C0, group = hw * pixel;
    const uint64_t sample = is_fractal ? C0 : d * groups * group;
    walk whole = {.axes = {{c / C0, group, C0 * d * plane},
                           {n, sample, c * d * plane},
                           {d, groups * group, plane},
                           {hw, pixel, 1},
                           {C0, 1, d * plane}}};
    walk rest = whole;
    rest.to = c / C0 * group, rest.from = c / C0 * C0 * d * plane;
    rest.axes[0].length = c % C0 != 0, rest.axes[4].length = c % C0;
    layout_change change = {
        d * groups * group * (is_fractal ? 1 : n), n * c * d * plane, true, {whole, rest}};
    if (kind == ASC_NDC1HWC0_TO_NCDHW || kind == ASC_FRACTAL_Z_3D_TO_NCDHW)
        reverse(&change);
    return change;
}

/* Faults for a shape that the change does not have. */
static layout_change plan_change(asc_block *block, asc_relayout kind, const uint32_t *shape,
                                 size_t size)
{
    const bool is_attention = kind >= ASC_NZ_BNSD_TO_ND_BSND && kind <= ASC_NZ_BNSD_TO_NZ_BSH;
    const bool has_channels = kind >= ASC_NCDHW_TO_NDC1HWC0 && kind <= ASC_FRACTAL_Z_3D_TO_NCDHW;
    const bool is_wide_only = kind >= ASC_AXES_021 && kind <= ASC_ND_TO_NZ;
    if (!is_attention && !has_channels && kind != ASC_AXES_021_BY_16 && kind != ASC_NCHW_TO_NHWC &&
        kind != ASC_NHWC_TO_NCHW && !(is_wide_only && asc_has_wide_dtypes(block)))
        asc_fault(block, ASC_ERR_UNSUPPORTED, "this platform has no change of layout number %d",
                  kind);
    const int rank = is_attention || has_channels ? 4 : 3;
    uint64_t count = 1;
    for (int i = 0; i < rank; i++) {
        asc_require_range(block, "the length of an axis", shape[i], 1, block->ub_bytes);
        asc_require_range(block, "the number of elements", (int64_t)(count *= shape[i]), 1,
                          block->ub_bytes);
    }
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): an element is at most a data block
    const uint32_t strip = kind == ASC_ND_TO_NZ ? ASC_DATA_BLOCK_BYTES / (uint32_t)size : C0;
    if ((kind <= ASC_AXES_021_BY_16 && (shape[rank - 2] % C0 || shape[rank - 1] % C0)) ||
        (kind == ASC_ND_TO_NZ && shape[2] % strip))
        asc_fault(block, ASC_ERR_UNSUPPORTED,
                  "the last axes, %" PRIu32 " and %" PRIu32 ", are not whole strips of %" PRIu32,
                  shape[rank - 2], shape[rank - 1], strip);
    return is_attention   ? attention_change(kind, shape)
           : has_channels ? channel_change(kind, shape)
                          : axis_change(kind, shape, strip);
}

static asc_plane_shape flat(uint64_t count)
{
    return (asc_plane_shape){1, (uint32_t)asc_min_u64(count, UINT32_MAX)};
}

static void require_dtypes(const asc_frame *frame, asc_local dst, asc_local src)
{
    asc_frame_require_dtype(frame, src.dtype);
    asc_require_same_dtype(frame->block, "dst", dst.dtype, "src", src.dtype);
}

void asc_change_layout_at(asc_site site, asc_relayout kind, asc_local dst, asc_local src,
                          const uint32_t *shape, const asc_temporary *temporary)
{
    const asc_library_call call =
        kind >= ASC_NCDHW_TO_NDC1HWC0 ? ASC_CALL_TRANS_DATA : ASC_CALL_TRANSPOSE;
    asc_frame frame;
    if (!asc_frame_open(&frame, site, call, call, call, temporary))
        return;
    require_dtypes(&frame, dst, src);
    if (!shape)
        asc_fault(frame.block, ASC_ERR_KERNEL, "the shape is NULL");
    const size_t size = asc_size_of(src.dtype);
    const layout_change change = plan_change(frame.block, kind, shape, size);
    const asc_plane *to =
        asc_frame_write(&frame, "dst", dst, flat(change.dst_count), ASC_REACH_OWN);
    const asc_plane *from =
        asc_frame_read(&frame, "src", src, flat(change.src_count), ASC_REACH_OWN);
    asc_temporary_query query = {0};
    if (kind <= ASC_NZ_BNSD_TO_NZ_BSH)
        query =
            (asc_temporary_query){0,        (asc_dtype)src.dtype,
                                  0,        kind >= ASC_NZ_BSH_TO_NZ_BNSD ? ASC_FORM_TRANSPOSED : 0,
                                  shape[2], shape[3]};
    else if (call == ASC_CALL_TRANS_DATA)
        query = (asc_temporary_query){0, (asc_dtype)src.dtype, 0, 0, 1, change.src_count};
    frame.moves_shadow = true;
    asc_frame_begin(&frame, query, asc_ceil_div_u64(from->bytes, sizeof(float)));
    move(&frame, &change, to->at, from->at, size);
    if (frame.block->check)
        move(&frame, &change, asc_plane_shadow(&frame, to, 0, 0),
             asc_plane_shadow(&frame, from, 0, 0), size);
    asc_frame_end(&frame);
}

static void pad(const asc_frame *frame, const asc_pad_rows_params *p, unsigned char *to,
                const unsigned char *from, const asc_plane *src, uint64_t filler)
{
    const size_t size = src->shape.bits / 8;
    const unsigned char *copy = memcpy(frame->work, from, src->bytes);
    for (uint32_t row = 0; row < p->rows; row++, to += (uint64_t)p->dst_pitch * size) {
        for (uint64_t i = 0; i < (uint64_t)p->left + p->right; i++)
            asc_move_element(to + (i < p->left ? i : i + p->columns) * size, &filler, size);
        memcpy(to + p->left * size, copy + asc_plane_offset(src, row, 0), p->columns * size);
    }
}

void asc_pad_rows_at(asc_site site, asc_library_call call, asc_local dst, asc_local src,
                     const asc_pad_rows_params *params, const asc_temporary *temporary)
{
    asc_frame frame;
    if (!asc_frame_open(&frame, site, call, ASC_CALL_PAD, ASC_CALL_UNPAD, temporary))
        return;
    ASC_REQUIRE_PARAMS(frame.block, params);
    require_dtypes(&frame, dst, src);
    if (params->rows == 0 || params->columns == 0)
        return;
    const uint64_t width = (uint64_t)params->left + params->columns + params->right;
    asc_require_range(frame.block, "the padded width", (int64_t)width, 1, params->dst_pitch);
    const asc_plane *to = asc_frame_write(
        &frame, "dst", dst, (asc_plane_shape){params->rows, (uint32_t)width, params->dst_pitch},
        ASC_REACH_OWN);
    const asc_plane *from = asc_frame_read(
        &frame, "src", src, (asc_plane_shape){params->rows, params->columns, params->src_pitch},
        ASC_REACH_OWN);
    frame.moves_shadow = true;
    asc_frame_begin(
        &frame, (asc_temporary_query){0, (asc_dtype)src.dtype, 0, 0, params->rows, params->columns},
        asc_ceil_div_u64(from->bytes, sizeof(float)));
    pad(&frame, params, to->at, from->at, from,
        asc_scalar_encode(params->filler, (asc_dtype)dst.dtype));
    if (frame.block->check)
        pad(&frame, params, asc_plane_shadow(&frame, to, 0, 0),
            asc_plane_shadow(&frame, from, 0, 0), from, 0);
    asc_frame_end(&frame);
}

void asc_repeat_axes_at(asc_site site, asc_local dst, asc_local src, uint32_t rank,
                        const uint32_t *dst_shape, const uint32_t *src_shape,
                        const asc_temporary *temporary)
{
    const asc_library_call call = ASC_CALL_BROADCAST;
    asc_frame frame;
    if (!asc_frame_open(&frame, site, call, call, call, temporary))
        return;
    require_dtypes(&frame, dst, src);
    asc_require_range(frame.block, "the rank", dst_shape && src_shape ? rank : 0, 1, MOST_RANK);
    int64_t to[MOST_RANK] = {1}, from[MOST_RANK] = {1};
    uint64_t dst_count = 1, src_count = 1;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rank; i++) {
        dst_count = asc_min_u64(dst_count * dst_shape[i], UINT32_MAX);
        src_count = asc_min_u64(src_count * src_shape[i], UINT32_MAX);
        if (rank <= ASC_MAX_RANK || dst_shape[i] != 1 || src_shape[i] != 1)
            to[kept] = dst_shape[i], from[kept++] = src_shape[i];
    }
    if (dst_count == 0 || src_count == 0)
        return;
    asc_frame_write(&frame, "dst", dst, flat(dst_count), ASC_REACH_OWN);
    asc_frame_read(&frame, "src", src, flat(src_count), ASC_REACH_OWN);
    asc_temporary_query query = {0};
    if (rank == 2 && src_count > 1 && src_count < dst_count) {
        const bool repeats_a_row = src_shape[0] == 1;
        query = (asc_temporary_query){0,
                                      (asc_dtype)src.dtype,
                                      0,
                                      repeats_a_row ? ASC_FORM_FIRST_AXIS : 0,
                                      dst_shape[0],
                                      dst_shape[1]};
        if (repeats_a_row && frame.level == ASC_LEVEL_CLASSIC &&
            src_count * asc_size_of(src.dtype) % ASC_DATA_BLOCK_BYTES)
            asc_note_finding(
                frame.block,
                &(asc_note){ASC_FINDING_UNSUPPORTED,
                            .fix = "pad the row to a multiple of 32 bytes in both shapes"},
                "repeats a row of %" PRIu64 " bytes, and the chip repeats only whole data blocks",
                src_count * asc_size_of(src.dtype));
    }
    frame.delegates = true;
    asc_frame_begin(&frame, query, 0);
    asc_broadcast_at(site, dst, src, kept ? kept : 1, to, from);
    asc_frame_end(&frame);
}
