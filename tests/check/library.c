/* The high-level calls: their temporary buffers, overlaps and definedness. */
#include "tests/check/case.h"

#define ON_A_CHIP .options = {.platform = ASC_PLATFORM_910B4}

static asc_temporary temporary_of(uint64_t bytes)
{
    return (asc_temporary){asc_scratch_init(ASC_UINT8, bytes)};
}

static void copy_out(const scene *s, asc_local src, uint64_t count, uint32_t line)
{
    order(ASC_V_MTE3);
    blame_line(s, line);
    asc_copy_out_at((asc_site){__FILE__, line}, own(s, s->y), src, count);
}

static asc_source ones(asc_local tensor)
{
    asc_duplicate(tensor, 1, 256);
    asc_pipe_barrier(ASC_PIPE_V);
    return asc_source_tensor(tensor);
}

CASE(a_temporary_below_the_minimum, ASC_FINDING_SCRATCH, "needs 768", ON_A_CHIP)
{
    const asc_temporary temporary = temporary_of(s->faulty ? 352 : 768);
    const asc_source source = ones(s->a);
    BLAME(asc_function(ASC_CALL_GELU, s->b, &source, 256, &temporary));
}

CASE(no_ub_left_to_work_in, ASC_FINDING_SCRATCH, "InitBuffer has left", ON_A_CHIP)
{
    asc_scratch_init(ASC_UINT8, asc_ub_available() - (s->faulty ? 256 : 1024));
    const asc_source source = ones(s->a);
    BLAME(asc_function(ASC_CALL_GELU, s->b, &source, 256, NULL));
}

CASE(a_temporary_that_is_an_operand, ASC_FINDING_SCRATCH, "overlaps src", ON_A_CHIP)
{
    const asc_source source = ones(s->a);
    const asc_temporary temporary = {asc_local_as(s->faulty ? s->a : s->c, ASC_UINT8)};
    BLAME(asc_function(ASC_CALL_TANH, s->b, &source, 256, &temporary));
}

CASE(data_kept_in_a_temporary, ASC_FINDING_UNINIT_READ, "", ON_A_CHIP)
{
    const asc_source source = ones(s->a);
    ones(s->c);
    const asc_temporary temporary =
        s->faulty ? (asc_temporary){asc_local_as(s->c, ASC_UINT8)} : temporary_of(1024);
    asc_function(ASC_CALL_TANH, s->b, &source, 256, &temporary);
    copy_out(s, s->c, 256, __LINE__);
}

CASE(a_source_that_was_given_up, ASC_FINDING_UNINIT_READ, "", ON_A_CHIP)
{
    ones(s->a);
    asc_temporary temporary = temporary_of(1024);
    temporary.reuses_source = s->faulty;
    asc_axis_reduce(ASC_CALL_REDUCE_SUM, s->b, s->a, &(asc_axis_params){4, 64}, &temporary);
    copy_out(s, s->a, 256, __LINE__);
}

CASE(silu_in_place, ASC_FINDING_OVERLAP, "reads again", ON_A_CHIP)
{
    const asc_source source = ones(s->a);
    BLAME(asc_function(ASC_CALL_SILU, s->faulty ? s->a : s->b, &source, 256, NULL));
}

CASE(an_unwritten_element_spoils_its_row_alone, ASC_FINDING_UNINIT_READ, "", ON_A_CHIP)
{
    asc_duplicate(s->a, 1, 127);
    asc_pipe_barrier(ASC_PIPE_V);
    asc_softmax(ASC_CALL_SOFTMAX, &(asc_softmax_params){s->b, s->a, .rows = 2, 64, 64}, NULL);
    copy_out(s, s->b, s->faulty ? 72 : 64, __LINE__);
}

CASE(a_result_copied_out_too_soon, ASC_FINDING_MISSING_SYNC, "CumSum", ON_A_CHIP)
{
    ones(s->a);
    BLAME(asc_cumsum(s->b, (asc_local){0}, s->a, &(asc_axis_params){4, 64}, NULL));
    if (!s->faulty)
        order(ASC_V_MTE3);
    BLAME(asc_copy_out(own(s, s->y), s->b, 256));
}

CASE(a_call_that_the_chip_lacks, ASC_FINDING_UNSUPPORTED, "no such call", .blocks = 1,
     .options = {.platform = ASC_PLATFORM_310B})
{
    const asc_source source = ones(s->a);
    BLAME(asc_function(s->faulty ? ASC_CALL_TANH : ASC_CALL_GELU, s->b, &source, 256, NULL));
}

CASE(a_buffer_of_a_pool_has_its_own_end, ASC_FINDING_UB_BOUNDS, "outside its buffer")
{
    asc_pool pool = {s->a};
    for (int stage = 1; stage <= 2; stage++) {
        asc_queue *queue = asc_pool_queue(&pool, stage == 1 ? ASC_VECOUT : ASC_VECIN, 1, 1);
        asc_queue_place(queue, 0, asc_pool_take(&pool, 512 / stage));
        const asc_local tensor = asc_alloc_tensor(queue, ASC_FLOAT32);
        if (stage == 1)
            asc_duplicate(tensor, 1, 128);
        else
            BLAME(asc_copy_in(tensor, own(s, s->x), s->faulty ? 128 : 64));
        asc_enque(queue, tensor);
        asc_free_tensor(queue, asc_deque(queue));
        asc_pool_reset(&pool);
    }
}

CASE(only_a_whole_source_is_broadcast_in_place, ASC_FINDING_OVERLAP, "shares bytes", ON_A_CHIP)
{
    const uint32_t to[] = {8, 8}, row[] = {1, 8}, column[] = {8, 1};
    ones(s->a);
    BLAME(asc_repeat_axes(s->a, s->a, 2, to, s->faulty ? column : row, NULL));
}
