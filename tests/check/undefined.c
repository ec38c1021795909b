/* uninit-read. */
#include "tests/check/case.h"

#include <math.h>

#define STORE(from, count) (order(ASC_V_MTE3), asc_copy_out_pad(own(s, s->y), from, ROW(count)))
#define UNDEFINED(name, words) CASE(name, ASC_FINDING_UNINIT_READ, words)

UNDEFINED(an_accumulator_that_was_never_cleared, "bytes 0 to 255 of a GM allocation")
{
    if (!s->faulty)
        asc_duplicate(s->a, 0, 64);
    asc_duplicate(s->b, 1, 64);
    asc_axpy(s->a, s->b, 2, 64);
    BLAME(STORE(s->a, 64));
}

UNDEFINED(a_scalar_read_of_fresh_ub, "bytes 32 to 35 of a scratch buffer")
{
    asc_duplicate(s->a, 0, 8);
    BLAME(asc_local_get(s->a, s->faulty ? 8 : 7));
}

UNDEFINED(padding_is_fine_until_it_is_stored, "bytes 20 to 23")
{
    asc_copy_in_pad(s->a, s->x, ROW(5), &(asc_pad_params){.right = 3});
    order(ASC_MTE2_V);
    asc_exp(s->b, s->a, 64);
    BLAME(STORE(s->b, 5 + s->faulty));
}

UNDEFINED(padding_is_fine_when_moved_element_by_element, "bytes 20 to 23")
{
    asc_copy_in_pad(s->a, s->x, ROW(5), &(asc_pad_params){.right = 3});
    for (int i = 0; i < 8; i++)
        asc_local_set(s->b, i, asc_local_get(s->a, i));
    BLAME(STORE(s->b, 5 + s->faulty));
}

UNDEFINED(padding_is_fine_by_way_of_variables, "bytes 52 to 55")
{
    asc_copy_in_pad(s->a, s->x, ROW(5), &(asc_pad_params){.right = 3});
    for (int i = 0; i < 8; i++) {
        const double value = asc_local_get(s->a, i);
        const double weight = asc_local_get(s->a, 0);
        asc_local_set(s->b, 8 + i, value * weight);
    }
    asc_duplicate(s->b, 0, 8);
    BLAME(STORE(s->b, 13 + s->faulty));
}

UNDEFINED(a_scalar_read_that_another_line_stores, "the value comes from")
{
    asc_duplicate(s->a, 0, 8);
    const double value = BLAME(asc_local_get(s->a, s->faulty ? 8 : 7));
    asc_local_set(s->b, 0, value);
}

UNDEFINED(a_sum_over_padding_that_is_kept_in_ub, "the value comes from")
{
    asc_duplicate(s->a, 1, s->faulty ? 5 : 8);
    asc_reduce_sum(s->b, s->a, s->c, 8);
    const double sum = BLAME(asc_local_get(s->b, 0));
    asc_local_set(s->a, 0, sum);
}

UNDEFINED(padding_in_a_sum, "the value comes from")
{
    asc_copy_in_pad(s->a, s->x, ROW(5), &(asc_pad_params){!s->faulty, .right = 3});
    order(ASC_MTE2_V);
    asc_reduce_sum(s->b, s->a, s->c, 8);
    BLAME(asc_local_get(s->b, 0));
}

UNDEFINED(the_padding_of_an_input, "bytes 12 to 15")
{
    asc_copy_in(s->a, asc_global_slice(s->x, 4096), 8);
    order(ASC_MTE2_MTE3);
    BLAME(STORE(s->a, 3 + s->faulty));
}

UNDEFINED(lanes_that_a_mask_left_out, "bytes 160 to 255")
{
    const asc_repeat repeat = asc_repeat_make(s->faulty ? 40 : 64, 2);
    asc_duplicate(s->a, 0, &repeat);
    BLAME(STORE(s->a, 64));
}

UNDEFINED(through_casts, "bytes 36 to 39")
{
    const asc_local halves = asc_local_as(s->b, ASC_FLOAT16);
    asc_duplicate(s->a, 0, 9);
    asc_cast(halves, s->a, ASC_CAST_RINT, 64);
    asc_cast(s->c, halves, ASC_CAST_NONE, 64);
    BLAME(STORE(s->c, 9 + s->faulty));
}

/* The 50 good bits end inside a byte. */
UNDEFINED(through_compare_and_select, "bytes 200 to 203")
{
    asc_duplicate(s->a, 1, 50);
    asc_compare_scalar(s->c, s->a, 0, ASC_GT, 64);
    asc_duplicate(s->b, 2, 64);
    asc_select_scalar(s->b, s->c, s->b, 0, 64);
    BLAME(STORE(s->b, 50 + s->faulty));
}

UNDEFINED(select_takes_only_the_side_that_it_picks, "the output gets")
{
    asc_duplicate(asc_local_as(s->c, ASC_INT32), s->faulty ? -2 : -1, 8);
    asc_duplicate(s->a, 1, 64);
    asc_select(s->a, s->c, s->a, s->b, 64);
    BLAME(STORE(s->a, 64));
}

UNDEFINED(through_each_repeat_of_a_reduction, "bytes 8 to 11")
{
    asc_repeat repeat = asc_repeat_make(64, 4);
    repeat.dst.repeat = 1;
    asc_duplicate(s->a, 1, 191);
    asc_reduce_repeats(ASC_MAX, s->b, s->a, ASC_ONLY_VALUE, &repeat);
    BLAME(STORE(s->b, 2 + s->faulty));
}

UNDEFINED(through_each_block_of_a_reduction, "bytes 36 to 39")
{
    asc_repeat repeat = asc_repeat_make(64, 2);
    repeat.dst.repeat = 1;
    asc_duplicate(s->a, 1, 79);
    asc_reduce_blocks(ASC_ADD, s->b, s->a, &repeat);
    BLAME(STORE(s->b, 9 + s->faulty));
}

UNDEFINED(through_gather, "bytes 20 to 23")
{
    const asc_local offsets = asc_local_as(s->c, ASC_INT32);
    asc_duplicate(s->a, 1, 9);
    asc_progression(offsets, 0, 8, 8);
    asc_gather(s->b, s->a, asc_local_as(offsets, ASC_UINT32), 0, 8);
    BLAME(STORE(s->b, 5 + s->faulty));
}

UNDEFINED(through_gather_mask, "bytes 20 to 23")
{
    asc_duplicate(s->a, 1, 9);
    asc_gather_mask(s->b, s->a, s->c, &(asc_gather_mask_params){1, .repeats = 1, .src = {1, 8}});
    BLAME(STORE(s->b, 5 + s->faulty));
}

UNDEFINED(through_brcb_and_a_local_copy, "bytes 96 to 99")
{
    asc_duplicate(s->a, 1, 3);
    asc_brcb(s->b, s->a, 1, (asc_strides){1, 8});
    asc_copy_local(s->c, s->b, 64);
    BLAME(STORE(s->c, 24 + s->faulty));
}

UNDEFINED(through_a_broadcast, "bytes 64 to 67")
{
    asc_duplicate(s->a, 1, 2);
    asc_broadcast(s->b, s->a, 2, (int64_t[]){3, 8}, (int64_t[]){3, 1});
    BLAME(STORE(s->b, 16 + s->faulty));
}

UNDEFINED(through_a_transpose, "the value comes from")
{
    const asc_local a = asc_local_as(s->a, ASC_INT16), b = asc_local_as(s->b, ASC_INT16);
    asc_duplicate(a, 1, 16);
    asc_transpose(b, a);
    BLAME(asc_local_get(b, s->faulty ? 1 : 16));
}

UNDEFINED(only_integers_are_cleared_by_a_product, "the output gets")
{
    const asc_local cleared = asc_local_as(s->a, s->faulty ? ASC_FLOAT32 : ASC_INT32);
    asc_muls(cleared, cleared, 0, 8);
    BLAME(STORE(s->a, 8));
}

UNDEFINED(a_workspace_slot_that_no_block_wrote, "bytes 12 to 15")
{
    asc_duplicate(s->a, 1, 1);
    order(ASC_V_MTE3);
    asc_copy_out_pad(asc_global_slice(s->workspace, s->block), s->a, ROW(1));
    asc_sync_all();
    asc_copy_in(s->b, s->workspace, 8);
    order(ASC_MTE2_MTE3);
    BLAME(STORE(s->b, 3 + s->faulty));
}

UNDEFINED(undefined_bytes_by_way_of_the_workspace, "bytes 4 to 7 of the workspace")
{
    asc_duplicate(s->a, 1, 1);
    order(ASC_V_MTE3);
    asc_copy_out(own(s, s->workspace), s->a, 64);
    asc_sync_all();
    BLAME(asc_global_get(s->workspace, s->faulty));
}

UNDEFINED(atomic_adds_to_a_workspace_that_was_not_zeroed, "of the workspace")
{
    if (s->block == 0 && !s->faulty)
        asc_global_fill(s->workspace, 8, 0);
    asc_duplicate(s->a, 1, 8);
    asc_sync_all();
    asc_set_atomic(ASC_ADD, ASC_FLOAT32);
    asc_copy_out(s->workspace, s->a, 8);
    asc_set_atomic_none();
    asc_sync_all();
    BLAME(asc_global_get(s->workspace, 7));
}

UNDEFINED(excess_is_fine_if_the_next_row_covers_it, "bytes 20 to 23")
{
    asc_duplicate(s->a, 1, 5);
    order(ASC_V_MTE3);
    BLAME(asc_copy_out(own(s, s->y), s->a, 8));
    asc_pipe_barrier(ASC_PIPE_MTE3);
    asc_copy_out_pad(asc_global_slice(own(s, s->y), 5 + s->faulty), s->a, ROW(5));
}

UNDEFINED(a_raw_pointer_marks_only_its_own_buffer, "1 raw pointer")
{
    if (s->block > 0)
        return;
    float *raw = asc_local_pointer(s->faulty ? s->b : s->a);
    raw[0] = 1;
    BLAME(STORE(s->a, 1));
}

CLEAN_CASE(the_workspace_written_through_a_raw_pointer, .blocks = 3)
{
    ((float *)asc_user_workspace())[s->block] = -1;
    asc_sync_all();
    asc_global_get(s->workspace, 2 - s->block);
}

CLEAN_CASE(undefined_bytes_in_the_padding_of_an_output, .blocks = 1)
{
    asc_duplicate(s->a, 1, 3);
    order(ASC_V_MTE3);
    asc_copy_out(asc_global_slice(s->y, 4096), s->a, 8);
}

CLEAN_CASE(fresh_memory_holds_a_nan, .blocks = 1)
{
    const float *ub = asc_ub_alloc(32), *workspace = asc_user_workspace();
    if (!isnan(ub[7]) || !isnan(workspace[1023]))
        asc_trap("it holds %g and %g", ub[7], workspace[1023]);
}
