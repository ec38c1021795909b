/* How a kernel call describes itself to whoever observes.
 *
 * A call validates its arguments, opens ASC_OBSERVE, and if `block->check` is set hands over a
 * record before it touches any data. The record's name and line are those of asc_block_enter. */
#ifndef ASC_CORE_RECORD_H
#define ASC_CORE_RECORD_H

#include "runtime/core/observer.h"

typedef enum asc_access {
    ASC_READ,
    ASC_WRITE,
    ASC_SPOIL, /* a write that leaves the bytes undefined, as to scratch */
    ASC_ATOMIC /* plus its operation and dtype, which together make its kind */
} asc_access;

typedef struct asc_operand {
    const char *name;
    asc_access access;
    bool in_gm;
    union {
        asc_local local; /* the tensor that it is reached through, which gives its bounds */
        asc_global global;
    };
    /* Addresses in GM; else offsets as a tensor has them, memory included. Rows may overlap. For a
     * third level of strides, give several operands. */
    asc_span rows;
    asc_block *owner; /* another block of the group, if the memory is that one's */
    /* With ASC_FLOW_OWN, the shadow of GM rows: a read sets the bytes that are undefined, and
     * leaves the others; a write takes them. NULL to ignore them, or to write defined ones. */
    unsigned char *shadow;
    uint64_t shadow_pitch;
} asc_operand;

/* How definedness goes from what is read to what is written. */
typedef enum asc_flow {
    ASC_FLOW_OWN,    /* the call carries `block->shadows` along itself */
    ASC_FLOW_DEFINE, /* all that is written is defined */
    ASC_FLOW_MIX,    /* all is undefined if any byte that is read is */
    ASC_FLOW_COPY,   /* row for row, from the second operand to the first */
    ASC_FLOW_SCALAR  /* one element, to or from the kernel's own variables */
} asc_flow;

typedef struct asc_record {
    asc_pipe pipe;
    asc_flow flow;
    uint32_t count;
    const asc_operand *operands;
} asc_record;

/* False if GM is out of bounds, which has been reported: the call must then be left undone. */
bool asc_observe(asc_block *block, const asc_record *record);

/* The same, with the operands as arguments. */
#define ASC_RECORD(block, pipe, flow, ...)                                                         \
    asc_observe(block, &(asc_record){pipe, flow, ASC_COUNT_OF(((asc_operand[]){__VA_ARGS__})),     \
                                     (asc_operand[]){__VA_ARGS__}})

/* Rows from a tensor's start. Neither `bytes` nor `rows` may be 0. */
static inline asc_operand asc_local_rows(const char *name, asc_access access, asc_local tensor,
                                         uint64_t bytes, uint64_t rows, uint64_t pitch)
{
    return (asc_operand){name, access, .local = tensor,
                         .rows = {tensor.offset, bytes, rows, pitch}};
}

static inline asc_operand asc_global_rows(const char *name, asc_access access, asc_global tensor,
                                          uint64_t bytes, uint64_t rows, uint64_t pitch)
{
    return (asc_operand){name, access, true, .global = tensor,
                         .rows = {(uintptr_t)tensor.address, bytes, rows, pitch}};
}

/* Bytes at a raw pointer, into one of the block's memories or else to GM. */
asc_operand asc_pointer_operand(const asc_block *block, const char *name, asc_access access,
                                const void *pointer, uint64_t bytes);

/* A record of one local operand, with ASC_FLOW_OWN. */
void asc_observe_local(asc_block *block, asc_pipe pipe, asc_access access, asc_local tensor,
                       asc_span span, const char *name);

/* What a copy to GM does in the block's atomic mode. */
static inline asc_access asc_store_access(const asc_block *block)
{
    const asc_block_modes *modes = &block->modes;
    return modes->atomic_op
               ? (asc_access)(ASC_ATOMIC + (modes->atomic_op << 8 | modes->atomic_dtype))
               : ASC_WRITE;
}

/* The shadow of a local offset, memory included, once that memory is open. */
static inline unsigned char *asc_shadow_of(const asc_block *block, uint64_t offset)
{
    return block->shadows[offset >> ASC_MEMORY_SHIFT] + offset % (1 << ASC_MEMORY_SHIFT);
}

static inline bool asc_shadow_is_defined(const unsigned char *shadow, size_t bytes)
{
    uint64_t word = 0;
    if (bytes < sizeof word) {
        while (bytes > 0)
            word |= shadow[--bytes];
        return word == 0;
    }
    memcpy(&word, shadow, sizeof word);
    return word == 0 && memcmp(shadow, shadow + sizeof word, bytes - sizeof word) == 0;
}

/* An event that the call makes by itself: pipe `waiter` waits for all that `source` has done. For
 * a wait that comes later, keep a clock: see ASC_CLOCK_READ. */
void asc_observe_order(asc_block *block, asc_pipe source, asc_pipe waiter);

/* The buffer that a finding is about. It is put into words only if the finding is new. */
typedef struct asc_area {
    const char *name; /* NULL if nothing is known of it */
    uint64_t start, bytes;
    asc_site made_at;
} asc_area;

/* One occurrence of a finding. */
typedef struct asc_note {
    asc_finding_kind kind;
    bool is_warning;
    bool is_summary;                /* it stands for all places */
    uint64_t repeats;               /* beyond this one */
    asc_finding_place place, other; /* without a place, it is at the call in progress */
    const asc_area *area;
    const asc_local *tensor; /* instead of an area: this one's buffer */
    asc_span bytes;
    const char *fix; /* NULL for the kind's usual one */
} asc_note;

/* Reports a rule that the call itself knows. It does nothing in an unchecked launch. */
__attribute__((format(printf, 3, 4), cold)) void
asc_note_finding(asc_block *block, const asc_note *note, const char *format, ...);

typedef struct asc_observed_call {
    asc_block *block; /* NULL unless it is traced */
    asc_pipe pipe;
    int64_t start;
    uint64_t bytes;
} asc_observed_call;

static inline asc_observed_call asc_observed_begin(asc_block *block, asc_pipe pipe, uint64_t bytes)
{
    if (__builtin_expect(!block->observed, 1))
        return (asc_observed_call){NULL};
    asc_notice notice = {ASC_CALL_BEGINS, pipe};
    asc_tell_observers(block, &notice);
    return (asc_observed_call){notice.start ? block : NULL, pipe, notice.start, bytes};
}

static inline void asc_observed_end(const asc_observed_call *call)
{
    if (__builtin_expect(call->block != NULL, 0))
        asc_tell_observers(call->block, &(asc_notice){ASC_CALL_ENDS, call->pipe,
                                                      .bytes = call->bytes, .start = call->start});
}

/* The rest of the enclosing scope is work of `pipe`, and moves `bytes` to or from GM. A wait for
 * other blocks has ASC_PIPE_ALL. */
#define ASC_OBSERVE(block, pipe, bytes)                                                            \
    __attribute__((cleanup(asc_observed_end), unused)) const asc_observed_call observed_call =     \
        asc_observed_begin(block, pipe, bytes)

#endif
