/* Hand-overs through a flag in GM that another block polls.
 *
 * A small write of integers may be a flag, so it is kept as a message. A read that comes upon one
 * looks the same whether it polls or races, so it is first given the bytes from before the write,
 * as the device could. A block that reads again at that line, with no other work on GM, polls: it
 * takes the message, and that line's reads of flags are no races. */
#ifndef ASC_CHECKER_POLLS_H
#define ASC_CHECKER_POLLS_H

#include "checker/knowledge.h"

enum { ASC_FLAG_BYTES = 32, ASC_FLAG_BUCKETS = 1 << 12, ASC_FLAG_SITES = 16 };

/* One block's writes of one address. */
typedef struct asc_gm_flag {
    struct asc_gm_flag *next; /* in its bucket */
    uint64_t address;
    uint32_t bytes, writer;
    bool is_taken;       /* the latest message */
    asc_message message; /* of the latest write */
    uint64_t first_time; /* the scalar unit's, at this phase's first */
    unsigned char before_first[ASC_FLAG_BYTES], before_latest[ASC_FLAG_BYTES];
} asc_gm_flag;

typedef struct asc_polls {
    _Atomic(asc_gm_flag *) buckets[ASC_FLAG_BUCKETS]; /* they only grow, and are read unlocked */
    uint32_t flag_count;
    ASC_LIST_OF(asc_site) sites; /* that poll */
} asc_polls;

typedef struct asc_probe {
    asc_site site;
    uint64_t address;
} asc_probe;

typedef struct asc_poller {
    asc_probe hit; /* the latest read that was given older bytes because its line was cached */
    asc_site site; /* the latest at which the block polled */
    struct {
        asc_site site;
        uint32_t flags;
    } writers[ASC_FLAG_SITES];
    ASC_LIST_OF(asc_gm_flag *) flags; /* those that it wrote in this phase */
    ASC_LIST_OF(asc_probe) probes;    /* reads that were given older bytes */
} asc_poller;

void asc_poller_reset(asc_poller *poller);
void asc_poller_free(asc_poller *poller);
void asc_polls_free(asc_polls *polls);

/* For each access to GM, once it is in the log and before it happens. */
void asc_check_flag_write(asc_block *block, asc_pipe pipe, const asc_operand *operand);
bool asc_may_write_flag(const asc_operand *operand);

typedef enum { ASC_NO_NEWS, ASC_MEETS_A_FLAG, ASC_SPINS_ON_ITS_CACHE } asc_flag_reading;

/* For ASC_GM_LOADED. It may change the value: a load that `hits` the scalar cache gets older bytes
 * even where it polls, unless it comes back for them without a flush. */
asc_flag_reading asc_check_flag_read(asc_block *block, const asc_notice *notice, bool hits);

/* Hold the launch's lock. */
bool asc_polls_at(const asc_polls *polls, asc_site site);

#endif
