/* Whoever observes a launch: the checker and the timeline. Each hears the records of record.h, and
 * the notices below, in the order that each block makes them. */
#ifndef ASC_CORE_OBSERVER_H
#define ASC_CORE_OBSERVER_H

#include "runtime/core/block.h"
#include "runtime/core/span.h"

#include <stdarg.h>

typedef enum asc_notice_kind {
    ASC_CALL_BEGINS,   /* pipe; the observer may set `start` */
    ASC_CALL_ENDS,     /* pipe, bytes moved to or from GM, start */
    ASC_MEMORY_OPENED, /* index: the memory */
    ASC_BUFFER_MADE,   /* index; queue, or NULL for scratch */
    ASC_BUFFER_MOVED,  /* index, queue; tensor, if the kernel gave one. Its state has changed. */
    ASC_PIPE_RESET,
    ASC_FLAG_SET,     /* event; index: the id */
    ASC_FLAG_WAITED,  /* likewise */
    ASC_PIPE_DRAINED, /* pipe: its barrier */
    ASC_CLOCK_READ,   /* pipe; the observer sets `*clock` to all that the pipe has done. Index 1: it
                         is for a later call. */
    ASC_CLOCK_WAITED, /* pipe, clock */
    ASC_CACHE_FLUSHED,  /* span: a byte of the line, or NULL for all lines */
    ASC_MODE_SET,       /* index: an asc_lasting_mode */
    ASC_EVENTS_FREED,   /* queue */
    ASC_HELD_IDS_ASKED, /* event; the observer sets a bit of `index` for each id that a queue holds
                         */
    ASC_BOUNDS_ASKED,   /* global; the observer sets `*bounds` to the bytes that it may reach */
    ASC_POINTER_TAKEN,  /* tensor, or NULL for GM */
    ASC_RAW_ACCESS,  /* span: addresses; index: its kind; value: the code that makes it, or NULL */
    ASC_THREADS_MET, /* at a barrier */
    ASC_WARP_MET,    /* index: the warp */
    ASC_THREAD_FENCED,
    ASC_SIMT_CALLED,      /* and all its threads have ended */
    ASC_RESERVED_WRITTEN, /* span: bytes of UB that the device's own call takes, asked or not */
    ASC_GM_LOADED,    /* span, index: the dtype, value: where the bytes went. It may be a poll. */
    ASC_GM_EXEMPT,    /* span: flags that the device's own calls keep, where nothing is a race */
    ASC_SIGNALLED,    /* pipe, channel, round */
    ASC_SIGNAL_TAKEN, /* channel, round; index: how many take it in all, or 0 if unknown */
    ASC_PHASE_LEFT,   /* the block enters a barrier of all the launch's blocks */
    ASC_PHASE_ENTERED /* and has passed it */
} asc_notice_kind;

typedef enum asc_raw_kind {
    ASC_RAW_READ,
    ASC_RAW_WRITE,
    ASC_RAW_ATOMIC,
    ASC_RAW_SWAP
} asc_raw_kind;

/* What stays set in a core when its kernel ends. */
typedef enum { ASC_ATOMIC_MODE, ASC_COUNTER_MODE, ASC_LASTING_MODES } asc_lasting_mode;

typedef struct asc_notice {
    asc_notice_kind kind;
    asc_pipe pipe;
    asc_event event;
    uint32_t index;
    union {
        struct {
            uint64_t bytes;
            int64_t start;
        };
        /* All signals of one round of a channel come before whoever takes it. */
        struct {
            uint64_t channel, round;
        };
        struct {
            const asc_queue *queue;
            const asc_local *tensor;
        };
        struct {
            const asc_span *span;
            void *value;
        };
        struct {
            const asc_global *global;
            asc_span *bounds;
        };
        asc_clock *clock;
    };
} asc_notice;

/* Channels are GM addresses, or these above them. */
typedef enum { ASC_GROUP_CHANNEL = 1, ASC_WIDE_CHANNEL, ASC_BARRIER_CHANNEL } asc_channel_kind;

static inline uint64_t asc_channel(asc_channel_kind kind, uint64_t number)
{
    return (uint64_t)kind << 60 | number;
}

struct asc_record;
struct asc_note;

typedef struct asc_observer {
    /* False if an operand is so far out of bounds that the call must be left undone. */
    bool (*record)(asc_block *block, const struct asc_record *record);
    void (*notice)(asc_block *block, asc_notice *notice);
    /* NULL for one that takes no findings. */
    void (*note)(asc_block *block, const struct asc_note *note, const char *format,
                 va_list arguments);
} asc_observer;

void asc_tell_observers(asc_block *block, asc_notice *notice);

/* The arguments are an asc_notice's fields, the kind first. */
#define ASC_NOTICE(block, ...)                                                                     \
    (__builtin_expect((block)->observed, 0)                                                        \
         ? asc_tell_observers(block, &(asc_notice){__VA_ARGS__})                                   \
         : (void)0)

#endif
