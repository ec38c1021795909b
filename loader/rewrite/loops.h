/* A SIMT function, and the loop over its thread's elements that it may end in:
 *
 *     void f(PARAMETERS) { PROLOGUE for (TYPE index = FIRST; CONDITION; index += STEP) BODY }
 */
#ifndef ASC_LOADER_REWRITE_LOOPS_H
#define ASC_LOADER_REWRITE_LOOPS_H

#include "loader/rewrite/tokens.h"

/* Indices of tokens. */
typedef struct {
    size_t parameters, opening, closing; /* the function's `(`, `{` and `}` */
    size_t keyword, index;
    size_t condition, increment, body; /* the first of each */
} cxx_loop;

/* Whether only the index tells one pass of one thread of a row from any other: the function calls
 * nothing, the first index rises with threadIdx.x, and the loop neither changes a variable from
 * outside it nor reads one that is the thread's own. */
bool cxx_loop_is_uniform(const cxx_tokens *tokens, const cxx_loop *loop);

/* Likewise for a function without such a loop: the name of the index, after whose declaration only
 * that tells the threads apart; or 0. */
size_t cxx_uniform_index(const cxx_tokens *tokens, const cxx_loop *function);

size_t cxx_rewrite_swaps(cxx_tokens *tokens, const cxx_loop *function);

enum { CXX_MOST_WAITERS = 256 };
typedef struct {
    size_t names[CXX_MOST_WAITERS], count;
} cxx_waiters;
void cxx_find_waiters(const cxx_tokens *tokens, cxx_waiters *waiters);

/* Whether these tokens may come to a barrier or a warp call, or spin on an atomic. */
bool cxx_may_wait(const cxx_tokens *tokens, size_t first, size_t end, const cxx_waiters *waiters);

#endif
