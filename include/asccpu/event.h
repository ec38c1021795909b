/* Inside a kernel: ordering between a core's pipes.
 *
 * The device runs its pipes side by side. Here they run in program order, so these calls only keep
 * the flags, and fault where the device would hang. */
#ifndef ASCCPU_EVENT_H
#define ASCCPU_EVENT_H

#include <asccpu/block.h>

#define ASC_EVENT_IDS 8

typedef enum asc_pipe {
    ASC_PIPE_S = 0,    /* scalar */
    ASC_PIPE_V = 1,    /* vector */
    ASC_PIPE_MTE2 = 2, /* GM to UB or L1 */
    ASC_PIPE_MTE3 = 3, /* UB to GM */
    ASC_PIPE_ALL = 4,
    ASC_PIPE_MTE1 = 5, /* L1 to L0 */
    ASC_PIPE_M = 6,    /* matrix */
    ASC_PIPE_FIX = 7   /* out of L0C */
} asc_pipe;

/* The event by which pipe `b` waits for pipe `a`. */
#define ASC_EVENT_BETWEEN(a, b) ((a) < 4 && (b) < 4 ? 4 * (a) + (b) : 16 + 8 * (a) + (b))

/* HardEvent. In ASC_A_B, pipe B waits for pipe A. */
typedef enum asc_event {
    ASC_S_V = 1,
    ASC_S_MTE2 = 2,
    ASC_S_MTE3 = 3,
    ASC_V_S = 4,
    ASC_V_MTE2 = 6,
    ASC_V_MTE3 = 7,
    ASC_MTE2_S = 8,
    ASC_MTE2_V = 9,
    ASC_MTE2_MTE3 = 11,
    ASC_MTE3_S = 12,
    ASC_MTE3_V = 13,
    ASC_MTE3_MTE2 = 14,
    ASC_V_MTE1 = 29,
    ASC_V_M = 30,
    ASC_V_FIX = 31,
    ASC_MTE2_MTE1 = 37,
    ASC_MTE2_M = 38,
    ASC_MTE2_FIX = 39,
    ASC_MTE3_MTE1 = 45,
    ASC_MTE3_FIX = 47,
    ASC_MTE1_V = 57,
    ASC_MTE1_MTE2 = 58,
    ASC_MTE1_MTE3 = 59,
    ASC_MTE1_M = 62,
    ASC_MTE1_FIX = 63,
    ASC_M_S = 64,
    ASC_M_V = 65,
    ASC_M_MTE2 = 66,
    ASC_M_MTE1 = 69,
    ASC_M_FIX = 71,
    ASC_FIX_S = 72,
    ASC_FIX_V = 73,
    ASC_FIX_MTE2 = 74,
    ASC_FIX_MTE3 = 75,
    ASC_FIX_MTE1 = 77,
    ASC_FIX_M = 78
} asc_event;

/* SetFlag and WaitFlag. A wait faults unless a set came before it. */
ASC_API void asc_set_flag_at(asc_site site, asc_event event, uint32_t id);
ASC_API void asc_wait_flag_at(asc_site site, asc_event event, uint32_t id);
#define asc_set_flag(...) asc_set_flag_at(ASC_HERE, __VA_ARGS__)
#define asc_wait_flag(...) asc_wait_flag_at(ASC_HERE, __VA_ARGS__)

/* FetchEventID peeks at a free id; AllocEventID reserves it until ReleaseEventID. The first two
 * fault if all are reserved. */
ASC_API uint32_t asc_fetch_event_id_at(asc_site site, asc_event event);
ASC_API uint32_t asc_alloc_event_id_at(asc_site site, asc_event event);
ASC_API void asc_release_event_id_at(asc_site site, asc_event event, uint32_t id);
#define asc_fetch_event_id(...) asc_fetch_event_id_at(ASC_HERE, __VA_ARGS__)
#define asc_alloc_event_id(...) asc_alloc_event_id_at(ASC_HERE, __VA_ARGS__)
#define asc_release_event_id(...) asc_release_event_id_at(ASC_HERE, __VA_ARGS__)

/* PipeBarrier: the pipe's earlier work ends before its later work starts. ASC_PIPE_S has none. */
ASC_API void asc_pipe_barrier_at(asc_site site, asc_pipe pipe);
#define asc_pipe_barrier(...) asc_pipe_barrier_at(ASC_HERE, __VA_ARGS__)

#endif
