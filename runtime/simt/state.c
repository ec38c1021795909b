/* Tells a SIMT thread where it is, and runs threads as a plain loop. */
#include "runtime/simt/state.h"

ASC_THREAD_LOCAL asc_dim3 asc_simt_thread, asc_simt_thread_count;
ASC_THREAD_LOCAL bool asc_simt_waited;

void asc_simt_place(const asc_simt_state *state, uint32_t thread)
{
    asc_simt_thread = asc_simt_index_in(state->threads, thread);
    asc_simt_thread_count = state->threads;
    asc_simt_block = state->block_index;
    asc_simt_block_count = state->blocks;
}

void asc_simt_run_threads(asc_simt_state *state)
{
    for (asc_simt_waited = false; state->next < state->count && !asc_simt_waited;) {
        asc_simt_place(state, state->next);
        const uint32_t first = asc_simt_thread.x;
        state->next += state->threads.x - first; /* a thread that waits takes back the rest */
        state->row(state->args, first, state->threads.x);
        asc_simt_waited &= !state->row_is_taken;
        state->row_is_taken = false;
    }
}

asc_simt_state *asc_simt_enter(asc_site site, const char *call)
{
    asc_block *block = asc_block_enter(site, call);
    if (block && !block->simt)
        asc_fault(block, ASC_ERR_KERNEL, "this is not a SIMT function");
    return block ? block->simt : NULL;
}
