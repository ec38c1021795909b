/* gm-race, shared-line and barrier. */
#include "tests/check/case.h"

#define RACE(name, ...) CASE(name, ASC_FINDING_GM_RACE, __VA_ARGS__)

static asc_local ones(const scene *s)
{
    asc_duplicate(s->a, 1, 256);
    order(ASC_V_MTE3);
    return s->a;
}

RACE(a_forgotten_block_offset, "block 0 writes what block 1 writes", 16)
{
    BLAME(asc_copy_out(s->faulty ? s->y : own(s, s->y), ones(s), 64));
}

RACE(a_tail_rounded_up_into_the_next_share, "bytes 20 to 23")
{
    BLAME(asc_copy_out_pad(asc_global_slice(s->y, 5 * s->block), ones(s), ROW(5 + s->faulty)));
}

/* On one thread the last block reads after all have written, and gets the right answer. */
RACE(a_reduction_with_no_barrier, "block 0 writes what block 2 reads")
{
    BLAME(asc_copy_out_pad(asc_global_slice(s->workspace, s->block), ones(s), ROW(1)));
    if (!s->faulty)
        asc_sync_all();
    asc_pipe_barrier(ASC_PIPE_ALL);
    if (s->block == 2)
        BLAME(asc_global_get(s->workspace, 0));
}

/* Here it is the first, which on one thread finds the workspace unwritten. */
RACE(a_race_is_not_also_an_undefined_read, "block 0 reads what block 2 writes")
{
    if (s->block == 2)
        BLAME(asc_global_fill(s->workspace, 1, 0));
    if (!s->faulty)
        asc_sync_all();
    if (s->block == 0)
        BLAME(asc_global_get(s->workspace, 0));
}

RACE(columns_meet_only_where_they_do, "block 1 writes what block 2 writes")
{
    const int64_t column = 8 * s->block - (s->faulty && s->block == 2);
    const asc_copy_params rows = {32, 32, .dst_gap = 64};
    BLAME(asc_copy_out_pad(asc_global_slice(s->y, column), ones(s), &rows));
}

RACE(zeroing_against_atomic_adds, "atomically updates")
{
    if (s->block == 0)
        BLAME(asc_global_fill(s->y, 8, 0));
    if (!s->faulty)
        asc_sync_all();
    asc_set_atomic(ASC_ADD, ASC_FLOAT32);
    BLAME(asc_copy_out(s->y, ones(s), 8));
    asc_set_atomic_none();
}

RACE(atomics_of_two_kinds, "atomically updates what block 2 atomically updates")
{
    asc_set_atomic(s->faulty && s->block == 2 ? ASC_MAX : ASC_ADD, ASC_FLOAT32);
    BLAME(asc_copy_out(s->y, ones(s), 8));
    asc_set_atomic_none();
}

RACE(a_race_in_a_later_phase, "bytes 1024 to 1055")
{
    asc_sync_all();
    asc_sync_all();
    if (s->block == 0)
        BLAME(asc_copy_in(s->b, asc_global_slice(s->y, s->faulty ? 256 : 264), 8));
    else
        BLAME(asc_copy_out(own(s, s->y), ones(s), 8));
}

CASE(scalars_side_by_side, ASC_FINDING_SHARED_LINE, "blocks 0 and 1 store scalars")
{
    BLAME(asc_global_set(s->y, s->block * (s->faulty ? 15 : 16), 1));
}

CASE(long_shares_that_meet_in_a_line, ASC_FINDING_SHARED_LINE, "0 errors", 2, .is_warning = true)
{
    static _Alignas(64) float shares[2 * 4112];
    const int64_t length = s->faulty ? 4100 : 4112;
    for (int64_t i = 0; i < length; i++)
        BLAME(asc_global_set(asc_global_make(shares, ASC_FLOAT32), s->block * length + i, 1));
}

CASE(a_line_stays_dirty_past_sync_all, ASC_FINDING_SHARED_LINE, "bytes 0 to 63")
{
    for (int64_t turn = 0; turn < 3; turn++) {
        if (turn == s->block)
            BLAME(asc_global_set(s->y, s->block, 1));
        if (!s->faulty)
            asc_cache_flush();
        asc_sync_all();
    }
}

CASE(an_idle_block_returns_early, ASC_FINDING_BARRIER,
     "block 1 returned after 0 SyncAll calls, while block 0 waits", 7)
{
    if (!s->faulty || s->block % 3 != 1)
        BLAME(asc_sync_all());
}

CASE(sync_all_in_a_loop_over_unequal_shares, ASC_FINDING_BARRIER, "returned after 2 SyncAll")
{
    for (int64_t tile = 0; tile < 2 + (s->faulty && s->block == 2); tile++)
        BLAME(asc_sync_all());
}

CASE(more_blocks_than_cores, ASC_FINDING_BARRIER, "9 blocks on 8 cores", 9)
{
    if (s->faulty)
        BLAME(asc_sync_all());
}

CASE(more_blocks_than_the_chip_has_cores, ASC_FINDING_BARRIER, "would hang platform 910b4", 9,
     .options.platform = ASC_PLATFORM_910B4)
{
    if (s->faulty)
        BLAME(asc_sync_all());
}
