/* ub-bounds, gm-bounds and truncated. */
#include "tests/check/case.h"

CASE(a_count_in_bytes_for_elements, ASC_FINDING_UB_BOUNDS,
     "bytes 0 to 1027 of a scratch buffer (1024 bytes")
{
    BLAME(asc_duplicate(s->a, 0, s->faulty ? 257 : 256));
}

CASE(a_slice_before_its_buffer, ASC_FINDING_UB_BOUNDS, "bytes -32 to -1 of")
{
    BLAME(asc_copy_in(asc_local_slice(s->b, s->faulty ? -8 : 0), s->x, 8));
}

CASE(a_repeat_stride_that_leaves_the_buffer, ASC_FINDING_UB_BOUNDS, "dst reaches outside")
{
    asc_repeat repeat = asc_repeat_make(8, 4);
    repeat.dst.repeat = s->faulty ? 11 : 10;
    BLAME(asc_duplicate(s->a, 0, &repeat));
}

CASE(a_compare_is_bounded_by_its_mask, ASC_FINDING_UB_BOUNDS, "src0 reaches outside")
{
    const asc_repeat repeat = asc_repeat_make(8 + s->faulty, 1);
    BLAME(asc_compare_scalar(s->c, asc_local_slice(s->a, 248), 0, ASC_GT, &repeat));
}

CASE(a_scalar_past_the_end, ASC_FINDING_UB_BOUNDS, "the element reaches outside")
{
    BLAME(asc_local_set(s->a, 255 + s->faulty, 1));
}

CASE(padding_that_does_not_fit, ASC_FINDING_UB_BOUNDS, "bytes 0 to 1055")
{
    BLAME(asc_copy_in_pad(s->a, s->x, ROW(256), &(asc_pad_params){1, .right = s->faulty}));
}

CASE(a_gather_offset_into_another_buffer, ASC_FINDING_UB_BOUNDS, "src reaches outside")
{
    const asc_local offsets = asc_local_as(s->c, ASC_UINT32);
    asc_duplicate(offsets, s->faulty ? 1024 : 1020, 8);
    BLAME(asc_gather(s->a, s->b, offsets, 0, 8));
}

CASE(a_tensor_at_an_offset_of_its_own, ASC_FINDING_UB_BOUNDS, "of UB")
{
    BLAME(asc_duplicate(asc_local_make(8192, 64, ASC_FLOAT32), 0, 16 + s->faulty));
}

CASE(an_access_outside_ub, ASC_FINDING_UB_BOUNDS, "past its end")
{
    BLAME(asc_duplicate(s->a, 0, s->faulty ? 1 << 20 : 1));
}

CASE(a_write_past_the_padding, ASC_FINDING_GM_BOUNDS, "writes outside its buffer", 1)
{
    asc_duplicate(s->a, 0, 256);
    order(ASC_V_MTE3);
    BLAME(asc_copy_out(asc_global_slice(s->y, 4080), s->a, s->faulty ? 32 : 16));
}

/* So far off that nothing is mapped there: the access must be left undone. */
CASE(a_wild_offset, ASC_FINDING_GM_BOUNDS, "reads outside its buffer")
{
    BLAME(asc_copy_in(s->a, asc_global_slice(s->x, s->faulty ? 1 << 28 : 0), 8));
}

CASE(a_base_pointer_just_past_its_allocation, ASC_FINDING_GM_BOUNDS, "of a GM allocation")
{
    const float *x = asc_global_pointer(s->x);
    BLAME(asc_global_get(asc_global_make(x + (s->faulty ? 4112 : 4098), ASC_FLOAT32), 0));
}

CASE(an_index_before_the_start, ASC_FINDING_GM_BOUNDS, "bytes -4 to -1")
{
    BLAME(asc_global_get(s->x, s->block - s->faulty));
}

CASE(a_workspace_that_is_too_small, ASC_FINDING_GM_BOUNDS, "of the workspace (4096 bytes)", 1)
{
    BLAME(asc_global_fill(s->workspace, s->faulty ? 1025 : 1024, 0));
}

CASE(whole_blocks_at_the_tail, ASC_FINDING_GM_BOUNDS, "0 errors, 1 warning", .is_warning = true)
{
    const asc_global tail = asc_global_slice(s->x, 4096);
    BLAME(asc_copy_in_pad(s->a, tail, ROW(s->faulty ? 8 : 3), NULL));
    asc_copy_in_pad(s->b, tail, ROW(s->faulty ? 8 : 3), NULL);
}

CASE(a_copy_that_drops_its_tail, ASC_FINDING_TRUNCATED, "of 13 elements, the last 5",
     .is_warning = true)
{
    BLAME(asc_copy_in(s->a, s->x, s->faulty ? 13 : 16));
}

CASE(a_compare_that_drops_its_tail, ASC_FINDING_TRUNCATED, "of 100 elements, the last 36",
     .is_warning = true)
{
    BLAME(asc_compare(s->c, s->a, s->b, ASC_LT, s->faulty ? 100 : 128));
}

CLEAN_CASE(the_950_compares_any_count, .options.platform = ASC_PLATFORM_950)
{
    asc_compare(s->c, s->a, s->b, ASC_LT, 100);
}

CASE(an_offset_that_wraps_below_zero, ASC_FINDING_GM_BOUNDS,
     "an offset of -8 elements has overflowed")
{
    const uint32_t first = (uint32_t)s->block * 64 - (s->faulty ? 8 : 0);
    BLAME(asc_copy_in(s->a, asc_global_slice(s->x, first), 8));
}

CASE(a_base_pointer_whose_offset_wraps, ASC_FINDING_GM_BOUNDS, "overflowed 32 bits", 1, IN_ASCEND_C)
{
    const float *x = asc_global_pointer(s->x);
    const uint32_t first = s->faulty ? (uint32_t)-8 : 8;
    BLAME(asc_copy_in(s->a, asc_global_make(x + first, ASC_FLOAT32), 8));
}

CASE(an_absent_tensor_with_an_offset, ASC_FINDING_GM_BOUNDS, "where there is no memory",
     IN_ASCEND_C)
{
    const void *absent = (const void *)(uintptr_t)256; // NOLINT(performance-no-int-to-ptr)
    BLAME(asc_global_get(s->faulty ? asc_global_make(absent, ASC_FLOAT32) : s->x, 0));
}
