/* LoadData in three dimensions: unfolds a window of an image (im2col), then cuts it into fractals.
 */
#include "runtime/matrix/route.h"
#include "runtime/memory/ub.h"

enum { LARGEST_SIDE = 32767, LARGEST_STRIDE = 63, LARGEST_FILTER = 511 };

typedef struct {
    const asc_image_params *params;
    asc_element element;
    int64_t out_height, out_width;
    int64_t start;         /* of the image, in bytes of L1 */
    int64_t rows, columns; /* of all the windows, in whole fractals */
} unfolding;

/* Neighbouring columns of the unfolded matrix that come from one pixel's group of channels. */
typedef struct {
    int64_t count;
    int64_t down, across;     /* from the filter's corner */
    int64_t first, per_pixel; /* in elements; `per_pixel` is 0 past the last column */
} piece;

/* The count of the filter's positions. */
static int64_t check_axis(asc_block *block, const asc_image_axis *axis)
{
    asc_matrix_range(block, "a side of the image", axis->size, 1, LARGEST_SIDE);
    asc_matrix_range(block, "a pad", axis->pad_before, 0, UINT8_MAX);
    asc_matrix_range(block, "a pad", axis->pad_after, 0, UINT8_MAX);
    asc_matrix_range(block, "a side of the filter", axis->filter, 1, LARGEST_FILTER);
    asc_matrix_range(block, "a stride", axis->stride, 1, LARGEST_STRIDE);
    asc_matrix_range(block, "a dilation", axis->dilation, 1, UINT8_MAX);
    const int64_t room =
        axis->pad_before + axis->size + axis->pad_after - (axis->filter - 1) * axis->dilation;
    if (room < 1)
        asc_fault(block, ASC_ERR_KERNEL, "the filter is larger than the padded image");
    return (room - 1) / axis->stride + 1;
}

/* Where the windows' row or column `index` is, from the first window's start. */
static int64_t repeated(const asc_image_params *p, bool is_column, int64_t unit, int64_t index)
{
    if (p->repeats <= 1 || is_column != (p->repeats_across != 0))
        return index;
    const int64_t each = asc_round_up_i64(is_column ? p->columns : p->rows, unit);
    return index / each * p->repeat_stride * unit + index % each;
}

/* The last group of channels may be narrower than C0, and is then packed. */
static piece piece_at(const unfolding *u, int64_t column)
{
    const asc_image_params *p = u->params;
    const int64_t c0 = asc_c0(u->element), taps = p->height.filter * p->width.filter;
    const int64_t at = p->first_column + repeated(p, true, c0, column), group = at / (taps * c0),
                  within = at % (taps * c0);
    const int64_t channels = asc_min_i64(c0, p->channels - group * c0);
    if (channels <= 0 || within >= taps * channels)
        return (piece){c0 - column % c0};
    const int64_t tap = within / channels, channel = within % channels;
    return (piece){asc_min_i64(channels - channel, u->columns - column),
                   tap / p->width.filter * p->height.dilation - p->height.pad_before,
                   tap % p->width.filter * p->width.dilation - p->width.pad_before,
                   group * p->height.size * p->width.size * c0 + channel, channels};
}

/* `l1` is the start of L1 or of its shadow. Gives the bytes of it that were read. */
static asc_span unfold(asc_block *block, const unfolding *u, const unsigned char *l1, uint64_t pad)
{
    const asc_image_params *p = u->params;
    const int64_t l1_bytes = block->launch->chip->memory_bytes[ASC_L1];
    const int64_t pitch = asc_element_bytes(u->element, u->columns);
    unsigned char *matrix = asc_scratch_of(block)->unfolded;
    for (int64_t at = 0; at < u->rows * pitch; at += sizeof pad)
        memcpy(matrix + at, &pad, sizeof pad);

    int64_t lowest = l1_bytes, end = 0;
    piece part;
    for (int64_t column = 0; column < u->columns; column += part.count) {
        part = piece_at(u, column);
        const int64_t bytes = asc_element_bytes(u->element, part.count);
        int64_t out_y = 0, out_x = 0;
        for (int64_t row = 0; part.per_pixel && row < u->rows; row++, out_x++) {
            if (row % ASC_BAND == 0) {
                const int64_t position = p->first_row + repeated(p, false, ASC_BAND, row);
                out_y = position / u->out_width, out_x = position % u->out_width;
            } else if (out_x == u->out_width) {
                out_x = 0, out_y++;
            }
            const int64_t y = out_y * p->height.stride + part.down,
                          x = out_x * p->width.stride + part.across;
            if (out_y >= u->out_height || y < 0 || y >= p->height.size || x < 0 ||
                x >= p->width.size)
                continue;
            int64_t from =
                u->start + asc_element_bytes(u->element,
                                             part.first + (y * p->width.size + x) * part.per_pixel);
            from = p->boundary && from >= p->boundary ? from % p->boundary : from;
            if (from + bytes > l1_bytes)
                asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                             "the image goes on past the end of L1, at %" PRId64, l1_bytes);
            unsigned char *to = matrix + row * pitch + asc_element_bytes(u->element, column);
            if (bytes == ASC_DATA_BLOCK_BYTES)
                memcpy(to, l1 + from, ASC_DATA_BLOCK_BYTES);
            else
                memcpy(to, l1 + from, (size_t)bytes);
            lowest = asc_min_i64(lowest, from);
            end = from + bytes > end ? from + bytes : end;
        }
    }
    return asc_span_of((uint64_t)lowest, end > lowest ? (uint64_t)(end - lowest) : 0);
}

static asc_view fractals_for(const asc_block *block, const unfolding *u, bool to_l0b, bool flip)
{
    const int64_t rows = flip ? u->columns : u->rows, columns = flip ? u->rows : u->columns;
    if (!to_l0b && !asc_is_950(block))
        return asc_view_zz(u->element, rows, columns, columns);
    const int64_t stride = asc_is_950(block) ? u->params->dst_stride : 0;
    return asc_view_nz(u->element, rows, columns, asc_c0(u->element),
                       stride ? stride * ASC_BAND : asc_round_up_i64(rows, ASC_BAND));
}

/* A 1 x 1 filter over a whole image reads a plain window of an NZ matrix, and many kernels load
 * their matrices that way. */
static bool is_plain_window(const unfolding *u)
{
    const asc_image_params *p = u->params;
    const int64_t c0 = asc_c0(u->element);
    return p->height.filter * p->width.filter * p->height.stride * p->width.stride == 1 &&
           p->height.pad_before + p->width.pad_before + p->width.pad_after == 0 && !p->boundary &&
           p->repeats <= 1 && p->first_row + u->rows <= p->height.size * p->width.size &&
           p->first_column + u->columns <= p->channels / c0 * c0;
}

static void check_window(asc_block *block, const asc_image_params *params)
{
    const int64_t fields[] = {params->first_row, params->rows, params->first_column,
                              params->columns, params->dst_stride};
    for (size_t i = 0; i < ASC_COUNT_OF(fields); i++)
        asc_matrix_range(block, "the window's start, size or stride", fields[i], 0, UINT16_MAX);
    asc_matrix_range(block, "the count of channels", params->channels, 1, UINT16_MAX);
    asc_matrix_range(block, "the count of repeats", params->repeats, 0, UINT8_MAX);
    asc_matrix_range(block, "the repeats' stride", params->repeat_stride, 0, UINT16_MAX);
    asc_matrix_range(block, "the boundary", params->boundary, 0, ASC_MOST_MOVED);
}

void asc_load_image_at(asc_site site, asc_ref dst, asc_ref src, const asc_image_params *params)
{
    const asc_route route = asc_route_enter(site, "asc_load_image", dst, src);
    asc_block *block = route.block;
    if (!block)
        return;
    ASC_MATRIX_PARAMS(block, params);
    asc_ref_expect(block, dst, "dst", ASC_IN(ASC_L0A) | ASC_IN(ASC_L0B));
    asc_ref_expect(block, src, "src", ASC_IN(ASC_L1));
    asc_matrix_range(block, "the bits of an element", route.element.bits, 4, 32);
    if (!params->rows || !params->columns)
        return;
    check_window(block, params);

    const int64_t c0 = asc_c0(route.element);
    const bool to_l0b = asc_ref_memory(dst) == ASC_L0B, flip = to_l0b || params->transpose;
    const int64_t repeats = params->repeats ? params->repeats : 1;
    const int64_t rows =
        asc_round_up_i64(params->rows, ASC_BAND) * (params->repeats_across ? 1 : repeats);
    const unfolding u = {params,
                         route.element,
                         check_axis(block, &params->height),
                         check_axis(block, &params->width),
                         asc_local_offset(src.local),
                         asc_round_up_i64(rows, flip && c0 > ASC_BAND ? c0 : ASC_BAND),
                         asc_round_up_i64(params->columns, c0) *
                             (params->repeats_across ? repeats : 1)};
    const asc_view fractals = fractals_for(block, &u, to_l0b, flip);
    if (is_plain_window(&u)) {
        const asc_view image =
            asc_view_nz(u.element, 0, 0, c0, params->height.size * params->width.size);
        asc_route_move(
            &route, dst, fractals, src,
            asc_view_window(image, params->first_row, params->first_column, u.rows, u.columns),
            flip);
        return;
    }

    const asc_matrix to = asc_matrix_at(block, block, "dst", dst, fractals, ASC_FRACTAL_BYTES);
    asc_matrix_range(block, "the window's bytes", asc_element_bytes(u.element, u.rows * u.columns),
                     0, ASC_L0_BYTES);
    const unsigned char *l1 =
        asc_local_range(block, block, ASC_L1, src.local, 0, ASC_DATA_BLOCK_BYTES, "src") - u.start;
    const asc_line_kernels *lines = asc_lines_of(block);
    void (*move)(const asc_view *, const asc_view *) = flip ? lines->transpose : lines->copy;
    asc_view matrix = asc_view_nd(u.element, u.rows, u.columns, u.columns);
    matrix.data = asc_scratch_of(block)->unfolded;
    ASC_OBSERVE(block, ASC_PIPE_MTE1, 0);
    if (block->check) {
        asc_span read = unfold(block, &u, block->shadows[ASC_L1], 0);
        read.start += (uint64_t)ASC_L1 << ASC_MEMORY_SHIFT;
        if (read.bytes)
            asc_observe_local(block, ASC_PIPE_MTE1, ASC_READ, src.local, read, "src");
        const asc_view shadow = asc_matrix_new_shadow(block, &to);
        move(&shadow, &matrix);
        asc_matrix_write(block, ASC_PIPE_MTE1, ASC_WRITE, &to, &shadow);
    }
    unfold(block, &u, l1, asc_repeat_bits(params->pad_value, u.element.bits));
    move(&to.view, &matrix);
}
