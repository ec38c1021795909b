/* Operands: their types, their bounds, and their windows as the checker's spans. */
#include "runtime/matrix/operand.h"

#include "runtime/memory/atomic.h"
#include "runtime/memory/ub.h"

asc_element asc_ref_element(asc_block *block, asc_ref ref, const char *name)
{
    const asc_dtype dtype = (asc_dtype)(ref.is_local ? ref.local.dtype : ref.global.dtype);
    const asc_encoding encoding = (asc_encoding)ref.encoding;
    if (!asc_dtype_size(dtype))
        asc_fault(block, ASC_ERR_DTYPE, "%s has no dtype: it was never set", name);
    if (ref.encoding > ASC_AS_E1M2)
        asc_fault(block, ASC_ERR_DTYPE, "%s has encoding %" PRIu32 ", which is none", name,
                  ref.encoding);
    if (!encoding)
        return (asc_element){dtype, encoding, 8 * (int)asc_dtype_size(dtype)};
    return (asc_element){ASC_UINT8, encoding,
                         encoding == ASC_AS_INT4 || encoding >= ASC_AS_E2M1 ? 4 : 8};
}

const char *asc_element_name(asc_element element)
{
    static const char *const names[] = {NULL, "int4", "e4m3", "e5m2", "hifloat8", "e2m1", "e1m2"};
    return element.encoding ? names[element.encoding] : asc_dtype_name(element.dtype);
}

asc_ref asc_ref_bytes(asc_ref ref, int64_t bytes)
{
    return ref.is_local ? asc_ref_of(asc_local_slice(asc_local_as(ref.local, ASC_UINT8), bytes))
                        : asc_ref_of(asc_global_slice(asc_global_as(ref.global, ASC_UINT8), bytes));
}

asc_ref asc_ref_slice(asc_ref ref, asc_element element, int64_t first)
{
    asc_ref rest = asc_ref_bytes(ref, asc_element_bytes(element, first));
    rest.local.dtype = ref.local.dtype;
    rest.global.dtype = ref.global.dtype;
    rest.encoding = ref.encoding;
    return rest;
}

void asc_ref_expect(asc_block *block, asc_ref ref, const char *name, unsigned memories)
{
    const asc_memory memory = asc_ref_memory(ref);
    if (!(memories & ASC_IN(memory)))
        asc_fault(block, ASC_ERR_KERNEL, "%s is in %s, which this call has no path for", name,
                  memory == ASC_GM ? "GM" : asc_memory_name(memory));
}

/* A window as spans, in bytes from the view's data. One span can step over strips or over rows or
 * over bands, so a window that needs two of those takes several. */
static bool has_even_rows(const asc_view *view)
{
    return view->band_stride == ASC_BAND * view->row_stride;
}

static int64_t strips_of(const asc_view *view)
{
    return ((view->first_column + view->columns - 1) >> view->strip_shift) -
           (view->first_column >> view->strip_shift) + 1;
}

static bool has_dense_strips(const asc_view *view)
{
    return view->row_stride == INT64_C(1) << view->strip_shift;
}

static int64_t span_count(const asc_view *view)
{
    if (!has_even_rows(view))
        return asc_ceil_div_i64(view->rows, ASC_BAND);
    return has_dense_strips(view) ? 1 : strips_of(view);
}

static asc_span in_bytes(const asc_view *view, int64_t start, int64_t length, int64_t count,
                         int64_t pitch)
{
    const int bits = view->element.bits;
    return (asc_span){(uint64_t)(start * bits / 8), (uint64_t)(length * bits + 7) / 8,
                      (uint64_t)count, (uint64_t)(pitch * bits / 8)};
}

static asc_span span_at(const asc_view *view, int64_t index)
{
    const int64_t strip = INT64_C(1) << view->strip_shift;
    const int64_t first_strip = (view->first_column >> view->strip_shift) * view->strip_stride;
    if (view->strip_shift == ASC_UNCUT_SHIFT)
        return in_bytes(view, asc_view_index(view, 0, 0), view->columns, view->rows,
                        view->row_stride);
    if (!has_even_rows(view))
        return in_bytes(view, asc_view_row(view, index * ASC_BAND) + first_strip,
                        asc_min_i64(ASC_BAND, view->rows - index * ASC_BAND) * strip,
                        strips_of(view), view->strip_stride);
    const int64_t start = asc_view_row(view, 0) + first_strip;
    if (has_dense_strips(view))
        return in_bytes(view, start, view->rows * strip, strips_of(view), view->strip_stride);
    return in_bytes(view, start + index * view->strip_stride, strip, view->rows, view->row_stride);
}

asc_matrix asc_matrix_at(asc_block *block, asc_block *owner, const char *name, asc_ref ref,
                         asc_view view, size_t alignment)
{
    if (ref.is_local) {
        const asc_span last = span_at(&view, span_count(&view) - 1);
        const asc_span before = span_at(&view, span_count(&view) > 1 ? span_count(&view) - 2 : 0);
        const uint64_t end =
            asc_span_end(asc_span_end(&last) > asc_span_end(&before) ? &last : &before);
        view.data = asc_local_range(block, owner, asc_local_memory(ref.local), ref.local, end,
                                    alignment, name);
    } else if (!(view.data = ref.global.address)) {
        asc_fault(block, ASC_ERR_KERNEL, "%s is a null pointer", name);
    }
    return (asc_matrix){name, ref, owner, view};
}

bool asc_view_is_zero(const asc_view *view)
{
    for (int64_t index = 0; index < span_count(view); index++) {
        asc_span span = span_at(view, index);
        span = asc_span_of_rows(span.start, span.bytes, span.rows, span.pitch);
        for (uint64_t row = 0; row < span.rows; row++)
            if (!asc_shadow_is_defined(view->data + span.start + row * span.pitch, span.bytes))
                return false;
    }
    return true;
}

void asc_view_clear(const asc_view *view)
{
    for (int64_t index = 0; index < span_count(view); index++) {
        asc_span span = span_at(view, index);
        span = asc_span_of_rows(span.start, span.bytes, span.rows, span.pitch);
        for (uint64_t row = 0; row < span.rows; row++)
            memset(view->data + span.start + row * span.pitch, 0, span.bytes);
    }
}

/* For a window of GM, one with the same spans, packed into `room`. */
static asc_view shadow_of(asc_block *block, const asc_matrix *matrix, unsigned char *room)
{
    const asc_view *view = &matrix->view;
    asc_view shadow = *view;
    if (matrix->ref.is_local) {
        shadow.data = asc_shadow_of(matrix->owner, matrix->ref.local.offset);
        return shadow;
    }
    const int64_t strip = INT64_C(1) << view->strip_shift;
    int64_t elements;
    if (view->strip_shift == ASC_UNCUT_SHIFT) {
        const int64_t pitch = asc_round_up_i64(view->columns, view->element.bits < 8 ? 2 : 1);
        shadow = asc_view_nd(view->element, view->rows, view->columns, pitch);
        elements = view->rows * pitch;
    } else {
        const int64_t height = asc_round_up_i64(view->rows, ASC_BAND);
        shadow = asc_view_nz(view->element, view->rows, view->columns, strip, height);
        shadow.first_column = view->first_column % strip;
        elements = strips_of(view) * strip * height;
    }
    if (asc_element_bytes(view->element, elements) > ASC_MOST_MOVED)
        asc_fault(block, ASC_ERR_KERNEL, "%s is larger than any memory of a core", matrix->name);
    shadow.data = room;
    return shadow;
}

static bool record(asc_block *block, asc_pipe pipe, asc_access access, const asc_matrix *matrix,
                   const asc_view *shadow)
{
    const asc_ref ref = matrix->ref;
    for (int64_t index = 0; index < span_count(&matrix->view); index++) {
        const asc_span span = span_at(&matrix->view, index);
        asc_operand operand = ref.is_local ? asc_local_rows(matrix->name, access, ref.local,
                                                            span.bytes, span.rows, span.pitch)
                                           : asc_global_rows(matrix->name, access, ref.global,
                                                             span.bytes, span.rows, span.pitch);
        operand.rows.start += span.start;
        operand.owner = ref.is_local && matrix->owner != block ? matrix->owner : NULL;
        if (!ref.is_local) {
            /* A window of GM is ND or has dense strips, and so is one span. */
            operand.shadow = shadow->data;
            operand.shadow_pitch = span_at(shadow, 0).pitch;
        }
        if (!asc_observe(block, &(asc_record){pipe, ASC_FLOW_OWN, 1, &operand}))
            return false;
    }
    return true;
}

bool asc_matrix_read(asc_block *block, asc_pipe pipe, const asc_matrix *matrix, asc_view *shadow)
{
    *shadow = shadow_of(block, matrix, asc_scratch_of(block)->read_shadow);
    if (!matrix->ref.is_local)
        asc_view_clear(shadow);
    return record(block, pipe, ASC_READ, matrix, shadow);
}

asc_view asc_matrix_new_shadow(asc_block *block, const asc_matrix *matrix)
{
    return shadow_of(block, matrix, asc_scratch_of(block)->written_shadow);
}

bool asc_matrix_write(asc_block *block, asc_pipe pipe, asc_access access, const asc_matrix *matrix,
                      const asc_view *shadow)
{
    return record(block, pipe, access, matrix, shadow);
}

void asc_matrix_move(asc_block *block, asc_pipe pipe, const asc_matrix *dst, const asc_matrix *src,
                     bool flip)
{
    const asc_line_kernels *lines = asc_lines_of(block);
    void (*move)(const asc_view *, const asc_view *) = flip ? lines->transpose : lines->copy;
    const bool is_atomic = !dst->ref.is_local && block->modes.atomic_op;
    if (block->check) {
        asc_view from;
        const asc_view to = asc_matrix_new_shadow(block, dst);
        if (!asc_matrix_read(block, pipe, src, &from))
            return;
        if (asc_view_is_zero(&from))
            asc_view_clear(&to);
        else
            move(&to, &from);
        if (!asc_matrix_write(block, pipe, is_atomic ? asc_store_access(block) : ASC_WRITE, dst,
                              &to))
            return;
    }
    block->poll.writes += !dst->ref.is_local;
    if (!is_atomic) {
        move(&dst->view, &src->view);
        return;
    }
    const asc_element element = src->view.element;
    for (int64_t row = 0; row < src->view.rows; row++)
        for (int64_t column = 0, run = 0; column < src->view.columns; column += run) {
            run = asc_view_run(&src->view, column);
            asc_atomic_combine(block, asc_view_at(&dst->view, row, column),
                               asc_view_at(&src->view, row, column),
                               (uint64_t)asc_element_bytes(element, run));
        }
}
