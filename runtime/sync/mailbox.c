/* IBSet and IBWait: a word of GM that is 0 when the mailbox is empty and 1 when it is full. */
#include "runtime/core/record.h"
#include "runtime/memory/operands.h"

#include <asccpu/sync.h>
#include <asccpu/tiling.h>

#include <stdio.h>

typedef struct {
    asc_wait wait;
    int32_t *word;
    int32_t wanted;
} slot_wait;

static int32_t value_of(const slot_wait *slot)
{
    return __atomic_load_n(slot->word, __ATOMIC_ACQUIRE);
}

static bool holds(const asc_wait *wait)
{
    return value_of((const slot_wait *)wait) == ((const slot_wait *)wait)->wanted;
}

static void describe(const asc_wait *wait, char *text, size_t size)
{
    const slot_wait *slot = (const slot_wait *)wait;
    snprintf(text, size, "its mailbox to be %s%s", slot->wanted ? "set" : "emptied",
             (uint32_t)value_of(slot) > 1 ? ", whose GM was not zeroed" : "");
}

static void turn(asc_block *block, asc_global slot, int32_t from)
{
    if (!block)
        return;
    int32_t *word = (int32_t *)asc_gm_address(block, slot, sizeof *word, "the mailbox");
    const asc_span span = asc_span_of((uintptr_t)word, ASC_DATA_BLOCK_BYTES);
    ASC_OBSERVE(block, ASC_PIPE_ALL, 0);
    ASC_NOTICE(block, ASC_PIPE_DRAINED, ASC_PIPE_ALL);
    ASC_NOTICE(block, ASC_GM_EXEMPT, .span = &span);
    if (block->check &&
        !ASC_RECORD(block, ASC_PIPE_MTE2, ASC_FLOW_OWN,
                    asc_global_rows("the mailbox", ASC_READ, slot, span.bytes, 1, 0)))
        return;
    const slot_wait wait = {{holds, describe}, word, from};
    if (!holds(&wait.wait))
        block->launch->wait(block, &wait.wait);
    ASC_NOTICE(block, ASC_SIGNAL_TAKEN, .channel = span.start);
    ASC_NOTICE(block, ASC_PIPE_DRAINED, ASC_PIPE_ALL);
    ASC_NOTICE(block, ASC_SIGNALLED, ASC_PIPE_ALL, .channel = span.start);
    __atomic_store_n(word, !from, __ATOMIC_RELEASE);
    block->poll.writes++;
    block->launch->wake(block);
}

void asc_mailbox_set_at(asc_site site, asc_global slot)
{
    turn(asc_vector_enter(site, "asc_mailbox_set"), slot, 0);
}

void asc_mailbox_wait_at(asc_site site, asc_global slot)
{
    turn(asc_vector_enter(site, "asc_mailbox_wait"), slot, 1);
}

void asc_sync_buffer_at(asc_site site, asc_local buffer, uint32_t flags)
{
    asc_block *block = asc_vector_enter(site, "asc_sync_buffer");
    if (!block || !block->check || !buffer.buffer)
        return;
    const uint64_t bytes = (uint64_t)(flags ? flags : block->launch->blocks_of[ASC_VECTOR_CORE]) *
                           ASC_DATA_BLOCK_BYTES;
    if ((int32_t)buffer.bytes < (int64_t)bytes)
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_SCRATCH, .tensor = &buffer,
                                     .bytes = asc_span_of(buffer.offset, bytes),
                                     .fix = "make the buffer that large"},
                         "its buffer in UB needs %" PRIu64 " bytes, and has %" PRId32, bytes,
                         (int32_t)buffer.bytes);
}
