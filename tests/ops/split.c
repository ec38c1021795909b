#include "runtime/simd/moves.h"
#include "tests/support/values.h"

enum { MOST_OUTPUTS = 400 };
static const uint32_t core_counts[] = {1, 2, 7, 40};
static const asc_dtype dtypes[] = {ASC_UINT8, ASC_FLOAT16, ASC_INT32, ASC_FLOAT64, ASC_COMPLEX128};

#define FORM ((asc_form)(each % 2))
#define EACH_FORM_AND_CORES (2 * COUNT_OF(core_counts))
#define OPTIONS (&(asc_launch_options){.cores = core_counts[each / 2]})

/* A Python slice's bound. */
static int64_t clamp(int64_t index, int64_t length)
{
    index += index < 0 ? length : 0;
    return index < 0 ? 0 : index > length ? length : index;
}

/* The parts of x by NumPy's definition, as views. */
static uint64_t expected_parts(const asc_tensor *x, const asc_split_params *params,
                               asc_tensor *parts)
{
    const int64_t axis = params->axis < 0 ? params->axis + x->rank : params->axis;
    const int64_t length = x->shape[axis];
    const uint64_t count = params->indices ? params->index_count + 1 : (uint64_t)params->sections;
    int64_t start = 0;
    for (uint64_t i = 0; i < count; i++) {
        int64_t end = length;
        if (!params->indices)
            end = start + length / params->sections + ((int64_t)i < length % params->sections);
        else if (i < params->index_count)
            end = clamp(params->indices[i], length);
        parts[i] = *x;
        parts[i].shape[axis] = end > start ? end - start : 0;
        if (x->data)
            parts[i].data =
                (char *)x->data + start * x->strides[axis] * (int64_t)asc_dtype_size(x->dtype);
        start = end;
    }
    return count;
}

/* Every output ends at a guard page, so one byte too many crashes the test. */
static void expect_split(const asc_tensor *x, asc_split_params params, asc_form form,
                         const asc_launch_options *options)
{
    static asc_tensor parts[MOST_OUTPUTS], outputs[MOST_OUTPUTS];
    uint64_t count;
    EXPECT_OK(asc_split_infer(x, &params, outputs, MOST_OUTPUTS, &count));
    EXPECT(count == expected_parts(x, &params, parts), "%" PRIu64 " outputs", count);
    enum { MARGIN = 64 };
    for (uint64_t i = 0; i < count; i++) {
        EXPECT(!memcmp(outputs[i].shape, parts[i].shape, x->rank * sizeof(int64_t)),
               "a wrong shape");
        if (asc_tensor_count(&outputs[i]))
            outputs[i].data = (char *)test_alloc(MARGIN + asc_tensor_bytes(&outputs[i])) + MARGIN;
    }
    EXPECT_OK(asc_split(x, &params, outputs, count, form, options));
    for (uint64_t i = 0; i < count; i++) {
        EXPECT(test_same_bits(&outputs[i], &parts[i]), "output %" PRIu64 " is wrong", i);
        EXPECT(!outputs[i].data || test_is_marked((char *)outputs[i].data - MARGIN, MARGIN),
               "bytes before output %" PRIu64 " changed", i);
    }
}

static asc_tensor filled(asc_tensor x)
{
    const uint64_t count = asc_tensor_count(&x);
    for (uint64_t at = 0; at < count; at++)
        test_fill_random(test_element(&x, at), asc_dtype_size(x.dtype));
    return x;
}

TEST_EACH(random_splits_match_numpys_definition, EACH_FORM_AND_CORES)
{
    test_seed((uint64_t)each / 2);
    for (int round = 0; round < 120; round++) {
        const uint32_t rank = (uint32_t)test_between(1, ASC_MAX_RANK);
        static const int64_t longest[] = {60000, 300, 50, 20, 11, 7, 5, 4};
        int64_t shape[ASC_MAX_RANK], indices[6];
        for (uint32_t axis = 0; axis < rank; axis++)
            shape[axis] = test_between(round % 20 != 0, longest[rank - 1]);
        const asc_dtype dtype = dtypes[round % COUNT_OF(dtypes)];
        asc_tensor x = filled((round % 2 ? test_strided_tensor : test_tensor)(dtype, rank, shape));
        if (round % 7 == 0)
            x.strides[test_between(0, rank - 1)] = 0;

        asc_split_params params = {.axis = test_between(-(int64_t)rank, rank - 1)};
        const int64_t length = shape[(params.axis + rank) % rank];
        if (round % 3) {
            params.indices = indices;
            params.index_count = (uint64_t)test_between(0, COUNT_OF(indices));
            for (uint64_t i = 0; i < params.index_count; i++)
                indices[i] = test_between(-length - 2, length + 2);
        } else {
            params.sections = test_between(1, 9);
        }
        expect_split(&x, params, FORM, OPTIONS);
        test_free_all();
    }
}

/* Rows of every width that has its own way of being moved, into outputs at any address. */
TEST_EACH(every_isa_moves_rows_of_every_width, test_isa_count())
{
    const asc_moves *moves = ASC_SIMD_SELECT(asc_moves, test_isa(each));
    for (int64_t round = 0; round < 6000; round++) {
        const int64_t bytes = round % 2 ? 1 << round / 2 % 4 : test_between(1, 9 << round / 2 % 8);
        const int64_t count = test_between(1, 5000 / bytes + 1);
        const int64_t pitch = test_between(-1, 5) * bytes + (round % 5 == 0);
        const int64_t reach = (count - 1) * llabs(pitch), margin = ASC_LINE_BYTES;
        char *input = test_alloc((size_t)(reach + bytes));
        char *output = test_alloc((size_t)(count * bytes + 2 * margin));
        test_fill_random(input, (size_t)(reach + bytes));

        const asc_rows rows = {pitch < 0 ? input + reach : input, count, bytes, pitch};
        const int64_t before = test_between(1, margin) & (round % 7 < 3 ? -1 : -8);
        if (round % 3)
            moves->stream(output + before, &rows,
                          (asc_upcoming[ASC_READ_STREAMS]){
                              {round % 3 == 1 ? (uintptr_t)input : 0, 100, 5000}});
        else
            moves->copy(output + before, bytes, &rows);
        moves->fence();
        for (int64_t row = 0; row < count; row++)
            EXPECT(!memcmp(output + before + row * bytes, rows.from + row * pitch, (size_t)bytes),
                   "row %" PRId64 " of %" PRId64 " bytes, %" PRId64 " apart", row, bytes, pitch);
        EXPECT(test_is_marked(output, (size_t)before) &&
                   test_is_marked(output + before + count * bytes, (size_t)(2 * margin - before)),
               "rows of %" PRId64 " bytes spilled", bytes);
        test_free_all();
    }
}

static const int64_t streamed_widths[] = {3, 211, 40001};

TEST_EACH(outputs_too_large_for_the_cache_are_right, COUNT_OF(streamed_widths))
{
    const int64_t width = streamed_widths[each];
    const asc_tensor x = TEST_TENSOR(ASC_FLOAT64, ASC_STREAMED_BYTES / 8 / width + 1, width);
    test_fill_random(x.data, asc_tensor_bytes(&x));
    expect_split(&x, (asc_split_params){.axis = 1, .sections = 5}, ASC_FORM_FUSED, NULL);
}

TEST_EACH(so_are_those_of_a_transposed_or_strided_input, 2)
{
    enum { COLUMNS = 1201, ROWS = ASC_STREAMED_BYTES / 8 / COLUMNS + 1 };
    asc_tensor x = TEST_TENSOR(ASC_FLOAT64, ROWS, (1 + each) * COLUMNS);
    test_fill_random(x.data, asc_tensor_bytes(&x));
    x = (asc_tensor){
        x.data, x.dtype, 2, {ROWS, COLUMNS}, {each ? 2 * COLUMNS : 1, each ? 2 : ROWS}};
    expect_split(&x, (asc_split_params){.axis = 1, .sections = 3}, ASC_FORM_FUSED, NULL);
}

/* The copies bypass the cache from part of the way through each block's share. */
TEST(a_staged_split_too_large_for_the_cache_is_right)
{
    const asc_tensor x = TEST_TENSOR(ASC_COMPLEX128, ASC_STREAMED_BYTES / 10 / 211, 211);
    test_fill_random(x.data, asc_tensor_bytes(&x));
    expect_split(&x, (asc_split_params){.axis = 1, .sections = 2}, ASC_FORM_STAGED,
                 &(asc_launch_options){.cores = 7});
}

/* Growing, fitting in what the last call kept, and far smaller than that. */
TEST(staged_splits_share_a_workspace_whatever_their_sizes)
{
    const int64_t rows[] = {140, 330, 300, 135};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        const asc_tensor x = TEST_TENSOR(ASC_COMPLEX128, rows[i], 1001);
        test_fill_random(x.data, asc_tensor_bytes(&x));
        expect_split(&x, (asc_split_params){.axis = 1, .sections = 3}, ASC_FORM_STAGED, NULL);
        test_free_all();
    }
}

TEST_EACH(large_transposed_inputs_are_right, COUNT_OF(dtypes))
{
    const int64_t rows = 600 / (int64_t)asc_dtype_size(dtypes[each]) + 1, columns = 517;
    asc_tensor x = filled(TEST_TENSOR(dtypes[each], rows, columns));
    x.strides[0] = 1;
    x.strides[1] = rows;
    expect_split(&x, (asc_split_params){.axis = 0, .sections = 3}, ASC_FORM_FUSED, NULL);
    expect_split(&x,
                 (asc_split_params){.axis = 1, .indices = (int64_t[]){400, 9}, .index_count = 2},
                 ASC_FORM_FUSED, NULL);
}

TEST(documented_lengths_on_an_axis_of_six)
{
    const asc_tensor x = asc_tensor_make(NULL, ASC_INT8, 1, (int64_t[]){6});
    const struct {
        asc_split_params params;
        uint64_t count;
        int64_t lengths[4];
    } examples[] = {{{.sections = 4}, 4, {2, 2, 1, 1}},
                    {{.indices = (int64_t[]){2, 9}, .index_count = 2}, 3, {2, 4, 0}},
                    {{.indices = (int64_t[]){4, 2}, .index_count = 2}, 3, {4, 0, 4}},
                    {{.indices = (int64_t[]){INT64_MIN, -1}, .index_count = 2}, 3, {0, 5, 1}}};
    for (int i = 0; i < COUNT_OF(examples); i++) {
        asc_tensor outputs[4];
        uint64_t count;
        EXPECT_OK(asc_split_infer(&x, &examples[i].params, outputs, 4, &count));
        ck_assert_uint_eq(count, examples[i].count);
        for (uint64_t output = 0; output < count; output++)
            ck_assert_int_eq(outputs[output].shape[0], examples[i].lengths[output]);
    }
}

TEST_EACH(each_block_scatters_from_its_own_offset, EACH_FORM_AND_CORES)
{
    const asc_tensor x = filled(TEST_TENSOR(ASC_FLOAT32, 1001, 517));
    expect_split(&x, (asc_split_params){.axis = 0, .sections = 3}, FORM, OPTIONS);
    expect_split(&x, (asc_split_params){.axis = 1, .sections = 3}, FORM, OPTIONS);
}

TEST_EACH(pieces_may_lie_inside_one_data_block, EACH_FORM_AND_CORES)
{
    const asc_tensor x = filled(TEST_TENSOR(ASC_UINT8, 70001));
    int64_t cuts[MOST_OUTPUTS - 1];
    for (int i = 0; i < COUNT_OF(cuts); i++)
        cuts[i] = 35000 - 200 + i - i % 3;
    expect_split(&x, (asc_split_params){.indices = cuts, .index_count = COUNT_OF(cuts)}, FORM,
                 OPTIONS);
}

TEST_EACH(runs_of_one_byte_fill_more_than_a_buffer, EACH_FORM_AND_CORES)
{
    const asc_tensor x = filled(TEST_TENSOR(ASC_UINT8, 40003, 3));
    expect_split(&x, (asc_split_params){.axis = -1, .sections = 3}, FORM, OPTIONS);
}

/* Neighbouring outputs share cache lines, and blocks meet inside them. */
TEST_EACH(outputs_may_be_packed_end_to_end, EACH_FORM_AND_CORES)
{
    const asc_tensor x = filled(TEST_TENSOR(ASC_UINT8, 200003));
    const asc_tensor packed = TEST_TENSOR(ASC_UINT8, 200003);
    const asc_split_params params = {.sections = 97};
    asc_tensor outputs[97];
    uint64_t count;
    EXPECT_OK(asc_split_infer(&x, &params, outputs, 97, &count));
    for (uint64_t i = 0, at = 0; i < count; at += asc_tensor_count(&outputs[i++]))
        outputs[i].data = test_element(&packed, at);
    EXPECT_OK(asc_split(&x, &params, outputs, count, FORM, OPTIONS));
    ck_assert(test_same_bits(&x, &packed));
}

TEST(the_staged_form_runs_on_every_chip_with_data_copy_pad)
{
    const asc_tensor x = filled(TEST_TENSOR(ASC_INT16, 301, 203));
    const asc_split_params params = {.axis = 1, .sections = 1};
    for (asc_platform platform = ASC_PLATFORM_HOST; asc_platform_name(platform); platform++)
        if (platform != ASC_PLATFORM_310P)
            expect_split(&x, (asc_split_params){.axis = 1, .sections = 5}, ASC_FORM_STAGED,
                         &(asc_launch_options){.platform = platform});

    const asc_tensor out = TEST_TENSOR(ASC_INT16, 301, 203);
    EXPECT_ERROR(asc_split(&x, &params, &out, 1, ASC_FORM_STAGED,
                           &(asc_launch_options){.platform = ASC_PLATFORM_310P}),
                 ASC_ERR_UNSUPPORTED, "310p has no DataCopyPad");
    ck_assert(test_is_marked(out.data, asc_tensor_bytes(&out)));
}

TEST(the_staged_form_gathers_into_the_callers_workspace)
{
    const asc_tensor x = filled(TEST_TENSOR(ASC_UINT8, 50001));
    const asc_tensor workspace = TEST_TENSOR(ASC_UINT8, 50001);
    asc_launch_options options = {.workspace = workspace.data, .workspace_bytes = 50001};
    expect_split(&x, (asc_split_params){.sections = 4}, ASC_FORM_STAGED, &options);
    ck_assert(test_same_bits(&workspace, &x));

    const asc_tensor out = TEST_TENSOR(ASC_UINT8, 50001);
    options.workspace_bytes--;
    EXPECT_ERROR(
        asc_split(&x, &(asc_split_params){.sections = 1}, &out, 1, ASC_FORM_STAGED, &options),
        ASC_ERR_ARGUMENT, "has 50000 bytes but needs 50001");
}

TEST_EACH(bad_arguments_are_named_and_nothing_is_written, 2)
{
    const asc_tensor x = filled(TEST_TENSOR(ASC_INT32, 4, 2));
    const asc_tensor first = TEST_TENSOR(ASC_INT32, 2, 2);
    asc_tensor outputs[] = {first, TEST_TENSOR(ASC_INT32, 2, 2)};
#define SPLIT(count, ...)                                                                          \
    asc_split(&x, &(asc_split_params){__VA_ARGS__}, outputs, count, FORM, NULL)
    EXPECT_ERROR(SPLIT(2, .sections = 0), ASC_ERR_ARGUMENT, "0 sections");
    EXPECT_ERROR(SPLIT(2, .sections = ASC_MAX_SPLIT_OUTPUTS + 1), ASC_ERR_LIMIT, "1048576");
    EXPECT_ERROR(SPLIT(2, .axis = 2, .sections = 2), ASC_ERR_ARGUMENT, "[4, 2] has no axis 2");
    EXPECT_ERROR(SPLIT(2, .axis = -3, .sections = 2), ASC_ERR_ARGUMENT, "no axis -3");
    EXPECT_ERROR(SPLIT(2, .sections = 2, .indices = x.shape), ASC_ERR_ARGUMENT, "either");
    EXPECT_ERROR(SPLIT(1, .sections = 2), ASC_ERR_ARGUMENT, "1 outputs", "2 parts");
    EXPECT_ERROR(SPLIT(2, .axis = 1, .sections = 2), ASC_ERR_ARGUMENT, "output 0", "[4, 1]");

    outputs[1].dtype = ASC_FLOAT32;
    EXPECT_ERROR(SPLIT(2, .sections = 2), ASC_ERR_DTYPE, "output 1", "float32");
    outputs[1] = (asc_tensor){outputs[1].data, ASC_INT32, 2, {2, 2}, {1, 2}};
    EXPECT_ERROR(SPLIT(2, .sections = 2), ASC_ERR_ARGUMENT, "output 1", "not contiguous");
    outputs[1] = first;
    EXPECT_ERROR(SPLIT(2, .sections = 2), ASC_ERR_ARGUMENT, "outputs 0 and 1 overlap");
    outputs[1].data = x.data;
    EXPECT_ERROR(SPLIT(2, .sections = 2), ASC_ERR_ARGUMENT, "output 1", "overlaps the input");
    outputs[1].data = NULL;
    EXPECT_ERROR(SPLIT(2, .sections = 2), ASC_ERR_ARGUMENT, "output 1", "NULL");
    ck_assert(test_is_marked(first.data, asc_tensor_bytes(&first)));
}
