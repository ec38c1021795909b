/* missing-sync and flag-mismatch. */
#include "tests/check/case.h"

#define UNORDERED(name, ...) CASE(name, ASC_FINDING_MISSING_SYNC, __VA_ARGS__)
#define STRICT .options.check = ASC_CHECK_STRICT

UNORDERED(compute_before_the_copy_is_over, "no MTE2_V event")
{
    BLAME(asc_copy_in(s->a, s->x, 64));
    order(s->faulty ? ASC_V_MTE2 : ASC_MTE2_V);
    BLAME(asc_abs(s->b, s->a, 64));
}

UNORDERED(copy_out_before_the_result_is_there, "no V_MTE3 event")
{
    BLAME(asc_duplicate(s->a, 1, 64));
    asc_pipe_barrier(s->faulty ? ASC_PIPE_V : ASC_PIPE_ALL);
    BLAME(asc_copy_out(own(s, s->y), s->a, 64));
}

UNORDERED(the_next_tile_overwrites_what_is_being_read, "no V_MTE2 event")
{
    for (int tile = 0; tile < 4; tile++) {
        BLAME(asc_copy_in(s->a, s->x, 64));
        order(ASC_MTE2_V);
        BLAME(asc_abs(s->b, s->a, 64));
        order(s->faulty ? ASC_MTE2_S : ASC_V_MTE2);
    }
}

UNORDERED(a_set_that_comes_too_early, "bytes 256 to 287")
{
    asc_copy_in(s->a, s->x, 64);
    asc_set_flag(ASC_MTE2_V, 0);
    BLAME(asc_copy_in(asc_local_slice(s->a, 64), s->x, 64));
    asc_wait_flag(ASC_MTE2_V, 0);
    BLAME(asc_abs(s->b, s->a, s->faulty ? 72 : 64));
}

UNORDERED(a_vecin_queue_does_not_order_the_copy_out, "no MTE2_MTE3 event")
{
    asc_queue *queue = asc_queue_init(s->faulty ? ASC_VECIN : ASC_VECIN_VECOUT, 1, 1, 256);
    const asc_local t = asc_alloc_tensor(queue, ASC_FLOAT32);
    BLAME(asc_copy_in(t, s->x, 64));
    asc_enque(queue, t);
    BLAME(asc_copy_out(own(s, s->y), asc_deque(queue), 64));
    asc_free_tensor(queue, t);
}

UNORDERED(order_is_transitive, "no MTE2_MTE3 event")
{
    BLAME(asc_copy_in(s->a, s->x, 64));
    order(s->faulty ? ASC_V_MTE3 : ASC_MTE2_V);
    order(s->faulty ? ASC_MTE2_V : ASC_V_MTE3);
    BLAME(asc_copy_out(own(s, s->y), s->a, 64));
}

UNORDERED(reading_back_what_is_still_on_its_way_to_gm, "of the workspace")
{
    asc_duplicate(s->a, 1, 64);
    order(ASC_V_MTE3);
    BLAME(asc_copy_out(own(s, s->workspace), s->a, 64));
    if (!s->faulty)
        order(ASC_MTE3_MTE2);
    BLAME(asc_copy_in(s->b, own(s, s->workspace), 64));
}

UNORDERED(interleaved_rows_meet_only_where_they_do, "bytes 0 to 31")
{
    asc_repeat repeat = asc_repeat_make(8, 16);
    repeat.dst.repeat = 2;
    BLAME(asc_copy_in_strided(s->a, s->x, &(asc_copy_params){16, 1, 0, 1}));
    BLAME(asc_duplicate(asc_local_slice(s->a, s->faulty ? 0 : 8), 0, &repeat));
}

UNORDERED(many_calls_later, "no V_MTE3 event")
{
    BLAME(asc_duplicate(s->a, 1, 64));
    for (int i = 0; i < 5000; i++)
        asc_duplicate(asc_local_slice(s->b, i % 32 * 8), 1, 1 + i % 3);
    if (!s->faulty)
        order(ASC_V_MTE3);
    BLAME(asc_copy_out(own(s, s->y), s->a, 64));
}

static void store_one(void *element)
{
    *(float *)element = 1;
}

UNORDERED(a_simt_function_is_vector_work, "no V_MTE3 event")
{
    asc_queue *queue = asc_queue_init(ASC_VECOUT, 1, 1, 32);
    const asc_local t = asc_alloc_tensor(queue, ASC_FLOAT32);
    BLAME(asc_simt_call(store_one, asc_local_pointer(t), &(asc_simt_threads){1}));
    if (!s->faulty) {
        asc_enque(queue, t);
        asc_deque(queue);
    }
    BLAME(asc_copy_out_pad(own(s, s->y), t, ROW(1)));
    asc_free_tensor(queue, t);
}

UNORDERED(two_copies_to_the_same_bytes, "PipeBarrier", .is_warning = true)
{
    BLAME(asc_copy_in(s->a, s->x, 64));
    if (!s->faulty)
        asc_pipe_barrier(ASC_PIPE_MTE2);
    BLAME(asc_copy_in(s->a, s->y, 8));
}

static void vector_after_vector(const scene *s, bool with_barrier)
{
    BLAME(asc_duplicate(s->a, 1, 64));
    if (with_barrier)
        asc_pipe_barrier(ASC_PIPE_V);
    BLAME(asc_add(s->a, s->a, s->a, 64));
}

UNORDERED(strict_wants_vector_calls_ordered, "an earlier call of its own", STRICT)
{
    vector_after_vector(s, !s->faulty);
}

CLEAN_CASE(the_compiler_orders_vector_calls, .blocks = 1)
{
    vector_after_vector(s, false);
}

CLEAN_CASE(the_950_orders_vector_calls, STRICT, .options.platform = ASC_PLATFORM_950)
{
    vector_after_vector(s, false);
}

UNORDERED(strict_wants_scalar_reads_ordered, "no V_S event", STRICT)
{
    BLAME(asc_duplicate(s->a, 1, 64));
    if (!s->faulty)
        order(ASC_V_S);
    BLAME(asc_local_get(s->a, 3));
}

UNORDERED(strict_wants_scalar_writes_ordered, "no S_MTE3 event", STRICT)
{
    BLAME(asc_local_set(s->a, 0, 1));
    if (!s->faulty)
        order(ASC_S_MTE3);
    BLAME(asc_copy_out_pad(own(s, s->y), s->a, ROW(1)));
}

UNORDERED(a_scalar_read_waits_only_for_its_own_bytes, "no MTE2_V event")
{
    asc_local_set(s->c, 0, 1);
    BLAME(asc_copy_in(s->a, s->x, 64));
    asc_local_get(s->faulty ? s->c : s->a, 0);
    BLAME(asc_abs(s->b, s->a, 64));
}

CASE(a_wait_with_no_set, ASC_FINDING_FLAG_MISMATCH, "flag 1 of MTE2_V is not set")
{
    if (!s->faulty)
        asc_set_flag(ASC_MTE2_V, 1);
    BLAME(asc_wait_flag(ASC_MTE2_V, 1));
}

CASE(two_sets_with_no_wait, ASC_FINDING_FLAG_MISMATCH, "flag 0 of V_S is set twice")
{
    BLAME(asc_set_flag(ASC_V_S, 0));
    if (!s->faulty)
        asc_wait_flag(ASC_V_S, 0);
    BLAME(asc_set_flag(ASC_V_S, 0));
    asc_wait_flag(ASC_V_S, 0);
}

CASE(a_set_left_over, ASC_FINDING_FLAG_MISMATCH, "flag 7 of MTE3_V is left set")
{
    BLAME(asc_set_flag(ASC_MTE3_V, 7));
    if (!s->faulty || s->block != 1)
        asc_wait_flag(ASC_MTE3_V, 7);
}

CASE(one_missing_event_is_one_finding, ASC_FINDING_MISSING_SYNC,
     "put SetFlag<HardEvent::MTE2_V>(id) and WaitFlag<HardEvent::MTE2_V>(id)", IN_ASCEND_C)
{
    asc_copy_in(s->a, s->x, 64);
    BLAME(asc_copy_in(s->b, s->x, 64));
    if (!s->faulty)
        order(ASC_MTE2_V);
    BLAME(asc_add(s->c, s->a, s->b, 64));
    asc_mul(s->c, s->c, s->a, 64);
}

CASE(two_sets_and_two_waits_are_one_finding, ASC_FINDING_FLAG_MISMATCH, "1 error,")
{
    for (int i = 0; i < 2; i++)
        BLAME(asc_set_flag(ASC_MTE3_V, s->faulty ? 0 : i));
    for (int i = 0; i < 2; i++)
        asc_wait_flag(ASC_MTE3_V, s->faulty ? 0 : i);
}
