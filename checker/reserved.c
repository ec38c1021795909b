/* Kernels often give all of UB to their buffers, and get away with it when the bytes that are
 * overwritten are dead at that time. So it is an error only once they are read. */
#include "checker/history.h"
#include "checker/state.h"

#include <asccpu/tiling.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES };

#define FIX                                                                                        \
    "leave the last 8 KiB of UB free, as ReserveLocalMemory(RESERVED_SIZE_8K) does in the tiling " \
    "function"

void asc_check_reserved_write(asc_block *block, const asc_span *bytes)
{
    asc_reserved *reserved = &block->check->reserved;
    reserved->writer = asc_place_of(block);
    reserved->bytes = *bytes;
    reserved->is_in_a_buffer |= block->pipe.used[ASC_UB] > bytes->start;
    for (uint64_t i = 0; i < bytes->bytes / BLOCK; i++)
        if (memchr(asc_shadow_of(block, bytes->start + i * BLOCK), 0, BLOCK))
            reserved->lost |= 1U << i;
}

void asc_check_reserved_use(asc_block *block, const asc_operand *operand)
{
    asc_reserved *reserved = &block->check->reserved;
    const asc_span used = asc_span_of_operand(operand);
    for (uint32_t left = reserved->lost; left; left &= left - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(left);
        const asc_span lost = asc_span_of(reserved->bytes.start + (uint64_t)i * BLOCK, BLOCK);
        asc_span common;
        if (!asc_spans_meet(&used, &lost, &common))
            continue;
        reserved->lost &= ~(1U << i);
        if (operand->access != ASC_READ)
            continue;
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_SCRATCH, .place = reserved->writer,
                                     .other = asc_place_of(block), .tensor = &operand->local,
                                     .bytes = reserved->bytes, .fix = FIX},
                         "it overwrites UB at %" PRIu64
                         " KiB, where data lies that is read afterwards",
                         reserved->bytes.start / 1024);
        reserved->has_done_harm = true;
        reserved->lost = 0;
        return;
    }
}

void asc_check_reserved_at_return(asc_block *block)
{
    const asc_reserved *reserved = &block->check->reserved;
    if (reserved->is_in_a_buffer && !reserved->has_done_harm)
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_SCRATCH, .is_warning = true,
                                     .place = reserved->writer, .fix = FIX},
                         "it overwrites UB at %" PRIu64
                         " KiB, inside a buffer; in this run nothing there was needed",
                         reserved->bytes.start / 1024);
}
