/* unwritten-output, and that a check leaves the same bytes as a run without it. */
#include "tests/check/case.h"

#define UNWRITTEN(name, ...) CASE(name, ASC_FINDING_UNWRITTEN_OUTPUT, __VA_ARGS__)

UNWRITTEN(a_forgotten_tail, "no block writes 12 bytes of y", .output_length = 3 * 256 + 3)
{
    BLAME(asc_global_fill(own(s, s->y), 256 + 3 * (s->block == 2 && !s->faulty), 2));
}

UNWRITTEN(gaps_between_rows, "bytes 28 to 31 of y", 1, .output_length = 64)
{
    asc_duplicate(s->a, 1, 64);
    order(ASC_V_MTE3);
    const asc_copy_params rows = {8, s->faulty ? 28 : 32, .dst_gap = s->faulty ? 4 : 0};
    BLAME(asc_copy_out_pad(s->y, s->a, &rows));
}

UNWRITTEN(sums_onto_an_output_that_nothing_cleared, "never given a first value", .output_length = 8)
{
    if (s->block == 0 && !s->faulty)
        asc_global_fill(s->y, 8, 0);
    asc_duplicate(s->a, 1, 8);
    asc_sync_all();
    asc_set_atomic(ASC_ADD, ASC_FLOAT32);
    BLAME(asc_copy_out(s->y, s->a, 8));
    asc_set_atomic_none();
}

UNWRITTEN(zeros_through_a_raw_pointer_count, "bytes 36 to 39 of y", 1, .output_length = 10)
{
    BLAME(asc_global_fill(s->y, 8, 1));
    memset((float *)asc_global_pointer(s->y) + 8, 0, s->faulty ? 4 : 8);
}

CASE(a_race_is_not_also_a_gap, ASC_FINDING_GM_RACE, "1 error,", .output_length = 3 * 256)
{
    BLAME(asc_global_fill(s->faulty ? s->y : own(s, s->y), 256, 2));
}

typedef struct {
    float *x, *y;
} tensors;

/* It reads past x, adds to a y that it never cleared, and leaves y's end alone. */
static void careless(void *args)
{
    const tensors *t = args;
    const asc_local a = asc_scratch_init(ASC_FLOAT32, 256);
    asc_copy_in(a, asc_global_make(t->x, ASC_FLOAT32), 64);
    order(ASC_MTE2_MTE3);
    asc_set_atomic(ASC_ADD, ASC_FLOAT32);
    asc_copy_out(asc_global_make(t->y, ASC_FLOAT32), a, 16);
}

TEST(a_faulty_kernel_gives_the_same_values_with_and_without_the_check)
{
    tensors t = {asc_gm_alloc_guarded(16 * sizeof(float)),
                 asc_gm_alloc_guarded(19 * sizeof(float))};
    const asc_gm_buffer output = {t.y, 19 * sizeof(float), "y", true};
    for (int checks = 0; checks < 2; checks++) {
        for (int i = 0; i < 16; i++)
            t.x[i] = (float)i, t.y[i] = 0;
        const asc_launch_options options = {.check = checks ? ASC_CHECK_ON : ASC_CHECK_OFF,
                                            .buffers = &output,
                                            .buffer_count = 1,
                                            .report = ASC_OFF};
        ck_assert_int_eq(asc_launch(careless, &t, 3, &options), checks ? ASC_ERR_CHECK : ASC_OK);
        for (int i = 0; i < 19; i++)
            ck_assert_float_eq(t.y[i], i < 16 ? 3 * (float)i : 0);
    }
    asc_gm_free(t.x);
    asc_gm_free(t.y);
}
