#include "tests/vector/model.h"

#include <math.h>

static const asc_vector_op ops[] = {ASC_ADD, ASC_MAX, ASC_MIN};

typedef struct {
    model m;
    asc_vector_op op;
    asc_dtype dtype;
    int64_t size, repeats;
    asc_reduce_order order;
    bool counts_gaps;                /* in an index */
    double values[MOST_LANES + 128]; /* by lane; 0 where inactive */
    bool active[MOST_LANES + 128];
} scene;

static double add(const scene *s, double x, double y)
{
    float element;
    model_store(&element, s->dtype, x + y);
    return (double)model_load(&element, s->dtype);
}

static double tree_sum(const scene *s, const double *values, int64_t count)
{
    double level[128] = {0};
    memcpy(level, values, (size_t)count * sizeof *values);
    for (int left = 64; left > 0; left /= 2)
        for (int i = 0; i < left; i++)
            level[i] = add(s, level[2 * i], level[2 * i + 1]);
    return level[0];
}

/* The index of the extreme among these lanes, or -1 if none is active. */
static int64_t best_lane(const scene *s, int64_t first, int64_t count)
{
    int64_t best = -1;
    for (int64_t i = first; i < first + count; i++) {
        const double sign = s->op == ASC_MIN ? -1 : 1;
        if (s->active[i] && (best < 0 || (!isnan(s->values[best]) &&
                                          !(sign * s->values[i] <= sign * s->values[best]))))
            best = i;
    }
    return best;
}

static void set_up(scene *s, int round, bool needs_repeats)
{
    s->op = ops[round % 3];
    s->dtype = round % 2 ? ASC_FLOAT16 : ASC_FLOAT32;
    s->size = (int64_t)asc_dtype_size(s->dtype);
    s->order = s->op == ASC_ADD ? ASC_ONLY_VALUE : (asc_reduce_order)test_between(0, 3);
    (needs_repeats ? model_start_repeats : model_start)(&s->m, bits_of(s->dtype));
    model_fill_floats(&s->m, SRC0, s->dtype, round % 5 == 0);
    memset(s->values, 0, sizeof s->values);
    memset(s->active, 0, sizeof s->active);
    s->repeats = 0;
    for (int i = 0; i < s->m.lane_count; i++) {
        const int64_t lane = s->m.lanes[i];
        s->values[lane] =
            (double)model_load(model_lane(&s->m, SRC0, bits_of(s->dtype), lane), s->dtype);
        s->active[lane] = true;
        s->repeats = lane / s->m.per_repeat + 1;
    }
}

/* Returns where the value went. */
static unsigned char *expect_result(scene *s, int64_t offset, double value, int64_t index)
{
    unsigned char *to = s->m.expected + offset;
    if (s->order != ASC_ONLY_VALUE)
        memcpy(to + (s->order == ASC_VALUE_INDEX) * s->size, &index,
               s->order == ASC_ONLY_INDEX ? 4 : (size_t)s->size);
    if (s->order == ASC_ONLY_INDEX)
        return NULL;
    to += (s->order == ASC_INDEX_VALUE) * s->size;
    model_store(to, s->dtype, value);
    return to;
}

static void expect_group(scene *s, int64_t offset, int64_t first, int64_t count)
{
    const int64_t best = best_lane(s, first, count);
    if (best < 0)
        return;
    const double value = s->op == ASC_ADD ? tree_sum(s, s->values + first, count) : s->values[best];
    const int64_t lane = best - first, lanes = s->m.per_repeat;
    const int64_t pitch = s->counts_gaps ? s->m.repeat.src0.repeat * 32 / s->size : lanes;
    unsigned char *stored = expect_result(s, offset, value, lane / lanes * pitch + lane % lanes);
    if (stored)
        model_tolerate(&s->m, stored, s->dtype, 0);
}

static void try_reduce(void *always_tree)
{
    static scene s;
    for (int round = 0; round < 900; round++) {
        set_up(&s, round, false);
        s.counts_gaps = s.m.extent.repeat && !*(bool *)always_tree;
        asc_reduce_at(ASC_HERE, s.op, asc_local_slice(model_tensor(DST, s.dtype), 3),
                      model_tensor(SRC0, s.dtype), model_tensor(SRC1, s.dtype), s.order,
                      s.m.extent);
        if (s.op != ASC_ADD) {
            expect_group(&s, 3 * s.size, 0, s.repeats * s.m.per_repeat);
        } else if (s.repeats) {
            double sums[12], in_order = 0;
            for (int64_t r = 0; r < s.repeats; r++) {
                sums[r] = tree_sum(&s, s.values + r * s.m.per_repeat, s.m.per_repeat);
                in_order = add(&s, in_order, sums[r]);
            }
            const bool as_tree = s.m.extent.repeat || *(bool *)always_tree;
            model_tolerate(&s.m,
                           expect_result(&s, 3 * s.size,
                                         as_tree ? tree_sum(&s, sums, s.repeats) : in_order, 0),
                           s.dtype, 0);
        }
        model_expect_same(&s.m, "reduce", s.dtype);
    }
}

TEST_EACH(a_whole_reduction_follows_the_chips_order, 2 * test_isa_count())
{
    bool always_tree = each % 2;
    const asc_launch_options options = {
        .isa = test_isa(each / 2), .platform = always_tree ? ASC_PLATFORM_950 : ASC_PLATFORM_910B4};
    EXPECT_OK(asc_launch(try_reduce, &always_tree, 1, &options));
}

KERNEL_TEST_EACH_ISA(each_repeat_gives_one_result)
{
    static scene s;
    for (int round = 0; round < 900; round++) {
        set_up(&s, round, true);
        asc_reduce_repeats(s.op, model_tensor(DST, s.dtype), model_tensor(SRC0, s.dtype), s.order,
                           &s.m.repeat);
        const int64_t unit = s.order == ASC_ONLY_INDEX   ? 4
                             : s.order == ASC_ONLY_VALUE ? s.size
                                                         : 2 * s.size;
        for (int64_t r = 0; r < s.repeats; r++)
            expect_group(&s, r * s.m.repeat.dst.repeat * unit, r * s.m.per_repeat, s.m.per_repeat);
        model_expect_same(&s.m, "reduce_repeats", s.dtype);
    }
}

KERNEL_TEST_EACH_ISA(each_data_block_with_an_active_lane_gives_one_value)
{
    static scene s;
    for (int round = 0; round < 900; round++) {
        set_up(&s, round, true);
        s.order = ASC_ONLY_VALUE;
        asc_reduce_blocks(s.op, model_tensor(DST, s.dtype), model_tensor(SRC0, s.dtype),
                          &s.m.repeat);
        for (int64_t block = 0; block < 8 * s.repeats; block++)
            expect_group(&s, (block / 8 * 8 * s.m.repeat.dst.repeat + block % 8) * s.size,
                         block * 32 / s.size, 32 / s.size);
        model_expect_same(&s.m, "reduce_blocks", s.dtype);
    }
}

KERNEL_TEST_EACH_ISA(long_reductions_span_many_batches_and_may_work_in_place)
{
    enum { COUNT = 255 * 64 };
    const asc_local x = asc_scratch_init(ASC_FLOAT32, 4 * COUNT),
                    result = asc_scratch_init(ASC_FLOAT32, 32);
    asc_progression(x, -8000, 1, COUNT);
    asc_reduce(ASC_MAX, result, x, x, ASC_VALUE_INDEX, COUNT - 1);
    ck_assert(asc_local_get(result, 0) == COUNT - 8002 &&
              asc_local_get(asc_local_as(result, ASC_UINT32), 1) == COUNT - 2);
    asc_reduce_repeats(ASC_ADD, x, x, ASC_ONLY_VALUE,
                       &(asc_repeat){{64}, 255, .dst = {1, 1}, .src0 = {1, 8}});
    for (int r = 0; r < 255; r++)
        EXPECT(asc_local_get(x, r) == 64 * (64 * r - 8000) + 2016, "repeat %d", r);
}

FAULT_TEST(integers_are_not_reduced, ASC_ERR_DTYPE, "asc_reduce", "no int32")
{
    const asc_local x = asc_scratch_init(ASC_INT32, 256);
    asc_reduce_sum(x, x, x, 64);
}
