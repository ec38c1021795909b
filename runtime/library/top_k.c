/* TopK and Sort. Elements become unsigned keys that rise in the order that is wanted. */
#include "runtime/library/frame.h"

#include <asccpu/axes.h>
#include <asccpu/sort.h>

enum { MOST_INSERTED = 32, DIGITS = 256 };

typedef struct {
    uint64_t key;
    uint32_t column;
} entry;

typedef struct {
    asc_frame frame;
    const asc_top_k_params *params;
    const asc_plane *values, *indices, *src, *src_indices, *finished;
    size_t size;
} selection;

static uint64_t key_of(const selection *s, uint64_t bits)
{
    const uint32_t dtype = s->src->tensor.dtype;
    const uint64_t sign = UINT64_C(1) << (8 * s->size - 1), ones = sign | (sign - 1);
    if (dtype >= ASC_FLOAT16) {
        const uint64_t infinity = dtype == ASC_FLOAT32   ? 0x7f800000
                                  : dtype == ASC_FLOAT16 ? 0x7c00
                                                         : 0x7f80;
        const uint64_t magnitude = bits & ~sign;
        if (magnitude > infinity)
            return s->frame.call == ASC_CALL_TOP_K || !s->params->ascending ? 0 : ones;
        bits = bits & sign ? sign - magnitude : sign + magnitude;
    } else if (ASC_SET_SIGNED >> dtype & 1) {
        bits ^= sign;
    }
    return s->params->ascending ? bits : ones - bits;
}

/* Most elements lose to the k-th best so far, at the cost of one comparison. */
static entry *insert_best(entry *entries, uint32_t count, uint32_t k)
{
    for (uint32_t i = 1; i < count; i++) {
        const entry next = entries[i];
        if (i >= k && next.key >= entries[k - 1].key)
            continue;
        uint32_t place = i < k ? i : k - 1;
        for (; place > 0 && entries[place - 1].key > next.key; place--)
            entries[place] = entries[place - 1];
        entries[place] = next;
    }
    return entries;
}

static entry *sort_by_digits(entry *entries, entry *spare, uint32_t count, size_t digits)
{
    for (size_t shift = 0; shift < 8 * digits; shift += 8) {
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[(entries[i].key >> shift) % DIGITS + 1]++;
        for (uint32_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            spare[starts[(entries[i].key >> shift) % DIGITS]++] = entries[i];
        entry *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    return entries;
}

static void select_row(const selection *s, uint32_t row)
{
    const asc_top_k_params *p = s->params;
    entry *entries = (entry *)s->frame.work;
    /* Copies, since the results may lie on the sources. */
    uint64_t *values = (uint64_t *)(entries + 2 * (size_t)p->columns),
             *indices = values + p->columns;
    for (uint32_t column = 0; column < p->columns; column++) {
        values[column] = 0;
        indices[column] = column;
        asc_move_element(&values[column], asc_plane_at(s->src, row, column), s->size);
        if (s->src_indices)
            asc_move_element(&indices[column],
                             asc_plane_at(s->src_indices, p->packed ? row : 0, column),
                             s->src_indices->shape.bits / 8);
        entries[column] = (entry){key_of(s, values[column]), column};
    }
    const entry *best = p->k <= MOST_INSERTED
                            ? insert_best(entries, p->columns, p->k)
                            : sort_by_digits(entries, entries + p->columns, p->columns, s->size);
    const bool is_finished = s->finished && *asc_plane_at(s->finished, row, 0);
    for (uint32_t i = 0; i < p->k; i++) {
        const uint64_t index = is_finished ? p->columns : indices[best[i].column];
        asc_move_element(asc_plane_at(s->values, row, i), &values[best[i].column], s->size);
        if (s->indices)
            asc_move_element(asc_plane_at(s->indices, row, i), &index, s->indices->shape.bits / 8);
    }
}

static const asc_plane *take_results(selection *s, const char *name, asc_local tensor)
{
    const asc_top_k_params *p = s->params;
    asc_operand_size(s->frame.block, tensor.dtype, name);
    const uint64_t pitch = p->packed ? p->k : asc_round_up_to_blocks(p->k, (asc_dtype)tensor.dtype);
    return asc_frame_write(&s->frame, name, tensor,
                           (asc_plane_shape){p->rows, p->k, (uint32_t)pitch}, ASC_REACH_ROW);
}

static void take_indices(selection *s)
{
    const asc_top_k_params *p = s->params;
    const uint32_t dtypes = ASC_SET_OF(ASC_INT32) | ASC_SET_OF(ASC_UINT32) | ASC_SET_OF(ASC_INT64) |
                            ASC_SET_OF(ASC_UINT64);
    asc_require_dtype(s->frame.block, p->indices.dtype, dtypes, dtypes);
    s->indices = take_results(s, "dstIndex", p->indices);
    if (asc_is_given(p->src_indices)) {
        asc_require_same_dtype(s->frame.block, "dstIndex", p->indices.dtype, "srcIndex",
                               p->src_indices.dtype);
        s->src_indices =
            asc_frame_read(&s->frame, "srcIndex", p->src_indices,
                           (asc_plane_shape){p->packed ? p->rows : 1, p->columns, p->pitch},
                           p->packed ? ASC_REACH_ROW : ASC_REACH_ALL);
    }
    if (asc_is_given(p->finished))
        s->finished = asc_frame_read(&s->frame, "finish", p->finished,
                                     (asc_plane_shape){p->rows, 1}, ASC_REACH_ROW);
}

void asc_top_k_at(asc_site site, asc_library_call call, const asc_top_k_params *params,
                  const asc_temporary *temporary)
{
    selection s = {.params = params};
    asc_frame *frame = &s.frame;
    if (!asc_frame_open(frame, site, call, ASC_CALL_TOP_K, ASC_CALL_SORT, temporary))
        return;
    ASC_REQUIRE_PARAMS(frame->block, params);
    asc_frame_require_dtype(frame, params->src.dtype);
    asc_require_same_dtype(frame->block, "dst", params->values.dtype, "src", params->src.dtype);
    if (params->rows == 0 || params->columns == 0)
        return;
    asc_require_range(frame->block, "k", params->k, 1, params->columns);
    s.size = asc_size_of(params->src.dtype);
    s.src = asc_frame_read(frame, "src", params->src,
                           (asc_plane_shape){params->rows, params->columns, params->pitch},
                           ASC_REACH_ROW);
    s.values = take_results(&s, "dst", params->values);
    if (asc_is_given(params->indices))
        take_indices(&s);
    const uint32_t inner = s.src->shape.pitch;
    if (frame->level == ASC_LEVEL_CLASSIC && (inner % 32 || (params->packed && inner != 32)))
        asc_note_finding(frame->block, &(asc_note){ASC_FINDING_UNSUPPORTED, .fix = "pad each row"},
                         "inner is %" PRIu32 ", which is not %s32", inner,
                         params->packed ? "" : "a multiple of ");
    const uint32_t form = (params->packed ? ASC_FORM_PACKED : 0) |
                          (s.src_indices ? ASC_FORM_INDEXED : 0) |
                          (params->ascending ? ASC_FORM_ASCENDING : 0);
    const size_t bytes_for_each = 2 * sizeof(entry) + 2 * sizeof(uint64_t);
    asc_frame_begin(
        frame, (asc_temporary_query){0, (asc_dtype)params->src.dtype, 0, form, params->rows, inner},
        params->columns * bytes_for_each / sizeof(float));
    for (uint32_t row = 0; row < params->rows; row++)
        select_row(&s, row);
    asc_frame_end(frame);
}

void asc_full_sort_at(asc_site site, asc_local dst, asc_local scores, asc_local indices,
                      uint32_t repeats, const asc_temporary *temporary)
{
    asc_frame frame;
    if (!asc_frame_open(&frame, site, ASC_CALL_SORT, ASC_CALL_SORT, ASC_CALL_SORT, temporary))
        return;
    asc_require_range(frame.block, "repeats", (int32_t)repeats, 0, ASC_MAX_REPEATS);
    if (repeats == 0)
        return;
    const uint32_t count = repeats * ASC_SORT_GROUP;
    /* The merges begin when the sources have been read, so only dst must be apart from them. */
    asc_frame_write(&frame, "dst", asc_local_as(dst, ASC_UINT64), (asc_plane_shape){1, count},
                    ASC_REACH_OWN);
    frame.delegates = true;
    const asc_dtype dtype = repeats > 1 ? (asc_dtype)scores.dtype : ASC_DTYPE_NONE;
    asc_frame_begin(&frame, (asc_temporary_query){0, dtype, 0, 0, 1, count}, 0);
    asc_sort_at(site, dst, scores, indices, repeats, true);
    asc_frame_end(&frame);
}
