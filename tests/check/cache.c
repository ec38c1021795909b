/* stale-cache. */
#include "tests/check/case.h"

#define STALE(name, ...) CASE(name, ASC_FINDING_STALE_CACHE, __VA_ARGS__)

STALE(a_store_that_sync_all_does_not_flush, "when block 1 reads those bytes", 2)
{
    if (s->block == 0)
        BLAME(asc_global_set(s->y, 0, 5));
    if (!s->faulty)
        asc_cache_flush();
    asc_sync_all();
    asc_cache_flush();
    if (s->block == 1)
        BLAME(asc_copy_in(s->a, s->y, 8));
}

STALE(a_flush_of_one_line_leaves_those_around_it, "bytes 128 to 191", 2)
{
    for (int i = 0; i < 48 && s->block == 0; i++)
        BLAME(asc_global_set(s->y, i, 5));
    asc_cache_flush_line(asc_global_slice(s->y, 17));
    asc_cache_flush_line(s->y);
    if (!s->faulty)
        asc_cache_flush_line(asc_global_slice(s->y, 47));
    asc_sync_all();
    asc_sync_all();
    if (s->block == 1)
        BLAME(asc_copy_in(s->a, s->y, 48));
}

STALE(zeros_that_are_written_back_over_the_sums, "atomically updates those bytes")
{
    if (s->block == 0)
        BLAME(asc_global_set(s->y, 0, 0));
    if (!s->faulty)
        asc_cache_flush_line(s->y);
    asc_duplicate(s->a, 1, 8);
    asc_sync_all();
    asc_set_atomic(ASC_ADD, ASC_FLOAT32);
    if (s->block > 0)
        BLAME(asc_copy_out(s->y, s->a, 8));
    asc_set_atomic_none();
}

STALE(a_copy_passes_the_cache_of_its_own_core, "when a copy reads those bytes")
{
    BLAME(asc_global_set(own(s, s->y), 3, 5));
    if (!s->faulty)
        asc_cache_flush_line(own(s, s->y));
    BLAME(asc_copy_in(s->a, own(s, s->y), 8));
}

STALE(a_load_hits_the_line_that_its_neighbour_fetched, "may get an old value", 2)
{
    if (s->block == 1)
        BLAME(asc_global_get(s->y, 8));
    asc_sync_all();
    if (s->block == 0)
        asc_global_fill(s->y, 8, 7);
    asc_sync_all();
    if (!s->faulty)
        asc_cache_flush_line(s->y);
    if (s->block == 1)
        BLAME(asc_global_get(s->y, 0));
}

STALE(a_load_after_a_copy_of_its_own, "may get an old value")
{
    BLAME(asc_global_get(own(s, s->y), 0));
    asc_global_fill(own(s, s->y), 8, 7);
    if (!s->faulty)
        asc_cache_flush();
    BLAME(asc_global_get(own(s, s->y), 0));
}

static asc_global cleared_flag(const scene *s)
{
    const asc_global flag = asc_global_as(s->y, ASC_INT32);
    if (s->block == 0)
        asc_global_fill(flag, 8, 0);
    asc_sync_all();
    return flag;
}

STALE(a_poll_that_never_drops_its_line, "may never end", 2)
{
    const asc_global flag = cleared_flag(s);
    if (s->block == 0) {
        asc_global_set(flag, 0, 1);
        asc_cache_flush_line(flag);
        return;
    }
    while (BLAME(asc_global_get(flag, 0)) == 0)
        if (!s->faulty)
            asc_cache_flush_line(flag);
}

STALE(a_flag_that_is_never_flushed, "may still be in the scalar cache", 2)
{
    const asc_global flag = cleared_flag(s);
    if (s->block == 0) {
        BLAME(asc_global_set(flag, 0, 1));
        if (!s->faulty)
            asc_cache_flush_line(flag);
        return;
    }
    do
        asc_cache_flush_line(flag);
    while (BLAME(asc_global_get(flag, 0)) == 0);
}

CLEAN_CASE(a_poll_may_load_before_it_flushes_in_every_round, .blocks = 2)
{
    const asc_global flag = cleared_flag(s);
    for (int round = 1; round < 5; round++) {
        if (s->block == 0) {
            asc_global_set(flag, 0, round);
            asc_cache_flush_line(flag);
        }
        while (s->block == 1 && asc_global_get(flag, 0) != round)
            asc_cache_flush_line(flag);
        asc_sync_all();
    }
}

CLEAN_CASE(a_core_sees_its_own_stores_however_it_made_them, .blocks = 3)
{
    const asc_global mine = own(s, s->y);
    asc_global_set(mine, 0, asc_global_get(mine, 0) + 1);
    ((float *)asc_global_pointer(mine))[1] = 5;
    asc_global_set(mine, 2, asc_global_get(mine, 0) + asc_global_get(mine, 1));
}
