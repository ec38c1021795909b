/* The block context: everything that a running block owns. blockdim/ fills it in. */
#ifndef ASC_CORE_BLOCK_H
#define ASC_CORE_BLOCK_H

#include "runtime/core/arena.h"
#include "runtime/core/error.h"
#include "runtime/core/pipe.h"
#include "runtime/core/upcoming.h"
#include "runtime/core/vocabulary.h"
#include "runtime/core/wait.h"
#include "runtime/core/workspace.h"

#include <asccpu/check.h>

enum { ASC_GROUP_MEMBERS = 3, ASC_OBSERVERS = 2, ASC_FLAG_MODES = 4 };

typedef struct asc_block asc_block;
typedef struct asc_simt_state asc_simt_state;

typedef struct asc_block_fault {
    asc_status status;
    asc_finding_kind kind; /* what the checker calls it, if anything */
    const char *cause;
    const char *message; /* the cause, after the block, the call and its line */
} asc_block_fault;

/* What the blocks of one launch share. */
typedef struct asc_launch_context {
    const asc_chip *chip;
    asc_isa isa;
    bool is_ascend_c;
    uint32_t cores, cube_cores;
    uint32_t blocks_of[2]; /* by asc_core */
    uint32_t group_size;
    asc_workspace user_workspace;
    asc_workspace system_workspace;
    const struct asc_observer *observers[ASC_OBSERVERS]; /* from the first; NULL for none */
    struct asc_launch_check *check;                      /* their state, NULL when off */
    struct asc_launch_trace *trace;
    _Atomic(struct asc_wide_flags *)
        wide_flags; /* from malloc at first use; the launcher frees it */

    /* The launcher's side of wait.h. `polled` is NULL if the block may have other work. */
    void (*wait)(asc_block *block, const asc_wait *wait);
    void (*wake)(asc_block *block);
    void (*yield)(asc_block *block, const void *polled);
    /* Cancels the launch and leaves the block's stack for good. */
    __attribute__((noreturn)) void (*fail)(asc_block *block, const asc_block_fault *fault);
    atomic_bool sweeps; /* a block has written so much that the others will too */
} asc_launch_context;

/* A cube core and its vector cores, or one core alone. They share a thread, and their memories
 * last until all have ended. */
typedef struct asc_group {
    asc_block *members[ASC_GROUP_MEMBERS]; /* the cube core first */
    uint32_t index;
    bool has_flags; /* the next is cleared at its first use */
    struct {
        uint32_t set[ASC_FLAG_MODES][32], taken[ASC_FLAG_MODES][32];
        asc_site set_at[32];
    } flags[ASC_GROUP_MEMBERS];
} asc_group;

/* Spots a block that keeps reading one GM address. */
typedef struct asc_poll_watch {
    const void *address;
    uint32_t reads;  /* since `address` was picked */
    uint32_t window; /* reads until another is picked */
    uint32_t hits;
    uint32_t patience; /* hits until the block yields */
    bool has_hit;      /* with the latest read */
    bool is_compared;  /* its stack, from turn to turn, to see whether it gets anywhere */
    uint32_t writes;   /* to GM, which a loop that only polls does not make */
} asc_poll_watch;

/* Spots a block that sweeps through more GM than the cache holds. */
typedef struct asc_sweep_watch {
    asc_upcoming reads[ASC_READ_STREAMS]; /* how the latest copies in would go on */
    uint32_t read_count;                  /* of those, since the last copy out */
    uintptr_t next_write;
    uint64_t written; /* bytes, without a break, up to `next_write` */
} asc_sweep_watch;

/* The core's special registers. */
typedef struct asc_block_modes {
    uint64_t mask[2];
    uint64_t pad_value;
    uint64_t dequant;
    float cast_scale;
    bool bypasses_cache; /* during one scalar store */
    bool counter_mode;
    bool has_pad_value;
    uint8_t atomic_op, atomic_dtype;
    uint64_t compared[2];
    uint32_t last_sum, last_kept, last_best, last_best_index, last_merged[4];
} asc_block_modes;

/* What a vector call came to the last time: see runtime/vector/replay.h. */
enum { ASC_MEMO_BITS = 6 };
typedef struct asc_memo {
    uint64_t key;
    const char *call;
    void (*lanes)(void), (*in_float)(void);
    uint8_t dst_size, src_size, mode;
    bool reads_dst;
} asc_memo;

struct asc_block {
    asc_site site; /* of the kernel call in progress */
    const char *call;
    asc_launch_context *launch;
    unsigned char *ub;
    uint32_t ub_bytes;
    uint32_t idx, num;
    asc_core core;
    uint32_t member; /* of its group */
    uint32_t serial; /* among all the blocks of the launch, of both kinds */
    asc_group *group;
    uint32_t thread, threads;
    bool observed; /* by one of the next two, whose state is their own */
    struct asc_block_check *check;
    struct asc_block_trace *trace;
    uint8_t allowed_reductions; /* a bit for each that the checker found the chip to have */
    uint32_t findings;          /* that its calls have noted */
    uint64_t memo_tag;          /* the chip and the ISA; 0 if observed */
    asc_block_modes modes;
    asc_simt_state *simt; /* NULL outside a SIMT function */
    asc_poll_watch poll;
    asc_sweep_watch sweep;
    struct asc_matrix_state *matrix; /* from malloc at first use; the launcher frees it */
    struct asc_allocation *allocations;
    struct asc_register_state *registers; /* these three are among them, from their first use */
    struct asc_scheduler **scheduler;
    struct asc_simt_turns *turns;
    struct asc_static_array *static_arrays;
    uint32_t open_memories; /* a bit for each that this block has used */
    /* Under the checker, a twin of each open memory, with a bit set where that one's is undefined.
     */
    unsigned char *shadows[ASC_MEMORIES];
    asc_arena arenas[ASC_MEMORIES]; /* they outlast the block, for the next to reuse */
    asc_pipe_state pipe;
    asc_memo memos[1 << ASC_MEMO_BITS]; /* they outlast the block too */
};

extern _Thread_local asc_block *asc_current_block __attribute__((tls_model("initial-exec")));
/* The same, unless it is a cube core. */
extern _Thread_local asc_block *asc_current_vector_block __attribute__((tls_model("initial-exec")));

/* Readies a context whose identity is filled in for a new block. */
void asc_block_reset(asc_block *block);

/* Zeros that last until the block has ended, when `release`, if any, is called with them. Faults if
 * memory is out. The launcher calls the second. */
void *asc_block_allocate(asc_block *block, size_t bytes, void (*release)(void *memory));
void asc_block_free_allocations(asc_block *block);

/* Starts each kernel call. Outside a kernel it sets the error and gives NULL. */
static inline asc_block *asc_block_enter(asc_site site, const char *call)
{
    asc_block *block = asc_current_block;
    if (__builtin_expect(!block, 0)) {
        asc_set_error("%s was called outside a kernel", call);
        return NULL;
    }
    block->site = site;
    block->call = call;
    return block;
}

__attribute__((cold)) void asc_block_skip(const char *call);

/* Likewise for a vector core's call. On a cube core it gives NULL, and the call does nothing. */
static inline asc_block *asc_vector_enter(asc_site site, const char *call)
{
    asc_block *block = asc_current_vector_block;
    if (__builtin_expect(!block, 0)) {
        asc_block_skip(call);
        return NULL;
    }
    block->site = site;
    block->call = call;
    return block;
}

/* Likewise for a cube core's call. It faults in a launch with no cube core, on a chip that has. */
asc_block *asc_cube_enter(asc_site site, const char *call);

/* NULL in a launch that has none. */
static inline asc_block *asc_cube_block_of(const asc_block *block)
{
    return block->launch->blocks_of[ASC_CUBE_CORE] ? block->group->members[0] : NULL;
}

/* The group's vector core number `sub`, or NULL. */
static inline asc_block *asc_vector_block_of(const asc_block *block, uint32_t sub)
{
    const uint32_t member = sub + (block->launch->blocks_of[ASC_CUBE_CORE] > 0);
    return sub < 2 && member < block->launch->group_size ? block->group->members[member] : NULL;
}

static inline asc_finding_place asc_place_of(const asc_block *block)
{
    return (asc_finding_place){block->site, block->call, block->idx, block->core};
}

/* For a function that stands for several of Ascend C's calls: the one in progress. */
static inline void asc_name_call(asc_block *block, const char *in_ascend_c)
{
    if (block->launch->is_ascend_c)
        block->call = in_ascend_c;
}

/* "block" or "cube block", to stand before an index. */
static inline const char *asc_block_title(asc_core core)
{
    return core == ASC_CUBE_CORE ? "cube block" : "block";
}

/* Ends the block and fails the launch, naming the block, the call in progress and its line. */
__attribute__((format(printf, 4, 5), noreturn, cold)) void
asc_fault_as(asc_block *block, asc_status status, asc_finding_kind kind, const char *format, ...);
#define asc_fault(block, status, ...) asc_fault_as(block, status, ASC_FINDING_NONE, __VA_ARGS__)

/* Faults unless the platform has `feature`, which the message calls `what`. */
static inline void asc_block_require(asc_block *block, asc_feature feature, const char *what)
{
    const asc_chip *chip = block->launch->chip;
    if (!(chip->features & feature))
        asc_fault_as(block, ASC_ERR_UNSUPPORTED, ASC_FINDING_UNSUPPORTED, "platform %s has no %s",
                     chip->name, what);
}

/* Faults, or on `host` tells the checker, if the blocks that wait for each other in this call
 * cannot all have a core. */
void asc_block_require_cores(asc_block *block);

/* Call before each read of GM that could be a poll of another block's flag. May yield. */
void asc_block_watch_read(asc_block *block, const void *address);

/* For a block whose stack is compared. Clocks that the library left below the stack pointer would
 * show in the gaps of later frames, and pass for progress. */
void asc_wipe_dead_frames(void);

typedef struct asc_site_text {
    char text[320];
} asc_site_text;

/* " at file:line", or "" if the site is unknown. */
asc_site_text asc_site_describe(asc_site site);

/* `host` has what any chip has, and is exact where they are not. */
static inline bool asc_is_host(const asc_block *block)
{
    return block->launch->chip == asc_chip_of(ASC_PLATFORM_HOST);
}

#endif
