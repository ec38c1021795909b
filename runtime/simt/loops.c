/* Keeps the loops that threads hand over, and runs their passes side by side. */
#include "runtime/simt/loops.h"

#include "runtime/simt/scheduler.h"

#include <stdlib.h>
#include <string.h>

enum { FEW = 8 }; /* with fewer than one thread in so many left, turns cost more than they save */

enum { MOST_LOOP_BYTES = 512 };

typedef struct asc_simt_turns {
    asc_simt_turn_fn row;
    size_t loop_bytes, room;
    unsigned char *loops;
    bool is_last;
    bool is_live[ASC_MAX_LAUNCH_BOUND];
} asc_simt_turns;

/* The checker names what each thread does in the order of the source. A thread that has waited is
 * on a stack of its own. */
static bool takes_loops(const asc_simt_state *state)
{
    return state && !state->block->check && !state->scheduler && !state->is_in_turns;
}

static asc_simt_state *running(void)
{
    return asc_current_block ? asc_current_block->simt : NULL;
}

uint32_t asc_simt_take_row(void)
{
    asc_simt_state *state = running();
    if (!takes_loops(state))
        return 1;
    asc_simt_waited = state->row_is_taken = true; /* which ends the row's loop */
    return state->threads.x - asc_simt_thread.x;
}

/* What the thread's own frames hold is gone by the next turn. */
static bool points_into_frames(const asc_simt_state *state, const void *loop, size_t bytes)
{
    const uintptr_t low = (uintptr_t)__builtin_frame_address(0), span = (uintptr_t)state - low;
    bool does = false;
    for (size_t at = 0; at + sizeof low <= bytes; at += sizeof low) {
        uintptr_t word;
        memcpy(&word, (const char *)loop + at, sizeof word);
        does |= word - low < span;
    }
    return does;
}

static void release(void *turns)
{
    free(((asc_simt_turns *)turns)->loops);
}

static asc_simt_turns *start_turns(asc_simt_state *state, asc_simt_turn_fn row, size_t bytes)
{
    asc_block *block = state->block;
    if (!block->turns)
        block->turns = asc_block_allocate(block, sizeof *block->turns, release);
    asc_simt_turns *turns = block->turns;
    if (turns->room < bytes * state->count) {
        free(turns->loops);
        turns->loops = malloc(bytes * state->count);
        turns->room = turns->loops ? bytes * state->count : 0;
    }
    turns->row = row;
    turns->loop_bytes = bytes;
    memset(turns->is_live, 0, state->count);
    return turns->loops ? turns : NULL;
}

bool asc_simt_take_turns(asc_simt_turn_fn row, const void *loop, size_t bytes)
{
    asc_simt_state *state = running();
    if (!takes_loops(state) || bytes > MOST_LOOP_BYTES || points_into_frames(state, loop, bytes))
        return false;
    asc_simt_turns *turns = state->turns =
        state->turns ? state->turns : start_turns(state, row, bytes);
    if (!turns || turns->row != row)
        return false;
    const uint32_t thread = asc_simt_running(state);
    memcpy(turns->loops + thread * bytes, loop, bytes);
    return turns->is_live[thread] = true;
}

static void turn_of_row(void *args, uint32_t first, uint32_t end)
{
    const asc_simt_state *state = args;
    asc_simt_turns *turns = state->turns;
    const uint32_t start = asc_simt_running(state) - first;
    turns->row(turns->loops + start * turns->loop_bytes, turns->is_live + start, first, end,
               turns->is_last);
}

void asc_simt_finish_turns(asc_simt_state *state)
{
    asc_simt_turns *turns = state->turns;
    state->is_in_turns = true;
    state->row = turn_of_row;
    state->args = state;
    for (;;) {
        uint32_t live = 0;
        for (uint32_t thread = 0; thread < state->count; thread++)
            live += turns->is_live[thread];
        if (!live)
            return;
        turns->is_last = live * FEW < state->count;
        state->next = 0;
        asc_scheduler_run_all(state);
    }
}
