/* One of a core's memories: a mapping of its own that ends at a guard. */
#ifndef ASC_CORE_ARENA_H
#define ASC_CORE_ARENA_H

#include <asccpu/base.h>

/* Wider than a chip's UB, so that an index off by a whole arena still lands in it. */
enum { ASC_GUARD_BYTES = 1 << 19 };

typedef struct asc_arena {
    unsigned char *data;
    uint32_t bytes;
    void *mapping; /* NULL if it has none of its own */
    size_t mapping_bytes;
} asc_arena;

/* Keeps what is mapped if it has this size. False if the system refuses. */
bool asc_arena_map(asc_arena *arena, uint32_t bytes);
void asc_arena_unmap(asc_arena *arena);

#endif
