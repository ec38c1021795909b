/* All that the checker keeps, for a launch and for each live block. Private to this folder. */
#ifndef ASC_CHECKER_STATE_H
#define ASC_CHECKER_STATE_H

#include "checker/buffers.h"
#include "checker/cache.h"
#include "checker/channels.h"
#include "checker/extents.h"
#include "checker/gm_log.h"
#include "checker/order.h"
#include "checker/polls.h"
#include "checker/reserved.h"
#include "checker/undefined.h"
#include "checker/workspace_map.h"

typedef struct asc_block_check {
    struct asc_block_check *next_idle;
    uint32_t leases;
    uint64_t raw_pointers, unbounded_accesses;
    asc_order order;
    asc_buffer_notes buffers[ASC_MAX_BUFFERS];
    asc_learner learner;
    asc_poller poller;
    asc_gm_log log; /* of this phase */
    asc_cache cache;
    asc_finding_place mode_setters[ASC_LASTING_MODES];
    uint64_t mapped_pages[16]; /* see strays.c */
    asc_undefined undefined;
    asc_reserved reserved;
    unsigned char *shadows[ASC_MEMORIES]; /* kept for the next block */
    struct asc_accessors *accessors;      /* these two are the block's, from their first use */
    struct asc_threads *threads;
} asc_block_check;

/* A phase runs from one barrier of all the launch's blocks to the next. */
typedef struct asc_launch_check {
    bool is_strict;
    uint32_t blocks; /* of both kinds */
    asc_findings findings;
    asc_extents extents;
    asc_workspace_map workspace;
    atomic_bool *is_heard; /* by serial: another block has taken a signal of its in this phase */
    atomic_uint phase_number;

    pthread_mutex_t lock; /* for the rest */
    asc_block_check *idle;
    asc_channels channels;
    asc_polls polls;
    ASC_LIST_OF(asc_span) exempt;
    ASC_LIST_OF(asc_old_load) old_loads;
    asc_gm_log phase, writes, lines;
    asc_finding_place last_call; /* of the first block */
    bool blocks_disagree;
    asc_status fault_status; /* of the lowest block with a fault that is no finding */
    uint32_t fault_serial;
    uint32_t fatal_kinds; /* a bit for each kind of finding that ended a block */
    char fault_message[ASC_MESSAGE_BYTES];
    bool workspace_has_race, out_of_memory;
    uint64_t raw_pointers, unbounded_accesses;
} asc_launch_check;

/* For a flag that is set. */
static inline asc_finding_place asc_order_setter_of(const asc_block *block, asc_event event,
                                                    uint32_t id)
{
    return (asc_finding_place){block->check->order.flags[event][id].set_at,
                               block->launch->is_ascend_c ? asc_flag_call_name(event, true)
                                                          : "asc_set_flag",
                               block->idx, block->core};
}

/* Ends the running block, and with it the launch. No lock may be held. */
__attribute__((noreturn)) static inline void asc_check_out_of_memory(void)
{
    asc_fault(asc_current_block, ASC_ERR_MEMORY, "out of memory for the checker");
}

#define asc_check_push(list, ...)                                                                  \
    (asc_list_reserve(list, 1) ? (void)((list)->items[(list)->count++] = (__VA_ARGS__))            \
                               : asc_check_out_of_memory())

#endif
