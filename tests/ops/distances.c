/* Metrics, cdist, square results and the guard of the dot products. */
#include "tests/ops/pdist_reference.h"

#include <math.h>

static const asc_dtype dtypes[] = {ASC_FLOAT32, ASC_FLOAT64, ASC_FLOAT16, ASC_BFLOAT16};
static const asc_distance distances[] = {
    {ASC_METRIC_EUCLIDEAN},   {ASC_METRIC_COSINE},
    {ASC_METRIC_SQEUCLIDEAN}, {ASC_METRIC_CORRELATION},
    {ASC_METRIC_CITYBLOCK},   {ASC_METRIC_CHEBYSHEV},
    {ASC_METRIC_HAMMING},     {ASC_METRIC_MINKOWSKI, .p = 1.7}};
enum { DOT_METRICS = 4 }; /* the first ones */

#define EACH_ISA_AND_DTYPE (test_isa_count() * COUNT_OF(dtypes))
#define ISA test_isa(each / COUNT_OF(dtypes))
#define DTYPE dtypes[each % COUNT_OF(dtypes)]

static double noise(void)
{
    return test_uniform(-1, 1);
}

static asc_tensor random_rows(asc_dtype dtype, int64_t rows, int64_t columns, bool strided)
{
    const asc_tensor x =
        (strided ? test_strided_tensor : test_tensor)(dtype, 2, (int64_t[]){rows, columns});
    for (int64_t at = 0; at < rows * columns; at++)
        test_set(&x, (uint64_t)at, at % 5 ? 3 * noise() : (double)test_between(0, 1));
    return x;
}

static asc_tensor cdist(const asc_tensor *a, const asc_tensor *b, asc_distance distance,
                        asc_launch_options options)
{
    const asc_tensor out = TEST_TENSOR(a->dtype, a->shape[0], b->shape[0]);
    EXPECT_OK(asc_cdist(a, b, &distance, &out, &options));
    return out;
}

static asc_tensor pdist(const asc_tensor *x, asc_distance distance, asc_launch_options options)
{
    const asc_tensor out = distances_for(x);
    EXPECT_OK(asc_pdist_metric(x, &distance, &out, ASC_FORM_FUSED, &options));
    return out;
}

static asc_tensor part_of(asc_tensor x, int64_t row, int64_t rows, int64_t column, int64_t columns)
{
    x.data = test_element(&x, (uint64_t)(row * x.shape[1] + column));
    x.shape[0] = rows;
    x.shape[1] = columns;
    return x;
}

static bool same_element(const asc_tensor *a, int64_t i, const asc_tensor *b, int64_t j)
{
    return memcmp(test_element(a, (uint64_t)i), test_element(b, (uint64_t)j),
                  asc_dtype_size(a->dtype)) == 0;
}

/* For each path: panels, lone left rows either way round, strips, pairs, pieces and dots. */
static const int64_t shapes[][3] = {{40, 70, 9},   {1, 130, 70}, {130, 2, 50},
                                    {14, 17, 450}, {3, 5, 2100}, {13, 2, 4500},
                                    {50, 66, 100}, {0, 4, 3},    {20, 3, 0}};

TEST_EACH(cdist_matches_the_reference_on_every_path, EACH_ISA_AND_DTYPE)
{
    test_seed((uint64_t)each);
    for (int round = 0; round < 2 * COUNT_OF(shapes); round++) {
        const int64_t *shape = shapes[round / 2];
        const bool strided = round % 2;
        const asc_tensor a = random_rows(DTYPE, shape[0], shape[2], strided);
        const asc_tensor b = random_rows(DTYPE, shape[1], shape[2], strided);
        const asc_tensor out = (strided ? test_strided_tensor : test_tensor)(DTYPE, 2, shape);
        for (int i = (each + round) % 3; i < COUNT_OF(distances); i += 3) {
            EXPECT_OK(asc_cdist(&a, &b, &distances[i], &out, &(asc_launch_options){.isa = ISA}));
            expect_metric(&a, &b, &distances[i], &out);
        }
        test_free_all();
    }
}

typedef enum {
    OFFSET,
    CLUSTERS,
    DUPLICATES,
    HUGE_COLUMN,
    HUGE_ROW,
    AT_THE_EDGE,
    CONSTANT_ROWS,
    SPECIAL_VALUES,
    OVERFLOWING,
    VANISHING,
    MIXED_SCALES,
    HARD_KINDS
} hard_kind;

/* A fixed value from -1 to 1 for each cluster and column. */
static double landmark(int64_t cluster, int64_t column)
{
    return sin((double)((cluster + 1) * (column + 3) * (column + cluster + 7)));
}

static double hard_value(hard_kind kind, int64_t row, int64_t column, double huge)
{
    const double specials[] = {NAN, INFINITY, INFINITY, -INFINITY};
    switch (kind) {
    case OFFSET:
        return 1e4 + noise();
    case CLUSTERS:
        return landmark(row % 5, column) + pow(10, -(double)(row % 5 + row % 2)) * noise();
    case DUPLICATES:
        return landmark(row % 3 ? row % 7 : 0, column);
    case HUGE_COLUMN:
        return column == 0 ? 3e3 * noise() : noise();
    case HUGE_ROW:
        return row == 5 ? 1e12 * noise() : noise();
    case AT_THE_EDGE: /* the guard passes where the cosine is up to 0.6 */
        return (double)(row % 3 - 1) * (column % 2 ? 0.707 : -0.707) + noise();
    case CONSTANT_ROWS:
        return (double)(row - 20) * 0.1 * (column % 2 && row % 2 ? -1 : 1);
    case SPECIAL_VALUES:
        return row % 6 == 0 && row < 24 && column == 40 ? specials[row / 6] : noise();
    case OVERFLOWING:
        return row % 8 > 5 ? landmark(row % 8, column) * (column ? 1 : huge) : huge * noise();
    case VANISHING:
        return noise() / huge;
    default:
        return noise() * (row % 3 == 0 ? huge : row % 3 == 1 ? 1 : 1 / huge);
    }
}

static asc_tensor hard_rows(hard_kind kind, asc_dtype dtype, int64_t rows, int64_t columns)
{
    const asc_tensor x = TEST_TENSOR(dtype, rows, columns);
    for (int64_t at = 0; at < rows * columns; at++)
        test_set(&x, (uint64_t)at,
                 hard_value(kind, at / columns, at % columns, dtype == ASC_FLOAT64 ? 1e200 : 1e25));
    return x;
}

TEST_EACH(data_built_to_break_the_guard_keeps_its_accuracy, HARD_KINDS)
{
    for (int round = 0; round < 2 * DOT_METRICS; round++) {
        const asc_tensor x =
            hard_rows((hard_kind)each, dtypes[round / DOT_METRICS], 53,
                      (int64_t[]){400, 101, 101, 20}[(round + round / DOT_METRICS + each) % 4]);
        asc_distance distance = distances[round % DOT_METRICS];
        asc_tensor results[2 * ASC_ISA_NEON + 2];
        for (int i = 0; i < 2 * test_isa_count(); i++) {
            distance.method = i % 2 ? ASC_METHOD_DIRECT : ASC_METHOD_AUTO;
            results[i] = pdist(&x, distance, (asc_launch_options){.isa = test_isa(i / 2)});
        }
        expect_metric_of_each(&x, NULL, &distance, results, 2 * test_isa_count());
        test_free_all();
    }
}

TEST_EACH(whole_numbers_give_exact_squared_distances, test_isa_count())
{
    enum { ROWS = 60, COLUMNS = 784 };
    const asc_tensor x = TEST_TENSOR(ASC_FLOAT32, ROWS, COLUMNS);
    float(*pixels)[COLUMNS] = x.data;
    for (int at = 0; at < ROWS * COLUMNS; at++)
        pixels[at / COLUMNS][at % COLUMNS] = (float)test_between(100000, 100255);
    const asc_tensor out = pdist(&x, (asc_distance){ASC_METRIC_SQEUCLIDEAN},
                                 (asc_launch_options){.isa = test_isa(each)});
    const float *got = out.data;
    for (int i = 0; i < ROWS; i++) {
        for (int j = i + 1; j < ROWS; j++) {
            double sum = 0;
            for (int k = 0; k < COLUMNS; k++)
                sum += pow(pixels[i][k] - pixels[j][k], 2);
            EXPECT(*got++ == sum, "rows %d and %d", i, j);
        }
    }
}

TEST_EACH(direct_bits_depend_on_the_two_rows_alone, EACH_ISA_AND_DTYPE)
{
    const asc_launch_options options = {.isa = ISA};
    const int64_t widths[] = {5, 100, 500, 9000};
    for (int i = 0; i < COUNT_OF(distances); i++) {
        const int64_t columns = widths[(i + each) % 4], rows = columns < 1000 ? 70 : 15;
        const asc_tensor x = random_rows(DTYPE, rows, columns, false);
        asc_distance distance = distances[i];
        distance.method = ASC_METHOD_DIRECT;
        const asc_tensor whole = pdist(&x, distance, options);
        for (int64_t count = 2; count < rows; count += 6) {
            const asc_tensor some = part_of(x, 0, count, 0, columns);
            const asc_tensor last = part_of(x, count - 1, 1, 0, columns);
            const asc_tensor few = pdist(&some, distance, (asc_launch_options){1, .isa = ISA});
            const asc_tensor across = cdist(&last, &some, distance, options);
            EXPECT(same_element(&few, count - 2, &whole, count - 2) &&
                       same_element(&across, 0, &whole, count - 2),
                   "metric %d, %" PRId64 " rows of %" PRId64, distance.metric, count, columns);
        }
        test_free_all();
    }
}

/* The first two have several tiles of dot products. */
static const int64_t square_shapes[][2] = {{410, 100}, {270, 400}, {90, 7}, {14, 9000}, {5, 300}};

static asc_tensor clustered(int each, int shape)
{
    const asc_tensor x =
        hard_rows(CLUSTERS, DTYPE, square_shapes[shape][0], square_shapes[shape][1]);
    test_set(&x, (uint64_t)x.shape[1], NAN);
    return x;
}

static asc_tensor column_major_copy(const asc_tensor *x)
{
    asc_tensor copy = test_tensor(x->dtype, 2, x->shape);
    copy.strides[0] = 1;
    copy.strides[1] = x->shape[0];
    for (uint64_t at = 0, count = asc_tensor_count(x); at < count; at++)
        memcpy(test_element(&copy, at), test_element(x, at), asc_dtype_size(x->dtype));
    return copy;
}

TEST_EACH(bits_do_not_depend_on_cores_ranges_or_layouts, EACH_ISA_AND_DTYPE)
{
    const asc_launch_options one = {1, .isa = ISA}, many = {.cores = 9, .threads = 3, .isa = ISA};
    for (int shape = 0; shape < COUNT_OF(square_shapes); shape++) {
        const asc_distance distance = distances[(shape + each) % (DOT_METRICS + 1)];
        const asc_tensor x = clustered(each, shape), turned = column_major_copy(&x);
        const asc_tensor whole = pdist(&x, distance, one), other = pdist(&turned, distance, many);
        EXPECT(test_same_bits(&whole, &other), "shape %d", shape);

        const int64_t first = test_between(0, whole.shape[0] - 1);
        const int64_t count = test_between(1, (whole.shape[0] - first + 3) / 4);
        const asc_tensor part = TEST_TENSOR(DTYPE, count);
        const asc_tensor expected =
            asc_tensor_make(test_element(&whole, (uint64_t)first), DTYPE, 1, &count);
        EXPECT_OK(asc_pdist_metric_range(&turned, &distance, (uint64_t)first, &part, ASC_FORM_FUSED,
                                         &many));
        EXPECT(test_same_bits(&part, &expected), "shape %d from %" PRId64, shape, first);
        test_free_all();
    }
}

static void expect_square_of(const asc_tensor *square, const asc_tensor *condensed)
{
    const int64_t rows = square->shape[0];
    for (int64_t i = 0, pair = 0; i < rows; i++) {
        EXPECT(test_get(square, (uint64_t)(i * rows + i)) == 0, "diagonal %" PRId64, i);
        for (int64_t j = i + 1; j < rows; j++, pair++)
            EXPECT(same_element(square, i * rows + j, condensed, pair) &&
                       same_element(square, j * rows + i, condensed, pair),
                   "rows %" PRId64 " and %" PRId64 " of %" PRId64, i, j, rows);
    }
}

TEST_EACH(a_square_has_the_condensed_bits_whole_in_steps_and_in_ranges, EACH_ISA_AND_DTYPE)
{
    const asc_launch_options options = {.isa = ISA};
    for (int shape = each % 2; shape < COUNT_OF(square_shapes); shape += shape ? 1 : 2) {
        const asc_distance distance = distances[(shape + each) % (DOT_METRICS + 1)];
        const asc_tensor x = clustered(each, shape), condensed = pdist(&x, distance, options);
        const int64_t rows = x.shape[0], cut = test_between(1, rows - 1);
        const asc_tensor whole = TEST_TENSOR(DTYPE, rows, rows);
        EXPECT_OK(asc_pdist_square(&x, &distance, &whole, &options));
        expect_square_of(&whole, &condensed);

        const asc_tensor stepped = test_strided_tensor(DTYPE, 2, whole.shape);
        EXPECT_OK(asc_pdist_square_step(&x, &distance, 0, (uint64_t)cut, &stepped, &options));
        EXPECT_OK(asc_pdist_square_step(&x, &distance, (uint64_t)cut, (uint64_t)(rows - cut),
                                        &stepped, &options));
        EXPECT(test_same_bits(&stepped, &whole), "shape %d in steps", shape);

        const asc_tensor expected =
            part_of(whole, cut, rows - cut, cut / 2, (rows - cut / 2) / 2 + 1);
        const asc_tensor part = test_tensor(DTYPE, 2, expected.shape);
        EXPECT_OK(asc_pdist_square_range(&x, &distance, (uint64_t)cut, (uint64_t)cut / 2, &part,
                                         &options));
        EXPECT(test_same_bits(&part, &expected), "shape %d from row %" PRId64, shape, cut);
        test_free_all();
    }
}

TEST_EACH(a_range_of_cdist_has_the_bits_of_the_whole, EACH_ISA_AND_DTYPE)
{
    const asc_launch_options options = {.isa = ISA};
    for (int i = 0; shapes[i][0] > 0; i++) {
        const asc_distance distance = distances[(i + each) % (DOT_METRICS + 1)];
        const asc_tensor a = hard_rows(CLUSTERS, DTYPE, shapes[i][0], shapes[i][2]);
        const asc_tensor b = hard_rows(CLUSTERS, DTYPE, shapes[i][1], shapes[i][2]);
        const asc_tensor whole = cdist(&a, &b, distance, options);
        for (int round = 0; round < 4; round++) {
            const int64_t row = test_between(0, a.shape[0] - 1);
            const int64_t column = test_between(0, b.shape[0] - 1);
            const asc_tensor expected = part_of(whole, row, test_between(1, a.shape[0] - row),
                                                column, test_between(1, b.shape[0] - column));
            const asc_tensor part = test_strided_tensor(DTYPE, 2, expected.shape);
            EXPECT_OK(asc_cdist_range(&a, &b, &distance, (uint64_t)row, (uint64_t)column, &part,
                                      &options));
            EXPECT(test_same_bits(&part, &expected), "shape %d, round %d", i, round);
        }
        test_free_all();
    }
}

TEST(a_small_ub_changes_nothing)
{
    for (int64_t columns = 16; columns <= 4096; columns *= 16) {
        const asc_tensor x = random_rows(ASC_FLOAT32, 50, columns, false);
        for (int i = 0; i < COUNT_OF(distances); i += DOT_METRICS) {
            const asc_tensor usual = pdist(&x, distances[i], (asc_launch_options){0});
            const asc_tensor small =
                pdist(&x, distances[i], (asc_launch_options){.ub_bytes = 1024});
            ck_assert(test_same_bits(&small, &usual));
        }
    }
}

TEST(wrong_arguments_are_named_and_nothing_is_written)
{
    const asc_tensor a = random_rows(ASC_FLOAT32, 3, 4, false),
                     wider = TEST_TENSOR(ASC_FLOAT32, 3, 5);
    const asc_tensor halves = TEST_TENSOR(ASC_FLOAT16, 3, 4), out = TEST_TENSOR(ASC_FLOAT32, 3, 3);
    const asc_tensor pairs = distances_for(&a), inside = part_of(a, 0, 3, 1, 3);
    const asc_tensor other = random_rows(ASC_FLOAT32, 3, 4, false);
    asc_metric metric;
    EXPECT_ERROR(asc_metric_from_name("jaccard", &metric), ASC_ERR_ARGUMENT, "jaccard", "euclidean",
                 "correlation");
    EXPECT_ERROR(asc_cdist(&a, &wider, NULL, &out, NULL), ASC_ERR_ARGUMENT, "4 and 5 columns");
    EXPECT_ERROR(asc_cdist(&a, &halves, NULL, &out, NULL), ASC_ERR_DTYPE, "float32 and float16");
    EXPECT_ERROR(asc_cdist(&a, NULL, NULL, &out, NULL), ASC_ERR_ARGUMENT, "second input");
    EXPECT_ERROR(asc_cdist(&a, &a, NULL, &pairs, NULL), ASC_ERR_ARGUMENT, "[3, 3]");
    EXPECT_ERROR(asc_cdist(&other, &a, NULL, &inside, NULL), ASC_ERR_ARGUMENT, "overlaps");
    EXPECT_ERROR(asc_cdist(&a, &a, &(asc_distance){99}, &out, NULL), ASC_ERR_ARGUMENT, "no metric");
    EXPECT_ERROR(asc_cdist(&a, &a, &(asc_distance){.method = 2}, &out, NULL), ASC_ERR_ARGUMENT,
                 "no method");
    EXPECT_ERROR(asc_cdist(&a, &a, &(asc_distance){ASC_METRIC_MINKOWSKI, .p = -1}, &out, NULL),
                 ASC_ERR_ARGUMENT, "cdist: p is -1");
    EXPECT_ERROR(asc_cdist_range(&a, &a, NULL, 0, 1, &out, NULL), ASC_ERR_ARGUMENT,
                 "3 columns from number 1");
    EXPECT_ERROR(asc_pdist_square_step(&a, NULL, 2, 2, &out, NULL), ASC_ERR_ARGUMENT, "2 rows");
    EXPECT_ERROR(asc_pdist_metric(&a, &distances[1], &pairs, ASC_FORM_STAGED, NULL),
                 ASC_ERR_ARGUMENT, "staged", "cosine");
    ck_assert(test_is_marked(out.data, asc_tensor_bytes(&out)));
}
