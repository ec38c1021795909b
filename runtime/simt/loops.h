#ifndef ASC_SIMT_LOOPS_H
#define ASC_SIMT_LOOPS_H

#include "runtime/simt/state.h"

/* After all threads have returned, of which some have left their loops in `state->turns`. */
void asc_simt_finish_turns(asc_simt_state *state);

#endif
