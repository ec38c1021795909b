/* The two loops that the 950 can put around each copy between GM and UB. */
#ifndef ASC_MEMORY_LOOP_MODE_H
#define ASC_MEMORY_LOOP_MODE_H

#include "runtime/registers/unit.h"

typedef struct asc_turns {
    const asc_copy_loop *loops; /* NULL if there is one turn */
    uint64_t done;
} asc_turns;

static inline asc_turns asc_turns_of(const asc_block *block, asc_copy_direction direction)
{
    const asc_register_state *state = block->registers;
    return (asc_turns){
        __builtin_expect(state && state->loops_run[direction], 0) ? state->loops[direction] : NULL};
}

/* Moves the tensors on from the last turn's place. False after the last turn. */
bool asc_next_turn(const asc_copy_loop *loops, uint64_t done, asc_local *local, asc_global *global);

/* The statement runs for each turn, with the two variables at that turn's place. */
#define ASC_EACH_TURN(block, direction, local, global)                                             \
    for (asc_turns turns = asc_turns_of(block, direction);                                         \
         turns.loops ? asc_next_turn(turns.loops, turns.done, &(local), &(global)) : !turns.done;  \
         turns.done++)

#endif
