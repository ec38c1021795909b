/* Order between blocks, as vector clocks: what a block knows is over on each pipe of each other.
 *
 * A signal is a message with all that its sender knows, and a wait takes that over. A barrier of
 * all the blocks orders everything, so it starts a new phase in which nothing is known. */
#ifndef ASC_CHECKER_KNOWLEDGE_H
#define ASC_CHECKER_KNOWLEDGE_H

#include "checker/order.h"

/* It never changes, and lasts for the launch. The block's own group is kept apart, so that a
 * hand-over inside it copies three clocks and shares the rest. NULL is knowing nothing. */
typedef struct asc_knowledge {
    const asc_clock *far; /* by serial; NULL for zeros */
    uint64_t number;      /* grows with what one block knows */
    uint32_t first;       /* the serial of near[0] */
    asc_clock near[ASC_GROUP_MEMBERS];
} asc_knowledge;

typedef struct asc_message {
    const asc_knowledge *known;
    uint32_t sender, phase;
    asc_clock clock; /* the sender's own */
} asc_message;

typedef ASC_LIST_OF(asc_message) asc_messages;
typedef ASC_LIST_OF(uint64_t) asc_times;

typedef struct asc_learner {
    const asc_knowledge *known;
    asc_messages unread; /* taken, but not yet part of `known` */
    uint64_t numbers;
    uint32_t phase;
    asc_clock phase_start;
    asc_times told[ASC_PIPES]; /* the block's own times that others may know, in order */
    uint64_t flush_time;       /* see asc_check_cache_flush */
    ASC_LIST_OF(void *) kept;  /* memory that lasts for the launch */
} asc_learner;

static inline uint64_t asc_known_time(const asc_knowledge *known, uint32_t serial, asc_pipe pipe)
{
    if (!known)
        return 0;
    const uint64_t far = known->far ? known->far[serial].of[pipe] : 0;
    const uint32_t member = serial - known->first;
    return member < ASC_GROUP_MEMBERS && known->near[member].of[pipe] > far
               ? known->near[member].of[pipe]
               : far;
}

/* For a block that starts, or that has passed a barrier of all the blocks. */
void asc_learner_start_phase(asc_block *block);
void asc_learner_free(asc_learner *learner);

/* All that `pipe` has done, and the scalar unit that sends it. */
asc_message asc_message_make(asc_block *block, asc_pipe pipe);
/* To be called for each of the block's own messages that another may take. */
void asc_message_commit(asc_block *block, const asc_message *message);
/* Holds back all of the block's later work. */
void asc_message_take(asc_block *block, const asc_message *message);
/* Adds it, in place of an earlier one from its sender. False if memory is out. */
bool asc_messages_add(asc_messages *messages, const asc_message *message);
/* One message that says what all these do. False if memory is out. */
bool asc_messages_sum(asc_block *block, const asc_messages *messages, asc_message *sum);

/* Reads what the block has taken first. */
const asc_knowledge *asc_knowledge_now(asc_block *block);

#endif
