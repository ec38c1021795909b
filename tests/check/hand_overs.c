/* Order between blocks other than by a plain SyncAll: gm-race, deadlock and flags in GM. */
#include "runtime/core/sanitizers.h"
#include "tests/check/case.h"

#define MIXED .blocks = 2, .options.kind = ASC_LAUNCH_MIXED_1_2

static bool is_cube(void)
{
    return asc_block_core() == ASC_CUBE_CORE;
}

static asc_local ones(const scene *s)
{
    asc_duplicate(s->a, 1, 256);
    order(ASC_V_MTE3);
    return s->a;
}

/* Integers in the last data blocks of x, which nothing else uses. They start as the bits of 1.0f.
 */
enum { UNSET = 0x3f800000 };
static asc_global flag(const scene *s, int64_t number)
{
    return asc_global_slice(asc_global_as(s->x, ASC_INT32), 2048 + 16 * number);
}

CASE(a_flag_on_the_wrong_pipe, ASC_FINDING_GM_RACE, "cube block 0 reads what block 0 writes", MIXED)
{
    if (is_cube()) {
        asc_cross_core_wait(3);
        asc_cache_flush();
        BLAME(asc_global_get(s->y, 512 * s->block));
    } else {
        BLAME(asc_copy_out(own(s, s->y), ones(s), 8));
        asc_cross_core_set(ASC_FLAG_GROUP, s->faulty ? ASC_PIPE_V : ASC_PIPE_MTE3, 3);
    }
}

CASE(a_flag_orders_only_its_own_group, ASC_FINDING_GM_RACE, "block 0 writes what block 2 reads",
     MIXED)
{
    if (is_cube())
        return;
    if (s->block == 0)
        BLAME(asc_copy_out(s->y, ones(s), 8));
    asc_cross_core_set(s->faulty ? ASC_FLAG_VECTOR_PAIR : ASC_FLAG_SAME_KIND, ASC_PIPE_MTE3, 0);
    asc_cross_core_wait(0);
    if (s->block == 1 || s->block == 2)
        BLAME(asc_copy_in(s->b, s->y, 8));
}

CASE(sync_all_leaves_the_cube_cores_out, ASC_FINDING_GM_RACE, "cube block 0 reads", MIXED)
{
    BLAME(asc_copy_out(own(s, s->y), ones(s), 8));
    s->faulty ? asc_sync_all() : asc_sync_all_cores();
    asc_cache_flush();
    if (is_cube())
        BLAME(asc_global_get(s->y, 0));
}

CASE(one_vector_core_forgets_its_flag, ASC_FINDING_DEADLOCK,
     "cube blocks 0 to 1 wait for cross-core flag 5", MIXED)
{
    if (is_cube())
        BLAME(asc_cross_core_wait(5));
    else if (!s->faulty || asc_sub_block_idx() == 0)
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_MTE3, 5);
}

CASE(each_side_waits_first, ASC_FINDING_DEADLOCK, "blocks 0 to 3 wait for cross-core flag 2", MIXED)
{
    if (is_cube()) {
        BLAME(asc_cross_core_wait(1));
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_FIX, 2);
        return;
    }
    if (!s->faulty)
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_MTE3, 1);
    BLAME(asc_cross_core_wait(2));
}

CASE(a_flag_that_nobody_takes, ASC_FINDING_FLAG_MISMATCH, "more often than it is waited for", MIXED,
     .is_warning = true)
{
    if (is_cube())
        BLAME(asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_FIX, 2));
    else if (!s->faulty)
        asc_cross_core_wait(2);
}

CASE(sixteen_sets_in_a_row, ASC_FINDING_FLAG_MISMATCH, "overflows the device's counter", MIXED,
     .is_warning = true)
{
    for (int i = 0; i < ASC_MAX_PENDING_FLAGS + s->faulty; i++) {
        if (is_cube())
            BLAME(asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_FIX, 2));
        else
            asc_cross_core_wait(2);
    }
}

CASE(a_mailbox_that_was_not_zeroed, ASC_FINDING_DEADLOCK, "whose GM was not zeroed", 2)
{
    const asc_global slot = asc_global_as(s->workspace, ASC_INT32);
    if (!s->faulty && s->block == 0)
        asc_global_fill(slot, 8, 0);
    asc_sync_all();
    if (s->block == 0) {
        asc_copy_out(s->y, ones(s), 8);
        BLAME(asc_mailbox_set(slot));
    } else {
        BLAME(asc_mailbox_wait(slot));
        asc_copy_in(s->b, s->y, 8);
    }
}

CASE(software_sync_all_on_dirty_flags, ASC_FINDING_BARRIER, "does not start as zero", 4)
{
    const asc_global flags = asc_global_as(s->workspace, ASC_INT32);
    if (s->block == 3)
        return;
    if (!s->faulty)
        asc_global_fill(flags, 3 * 8, 0);
    asc_copy_out(own(s, s->y), ones(s), 8);
    BLAME(asc_soft_sync_all(flags, 3));
    asc_copy_in(s->b, asc_global_slice(s->y, 256 * (2 - s->block)), 8);
}

static void clear_flags(const scene *s)
{
    if (s->block == 0)
        asc_global_fill(flag(s, 0), 16 * 8, UNSET);
    asc_sync_all();
}

/* Whichever block runs first: on one thread, block 1 finds its flag set, and block 2 must wait. */
CASE(a_polled_flag_hands_over_what_came_before_it, ASC_FINDING_GM_RACE, "block 0 writes what block",
     4)
{
    clear_flags(s);
    if (s->block == 0 || s->block == 3) {
        BLAME(asc_copy_out(own(s, s->y), ones(s), 8));
        if (!s->faulty)
            order(ASC_MTE3_S);
        asc_global_set(flag(s, s->block), 0, 1);
        asc_cache_flush();
        return;
    }
    const int64_t writer = s->block == 1 ? 0 : 3;
    do
        asc_cache_flush();
    while (asc_global_get(flag(s, writer), 0) == UNSET);
    BLAME(asc_copy_in(s->b, asc_global_slice(s->y, 256 * writer), 8));
}

CASE(reading_a_flag_once_is_no_wait, ASC_FINDING_GM_RACE, "block 0 writes what block 1 reads", 2)
{
    clear_flags(s);
    if (s->block == 0)
        BLAME(asc_global_set(flag(s, 0), 0, 1));
    do
        asc_cache_flush();
    while (s->block == 1 && BLAME(asc_global_get(flag(s, 0), 0)) == UNSET && !s->faulty);
}

#if !WITH_TSAN /* to which polling by copies is a race */
CLEAN_CASE(a_barrier_of_copies_and_an_atomic_counter, .blocks = 7)
{
    const asc_local one = asc_local_as(s->c, ASC_INT32), seen = asc_local_slice(one, 8);
    clear_flags(s);
    asc_duplicate(one, 1, 8);
    ones(s);
    for (int64_t round = 0; round < 6; round++) {
        if (round % 2 == 0)
            asc_copy_out(own(s, s->y), s->a, 8);
        else
            asc_copy_in(s->b, asc_global_slice(s->y, 256 * ((s->block + round) % 7)), 8);
        asc_pipe_barrier(ASC_PIPE_ALL);
        asc_set_atomic(ASC_ADD, ASC_INT32);
        asc_copy_out(flag(s, round), one, 8);
        asc_set_atomic_none();
        do {
            asc_pipe_barrier(ASC_PIPE_ALL);
            asc_copy_in(seen, flag(s, round), 8);
            order(ASC_MTE2_S);
        } while (asc_local_get(seen, 0) != UNSET + 7);
    }
}
#endif
