/* stale-cache: the scalar unit reaches GM through a cache of its own, which nothing keeps coherent.
 *
 * A store counts as under way until its line is flushed, and the search for races finds who else
 * touches its bytes meanwhile. A load keeps a copy of its line, to see whether a later one would
 * have got old bytes. */
#ifndef ASC_CHECKER_CACHE_H
#define ASC_CHECKER_CACHE_H

#include "checker/extents.h"
#include "checker/gm_log.h"

typedef struct asc_cache {
    asc_gm_log dirty, flushed; /* stores; the second has those of this phase */
    asc_gm_log aged;           /* dirty too, but no longer held against each phase */
    uint64_t dirty_start, dirty_end;
    struct asc_cached_line *lines; /* from malloc at first use */
    uint64_t epoch;                /* lines of an earlier one have been dropped */
    asc_site suspected;            /* the block's latest load that got old bytes */
} asc_cache;

/* A load whose bytes have changed under its line. */
typedef struct asc_old_load {
    asc_span span;
    asc_finding_place place, fetcher;
} asc_old_load;

void asc_cache_reset(asc_cache *cache);
void asc_cache_free(asc_cache *cache);

/* For each access to GM. */
void asc_check_cache_access(asc_block *block, const asc_gm_record *access, const asc_area *area);
/* For the scalar unit's ASC_GM_LOADED. */
void asc_check_cached_load(asc_block *block, const asc_notice *load);
/* `in_line` is NULL for all lines. */
void asc_check_cache_flush(asc_block *block, const asc_span *in_line);

/* Hands the launch the stores of this phase, and their lines. Hold its lock. False if memory is
 * out. */
bool asc_cache_hand_in(asc_block *block, bool has_ended);

/* At the launch's end. */
void asc_check_old_loads(const asc_launch_context *launch);

#endif
