/* Which bytes of the user workspace, or of an output, are defined. Blocks share it without a lock.
 */
#ifndef ASC_CHECKER_WORKSPACE_MAP_H
#define ASC_CHECKER_WORKSPACE_MAP_H

#include "runtime/core/span.h"
#include "runtime/core/workspace.h"

/* A NaN in every floating dtype, and far too large as an index. */
#define ASC_LOUD_PATTERN UINT32_C(0x7ffd7ffd)

typedef struct asc_workspace_map {
    unsigned char *memory;
    uint64_t bytes; /* 0 for the caller's own memory, all of which counts as defined */
    /* A bit for each byte: written at all, and written with something undefined. */
    _Atomic(uint64_t) *written, *spoiled;
} asc_workspace_map;

/* Fills the workspace with the loud pattern. False if memory is out. */
bool asc_workspace_map_create(asc_workspace_map *map, const asc_workspace *workspace);
/* Likewise for any memory, to the byte. */
bool asc_workspace_map_cover(asc_workspace_map *map, void *memory, uint64_t bytes);
void asc_workspace_map_free(asc_workspace_map *map);

/* `shadow` is NULL if the bytes are defined. Unless it `replaces` them, what was undefined stays
 * so. */
void asc_workspace_map_write(asc_workspace_map *map, uint64_t address, uint64_t bytes,
                             const unsigned char *shadow, bool replaces);

/* Sets the bytes of `shadow` that stand for undefined ones. */
void asc_workspace_map_read(const asc_workspace_map *map, uint64_t address, uint64_t bytes,
                            unsigned char *shadow);

/* Whether a call has written each of these bytes, be it with undefined ones. */
bool asc_workspace_map_is_written(const asc_workspace_map *map, uint64_t address, uint64_t bytes);

/* Makes zeros of the undefined bytes among these that no call has written. They stay undefined. */
void asc_workspace_map_zero(asc_workspace_map *map, uint64_t address, uint64_t bytes);

/* The number of undefined bytes, and the first run of them. */
uint64_t asc_workspace_map_count(const asc_workspace_map *map, asc_span *first);

void asc_fill_loudly(void *memory, uint64_t bytes);

#endif
