/* What the device guarantees about the order of one core's pipes, as vector clocks.
 *
 * A pipe's time moves on whenever it signals. A signal carries all that the pipe has waited for,
 * and a wait takes that over, so order is transitive. Two accesses are ordered if the later one's
 * pipe has waited for the earlier one's time. */
#ifndef ASC_CHECKER_ORDER_H
#define ASC_CHECKER_ORDER_H

#include "checker/findings.h"

typedef enum { ASC_IN_CORE, ASC_IN_GM, ASC_SPACES } asc_space;

typedef struct asc_touch {
    asc_span span;
    uint64_t time;
    asc_site site;
    const char *call;
    asc_access access;
    const char *operand;
} asc_touch;

/* A touch of this core's memory by another core of its group. */
typedef struct asc_visit {
    asc_touch touch;
    const asc_block *visitor;
    asc_pipe pipe;
    uint32_t phase;
} asc_visit;

/* One pipe's reads, or writes, of one space, in order of time. */
typedef ASC_LIST_OF(asc_touch) asc_history;

/* A few ranges that hold all of a history, so that an access elsewhere need not go through it. */
enum { ASC_OUTLINE_RANGES = 4 };
typedef struct asc_outline {
    uint64_t starts[ASC_OUTLINE_RANGES], ends[ASC_OUTLINE_RANGES];
} asc_outline;

typedef struct asc_flag {
    bool is_set;
    asc_site set_at;
    asc_clock clock;
    bool is_blamed; /* already, for a second set or for a wait that had another id */
    uint32_t extra_sets;
} asc_flag;

typedef struct asc_order {
    bool is_strict, orders_vector_calls;
    asc_clock now;
    asc_clock waited[ASC_PIPES]; /* for each pipe, the latest time of each that it knows is over */
    /* For each pipe, bit 2 * other + writes if that history may hold what it has not waited for. */
    uint16_t pending[ASC_SPACES][ASC_PIPES];
    uint64_t other_touches; /* in the core, by pipes other than V */
    bool used_events[ASC_EVENTS];
    asc_flag flags[ASC_EVENTS][ASC_EVENT_IDS]; /* cleared at the event's first use */
    asc_history histories[ASC_SPACES][ASC_PIPES][2];
    asc_outline gm_outlines[ASC_PIPES][2]; /* cleared when the history begins */
    ASC_LIST_OF(asc_visit) visits;
} asc_order;

void asc_order_reset(asc_order *order, bool is_strict, const asc_chip *chip);
void asc_order_free(asc_order *order);

/* ASC_PIPE_ALL stands for every pipe in both. */
asc_clock asc_order_signal(asc_order *order, asc_pipe pipe);
void asc_order_wait(asc_order *order, asc_pipe pipe, const asc_clock *clock);

void asc_check_set_flag(asc_block *block, asc_event event, uint32_t id);
void asc_check_wait_flag(asc_block *block, asc_event event, uint32_t id);
void asc_check_pipe_barrier(asc_block *block, asc_pipe pipe);

/* Reports the flags that are still set, and clears them. */
void asc_order_report_set_flags(asc_block *block);

static inline void asc_clock_join(asc_clock *into, const asc_clock *clock)
{
    for (int pipe = 0; pipe < ASC_PIPES; pipe++)
        into->of[pipe] = into->of[pipe] < clock->of[pipe] ? clock->of[pipe] : into->of[pipe];
}

static inline const unsigned char *asc_address_of_operand(const asc_operand *in_gm)
{
    return in_gm->global.address + (int64_t)(in_gm->rows.start - (uintptr_t)in_gm->global.address);
}

static inline asc_span asc_span_of_operand(const asc_operand *operand)
{
    const asc_span *rows = &operand->rows;
    return asc_span_of_rows(rows->start, rows->bytes, rows->rows, rows->pitch);
}

#endif
