/* The part of the block context that runtime/memory/ keeps: buffers, queues and flags. */
#ifndef ASC_CORE_PIPE_H
#define ASC_CORE_PIPE_H

#include <asccpu/event.h>
#include <asccpu/queue.h>

#include <string.h>

enum {
    ASC_PIPES = ASC_PIPE_FIX + 1, /* arrays by pipe leave the entry of ASC_PIPE_ALL unused */
    ASC_POSITIONS = ASC_C2PIPE2GM + 1,
    ASC_EVENTS = ASC_EVENT_BETWEEN(ASC_PIPE_FIX, ASC_PIPE_FIX) + 1
};

/* For each pipe, the latest of its times that is known to be over. Only the checker keeps time. */
typedef struct asc_clock {
    uint64_t of[ASC_PIPES];
} asc_clock;

typedef struct asc_position_facts {
    const char *buffer_name;
    asc_memory memory;
    asc_pipe fills, drains;
} asc_position_facts;

static inline const asc_position_facts *asc_facts_of(asc_position position)
{
    static const asc_position_facts facts[ASC_POSITIONS] = {
        {"a scratch buffer"},
        [ASC_VECIN] = {"a VECIN queue's buffer", ASC_UB, ASC_PIPE_MTE2, ASC_PIPE_V},
        [ASC_VECOUT] = {"a VECOUT queue's buffer", ASC_UB, ASC_PIPE_V, ASC_PIPE_MTE3},
        [ASC_VECIN_VECOUT] = {"a bound queue's buffer", ASC_UB, ASC_PIPE_MTE2, ASC_PIPE_MTE3},
        [ASC_A1] = {"an A1 queue's buffer", ASC_L1, ASC_PIPE_MTE2, ASC_PIPE_MTE1},
        [ASC_B1] = {"a B1 queue's buffer", ASC_L1, ASC_PIPE_MTE2, ASC_PIPE_MTE1},
        [ASC_C1] = {"a C1 queue's buffer", ASC_L1, ASC_PIPE_MTE2, ASC_PIPE_MTE1},
        [ASC_TSCM] = {"a TSCM queue's buffer", ASC_L1, ASC_PIPE_MTE2, ASC_PIPE_MTE1},
        [ASC_A2] = {"an A2 queue's buffer", ASC_L0A, ASC_PIPE_MTE1, ASC_PIPE_M},
        [ASC_B2] = {"a B2 queue's buffer", ASC_L0B, ASC_PIPE_MTE1, ASC_PIPE_M},
        [ASC_C2] = {"a C2 queue's buffer", ASC_BIAS_TABLE, ASC_PIPE_MTE1, ASC_PIPE_M},
        [ASC_CO1] = {"a CO1 queue's buffer", ASC_L0C, ASC_PIPE_M, ASC_PIPE_FIX},
        [ASC_C2PIPE2GM] = {"a C2PIPE2GM queue's buffer", ASC_FIXPIPE_BUFFER, ASC_PIPE_FIX,
                           ASC_PIPE_FIX},
    };
    return &facts[position];
}

typedef enum { ASC_BUFFER_FREE, ASC_BUFFER_HELD, ASC_BUFFER_ENQUEUED } asc_buffer_state;

typedef struct asc_buffer {
    uint32_t offset; /* with its memory, as a tensor's */
    uint32_t bytes;
    asc_buffer_state state;
    asc_dtype dtype; /* as enqueued */
    uint32_t lease;  /* the checker changes it whenever the buffer is given back */
    int32_t tag;
} asc_buffer;

struct asc_queue {
    asc_position position;
    uint8_t first_buffer, buffer_count;
    uint8_t next_to_alloc;
    uint8_t depth;
    uint8_t head, length; /* of its ring of enqueued buffers */
};

/* A cube core's pipe starts with so many flags of M_MTE1 set, and waits for them at its end. */
enum { ASC_PIPE_FLAGS = 3 };

typedef struct asc_pipe_state {
    uint32_t used[ASC_MEMORIES];
    uint8_t buffer_count, queue_count;
    uint8_t flags_lent;               /* of those, a bit for each that the kernel took */
    bool has_events;                  /* the next two are cleared at their first use */
    uint8_t reserved_ids[ASC_EVENTS]; /* a bit for each id */
    uint8_t flags_set[ASC_EVENTS][ASC_EVENT_IDS]; /* sets that no wait has taken yet */
    /* Only the entries below the two counts mean anything. */
    asc_buffer buffers[ASC_MAX_BUFFERS];
    asc_queue queues[ASC_MAX_BUFFERS];
    uint8_t rings[ASC_MAX_BUFFERS]; /* a queue's has the places of its buffers */
} asc_pipe_state;

static inline const char *asc_pipe_name(asc_pipe pipe)
{
    return (const char *[]){"S", "V", "MTE2", "MTE3", "ALL", "MTE1", "M", "FIX"}[pipe];
}

static inline asc_pipe asc_event_source(asc_event event)
{
    return (asc_pipe)(event < 16 ? event / 4 : (event - 16) / 8);
}

static inline asc_pipe asc_event_waiter(asc_event event)
{
    return (asc_pipe)(event < 16 ? event % 4 : event % 8);
}

static inline void asc_pipe_clear(asc_pipe_state *pipe)
{
    memset(pipe, 0, offsetof(asc_pipe_state, reserved_ids));
}

#endif
