/* What the checker finds in matrix calls. Each faulty kernel has a correct twin. */
#include "tests/check/case.h"

#define ON_CUBE .blocks = 1, .options.kind = ASC_LAUNCH_CUBE

typedef struct {
    asc_local l1, a, b, c;
} cube;

/* Two fractals of ones in L1, of which the last `unwritten` rows are never written. */
static cube load_ones(const scene *s, int64_t unwritten)
{
    const cube k = {asc_scratch_init_in(ASC_L1, ASC_FLOAT32, 1024),
                    asc_scratch_init_in(ASC_L0A, ASC_FLOAT32, 1024),
                    asc_scratch_init_in(ASC_L0B, ASC_FLOAT32, 1024),
                    asc_scratch_init_in(ASC_L0C, ASC_FLOAT32, 1024)};
    asc_copy_nd_to_nz(k.l1, s->x, &(asc_nz_params){1, 16 - unwritten, 16, 16, 0, 16, 1});
    order(ASC_MTE2_MTE1);
    asc_load_fractals(k.a, k.l1, &(asc_load_params){0, 2, 1});
    asc_load_fractals(k.b, k.l1, &(asc_load_params){0, 2, 1});
    order(ASC_MTE1_M);
    return k;
}

static const asc_mmad_params square = {16, 16, 16};

CASE(an_unwritten_row_spoils_a_row_of_the_output, ASC_FINDING_UNINIT_READ, "", ON_CUBE)
{
    const cube k = load_ones(s, 3);
    asc_mmad(k.c, k.a, k.b, &square);
    order(ASC_M_FIX);
    BLAME(asc_fixpipe(s->y, k.c, &(asc_fixpipe_params){13 + s->faulty, 13, 1, 16, 0, 16}));
}

CASE(an_unwritten_row_of_b_spoils_a_column, ASC_FINDING_UNINIT_READ, "", ON_CUBE)
{
    const cube k = load_ones(s, 3);
    asc_mmad(k.c, k.a, k.b, &square);
    order(ASC_M_FIX);
    BLAME(asc_fixpipe(s->y, k.c, &(asc_fixpipe_params){1, 13 + s->faulty, 1, 16, 0, 16}));
}

CASE(accumulating_onto_nothing_is_undefined, ASC_FINDING_UNINIT_READ, "", ON_CUBE)
{
    const cube k = load_ones(s, 0);
    asc_mmad(k.c, k.a, k.b, &(asc_mmad_params){16, 16, 16, .accumulate = s->faulty});
    order(ASC_M_FIX);
    BLAME(asc_fixpipe(s->y, k.c, &(asc_fixpipe_params){16, 16, 1, 16, 0, 16}));
}

CASE(only_the_last_unit_flag_hands_l0c_over, ASC_FINDING_MISSING_SYNC, "M_FIX", ON_CUBE)
{
    const cube k = load_ones(s, 0);
    const asc_unit_flag flag = s->faulty ? ASC_UNIT_FLAG_KEEP : ASC_UNIT_FLAG_LAST;
    BLAME(asc_mmad(k.c, k.a, k.b, &(asc_mmad_params){16, 16, 16, .unit_flag = flag}));
    const asc_fixpipe_params params = {16, 16, 1, 16, 0, 16, .unit_flag = ASC_UNIT_FLAG_LAST};
    BLAME(asc_fixpipe(s->y, k.c, &params));
}

CASE(a_wrong_stride_leaves_the_buffer, ASC_FINDING_UB_BOUNDS, "", ON_CUBE)
{
    const cube k = load_ones(s, 0);
    order(ASC_M_MTE1);
    BLAME(asc_load_fractals(k.a, k.l1, &(asc_load_params){0, 2, 1 + s->faulty}));
}

CASE(the_950_cannot_copy_from_l1_to_gm, ASC_FINDING_UNSUPPORTED, "L1 to GM", ON_CUBE,
     .options.platform = ASC_PLATFORM_950)
{
    const cube k = load_ones(s, 0);
    asc_pipe_barrier(ASC_PIPE_ALL);
    if (s->faulty)
        BLAME(asc_copy_cube_count(s->y, k.l1, 8));
}

static asc_matmul ones(const scene *s)
{
    asc_matmul mm = {{1, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 1, 1, 1, 1},
                     {asc_ref_of(s->x)},
                     {asc_ref_of(s->x)}};
    mm.tiling.step_ka = mm.tiling.step_kb = 1;
    return mm;
}

CASE(a_tiling_that_the_chip_would_refuse_is_named, ASC_FINDING_UNSUPPORTED, "L0A has 65536",
     ON_CUBE)
{
    asc_matmul mm = ones(s);
    mm.tiling.base_k = s->faulty ? 1040 : 1024;
    BLAME(asc_matmul_all(&mm, s->y, NULL));
}

CASE(a_wait_covers_only_its_own_product, ASC_FINDING_MISSING_SYNC, "asynchronous product",
     .blocks = 1)
{
    asc_matmul first = ones(s), second = ones(s);
    asc_matmul_all(&first, s->y, &(asc_matmul_output){.async = true});
    BLAME(asc_matmul_all(&second, s->workspace, &(asc_matmul_output){.async = true}));
    asc_matmul_wait(s->faulty ? &first : &second);
    BLAME(asc_copy_in(s->a, s->workspace, 256));
}

CASE(a_wait_with_no_product_would_hang, ASC_FINDING_FLAG_MISMATCH, "forever", .blocks = 1)
{
    asc_matmul mm = ones(s);
    asc_matmul_all(&mm, s->y, &(asc_matmul_output){.async = true, .unawaited = s->faulty});
    BLAME(asc_matmul_wait(&mm));
}

CASE(unwritten_workspace_reaches_the_output_through_a_product, ASC_FINDING_UNINIT_READ, "",
     .blocks = 1)
{
    asc_matmul mm = ones(s);
    mm.tiling.core_m = 16 - s->faulty;
    asc_matmul_all(&mm, s->workspace, NULL);
    mm.tiling.core_m = 16;
    mm.a.at = asc_ref_of(s->workspace);
    BLAME(asc_matmul_all(&mm, s->y, NULL));
}
