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

MISUSE(a_leak, "never freed")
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
