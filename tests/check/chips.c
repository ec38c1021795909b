/* The rules of a named chip: unsupported, imprecise, scratch, narrowed and leftover. */
#include "runtime/vector/constraints.h"
#include "tests/check/case.h"

CASE(a_rounding_mode_that_the_pair_lacks, ASC_FINDING_UNSUPPORTED, "its modes are CAST_RINT",
     ON(910B4))
{
    BLAME(asc_cast(asc_local_as(s->b, ASC_INT32), s->a, s->faulty ? ASC_CAST_NONE : ASC_CAST_TRUNC,
                   64));
}

CASE(a_call_of_a_later_chip, ASC_FINDING_UNSUPPORTED, "in Subs,", ON(910B4), IN_ASCEND_C)
{
    BLAME(asc_binary_scalar(s->faulty ? ASC_SUB : ASC_ADD, s->b, s->a, 1, 64));
}

CASE(an_estimate, ASC_FINDING_IMPRECISE, "use Sqrt", .is_warning = true, ON(910B4))
{
    BLAME(asc_unary(s->faulty ? ASC_RSQRT : ASC_SQRT, s->b, s->a, 64));
}

CLEAN_CASE(host_is_exact_and_generous, ON(HOST))
{
    asc_duplicate(s->a, 3, 64);
    asc_reciprocal(s->b, s->a, 64);
    asc_cast(asc_local_as(s->c, ASC_INT32), s->a, ASC_CAST_NONE, 64);
    if ((float)asc_local_get(s->b, 0) != 1.0F / 3)
        asc_trap("the reciprocal is an estimate");
}

CASE(a_small_work_buffer, ASC_FINDING_SCRATCH, "in ReduceMin,", ON(910B4), IN_ASCEND_C)
{
    const asc_local many = asc_scratch_init(ASC_FLOAT32, 4096 * sizeof(float));
    BLAME(asc_reduce(ASC_MIN, s->a, many, asc_local_slice(s->b, s->faulty ? 136 : 128),
                     ASC_ONLY_VALUE, 4096));
}

CASE(select_overwrites_the_end_of_ub, ASC_FINDING_SCRATCH, "at 184 KiB", ON(910B4))
{
    const asc_local kept = asc_scratch_init(ASC_FLOAT32, (s->faulty ? 182 : 181) * UINT64_C(1024));
    asc_duplicate(kept, 1, asc_local_count(kept));
    BLAME(asc_select_scalar(s->a, s->c, s->b, 0, 64));
    BLAME(asc_abs(kept, kept, asc_local_count(kept)));
}

CASE(repeats_that_wrap, ASC_FINDING_NARROWED, "repeatTime is 256, but has only 8 bits")
{
    asc_repeat repeat = asc_repeat_make(64, 255 + s->faulty);
    BLAME(asc_narrow_repeat(&repeat, 8, 8));
}

CASE(too_many_rows, ASC_FINDING_NARROWED, "blockCount is 4096", 1, IN_ASCEND_C)
{
    BLAME(asc_copy_in_pad(s->a, s->x, &(asc_copy_params){s->faulty ? 4096 : 8, 4}, NULL));
}

CASE(atomics_left_on, ASC_FINDING_LEFTOVER, "in SetAtomicMax,", .is_warning = true, IN_ASCEND_C)
{
    BLAME(asc_set_atomic(ASC_MAX, ASC_FLOAT32));
    if (!s->faulty)
        asc_set_atomic_none();
}

CASE(counter_mode_left_on, ASC_FINDING_LEFTOVER, "SetMaskNorm", .is_warning = true)
{
    BLAME(asc_set_counter_mode(true));
    if (!s->faulty)
        asc_set_counter_mode(false);
}

typedef struct {
    asc_basic_call call;
    asc_dtype dtype;
} trial;

static void try_call(void *args)
{
    const trial *t = args;
    const asc_local a = asc_scratch_init(t->dtype, 512), b = asc_scratch_init(t->dtype, 512);
    const asc_vector_op op = (asc_vector_op)(t->call % ASC_WITH_SCALAR);
    if (t->call >= ASC_BASIC_COMPOUND)
        asc_compound((asc_compound_op)(t->call - ASC_BASIC_COMPOUND), a, b, b, 32);
    else if (t->call >= ASC_WITH_SCALAR)
        asc_binary_scalar(op, a, b, 1, 32);
    else if (asc_vector_op_sources(op) == 2)
        asc_binary(op, a, b, b, 32);
    else
        asc_unary(op, a, b, 32);
}

TEST(each_element_wise_call_takes_just_the_dtypes_of_its_row)
{
    static const asc_platform platforms[ASC_FAMILIES] = {ASC_PLATFORM_910B4, ASC_PLATFORM_310P,
                                                         ASC_PLATFORM_310B, ASC_PLATFORM_950};
    for (int family = 0; family < ASC_FAMILIES; family++) {
        const asc_launch_options options = {.platform = platforms[family],
                                            .check = ASC_CHECK_ON,
                                            .report = ASC_OFF,
                                            .language = ASC_LANGUAGE_ASCEND_C};
        for (trial t = {0}; t.call < ASC_BASIC_DUPLICATE; t.call++) {
            const asc_call_row *row = &asc_call_table[t.call];
            for (t.dtype = ASC_INT8; row->name && t.dtype <= ASC_FLOAT32; t.dtype++) {
                const bool takes_halves = row->on[family].rules & ASC_RULE(TAKES_HALVES) &&
                                          (t.dtype == ASC_INT32 || t.dtype == ASC_UINT32);
                const bool is_listed = row->on[family].dtypes >> t.dtype & 1 || takes_halves;
                const asc_status status = asc_launch(try_call, &t, 1, &options);
                EXPECT(is_listed ? status == ASC_OK
                                 : status == ASC_ERR_CHECK && asc_last_check()->findings[0]->kind ==
                                                                  ASC_FINDING_UNSUPPORTED,
                       "%s of %s on %s: %s", row->name, asc_dtype_name(t.dtype),
                       asc_platform_name(options.platform), status ? asc_last_error() : "it ran");
            }
        }
    }
}

CASE(a_software_barrier_needs_a_data_block_for_each_block, ASC_FINDING_SCRATCH, "needs 96 bytes")
{
    BLAME(asc_sync_buffer(asc_local_slice(s->a, s->faulty ? 240 : 232), 0));
}
