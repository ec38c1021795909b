/* A block's identity, and how it yields and fails. */
#include "runtime/core/current.h"
#include "runtime/core/fault_log.h"
#include "runtime/core/record.h"

#include <asccpu/launch.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_PATIENCE = 64, MOST_PATIENCE = 1024, LONGEST_WINDOW = 1 << 20 };

_Thread_local asc_block *asc_current_block __attribute__((tls_model("initial-exec")));
_Thread_local asc_block *asc_current_vector_block __attribute__((tls_model("initial-exec")));
ASC_THREAD_LOCAL asc_dim3 asc_simt_block, asc_simt_block_count;
_Thread_local asc_shortcut_state asc_shortcuts __attribute__((tls_model("initial-exec")));

void asc_block_reset(asc_block *block)
{
    block->modes =
        (asc_block_modes){{UINT64_MAX, UINT64_MAX}, .pad_value = UINT64_MAX, .cast_scale = 1};
    block->site = (asc_site){0};
    block->call = "the kernel's start";
    block->simt = NULL;
    block->poll = (asc_poll_watch){.window = 1, .patience = FIRST_PATIENCE};
    block->sweep = (asc_sweep_watch){0};
    block->observed = block->launch->observers[0] != NULL;
    block->memo_tag = block->observed ? 0 : (uintptr_t)block->launch->chip + block->launch->isa;
    if (block->observed)
        memset(block->memos, 0, sizeof block->memos);
    block->findings = block->allowed_reductions = 0;
    block->matrix = NULL;
    block->allocations = NULL;
    block->registers = NULL;
    block->scheduler = NULL;
    block->turns = NULL;
    block->static_arrays = NULL;
    block->open_memories = 1 << ASC_UB;
    memset((void *)block->shadows, 0, sizeof block->shadows);
    block->check = NULL;
    block->trace = NULL;
    asc_pipe_clear(&block->pipe);
}

typedef struct asc_allocation {
    struct asc_allocation *next;
    void (*release)(void *memory);
    max_align_t memory[];
} asc_allocation;

void *asc_block_allocate(asc_block *block, size_t bytes, void (*release)(void *memory))
{
    asc_allocation *added = calloc(1, sizeof *added + bytes);
    if (!added)
        asc_fault(block, ASC_ERR_MEMORY, "out of memory for a block's state");
    added->next = block->allocations;
    added->release = release;
    block->allocations = added;
    return added->memory;
}

void asc_block_free_allocations(asc_block *block)
{
    for (asc_allocation *next; block->allocations; block->allocations = next) {
        next = block->allocations->next;
        if (block->allocations->release)
            block->allocations->release(block->allocations->memory);
        free(block->allocations);
    }
}

void asc_block_skip(const char *call)
{
    if (!asc_current_block)
        asc_block_enter((asc_site){0}, call);
}

asc_block *asc_cube_enter(asc_site site, const char *call)
{
    asc_block *block = asc_block_enter(site, call);
    if (!block || block->core == ASC_CUBE_CORE ||
        !(block->launch->chip->features & ASC_FEATURE_SPLIT_CORES))
        return block;
    if (!asc_cube_block_of(block))
        asc_fault(block, ASC_ERR_KERNEL, "this is a cube core's call, and the launch has none");
    return NULL;
}

uint32_t asc_block_idx(void)
{
    const asc_block *block = asc_block_enter((asc_site){0}, "asc_block_idx");
    return block ? block->idx : 0;
}

uint32_t asc_block_num(void)
{
    const asc_block *block = asc_block_enter((asc_site){0}, "asc_block_num");
    return block ? block->num : 0;
}

asc_core asc_block_core(void)
{
    const asc_block *block = asc_block_enter((asc_site){0}, "asc_block_core");
    return block ? block->core : ASC_VECTOR_CORE;
}

uint32_t asc_sub_block_idx(void)
{
    const asc_block *block = asc_block_enter((asc_site){0}, "asc_sub_block_idx");
    return block && block->member == 2;
}

uint32_t asc_sub_block_num(void)
{
    const asc_block *block = asc_block_enter((asc_site){0}, "asc_sub_block_num");
    return !block ? 0 : block->member ? block->launch->group_size - 1 : 1;
}

uint32_t asc_block_thread(void)
{
    const asc_block *block = asc_block_enter((asc_site){0}, "asc_block_thread");
    return block ? block->thread : 0;
}

void asc_yield(void)
{
    asc_block *block = asc_block_enter((asc_site){0}, "asc_yield");
    if (block)
        block->launch->yield(block, NULL);
}

__attribute__((noinline, no_sanitize_address)) void asc_wipe_dead_frames(void)
{
    volatile uint64_t words[512];
    for (size_t i = 0; i < ASC_COUNT_OF(words); i++)
        words[i] = 0;
}

/* Each yield may start another block, with a stack and an arena of its own, so a block that merely
 * reads a lot must not yield. As in Brent's cycle search, one address is watched for ever longer
 * windows: a loop over any set of flags comes back to it, and a scan does not. */
void asc_block_watch_read(asc_block *block, const void *address)
{
    asc_poll_watch *poll = &block->poll;
    poll->has_hit = address == poll->address;
    if (poll->has_hit) {
        poll->reads = 0;
        if (++poll->hits >= poll->patience) {
            poll->hits = 0;
            poll->patience *= poll->patience < MOST_PATIENCE ? 2 : 1;
            block->launch->yield(block, address);
            if (poll->is_compared)
                asc_wipe_dead_frames();
        }
    }
    if (++poll->reads >= poll->window) {
        poll->address = address;
        poll->reads = 0;
        poll->window *= poll->window < LONGEST_WINDOW ? 2 : 1;
    }
}

asc_site_text asc_site_describe(asc_site site)
{
    enum { LONGEST_PATH = 256 };
    asc_site_text described = {""};
    if (site.file) {
        const size_t length = strlen(site.file);
        const size_t cut = length > LONGEST_PATH ? length - LONGEST_PATH : 0;
        snprintf(described.text, sizeof described.text, " at %s%s:%" PRIu32, cut ? "..." : "",
                 site.file + cut, site.line);
    }
    return described;
}

void asc_fault_as(asc_block *block, asc_status status, asc_finding_kind kind, const char *format,
                  ...)
{
    char cause[ASC_MESSAGE_BYTES / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    char message[ASC_MESSAGE_BYTES];
    snprintf(message, sizeof message, "%s %" PRIu32 ": %s%s: %s", asc_block_title(block->core),
             block->idx, asc_call_in_words(block->call, block->launch->is_ascend_c).text,
             asc_site_describe(block->site).text, cause);
    const asc_block_fault fault = {status, kind, cause, message};
    asc_fault_log_add(block, &fault);
    block->launch->fail(block, &fault);
}
