/* The shared file as a kernel sees it: each tensor between guards, like asc_gm_alloc_guarded's.
 * The mappings are kept, so a call that is shaped like the last one needs no system call. */
#ifndef ASC_LOADER_HELPER_SLOTS_H
#define ASC_LOADER_HELPER_SLOTS_H

#include "loader/protocol.h"

typedef struct {
    int memory;
    bool is_sanitized;
    bool in_place;                     /* the operands have the caller's memory, and take none */
    struct loader_slot *first, **next; /* that this call has not taken */
    uint64_t end;                      /* of those that it has */
} loader_slots;

/* Begins a call, whose inputs come first. */
void loader_slots_rewind(loader_slots *slots);

/* The next tensor. Its margins are zeroed, and so is it unless it `is_filled` by the caller. */
asc_status loader_slots_take(loader_slots *slots, uint64_t bytes, bool is_filled, void **data);

/* Unmaps those that this call has not taken. */
void loader_slots_drop_rest(loader_slots *slots);

/* Where in the file a tensor is. */
uint64_t loader_slots_offset(const loader_slots *slots, const void *data);

#endif
