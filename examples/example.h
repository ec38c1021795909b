/* The host code that the examples share. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <asccpu/asccpu.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(asc_status status)
{
    if (status != ASC_OK) {
        fprintf(stderr, "%s\n", asc_last_error());
        exit(1);
    }
}

/* GM that holds multiples of 1/8 from -6 to 6, in an order that `seed` picks. */
static inline float *make_floats(uint64_t count, uint64_t seed)
{
    float *values = asc_gm_alloc(count * sizeof *values);
    require(values ? ASC_OK : ASC_ERR_MEMORY);
    for (uint64_t i = 0; i < count; i++)
        values[i] = (float)((i + 1) * seed % 97) / 8 - 6;
    return values;
}

/* The same values, as float16. */
static inline uint16_t *make_halves(uint64_t count, uint64_t seed)
{
    float *values = make_floats(count, seed);
    uint16_t *halves = asc_gm_alloc(count * sizeof *halves);
    require(halves ? ASC_OK : ASC_ERR_MEMORY);
    for (uint64_t i = 0; i < count; i++)
        halves[i] = asc_float16_from_double(values[i]);
    asc_gm_free(values);
    return halves;
}

static inline void expect_close(double got, double right, double tolerance)
{
    if (!(fabs(got - right) <= tolerance * fabs(right))) {
        fprintf(stderr, "got %.9g instead of %.9g\n", got, right);
        exit(1);
    }
}

#endif
