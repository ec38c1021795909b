#include "runtime/registers/watch.h"

#include "runtime/registers/unit.h"

#include <asccpu/reg/memory.h>
#include <asccpu/tiling.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, RECENT_LOADS = 4 };

/* The latest store to a data block. It may be under way while its era lasts. */
typedef struct {
    uint32_t era, bytes; /* a bit for each */
    const void *reg;
    asc_finding_place place;
} pending_store;

typedef struct asc_store_log {
    uint32_t function, era;
    uint32_t loads_wait_for, stores_wait_for; /* the latest era that a barrier has ended */
    asc_local recent[RECENT_LOADS];
    uint32_t loads;
    pending_store blocks[];
} asc_store_log;

static asc_store_log *log_of(asc_block *block)
{
    asc_register_state *state = asc_registers_of(block);
    if (!state->stores)
        state->stores = asc_block_allocate(
            block, sizeof(asc_store_log) + block->ub_bytes / BLOCK * sizeof(pending_store), NULL);
    asc_store_log *log = state->stores;
    if (log->function != state->unit.function || !state->unit.holders) {
        log->function = state->unit.function;
        log->loads_wait_for = log->stores_wait_for = log->era++;
        memset(log->recent, 0, sizeof log->recent);
    }
    return log;
}

void asc_reg_barrier_at(asc_site site, unsigned before, unsigned after)
{
    asc_block *block = asc_vector_enter(site, "asc_reg_barrier");
    if (!block || !block->check || !(before & ASC_REG_STORES))
        return;
    asc_store_log *log = log_of(block);
    if (after & ASC_REG_LOADS)
        log->loads_wait_for = log->era;
    if (after & ASC_REG_STORES)
        log->stores_wait_for = log->era;
    log->era++;
}

static asc_local tensor_at(const asc_block *block, uint32_t offset)
{
    return asc_pointer_operand(block, "", ASC_READ, block->ub + offset, 1).local;
}

static void report(asc_block *block, const pending_store *earlier, uint32_t offset, bool stores)
{
    const asc_local tensor = tensor_at(block, offset);
    asc_note_finding(
        block,
        &(asc_note){ASC_FINDING_MISSING_SYNC, .is_warning = stores, .other = earlier->place,
                    .tensor = &tensor, .bytes = asc_span_of(offset, 1),
                    .fix = stores ? "put LocalMemBar<VEC_STORE, VEC_STORE> between them"
                                  : "put LocalMemBar<VEC_STORE, VEC_LOAD> between them"},
        "it %s what the store of another register may still be writing: no LocalMemBar orders them",
        stores ? "writes" : "reads");
}

/* NULL is any register. */
static bool are_different(const void *one, const void *other)
{
    return one && other && one != other;
}

void asc_watch_loaded(asc_block *block, uint32_t offset, const void *reg)
{
    asc_store_log *log = log_of(block);
    /* What a load has waited for is over. */
    if (log->stores_wait_for < log->loads_wait_for)
        log->stores_wait_for = log->loads_wait_for;
    const pending_store *earlier = &log->blocks[offset / BLOCK];
    if (earlier->era > log->loads_wait_for && are_different(earlier->reg, reg) &&
        earlier->bytes >> offset % BLOCK & 1)
        report(block, earlier, offset, false);
}

void asc_watch_stored(asc_block *block, uint32_t offset, uint32_t bytes, const void *reg)
{
    asc_store_log *log = log_of(block);
    for (uint32_t at = offset, end = offset + bytes, next; at < end; at = next) {
        next = asc_min_u32(end, at / BLOCK * BLOCK + BLOCK);
        pending_store *store = &log->blocks[at / BLOCK];
        uint32_t written = UINT32_MAX >> (BLOCK - (next - at)) << at % BLOCK;
        if (store->era > log->stores_wait_for && are_different(store->reg, reg) &&
            store->bytes & written)
            report(block, store, at, true);
        if (store->era == log->era && store->reg == reg)
            written |= store->bytes;
        *store = (pending_store){log->era, written, reg, asc_place_of(block)};
    }
}

static void record(asc_block *block, asc_access access, asc_local tensor, uint32_t first,
                   uint32_t end)
{
    /* The one chip that has registers runs its vector work in order. */
    if (!(block->launch->chip->features & ASC_QUIRK_ORDERS_VECTOR_CALLS))
        ASC_NOTICE(block, ASC_PIPE_DRAINED, ASC_PIPE_V);
    ASC_RECORD(block, ASC_PIPE_V, ASC_FLOW_DEFINE,
               {access == ASC_READ ? "src" : "dst", access, .local = tensor,
                .rows = asc_span_of(first, end - first)});
}

void asc_watch_store_range(asc_block *block, uint32_t base, uint32_t first, uint32_t end)
{
    record(block, ASC_WRITE, tensor_at(block, base), first, end);
}

void asc_watch_load_range(asc_block *block, uint32_t base, uint32_t first, uint32_t end)
{
    const asc_local tensor = tensor_at(block, base);
    if (tensor.bytes)
        end = asc_min_u32(end, tensor.offset + tensor.bytes);
    if (first < end)
        record(block, ASC_READ, tensor, first, end);
}

/* An unrolled loop's last loads may lie wholly past their buffer, in the next. */
static bool has_run_over(asc_store_log *log, asc_local tensor)
{
    for (int i = 0; i < RECENT_LOADS; i++)
        if (log->recent[i].buffer && log->recent[i].buffer != tensor.buffer &&
            tensor.offset - log->recent[i].offset <= 2 * ASC_REG_BYTES)
            return true;
    log->recent[log->loads++ % RECENT_LOADS] = tensor;
    return false;
}

void asc_watch_load(asc_block *block, uint32_t offset, uint32_t bytes, const void *reg)
{
    asc_watch_loaded(block, offset, reg);
    if (!has_run_over(log_of(block), tensor_at(block, offset)))
        asc_watch_load_range(block, offset, offset, offset + bytes);
}
