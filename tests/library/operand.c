#include "tests/library/operand.h"

void set_element(operand *o, int index, double value)
{
    asc_local_set(o->tensor, index, value);
    o->at[index] = asc_local_get(o->tensor, index);
}

operand random_operand(asc_dtype dtype, int count, double least, double most)
{
    operand o = {asc_scratch_init(dtype, (uint64_t)count * asc_dtype_size(dtype)),
                 test_alloc((size_t)count * sizeof(double)), count};
    for (int i = 0; i < count; i++)
        set_element(&o, i, test_uniform(least, most));
    return o;
}

operand result_operand(asc_dtype dtype, int count)
{
    return random_operand(dtype, count, 100, 120);
}

void expect_near(int line, const char *name, const operand *o, int index, double wanted,
                 double scale)
{
    const asc_dtype dtype = asc_local_dtype(o->tensor);
    const double tolerance = dtype == ASC_FLOAT32    ? 4e-6
                             : dtype == ASC_FLOAT16  ? 6e-4
                             : dtype == ASC_BFLOAT16 ? 4e-3
                                                     : 0;
    const double got = asc_local_get(o->tensor, index);
    EXPECT(got == wanted || (isnan(got) && isnan(wanted)) ||
               fabs(got - wanted) <= tolerance * fmax(fabs(wanted), scale),
           "line %d: %s[%d] of %s is %.9g, not %.9g", line, name, index, asc_dtype_name(dtype), got,
           wanted);
}
