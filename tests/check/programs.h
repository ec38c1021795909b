/* Random programs of accesses, flags and barriers for a 1:2 launch, and a plain model of their
 * order. */
#ifndef TESTS_CHECK_PROGRAMS_H
#define TESTS_CHECK_PROGRAMS_H

#include "tests/support/test.h"

/* Blocks are numbered group by group, the cube core first. A cell is a data block of GM. */
enum { MOST_BLOCKS = 9, MOST_STEPS = 700, CELLS = 96, LINES = MOST_BLOCKS * MOST_STEPS + 1 };

typedef enum { READ, WRITE, EVENT, DRAIN, SET, WAIT, SYNC_VECTORS, SYNC_CORES, POST, COLLECT } verb;

typedef struct {
    verb verb;
    asc_pipe pipe, waiter;
    int number; /* the cell; the flag's mode, which is also its id; or the mailbox */
    uint32_t line;
} step;

typedef struct {
    int blocks;
    int lengths[MOST_BLOCKS];
    step steps[MOST_BLOCKS][MOST_STEPS];
} program;

typedef struct {
    bool hangs;
    int races; /* pairs of lines */
    uint8_t racing[LINES][LINES / 8 + 1];
} verdict;

static inline bool lines_race(const verdict *v, uint32_t a, uint32_t b)
{
    return v->racing[a < b ? a : b][(a < b ? b : a) / 8] >> (a < b ? b : a) % 8 & 1;
}

/* Builds the whole happens-before graph, and tries every pair of accesses. */
void judge(const program *p, verdict *v);

#endif
