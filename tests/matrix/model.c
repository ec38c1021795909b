/* See model.h. */
#include "tests/matrix/model.h"

const element_type halves = {ASC_FLOAT16, ASC_AS_DTYPE, 16},
                   floats = {ASC_FLOAT32, ASC_AS_DTYPE, 32};
const element_type int8s = {ASC_INT8, ASC_AS_DTYPE, 8}, int32s = {ASC_INT32, ASC_AS_DTYPE, 32};
const element_type input_types[INPUT_TYPES] = {
    {ASC_FLOAT16, ASC_AS_DTYPE, 16}, {ASC_BFLOAT16, ASC_AS_DTYPE, 16},
    {ASC_FLOAT32, ASC_AS_DTYPE, 32}, {ASC_INT8, ASC_AS_DTYPE, 8},
    {ASC_UINT8, ASC_AS_INT4, 4},     {ASC_UINT8, ASC_AS_E4M3, 8}};

static matrix new_matrix(int64_t rows, int64_t columns)
{
    return (matrix){rows, columns, test_alloc((size_t)(rows * columns) * sizeof(int))};
}

matrix random_matrix(int64_t rows, int64_t columns)
{
    const matrix x = new_matrix(rows, columns);
    for (int64_t i = 0; i < rows * columns; i++)
        x.at[i] = (int)test_between(-8, 7);
    return x;
}

matrix transposed(matrix x)
{
    const matrix y = new_matrix(x.columns, x.rows);
    for (int64_t i = 0; i < x.rows; i++)
        for (int64_t j = 0; j < x.columns; j++)
            y.at[j * x.rows + i] = x.at[i * x.columns + j];
    return y;
}

matrix product(matrix a, matrix b)
{
    const matrix c = new_matrix(a.rows, b.columns);
    memset(c.at, 0, (size_t)(c.rows * c.columns) * sizeof(int));
    for (int64_t i = 0; i < a.rows; i++)
        for (int64_t k = 0; k < a.columns; k++)
            for (int64_t j = 0; j < b.columns; j++)
                c.at[i * c.columns + j] += a.at[i * a.columns + k] * b.at[k * b.columns + j];
    return c;
}

int64_t index_in(layout form, int64_t row, int64_t column)
{
    if (form.order == ND)
        return row * form.pitch + column;
    const int64_t strip = column / form.strip, within = column % form.strip;
    if (form.order == NZ)
        return (strip * form.pitch + row) * form.strip + within;
    return row / 16 * 16 * form.pitch + (strip * 16 + row % 16) * form.strip + within;
}

void put_element(void *data, element_type type, int64_t index, double value)
{
    static const uint8_t e4m3[] = {0x00, 0x38, 0x40, 0x44, 0x48, 0x4a, 0x4c, 0x4e, 0x50};
    const int whole = (int)value;
    uint8_t *bytes = data;
    if (type.encoding == ASC_AS_INT4)
        bytes[index / 2] |= (uint8_t)((whole & 15) << index % 2 * 4);
    else if (type.encoding)
        bytes[index] = e4m3[abs(whole)] | (whole < 0 ? 0x80 : 0);
    else if (type.bits == 8)
        bytes[index] = (uint8_t)whole;
    else if (type.bits == 16)
        ((uint16_t *)data)[index] =
            (type.dtype == ASC_FLOAT16 ? asc_float16_from_double : asc_bfloat16_from_double)(value);
    else if (type.dtype == ASC_INT32)
        ((int32_t *)data)[index] = whole;
    else
        ((float *)data)[index] = (float)value;
}

double get_element(const void *data, element_type type, int64_t index)
{
    if (type.bits == 8)
        return type.dtype == ASC_INT8 ? ((const int8_t *)data)[index]
                                      : ((const uint8_t *)data)[index];
    if (type.bits == 16)
        return (type.dtype == ASC_FLOAT16 ? asc_float16_to_float
                                          : asc_bfloat16_to_float)(((const uint16_t *)data)[index]);
    return type.dtype == ASC_INT32 ? (double)((const int32_t *)data)[index]
                                   : ((const float *)data)[index];
}

void *laid_out(matrix x, element_type type, layout form, int64_t bytes)
{
    void *data = memset(test_alloc((size_t)bytes), 0, (size_t)bytes);
    for (int64_t i = 0; i < x.rows; i++)
        for (int64_t j = 0; j < x.columns; j++)
            put_element(data, type, index_in(form, i, j), x.at[i * x.columns + j]);
    return data;
}

void expect_matrix(const void *data, element_type type, layout form, matrix right)
{
    for (int64_t i = 0; i < right.rows; i++)
        for (int64_t j = 0; j < right.columns; j++) {
            uint32_t rounded = 0;
            put_element(&rounded, type, 0, right.at[i * right.columns + j]);
            const double got = get_element(data, type, index_in(form, i, j));
            EXPECT(got == get_element(&rounded, type, 0),
                   "(%" PRId64 ", %" PRId64 ") of %" PRId64 " x %" PRId64 " is %g, not %d", i, j,
                   right.rows, right.columns, got, right.at[i * right.columns + j]);
        }
}

asc_ref new_local(asc_memory memory, element_type type, int64_t bytes)
{
    asc_pipe_barrier(ASC_PIPE_ALL);
    const asc_local tensor = asc_scratch_init_in(
        memory, type.dtype, asc_round_up_u64((uint64_t)bytes, memory == ASC_L0C ? 1024 : 512));
    return asc_ref_as(asc_ref_of(tensor), type.encoding);
}

asc_ref local_copy(asc_memory memory, element_type type, const void *data, int64_t bytes)
{
    const asc_ref local = new_local(memory, type, bytes);
    memcpy(asc_local_pointer(local.local), data, (size_t)bytes);
    return local;
}

void run_clean(asc_kernel_fn kernel, asc_launch_options options)
{
    EXPECT_OK(asc_launch(kernel, NULL, 1, &options));
    test_free_all();
    options.check = ASC_CHECK_STRICT;
    EXPECT_OK(asc_launch(kernel, NULL, 1, &options));
    EXPECT(asc_last_check()->errors + asc_last_check()->warnings == 0, "%s",
           asc_last_check()->text);
}
