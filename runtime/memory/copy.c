/* Every form of copy comes down to rows of bytes with a pitch on each side. */
#include "runtime/memory/atomic.h"
#include "runtime/memory/loop_mode.h"
#include "runtime/memory/ub.h"
#include "runtime/simd/moves.h"
#include "runtime/vector/constraints.h"

#include <asccpu/copy.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, MAX_PAD_LENGTH = (1 << 21) - 1 };

typedef struct {
    uint64_t rows;
    uint64_t bytes; /* of a row */
    uint64_t src_pitch, dst_pitch;
} row_layout;

static size_t common_size(asc_block *block, uint32_t dst_dtype, uint32_t src_dtype)
{
    asc_require_same_dtype(block, "dst", dst_dtype, "src", src_dtype);
    return asc_operand_size(block, dst_dtype, "dst");
}

static void require_params(asc_block *block, const asc_copy_params *params, int64_t most_length)
{
    ASC_REQUIRE_PARAMS(block, params);
    asc_require_fit(block, "rows", params->rows, ASC_MAX_COPY_ROWS);
    asc_require_fit(block, "length", params->length, most_length);
}

static row_layout count_layout(asc_block *block, uint32_t dst_dtype, uint32_t src_dtype,
                               uint64_t count)
{
    const size_t size = common_size(block, dst_dtype, src_dtype);
    if (count > UINT32_MAX)
        asc_fault(block, ASC_ERR_KERNEL, "count is %" PRIu64 ", far more than UB holds", count);
    const uint64_t bytes = count * size / BLOCK * BLOCK;
    if (block->check && bytes != count * size)
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_TRUNCATED, .is_warning = true,
                                     .fix = "use DataCopyPad, or round the count up"},
                         "of %" PRIu64 " elements, the last %" PRIu64 " are not copied: the "
                         "count form moves whole 32-byte data blocks",
                         count, count - bytes / size);
    return (row_layout){.rows = 1, .bytes = bytes};
}

static row_layout strided_layout(asc_block *block, uint32_t dst_dtype, uint32_t src_dtype,
                                 const asc_copy_params *params)
{
    common_size(block, dst_dtype, src_dtype);
    require_params(block, params, UINT16_MAX);
    asc_require_range(block, "src_gap", params->src_gap, 0, UINT16_MAX);
    asc_require_range(block, "dst_gap", params->dst_gap, 0, UINT16_MAX);
    return (row_layout){(uint64_t)params->rows, (uint64_t)params->length * BLOCK,
                        (uint64_t)(params->length + params->src_gap) * BLOCK,
                        (uint64_t)(params->length + params->dst_gap) * BLOCK};
}

static bool is_empty(const row_layout *layout)
{
    return layout->rows == 0 || layout->bytes == 0;
}

static unsigned char *ub_rows(asc_block *block, asc_local tensor, uint64_t rows, uint64_t bytes,
                              uint64_t pitch, const char *operand)
{
    return asc_ub_range(block, tensor, (rows - 1) * pitch + bytes, BLOCK, operand);
}

static size_t element_alignment(asc_global tensor)
{
    return asc_min_u64(asc_size_of(tensor.dtype), sizeof(uint64_t));
}

static void move_rows(unsigned char *dst, const unsigned char *src, const row_layout *layout)
{
    if (layout->src_pitch == layout->bytes && layout->dst_pitch == layout->bytes) {
        memmove(dst, src, layout->rows * layout->bytes);
        return;
    }
    for (uint64_t row = 0; row < layout->rows; row++)
        memmove(dst + row * layout->dst_pitch, src + row * layout->src_pitch, layout->bytes);
}

static bool is_packed(const row_layout *layout, uint64_t pitch)
{
    return layout->rows == 1 || pitch == layout->bytes;
}

static asc_rows rows_from(const unsigned char *src, const row_layout *layout)
{
    return (asc_rows){(const char *)src, (int64_t)layout->rows, (int64_t)layout->bytes,
                      (int64_t)layout->src_pitch};
}

/* Between GM and UB, which cannot overlap. */
static void move_apart(const asc_block *block, unsigned char *dst, const unsigned char *src,
                       const row_layout *layout)
{
    if (is_packed(layout, layout->src_pitch) && is_packed(layout, layout->dst_pitch)) {
        memmove(dst, src, layout->rows * layout->bytes);
        return;
    }
    const asc_rows rows = rows_from(src, layout);
    ASC_SIMD_SELECT(asc_moves, block->launch->isa)
        ->copy((char *)dst, (int64_t)layout->dst_pitch, &rows);
}

static bool sweeps(const asc_block *block)
{
    return atomic_load_explicit(&block->launch->sweeps, memory_order_relaxed);
}

/* The device reads one tile while it writes another. So once the blocks have written more than the
 * cache holds, a copy out bypasses it, and meanwhile fetches what follows the last copies in. */
static void move_out(asc_block *block, unsigned char *dst, const unsigned char *src,
                     const row_layout *layout)
{
    enum { BYTES_WORTH_A_FENCE = 4096 };
    asc_sweep_watch *sweep = &block->sweep;
    const uint64_t bytes = layout->rows * layout->bytes;
    const bool packed = is_packed(layout, layout->dst_pitch);
    sweep->written = packed && (uintptr_t)dst == sweep->next_write ? sweep->written + bytes : 0;
    sweep->next_write = (uintptr_t)dst + bytes;
    if (sweep->read_count > 0 && sweep->read_count < ASC_READ_STREAMS)
        sweep->reads[sweep->read_count].at = 0;
    sweep->read_count = 0;
    if (!sweeps(block) && sweep->written * block->num >= ASC_STREAMED_BYTES)
        atomic_store_explicit(&block->launch->sweeps, true, memory_order_relaxed);
    if (bytes < BYTES_WORTH_A_FENCE || !packed || !sweeps(block)) {
        move_apart(block, dst, src, layout);
        return;
    }
    const asc_moves *moves = ASC_SIMD_SELECT(asc_moves, block->launch->isa);
    const asc_rows rows = rows_from(src, layout);
    moves->stream((char *)dst, &rows, sweep->reads);
    moves->fence();
}

/* A copy in that goes on where an earlier one ended fetches the next tile too, or its start. */
static void move_in(asc_block *block, unsigned char *dst, const unsigned char *src,
                    const row_layout *layout)
{
    enum { BYTES_PAST_NEAR_CACHES = 2 << 20 };
    asc_sweep_watch *sweep = &block->sweep;
    const uint32_t stream = asc_min_u32(sweep->read_count, ASC_READ_STREAMS - 1);
    const bool packed = is_packed(layout, layout->src_pitch);
    const uint64_t bytes = packed ? layout->rows * layout->bytes : layout->bytes;
    const uint64_t pitch = packed ? bytes : layout->src_pitch;

    /* The device's software barriers poll their flags with copies. */
    asc_block_watch_read(block, src);
    const bool goes_on = (sweeps(block) || sweep->written * block->num >= BYTES_PAST_NEAR_CACHES) &&
                         packed && is_packed(layout, layout->dst_pitch) &&
                         sweep->reads[stream].at == (uintptr_t)src;
    const bool is_begun = goes_on && sweeps(block);
    if (goes_on)
        ASC_SIMD_SELECT(asc_moves, block->launch->isa)
            ->copy_and_fetch((char *)dst, (const char *)src, bytes,
                             is_begun ? ASC_QUARTERS_BEGUN : 4);
    else
        move_apart(block, dst, src, layout);
    atomic_thread_fence(memory_order_acquire);

    sweep->reads[stream] = (asc_upcoming){(uintptr_t)src + (packed ? 1 : layout->rows) * pitch,
                                          bytes, pitch, is_begun};
    sweep->read_count = stream + 1;
}

static asc_operand source_rows(asc_global src, const row_layout *layout)
{
    return asc_global_rows("src", ASC_READ, src, layout->bytes, layout->rows, layout->src_pitch);
}

static void notice_load(asc_block *block, void *to, asc_global src, const row_layout *layout)
{
    if (layout->rows == 1)
        ASC_NOTICE(block, ASC_GM_LOADED, ASC_PIPE_MTE2, .index = src.dtype,
                   .span = &(asc_span){(uintptr_t)src.address, layout->bytes, 1}, .value = to);
}

/* A copy that the checker has found out of bounds still moves the bytes that are inside, so that
 * the rest of the run is as it would be unchecked. Those outside read as zeros. */
__attribute__((cold)) static void move_inside(asc_block *block, asc_global gm, unsigned char *ub,
                                              const row_layout *layout, bool is_load)
{
    asc_span bounds = {0}, part;
    ASC_NOTICE(block, ASC_BOUNDS_ASKED, .global = &gm, .bounds = &bounds);
    for (uint64_t row = 0; row < layout->rows; row++) {
        const uint64_t offset = row * (is_load ? layout->src_pitch : layout->dst_pitch);
        const asc_span whole = asc_span_of((uintptr_t)gm.address + offset, layout->bytes);
        unsigned char *local = ub + row * (is_load ? layout->dst_pitch : layout->src_pitch);
        if (is_load)
            memset(local, 0, layout->bytes);
        if (!bounds.bytes || !asc_spans_meet(&whole, &bounds, &part))
            continue;
        unsigned char *global = gm.address + offset + (part.start - whole.start);
        local += part.start - whole.start;
        if (!is_load && block->modes.atomic_op)
            asc_atomic_combine(block, global, local, part.bytes);
        else
            memcpy(is_load ? local : global, is_load ? global : local, part.bytes);
    }
}

static void copy_in(asc_block *block, asc_local dst, asc_global src, row_layout layout)
{
    if (is_empty(&layout))
        return;
    unsigned char *to = ub_rows(block, dst, layout.rows, layout.bytes, layout.dst_pitch, "dst");
    const unsigned char *from = asc_gm_address(block, src, element_alignment(src), "src");
    ASC_OBSERVE(block, ASC_PIPE_MTE2, layout.rows * layout.bytes);
    if (block->check && !ASC_RECORD(block, ASC_PIPE_MTE2, ASC_FLOW_COPY,
                                    asc_local_rows("dst", ASC_WRITE, dst, layout.bytes, layout.rows,
                                                   layout.dst_pitch),
                                    source_rows(src, &layout))) {
        move_inside(block, src, to, &layout, true);
        return;
    }
    move_in(block, to, from, &layout);
    notice_load(block, to, src, &layout);
}

static void copy_out(asc_block *block, asc_global dst, asc_local src, size_t alignment,
                     row_layout layout)
{
    if (is_empty(&layout))
        return;
    unsigned char *from = ub_rows(block, src, layout.rows, layout.bytes, layout.src_pitch, "src");
    unsigned char *to = asc_gm_address(block, dst, alignment, "dst");
    ASC_OBSERVE(block, ASC_PIPE_MTE3, layout.rows * layout.bytes);
    if (block->check && !ASC_RECORD(block, ASC_PIPE_MTE3, ASC_FLOW_COPY,
                                    asc_global_rows("dst", asc_store_access(block), dst,
                                                    layout.bytes, layout.rows, layout.dst_pitch),
                                    asc_local_rows("src", ASC_READ, src, layout.bytes, layout.rows,
                                                   layout.src_pitch))) {
        move_inside(block, dst, from, &layout, false);
        return;
    }
    block->poll.writes++;
    atomic_thread_fence(memory_order_release);
    if (!block->modes.atomic_op) {
        move_out(block, to, from, &layout);
        return;
    }
    for (uint64_t row = 0; row < layout.rows; row++)
        asc_atomic_combine(block, to + row * layout.dst_pitch, from + row * layout.src_pitch,
                           layout.bytes);
}

/* Within UB, the vector pipe does the copying. */
static void copy_local(asc_block *block, asc_local dst, asc_local src, row_layout layout)
{
    if (is_empty(&layout))
        return;
    unsigned char *to = ub_rows(block, dst, layout.rows, layout.bytes, layout.dst_pitch, "dst");
    unsigned char *from = ub_rows(block, src, layout.rows, layout.bytes, layout.src_pitch, "src");
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    if (block->check)
        ASC_RECORD(
            block, ASC_PIPE_V, ASC_FLOW_COPY,
            asc_local_rows("dst", ASC_WRITE, dst, layout.bytes, layout.rows, layout.dst_pitch),
            asc_local_rows("src", ASC_READ, src, layout.bytes, layout.rows, layout.src_pitch));
    move_rows(to, from, &layout);
}

void asc_copy_in_at(asc_site site, asc_local dst, asc_global src, uint64_t count)
{
    asc_block *block = asc_vector_enter(site, "asc_copy_in");
    if (block)
        copy_in(block, dst, src, count_layout(block, dst.dtype, src.dtype, count));
}

void asc_copy_out_at(asc_site site, asc_global dst, asc_local src, uint64_t count)
{
    asc_block *block = asc_vector_enter(site, "asc_copy_out");
    if (block)
        copy_out(block, dst, src, element_alignment(dst),
                 count_layout(block, dst.dtype, src.dtype, count));
}

void asc_copy_local_at(asc_site site, asc_local dst, asc_local src, uint64_t count)
{
    asc_block *block = asc_vector_enter(site, "asc_copy_local");
    if (block)
        copy_local(block, dst, src, count_layout(block, dst.dtype, src.dtype, count));
}

void asc_copy_in_strided_at(asc_site site, asc_local dst, asc_global src,
                            const asc_copy_params *params)
{
    asc_block *block = asc_vector_enter(site, "asc_copy_in_strided");
    if (block)
        ASC_EACH_TURN(block, ASC_COPY_IN, dst, src)
            copy_in(block, dst, src, strided_layout(block, dst.dtype, src.dtype, params));
}

void asc_copy_out_strided_at(asc_site site, asc_global dst, asc_local src,
                             const asc_copy_params *params)
{
    asc_block *block = asc_vector_enter(site, "asc_copy_out_strided");
    if (block)
        ASC_EACH_TURN(block, ASC_COPY_OUT, src, dst)
            copy_out(block, dst, src, element_alignment(dst),
                     strided_layout(block, dst.dtype, src.dtype, params));
}

void asc_copy_local_strided_at(asc_site site, asc_local dst, asc_local src,
                               const asc_copy_params *params)
{
    asc_block *block = asc_vector_enter(site, "asc_copy_local_strided");
    if (block)
        copy_local(block, dst, src, strided_layout(block, dst.dtype, src.dtype, params));
}

static void require_pad_form(asc_block *block, const asc_copy_params *params, size_t size,
                             bool rows_may_overlap)
{
    asc_block_require(block, ASC_FEATURE_COPY_PAD, "DataCopyPad");
    require_params(block, params, MAX_PAD_LENGTH);
    if ((uint64_t)params->length & (size - 1))
        asc_fault(block, ASC_ERR_KERNEL, "%s is %" PRId64 ", not whole elements of %zu bytes",
                  asc_parameter_in_words("length", block->launch->is_ascend_c), params->length,
                  size);
    /* One row has no gap, and the 950's kernels leave what they computed for it. */
    if (params->rows == 1 && block->launch->chip->features & ASC_FEATURE_NEGATIVE_GAP)
        return;
    asc_require_range(block, "src_gap", params->src_gap, rows_may_overlap ? -params->length : 0,
                      UINT32_MAX);
    asc_require_range(block, "dst_gap", params->dst_gap, 0, UINT32_MAX);
}

static void require_padding(asc_block *block, const asc_pad_params *pad, size_t size)
{
    if (pad->reserved_word || !ASC_RESERVED_IS_ZERO(pad))
        asc_fault(block, ASC_ERR_KERNEL, "the padding's reserved words are not zero");
    asc_require_range(block, "the left padding", pad->left, 0, (int64_t)(BLOCK / size));
    asc_require_range(block, "the right padding", pad->right, 0, (int64_t)(BLOCK / size));
    if (pad->fill && pad->value && size >= sizeof(uint64_t))
        asc_fault(block, ASC_ERR_KERNEL, "the padding value must be 0 for a 64-bit dtype");
}

static void repeat_element(unsigned char *to, uint64_t bytes, const void *element, size_t size)
{
    uint64_t words[2] = {0}, at = 0;
    asc_move_element(words, element, size);
    for (size_t filled = size; filled < sizeof *words; filled *= 2)
        words[0] |= words[0] << 8 * filled;
    for (; at + sizeof *words <= bytes; at += sizeof *words)
        memcpy(to + at, &words[at & (size - 1) ? 1 : 0], sizeof *words);
    for (uint64_t word = words[0]; at < bytes; at++, word >>= 8)
        to[at] = (unsigned char)word;
}

/* If not, the rest of a row's last data block repeats its first element. */
static bool pads_with_value(const asc_block *block, const asc_pad_params *pad)
{
    return pad->left || pad->right ||
           (pad->fill && asc_has_rule(block, ASC_BASIC_COPY_PAD, PADS_ALONE));
}

static void write_padding(const asc_block *block, unsigned char *row, const row_layout *layout,
                          uint64_t padded_bytes, const asc_pad_params *pad, size_t size)
{
    const uint64_t before = pad->left * size;
    const uint64_t end = before + layout->bytes;
    const bool asked_for = pads_with_value(block, pad);
    uint64_t value[2] = {pad->fill ? pad->value : block->modes.pad_value, 0};
    for (uint64_t left = layout->rows; left > 0; left--, row += layout->dst_pitch) {
        repeat_element(row, before, value, size);
        repeat_element(row + end, padded_bytes - end, asked_for ? (void *)value : row, size);
    }
}

/* `padded` has the runs of UB that each get padding: the rows, or all of them as one. */
static bool observe_padded(asc_block *block, asc_local dst, asc_global src,
                           const row_layout *layout, const row_layout *padded,
                           uint64_t padded_bytes, const asc_pad_params *pad)
{
    const bool padding_is_defined =
        pad->fill || block->modes.has_pad_value || !pads_with_value(block, pad);
    unsigned char *shadow = asc_shadow_of(block, dst.offset);
    asc_operand source = source_rows(src, layout);
    source.shadow = shadow + pad->left * asc_size_of(dst.dtype);
    source.shadow_pitch = layout->dst_pitch;
    for (uint64_t row = 0; row < padded->rows; row++) {
        if (padded_bytes != padded->bytes)
            memset(shadow + row * padded->dst_pitch, padding_is_defined ? 0 : UINT8_MAX,
                   padded_bytes);
        memset(source.shadow + row * padded->dst_pitch, 0, padded->bytes);
    }
    return ASC_RECORD(
        block, ASC_PIPE_MTE2, ASC_FLOW_OWN,
        asc_local_rows("dst", ASC_WRITE, dst, padded_bytes, padded->rows, padded->dst_pitch),
        source);
}

static inline __attribute__((always_inline)) void
copy_in_padded(asc_block *block, asc_local dst, asc_global src, const asc_copy_params *params,
               const asc_pad_params *pad, bool is_compact)
{
    static const asc_pad_params no_padding;
    const size_t size = common_size(block, dst.dtype, src.dtype);
    require_pad_form(block, params, size, block->launch->chip->features & ASC_FEATURE_NEGATIVE_GAP);
    if (pad)
        require_padding(block, pad, size);
    else
        pad = &no_padding;

    const uint64_t rows = (uint64_t)params->rows, bytes = (uint64_t)params->length;
    const uint64_t run = is_compact ? rows * bytes : bytes;
    const uint64_t padded_bytes = asc_round_up_u64(run + (pad->left + pad->right) * size, BLOCK);
    const row_layout layout = {rows, bytes, bytes + (uint64_t)params->src_gap,
                               is_compact ? bytes
                                          : padded_bytes + (uint64_t)params->dst_gap * BLOCK};
    const row_layout padded = is_compact ? (row_layout){1, run} : layout;
    if (is_empty(&layout))
        return;
    ASC_EACH_TURN(block, ASC_COPY_IN, dst, src) {
        unsigned char *to = ub_rows(block, dst, padded.rows, padded_bytes, padded.dst_pitch, "dst");
        const unsigned char *from = asc_gm_address(block, src, 1, "src");
        ASC_OBSERVE(block, ASC_PIPE_MTE2, rows * bytes);
        if (block->check && !observe_padded(block, dst, src, &layout, &padded, padded_bytes, pad)) {
            move_inside(block, src, to + pad->left * size, &layout, true);
        } else {
            move_in(block, to + pad->left * size, from, &layout);
            notice_load(block, to + pad->left * size, src, &layout);
        }
        if (padded_bytes != run)
            write_padding(block, to, &padded, padded_bytes, pad, size);
    }
}

static void copy_out_unpadded(asc_block *block, asc_global dst, asc_local src,
                              const asc_copy_params *params, bool is_compact)
{
    require_pad_form(block, params, common_size(block, dst.dtype, src.dtype), false);
    const uint64_t bytes = (uint64_t)params->length;
    const row_layout layout = {
        (uint64_t)params->rows, bytes,
        is_compact ? bytes : asc_round_up_u64(bytes, BLOCK) + (uint64_t)params->src_gap * BLOCK,
        bytes + (uint64_t)params->dst_gap};
    ASC_EACH_TURN(block, ASC_COPY_OUT, src, dst)
        copy_out(block, dst, src, 1, layout);
}

void asc_copy_in_pad_at(asc_site site, asc_local dst, asc_global src, const asc_copy_params *params,
                        const asc_pad_params *pad)
{
    asc_block *block = asc_vector_enter(site, "asc_copy_in_pad");
    if (block)
        copy_in_padded(block, dst, src, params, pad, false);
}

void asc_copy_out_pad_at(asc_site site, asc_global dst, asc_local src,
                         const asc_copy_params *params)
{
    asc_block *block = asc_vector_enter(site, "asc_copy_out_pad");
    if (block)
        copy_out_unpadded(block, dst, src, params, false);
}

static asc_block *enter_compact(asc_site site, const char *call)
{
    asc_block *block = asc_vector_enter(site, call);
    if (block)
        asc_block_require(block, ASC_FEATURE_SIMT, "compact copies");
    return block;
}

void asc_copy_in_compact_at(asc_site site, asc_local dst, asc_global src,
                            const asc_copy_params *params, const asc_pad_params *pad)
{
    asc_block *block = enter_compact(site, "asc_copy_in_compact");
    if (block)
        copy_in_padded(block, dst, src, params, pad, true);
}

void asc_copy_out_compact_at(asc_site site, asc_global dst, asc_local src,
                             const asc_copy_params *params)
{
    asc_block *block = enter_compact(site, "asc_copy_out_compact");
    if (block)
        copy_out_unpadded(block, dst, src, params, true);
}

uint64_t asc_get_pad_value(void)
{
    const asc_block *block = asc_current_block;
    return block && block->modes.has_pad_value ? block->modes.pad_value : 0;
}

void asc_set_pad_value_at(asc_site site, uint64_t value)
{
    asc_block *block = asc_block_enter(site, "asc_set_pad_value");
    if (!block)
        return;
    block->modes.pad_value = value;
    block->modes.has_pad_value = true;
}
