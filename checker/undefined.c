/* uninit-read: carries undefined bytes through copies, to outputs and scalars. */
#include "checker/gm_access.h"
#include "checker/state.h"

#include <asccpu/copy.h>
#include <asccpu/tiling.h>

enum {
    MOST_OUTPUTS = ASC_MAX_COPY_ROWS + 1, /* one for each row of a copy; more are taken to stay */
    PIECE_BYTES = 1024
};

void asc_check_undefined_outputs(asc_block *block)
{
    __typeof__(block->check->undefined.outputs) *outputs = &block->check->undefined.outputs;
    for (size_t i = 0; i < outputs->count; i++) {
        const asc_undefined_output *output = &outputs->items[i];
        const asc_gm_extent extent =
            asc_extents_find(&block->launch->check->extents, block->launch, output->start);
        asc_note_finding(
            block,
            &(asc_note){ASC_FINDING_UNINIT_READ, .place = output->place, .area = &extent.area,
                        .bytes = asc_span_of(output->start, output->end - output->start)},
            "the output gets bytes that come from never-written UB, workspace or padding");
    }
    outputs->count = 0;
}

static void cover_outputs(asc_block *block, const asc_span *written)
{
    __typeof__(block->check->undefined.outputs) *outputs = &block->check->undefined.outputs;
    size_t kept = 0;
    for (size_t i = 0; i < outputs->count; i++) {
        asc_undefined_output output = outputs->items[i];
        const asc_span bytes = asc_span_of(output.start, output.end - output.start);
        asc_span common;
        /* A hole in the middle leaves the rest undefined all the same. */
        if (asc_spans_meet(written, &bytes, &common)) {
            if (common.start == output.start)
                output.start += common.bytes;
            else if (common.start + common.bytes == output.end)
                output.end = common.start;
        }
        if (output.start < output.end)
            outputs->items[kept++] = output;
    }
    outputs->count = kept;
}

/* NULL for memory that counts as defined. */
static asc_workspace_map *map_of(const asc_block *block, const asc_gm_extent *extent)
{
    if (extent->output)
        return extent->output;
    if (extent->ledger)
        return &extent->ledger->map;
    return extent->role == ASC_GM_USER_WORKSPACE ? &block->launch->check->workspace : NULL;
}

/* `shadow` is NULL if all the bytes are defined. */
static void write_gm_bytes(asc_block *block, const asc_gm_extent *extent, asc_access access,
                           uint64_t address, uint64_t bytes, const unsigned char *shadow)
{
    /* An output's undefined bytes are reported now, and not again by whatever reads them. */
    const bool is_output =
        extent->role <= ASC_GM_BUFFER && !(extent->ledger && extent->ledger->is_scratch);
    if (map_of(block, extent))
        asc_workspace_map_write(map_of(block, extent), address, bytes, is_output ? NULL : shadow,
                                access < ASC_ATOMIC);
    if (!shadow || !is_output || address >= extent->end)
        return;
    uint64_t first = 0, end = asc_min_u64(bytes, extent->end - address);
    while (first < end && !shadow[first])
        first++;
    while (first < end && !shadow[end - 1])
        end--;
    if (first == end)
        return;
    if (block->check->undefined.outputs.count == MOST_OUTPUTS)
        asc_check_undefined_outputs(block);
    asc_check_push(&block->check->undefined.outputs,
                   (asc_undefined_output){address + first, address + end, asc_place_of(block)});
}

static bool rows_are_defined(const unsigned char *shadow, const asc_span *rows, uint64_t pitch)
{
    const asc_span merged = asc_span_of_rows(0, rows->bytes, rows->rows, pitch);
    for (uint64_t row = 0; row < merged.rows; row++)
        if (!asc_shadow_is_defined(shadow + row * pitch, merged.bytes))
            return false;
    return true;
}

static void write_gm(asc_block *block, const asc_operand *o, const unsigned char *shadow,
                     uint64_t pitch)
{
    const asc_gm_extent extent = asc_check_extent_of(block, o->global);
    const asc_span merged = asc_span_of_operand(o);
    if (o->access < ASC_ATOMIC)
        cover_outputs(block, &merged);
    if (shadow && rows_are_defined(shadow, &o->rows, pitch))
        shadow = NULL;
    const asc_span *rows = shadow ? &o->rows : &merged;
    for (uint64_t row = 0; (shadow || map_of(block, &extent)) && row < rows->rows; row++)
        write_gm_bytes(block, &extent, o->access, rows->start + row * rows->pitch, rows->bytes,
                       shadow ? shadow + row * pitch : NULL);
}

static bool may_hold_undefined(const asc_gm_extent *extent, const asc_operand *o)
{
    return extent->role == ASC_GM_USER_WORKSPACE || extent->ledger || extent->output ||
           asc_span_end(&o->rows) > extent->end;
}

/* Sets those bytes of `shadow` whose GM is undefined. */
static void read_gm_bytes(const asc_block *block, const asc_gm_extent *extent, uint64_t address,
                          uint64_t bytes, unsigned char *shadow)
{
    if (map_of(block, extent))
        asc_workspace_map_read(map_of(block, extent), address, bytes, shadow);
    if (extent->role != ASC_GM_USER_WORKSPACE && address + bytes > extent->end) {
        const uint64_t inside = address < extent->end ? extent->end - address : 0;
        memset(shadow + inside, UINT8_MAX, bytes - inside);
    }
}

static void read_gm(const asc_block *block, const asc_operand *o, unsigned char *shadow,
                    uint64_t pitch)
{
    const asc_gm_extent extent = asc_check_extent_of(block, o->global);
    for (uint64_t row = 0; may_hold_undefined(&extent, o) && row < o->rows.rows; row++)
        read_gm_bytes(block, &extent, o->rows.start + row * o->rows.pitch, o->rows.bytes,
                      shadow + row * pitch);
}

static unsigned char *shadow_of(const asc_block *block, const asc_operand *o)
{
    return asc_shadow_of(o->owner ? o->owner : block, o->rows.start);
}

static bool is_defined(const asc_block *block, const asc_operand *o)
{
    if (!o->in_gm)
        return rows_are_defined(shadow_of(block, o), &o->rows, o->rows.pitch);
    const asc_gm_extent extent = asc_check_extent_of(block, o->global);
    const asc_span rows = asc_span_of_operand(o);
    unsigned char shadow[PIECE_BYTES];
    for (uint64_t row = 0; may_hold_undefined(&extent, o) && row < rows.rows; row++) {
        for (uint64_t done = 0; done < rows.bytes; done += PIECE_BYTES) {
            const uint64_t bytes = asc_min_u64(PIECE_BYTES, rows.bytes - done);
            memset(shadow, 0, bytes);
            read_gm_bytes(block, &extent, rows.start + row * rows.pitch + done, bytes, shadow);
            if (!asc_shadow_is_defined(shadow, bytes))
                return false;
        }
    }
    return true;
}

static void set_all(asc_block *block, const asc_operand *o, bool defined)
{
    const asc_span rows = asc_span_of_operand(o);
    if (!o->in_gm) {
        for (uint64_t row = 0; row < rows.rows; row++)
            memset(shadow_of(block, o) + row * rows.pitch, defined ? 0 : UINT8_MAX, rows.bytes);
        return;
    }
    write_gm(block, o, NULL, 0);
    if (defined)
        return;
    const asc_gm_extent extent = asc_check_extent_of(block, o->global);
    unsigned char shadow[PIECE_BYTES];
    memset(shadow, UINT8_MAX, sizeof shadow);
    for (uint64_t row = 0; row < rows.rows; row++)
        for (uint64_t done = 0; done < rows.bytes; done += PIECE_BYTES)
            write_gm_bytes(block, &extent, o->access, rows.start + row * rows.pitch + done,
                           asc_min_u64(PIECE_BYTES, rows.bytes - done), shadow);
}

static void copy_rows(asc_block *block, const asc_operand *dst, const asc_operand *src,
                      bool skips_gm)
{
    if (dst->in_gm) {
        if (!skips_gm)
            write_gm(block, dst, shadow_of(block, src), src->rows.pitch);
    } else if (src->in_gm) {
        set_all(block, dst, true);
        if (!skips_gm)
            read_gm(block, src, shadow_of(block, dst), dst->rows.pitch);
    } else {
        for (uint64_t row = 0; row < dst->rows.rows; row++)
            memmove(shadow_of(block, dst) + row * dst->rows.pitch,
                    shadow_of(block, src) + row * src->rows.pitch, dst->rows.bytes);
    }
}

static void report_read(asc_block *block, const asc_undefined_read *read)
{
    asc_note_finding(block,
                     &(asc_note){ASC_FINDING_UNINIT_READ, .place = read->place, .area = &read->area,
                                 .bytes = read->element},
                     "the value comes from never-written UB, workspace or padding");
}

void asc_check_undefined_read(asc_block *block)
{
    asc_undefined_read *read = &block->check->undefined.read;
    if (read->place.call)
        report_read(block, read);
    read->place.call = NULL;
}

void asc_undefined_reset(asc_undefined *undefined)
{
    undefined->outputs.count = 0;
    undefined->read.place.call = NULL;
    undefined->has_loaded = false;
    memset(undefined->moving_lines, 0, sizeof undefined->moving_lines);
}

static uint64_t index_of(const asc_area *area, const asc_span *element)
{
    return (element->start - area->start) / element->bytes;
}

/* Whether a store takes its value from the undefined read before it, as in a loop that goes element
 * by element: it is on that line, has that index, or has followed other reads. */
static bool passes_on(asc_block *block, const asc_operand *store)
{
    asc_undefined *undefined = &block->check->undefined;
    const asc_undefined_read *read = &undefined->read;
    uint32_t *line =
        &undefined->moving_lines[block->site.line % ASC_COUNT_OF(undefined->moving_lines)];
    if (!read->place.call) {
        *line = undefined->has_loaded ? block->site.line : *line;
        return false;
    }
    const asc_area area = asc_check_area_of(block, store->local);
    if (block->site.file && asc_same_site(read->place.site, block->site))
        return true;
    /* A buffer's first element is no padding, but as a rule the result of a reduction. */
    const uint64_t index = index_of(&read->area, &read->element);
    return block->site.file && index > 0 &&
           (*line == block->site.line || index_of(&area, &store->rows) == index);
}

static void move_scalar(asc_block *block, const asc_operand *o)
{
    asc_undefined *undefined = &block->check->undefined;
    if (o->access == ASC_READ) {
        undefined->has_loaded = true;
        if (!undefined->read.place.call &&
            !(o->in_gm ? is_defined(block, o)
                       : asc_shadow_is_defined(shadow_of(block, o), o->rows.bytes)))
            undefined->read =
                (asc_undefined_read){asc_place_of(block),
                                     o->in_gm ? asc_check_extent_of(block, o->global).area
                                              : asc_check_area_of(block, o->local),
                                     o->rows};
        return;
    }
    if (o->in_gm) {
        write_gm(block, o, NULL, 0);
    } else {
        const bool is_undefined = passes_on(block, o);
        memset(shadow_of(block, o), is_undefined ? UINT8_MAX : 0, o->rows.bytes);
        if (is_undefined)
            undefined->read.place.call = NULL;
    }
    undefined->has_loaded = false;
    asc_check_undefined_read(block);
}

void asc_check_flow(asc_block *block, const asc_record *record, bool skips_gm)
{
    const asc_operand *operands = record->operands;
    if (record->flow == ASC_FLOW_COPY) {
        copy_rows(block, &operands[0], &operands[1], skips_gm);
        return;
    }
    bool defined = true;
    for (uint32_t i = 0; record->flow == ASC_FLOW_MIX && i < record->count && defined; i++)
        defined = operands[i].access != ASC_READ || (operands[i].in_gm && skips_gm) ||
                  is_defined(block, &operands[i]);

    for (const asc_operand *o = operands; o < operands + record->count; o++) {
        if (o->in_gm && skips_gm)
            continue;
        if (record->flow == ASC_FLOW_SCALAR)
            move_scalar(block, o);
        else if (o->access == ASC_SPOIL || (o->access != ASC_READ && record->flow != ASC_FLOW_OWN))
            set_all(block, o, defined && o->access != ASC_SPOIL);
        else if (o->in_gm && o->access != ASC_READ)
            write_gm(block, o, o->shadow, o->shadow_pitch);
        else if (o->in_gm && o->shadow)
            read_gm(block, o, o->shadow, o->shadow_pitch);
    }
}
