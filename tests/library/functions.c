#include "tests/library/operand.h"

enum { COUNT = 300, ROOM = 320 };

static double gelu(double x)
{
    return 0.5 * x * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
}

static double digamma(double x)
{
    return (double)((lgammal(x + 1e-6L) - lgammal(x - 1e-6L)) / 2e-6L);
}

static double sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

/* X(call, least and most of the sources, the model) */
#define MODELS(X)                                                                                  \
    X(ACOS, -1, 1, acos(a))                                                                        \
    X(ACOSH, 1, 9, acosh(a))                                                                       \
    X(ASIN, -1, 1, asin(a))                                                                        \
    X(ASINH, -9, 9, asinh(a))                                                                      \
    X(ATAN, -9, 9, atan(a))                                                                        \
    X(ATANH, -0.9, 0.9, atanh(a))                                                                  \
    X(CEIL, -9, 9, ceil(a))                                                                        \
    X(COS, -9, 9, cos(a))                                                                          \
    X(COSH, -9, 9, cosh(a))                                                                        \
    X(DIGAMMA, 0.1, 30, digamma(a))                                                                \
    X(DIGAMMA, -2.9, -2.1, digamma(a))                                                             \
    X(ERF, -3, 3, erf(a))                                                                          \
    X(ERFC, -3, 3, erfc(a))                                                                        \
    X(EXP, -9, 9, exp(a))                                                                          \
    X(FLOOR, -9, 9, floor(a))                                                                      \
    X(FRAC, -9, 9, a - trunc(a))                                                                   \
    X(LGAMMA, 0.1, 30, log(tgamma(a)))                                                             \
    X(LOG, 0.1, 9, log(a))                                                                         \
    X(LOG2, 0.1, 9, log2(a))                                                                       \
    X(LOG10, 0.1, 9, log10(a))                                                                     \
    X(RINT, -9, 9, rint(a))                                                                        \
    X(ROUND, -9, 9, rint(a))                                                                       \
    X(SIGN, -9, 9, (a > 0) - (a < 0))                                                              \
    X(SIN, -9, 9, sin(a))                                                                          \
    X(SINH, -9, 9, sinh(a))                                                                        \
    X(TAN, -1.5, 1.5, tan(a))                                                                      \
    X(TANH, -9, 9, tanh(a))                                                                        \
    X(TRUNC, -9, 9, trunc(a))                                                                      \
    X(FMOD, 1, 9, fmod(a, b))                                                                      \
    X(FMOD_EXACT, -9, 9, fmod(a, b))                                                               \
    X(HYPOT, -9, 9, hypot(a, b))                                                                   \
    X(POWER, 0.1, 4, pow(a, b))                                                                    \
    X(CLAMP_MAX, -9, 9, fmin(a, b))                                                                \
    X(CLAMP_MIN, -9, 9, fmax(a, b))                                                                \
    X(CLAMP, -9, 9, fmin(fmax(a, b), c))                                                           \
    X(AXPY, -2, 2, before + a * b)                                                                 \
    X(FMA, -9, 9, a *b + c)                                                                        \
    X(SIGMOID, -9, 9, sigmoid(a))                                                                  \
    X(SILU, -9, 9, a *sigmoid(a))                                                                  \
    X(SWISH, -4, 4, a *sigmoid(a *b))                                                              \
    X(GELU, -9, 9, gelu(a))                                                                        \
    X(FASTER_GELU, -9, 9, a *sigmoid(1.702 * a))                                                   \
    X(FASTER_GELU_V2, -9, 9,                                                                       \
      a *(copysign(0.5 - 0.1444 * pow(fmin(fabs(0.7071 * a), 1.769) - 1.769, 2), a) + 0.5))        \
    X(GEGLU, -4, 4, a *gelu(b))                                                                    \
    X(REGLU, -9, 9, a *fmax(b, 0))                                                                 \
    X(SWIGLU, -3, 3, a *b *sigmoid(c *b))

#define MODEL_ROW(call, least, most, model) {ASC_CALL_##call, least, most},
static const struct {
    asc_library_call call;
    double least, most;
} models[] = {MODELS(MODEL_ROW)};

static double model_of(int row, double a, double b, double c, double before)
{
#define MODEL_VALUE(call, least, most, model) model,
    return (double[]){MODELS(MODEL_VALUE)}[row];
}

KERNEL_TEST_EACH_ISA(functions_match_their_formulas)
{
    for (int row = 0; row < COUNT_OF(models); row++) {
        EACH_FLOAT(dtype)
        {
            const double least = models[row].least, most = models[row].most;
            const operand a = random_operand(dtype, COUNT, least, most);
            const operand b = random_operand(dtype, COUNT, least, most);
            const operand c = random_operand(dtype, COUNT, least, most);
            const operand dst = result_operand(dtype, ROOM);
            const asc_source sources[] = {asc_source_tensor(a.tensor), asc_source_tensor(b.tensor),
                                          asc_source_tensor(c.tensor)};
            asc_function(models[row].call, dst.tensor, sources, COUNT, NULL);
            for (int i = 0; i < COUNT; i++)
                EXPECT_NEAR(dst, i, model_of(row, a.at[i], b.at[i], c.at[i], dst.at[i]), 0.5);
            EXPECT_KEPT(dst, COUNT);
        }
        test_free_all();
    }
}

KERNEL_TEST(a_source_may_be_a_scalar_or_an_element)
{
    const operand x = random_operand(ASC_INT32, COUNT, 0, 9),
                  dst = result_operand(ASC_INT32, COUNT);
    const asc_source three = asc_source_scalar(asc_scalar_signed(3));
    asc_function(ASC_CALL_POWER, dst.tensor, (asc_source[]){three, asc_source_tensor(x.tensor)},
                 COUNT, NULL);
    for (int i = 0; i < COUNT; i++)
        EXPECT_NEAR(dst, i, pow(3, x.at[i]), 0);
    const asc_source element = asc_source_element(asc_local_slice(x.tensor, 5));
    asc_function(ASC_CALL_BITWISE_XOR, dst.tensor,
                 (asc_source[]){asc_source_tensor(x.tensor), element}, COUNT, NULL);
    for (int i = 0; i < COUNT; i++)
        EXPECT_NEAR(dst, i, (int)x.at[i] ^ (int)x.at[5], 0);
}

KERNEL_TEST_EACH_ISA(predicates_give_zero_or_one)
{
    const double values[] = {0, -0.0, 2, NAN, INFINITY, -INFINITY};
    operand a = result_operand(ASC_FLOAT16, 36), b = result_operand(ASC_FLOAT16, 36);
    for (int i = 0; i < 36; i++)
        set_element(&a, i, values[i / 6]), set_element(&b, i, values[i % 6]);
    const operand dst = result_operand(ASC_BOOL, 36);
    for (int call = ASC_CALL_IS_FINITE; call <= ASC_CALL_LOGICAL_XOR; call++) {
        asc_function(call, dst.tensor,
                     (asc_source[]){asc_source_tensor(a.tensor), asc_source_tensor(b.tensor)}, 36,
                     NULL);
        for (int i = 0; i < 36; i++) {
            const bool x = i / 6 >= 2, y = i % 6 >= 2;
            const bool truths[] = {i / 6 < 3, i / 6 > 3, i / 6 == 3, !x, x && y, x || y, x != y};
            EXPECT_NEAR(dst, i, truths[call - ASC_CALL_IS_FINITE], 0);
        }
    }
}

KERNEL_TEST_WITH(a_named_chip_rounds_each_step_of_fmod, 1, .platform = ASC_PLATFORM_910B4)
{
    const operand one = random_operand(ASC_FLOAT32, 8, 1, 1), dst = result_operand(ASC_FLOAT32, 8);
    const asc_source tenth = asc_source_scalar(asc_scalar_real(0.1));
    asc_function(ASC_CALL_FMOD, dst.tensor, (asc_source[]){asc_source_tensor(one.tensor), tenth}, 8,
                 NULL);
    EXPECT_NEAR(dst, 0, 0, 0);
}

KERNEL_TEST_WITH(arange_fills_whole_blocks_past_the_first, 1, .platform = ASC_PLATFORM_910B4)
{
    const operand dst = result_operand(ASC_FLOAT32, 24);
    asc_arange(dst.tensor, 1, 2, 5);
    EXPECT_KEPT(dst, 5);
    asc_arange(dst.tensor, 1, 2, 10);
    EXPECT_NEAR(dst, 15, 31, 0);
    EXPECT_KEPT(dst, 16);
}

FAULT_TEST_ON(the_910b_lacks_the_calls_of_the_950, ASC_PLATFORM_910B4, ASC_ERR_UNSUPPORTED, "IsNan")
{
    const operand x = result_operand(ASC_FLOAT32, 8);
    asc_function(ASC_CALL_IS_NAN, x.tensor, (asc_source[]){asc_source_tensor(x.tensor)}, 8, NULL);
}

FAULT_TEST(a_call_of_another_family_is_refused, ASC_ERR_KERNEL, "is not one of")
{
    asc_function(ASC_CALL_SOFTMAX, result_operand(ASC_FLOAT32, 8).tensor, NULL, 8, NULL);
}

FAULT_TEST(a_count_may_not_leave_ub, ASC_ERR_KERNEL, "Tanh", "past its end")
{
    const operand x = result_operand(ASC_FLOAT32, 8);
    asc_function(ASC_CALL_TANH, x.tensor, (asc_source[]){asc_source_tensor(x.tensor)}, 1 << 20,
                 NULL);
}
