#include "tests/support/kernel.h"

static char *address(asc_local tensor)
{
    return asc_local_pointer(tensor);
}

KERNEL_TEST(buffers_round_up_to_data_blocks_and_are_taken_in_turn)
{
    asc_queue *queue = asc_queue_init(ASC_VECIN, 1, 2, 33);
    const asc_local scratch = asc_scratch_init(ASC_FLOAT32, 1);
    ck_assert_uint_eq(asc_ub_available(), 196608 - 2 * 64 - 32);
    ck_assert_uint_eq(asc_local_count(scratch), 8);
    for (int turn = 0; turn < 4; turn++) {
        const asc_local tensor = asc_alloc_tensor(queue, ASC_INT16);
        ck_assert_ptr_eq(address(tensor), address(scratch) - 128 + turn % 2 * 64);
        ck_assert_uint_eq(asc_local_count(tensor), 32);
        asc_free_tensor(queue, tensor);
    }
}

KERNEL_TEST(a_queue_is_first_in_first_out)
{
    asc_queue *queue = asc_queue_init(ASC_VECOUT, 3, 3, 32);
    for (int32_t round = 0; round < 30; round += 3) {
        for (int32_t i = round; i < round + 3; i++) {
            const asc_local tensor = asc_alloc_tensor(queue, ASC_INT32);
            asc_local_write(tensor, 7, &i);
            asc_enque(queue, tensor);
        }
        ck_assert(asc_queue_length(queue) == 3 && asc_queue_idle(queue) == 0);
        for (int32_t i = round, value; i < round + 3; i++) {
            const asc_local tensor = asc_deque(queue);
            asc_local_read(tensor, 7, &value);
            ck_assert_int_eq(value, i);
            asc_free_tensor(queue, tensor);
        }
    }
}

KERNEL_TEST(a_dequeued_tensor_may_be_enqueued_again)
{
    asc_queue *queue = asc_queue_init(ASC_VECIN, 1, 1, 32);
    const asc_local tensor = asc_alloc_tensor(queue, ASC_INT32);
    asc_enque(queue, tensor);
    asc_enque(queue, asc_deque(queue));
    ck_assert_ptr_eq(address(asc_deque(queue)), address(tensor));
}

KERNEL_TEST(a_reset_gives_back_all_of_ub)
{
    for (int round = 0; round < 100; round++) {
        asc_queue_init(ASC_VECIN, 1, 8, 196608 / 8);
        ck_assert_uint_eq(asc_ub_available(), 0);
        asc_pipe_reset();
    }
}

FAULT_TEST(ub_overflow_gives_both_sizes, ASC_ERR_KERNEL, "asc_queue_init", "200000", "196576 left")
{
    asc_ub_alloc(1);
    asc_queue_init(ASC_VECIN, 1, 2, 100000);
}

FAULT_TEST(a_size_near_the_maximum_does_not_wrap, ASC_ERR_KERNEL, "asc_ub_alloc", "UB overflow")
{
    asc_ub_alloc(SIZE_MAX - 3);
}

FAULT_TEST(one_position_may_have_all_the_buffers, ASC_ERR_KERNEL, "8 more buffers after 64")
{
    for (int i = 0; i < 9; i++)
        asc_queue_init(ASC_VECIN, 1, 8, 32);
}

FAULT_TEST(a_kernel_has_64_buffers, ASC_ERR_KERNEL, "after 64")
{
    for (int i = 0; i < 65; i++)
        asc_scratch_init(ASC_INT8, 32);
}

FAULT_TEST(allocating_with_no_free_buffer_would_hang, ASC_ERR_KERNEL, "asc_alloc_tensor", "forever")
{
    asc_queue *queue = asc_queue_init(ASC_VECIN, 1, 1, 32);
    asc_alloc_tensor(queue, ASC_INT8);
    asc_alloc_tensor(queue, ASC_INT8);
}

FAULT_TEST(the_depth_bounds_a_queue, ASC_ERR_KERNEL, "asc_enque", "depth is 1")
{
    asc_queue *queue = asc_queue_init(ASC_VECIN, 1, 2, 32);
    asc_enque(queue, asc_alloc_tensor(queue, ASC_INT8));
    asc_enque(queue, asc_alloc_tensor(queue, ASC_INT8));
}

FAULT_TEST(an_empty_queue_cannot_deliver, ASC_ERR_KERNEL, "asc_deque", "empty")
{
    asc_deque(asc_queue_init(ASC_VECIN, 1, 1, 32));
}

FAULT_TEST(a_buffer_is_freed_once, ASC_ERR_KERNEL, "asc_free_tensor", "free already")
{
    asc_queue *queue = asc_queue_init(ASC_VECIN, 1, 1, 32);
    const asc_local tensor = asc_alloc_tensor(queue, ASC_INT8);
    asc_free_tensor(queue, tensor);
    asc_free_tensor(queue, tensor);
}

FAULT_TEST(a_queue_takes_only_its_own_buffers, ASC_ERR_KERNEL, "not one of this queue's")
{
    asc_queue *in = asc_queue_init(ASC_VECIN, 1, 1, 32);
    asc_enque(asc_queue_init(ASC_VECOUT, 1, 1, 32), asc_alloc_tensor(in, ASC_INT8));
}

FAULT_TEST(a_reset_ends_the_queues, ASC_ERR_KERNEL, "not initialised")
{
    asc_queue *queue = asc_queue_init(ASC_VECIN, 1, 1, 32);
    asc_pipe_reset();
    asc_alloc_tensor(queue, ASC_INT8);
}
