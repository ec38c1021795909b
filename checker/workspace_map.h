/* Which bytes of the user workspace are defined. Blocks share it without a lock. */
#ifndef ASC_CHECKER_WORKSPACE_MAP_H
#define ASC_CHECKER_WORKSPACE_MAP_H

#include "runtime/core/workspace.h"

/* A NaN in every floating dtype, and far too large as an index. */
#define ASC_LOUD_PATTERN UINT32_C(0x7ffd7ffd)

typedef struct asc_workspace_map {
    const unsigned char *memory;
    uint64_t bytes; /* 0 for the caller's own memory, all of which counts as defined */
    /* A bit for each byte: written at all, and written with something undefined. */
    _Atomic(uint64_t) *written, *spoiled;
} asc_workspace_map;

/* Fills the workspace with the loud pattern. False if memory is out. */
bool asc_workspace_map_create(asc_workspace_map *map, const asc_workspace *workspace);
void asc_workspace_map_free(asc_workspace_map *map);

/* `shadow` is NULL if the bytes are defined. Unless it `replaces` them, what was undefined stays
 * so. */
void asc_workspace_map_write(asc_workspace_map *map, uint64_t address, uint64_t bytes,
                             const unsigned char *shadow, bool replaces);

/* Sets the bytes of `shadow` that stand for undefined ones. */
void asc_workspace_map_read(const asc_workspace_map *map, uint64_t address, uint64_t bytes,
                            unsigned char *shadow);

/* `bytes` is a multiple of 4. */
void asc_fill_loudly(void *memory, uint64_t bytes);

#endif
