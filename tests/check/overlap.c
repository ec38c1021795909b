#include "tests/check/case.h"

#define OVERLAP(name, words) CASE(name, ASC_FINDING_OVERLAP, words)

OVERLAP(a_source_a_block_ahead, "src0 covers only a part of dst")
{
    BLAME(asc_abs(s->a, asc_local_slice(s->a, s->faulty ? 8 : 0), 64));
}

OVERLAP(a_source_a_repeat_behind, "src1 is read after an earlier repeat")
{
    const asc_local later = asc_local_slice(s->a, 64);
    BLAME(asc_add(s->faulty ? later : s->a, s->b, s->faulty ? s->a : later, 192));
}

OVERLAP(only_src1_may_accumulate, "src0 is read after an earlier repeat")
{
    asc_repeat repeat = asc_repeat_make(64, 4);
    repeat.dst.repeat = (s->faulty ? &repeat.src0 : &repeat.src1)->repeat = 0;
    BLAME(asc_add(s->a, s->faulty ? s->a : s->b, s->faulty ? s->b : s->a, &repeat));
}

OVERLAP(only_some_calls_may_accumulate, "src1 is read after an earlier repeat")
{
    asc_repeat repeat = asc_repeat_make(64, 4);
    repeat.dst.repeat = repeat.src1.repeat = 0;
    BLAME(asc_binary(s->faulty ? ASC_DIV : ASC_MUL, s->a, s->b, s->a, &repeat));
}

OVERLAP(widening_in_place, "src0")
{
    const asc_local halves = asc_local_as(s->a, ASC_FLOAT16);
    asc_cast(halves, s->a, ASC_CAST_RINT, 256);
    BLAME(asc_cast(s->a, asc_local_slice(halves, s->faulty ? 0 : 256), ASC_CAST_NONE, 256));
}

OVERLAP(a_dst_block_stride_of_zero, "block stride of 0")
{
    asc_repeat repeat = asc_repeat_make(s->faulty ? 9 : 8, 1);
    repeat.dst.block = 0;
    BLAME(asc_duplicate(s->a, 0, &repeat));
}

OVERLAP(a_gather_in_place, "never allows")
{
    const asc_local offsets = asc_local_as(s->c, ASC_UINT32);
    asc_duplicate(offsets, 4, 8);
    BLAME(asc_gather(s->faulty ? s->a : s->b, s->a, offsets, 0, 8));
}

OVERLAP(a_brcb_in_place, "never allows")
{
    BLAME(asc_brcb(asc_local_slice(s->a, s->faulty ? 0 : 8), s->a, 1, (asc_strides){1, 8}));
}

CASE(packing_every_other_data_block_in_place, ASC_FINDING_OVERLAP, "0 errors", .is_warning = true)
{
    asc_repeat repeat = asc_repeat_make(64, 2);
    repeat.src0 = (asc_strides){2, 16};
    BLAME(asc_abs(s->faulty ? s->a : s->b, s->a, &repeat));
}
