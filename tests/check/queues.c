/* queue-misuse. */
#include "tests/check/case.h"

#define MISUSE(name, words) CASE(name, ASC_FINDING_QUEUE_MISUSE, words)

static asc_queue *make_queue(uint32_t buffers)
{
    return asc_queue_init(ASC_VECIN, 1, buffers, 256);
}

MISUSE(use_after_free, "dst is used after it was freed")
{
    asc_queue *queue = make_queue(2);
    const asc_local t = asc_alloc_tensor(queue, ASC_FLOAT32);
    BLAME(asc_free_tensor(queue, t));
    BLAME(asc_duplicate(s->faulty ? t : s->a, 0, 8));
}

CASE(an_address_that_was_only_borrowed, ASC_FINDING_QUEUE_MISUSE, "its queue orders nothing",
     .is_warning = true)
{
    asc_queue *queue = make_queue(1);
    const asc_local t = asc_alloc_tensor(queue, ASC_FLOAT32);
    BLAME(asc_free_tensor(queue, t));
    BLAME(asc_duplicate(s->faulty ? t : s->a, 0, 8));
}

MISUSE(use_of_a_buffer_that_is_another_tensor_by_now, "after it was freed")
{
    asc_queue *queue = make_queue(1);
    const asc_local old = asc_alloc_tensor(queue, ASC_FLOAT32);
    asc_free_tensor(queue, old);
    const asc_local t = BLAME(asc_alloc_tensor(queue, ASC_FLOAT32));
    BLAME(asc_copy_in(s->faulty ? old : t, s->x, 8));
    asc_free_tensor(queue, t);
}

MISUSE(use_after_enqueue, "src0 is used while it is in its queue")
{
    asc_queue *queue = make_queue(1);
    const asc_local t = asc_alloc_tensor(queue, ASC_FLOAT32);
    asc_copy_in(t, s->x, 8);
    BLAME(asc_enque(queue, t));
    if (!s->faulty)
        asc_deque(queue);
    BLAME(asc_abs(s->a, t, 8));
    asc_free_tensor(queue, t);
}

MISUSE(a_double_free, "free already")
{
    asc_queue *queue = make_queue(1);
    const asc_local t = asc_alloc_tensor(queue, ASC_FLOAT32);
    for (int i = 0; i <= s->faulty; i++)
        BLAME(asc_free_tensor(queue, t));
}

CASE(a_leak, ASC_FINDING_LEFTOVER, "never freed", .is_warning = true)
{
    asc_queue *queue = make_queue(1);
    const asc_local t = BLAME(asc_alloc_tensor(queue, ASC_FLOAT32));
    if (!s->faulty)
        asc_free_tensor(queue, t);
}

MISUSE(a_tensor_left_in_its_queue_at_a_reset, "never taken from its queue")
{
    asc_queue *queue = make_queue(1);
    BLAME(asc_enque(queue, asc_alloc_tensor(queue, ASC_FLOAT32)));
    if (!s->faulty)
        asc_free_tensor(queue, asc_deque(queue));
    asc_pipe_reset();
}

MISUSE(a_leak_that_starves_the_queue, "would wait forever")
{
    asc_queue *queue = make_queue(2);
    for (int tile = 0; tile < 3; tile++) {
        const asc_local t = BLAME(asc_alloc_tensor(queue, ASC_FLOAT32));
        if (!s->faulty)
            asc_free_tensor(queue, t);
    }
}

MISUSE(a_buffer_of_another_queue, "not one of this queue's")
{
    asc_queue *queue = make_queue(1), *other = make_queue(1);
    BLAME(asc_free_tensor(s->faulty ? other : queue, asc_alloc_tensor(queue, ASC_FLOAT32)));
}

static void use_and_free(asc_queue *queue)
{
    asc_free_tensor(queue, asc_alloc_tensor(queue, ASC_FLOAT32));
}

CASE(nine_freed_buffers_need_nine_ids, ASC_FINDING_QUEUE_MISUSE, "FreeAllEvent", IN_ASCEND_C)
{
    for (int i = 0; i < 9; i++) {
        asc_queue *queue = make_queue(1);
        BLAME(asc_free_tensor(queue, asc_alloc_tensor(queue, ASC_FLOAT32)));
        if (!s->faulty)
            asc_queue_free_events(queue);
    }
}

CASE(an_id_that_a_queue_holds, ASC_FINDING_FLAG_MISMATCH, "in SetFlag<HardEvent::V_MTE2>,",
     IN_ASCEND_C)
{
    asc_queue *queue = make_queue(1);
    BLAME(asc_free_tensor(queue, asc_alloc_tensor(queue, ASC_FLOAT32)));
    const uint32_t id = s->faulty ? 0 : asc_fetch_event_id(ASC_V_MTE2);
    BLAME(asc_set_flag(ASC_V_MTE2, id));
    asc_wait_flag(ASC_V_MTE2, id);
    use_and_free(make_queue(1));
}

CASE(a_fetched_id_that_a_queue_then_takes, ASC_FINDING_FLAG_MISMATCH, "by a queue", IN_ASCEND_C)
{
    asc_queue *queue = make_queue(1);
    const uint32_t id = s->faulty ? asc_fetch_event_id(ASC_V_MTE2) : asc_alloc_event_id(ASC_V_MTE2);
    BLAME(asc_set_flag(ASC_V_MTE2, id));
    BLAME(asc_free_tensor(queue, asc_alloc_tensor(queue, ASC_FLOAT32)));
    asc_wait_flag(ASC_V_MTE2, id);
}

CASE(a_buffer_of_no_bytes, ASC_FINDING_UB_BOUNDS, "in InitBuffer,", .is_warning = true, IN_ASCEND_C)
{
    BLAME(asc_queue_init(ASC_VECOUT, 1, 2, s->faulty ? 0 : 1));
}

MISUSE(a_tensor_taken_twice_by_name, "not in the queue")
{
    asc_queue *queue = asc_queue_init(ASC_VECIN, 0, 3, 256);
    asc_local t[3];
    for (int i = 0; i < 3; i++)
        asc_enque(queue, t[i] = asc_alloc_tensor(queue, ASC_FLOAT32));
    for (int i = 1; i < 4; i++)
        BLAME(asc_deque_tensor(queue, t[s->faulty ? 1 : i % 3]));
    for (int i = 0; i < 3; i++)
        asc_free_tensor(queue, t[i]);
}
