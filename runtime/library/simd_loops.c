/* The high-level calls' own loops, compiled once for each ISA. */
#include "runtime/library/loops.h"

#include "runtime/vector/template/loops.h"

static void apply(asc_vector_op op, float *values, size_t count)
{
    ASC_SIMD_NAME(asc_float_lanes).ops[op](values, values, NULL, NULL, count, &(asc_lane_args){0});
}

ALWAYS_INLINE float gelu_gate(float x)
{
    return 1.5957691216057308F * (x + 0.044715F * x * x * x);
}

ALWAYS_INLINE float faster_gelu_v2(float x)
{
    const float scaled = 0.7071F * fabsf(x), below = (scaled < 1.769F ? scaled : 1.769F) - 1.769F;
    return x * (copysignf(0.5F - 0.1444F * below * below, x) + 0.5F);
}

/* Steps up to where the asymptotic series holds; a negative argument is reflected first. */
// NOLINTNEXTLINE(misc-no-recursion): once, to reflect a negative argument
static double digamma(double x)
{
    const double pi = 3.14159265358979323846;
    if (x == 0)
        return -1 / x;
    if (x < 0)
        return x == floor(x) ? NAN : digamma(1 - x) - pi / tan(pi * (x - floor(x)));
    double steps = 0;
    while (x < 10)
        steps += 1 / x++;
    const double r = 1 / (x * x);
    return log(x) - 0.5 / x - r * (1.0 / 12 - r * (1.0 / 120 - r * (1.0 / 252 - r / 240))) - steps;
}

#define EACH(target, expression)                                                                   \
    EACH_LANE(i, count) {                                                                          \
        const float a = as[i], b = bs[i], c = cs[i];                                               \
        (void)a, (void)b, (void)c;                                                                 \
        (target)[i] = (float)(expression);                                                         \
    }

/* `value` times the sigmoid of `gate`. */
#define GATED(value, gate)                                                                         \
    EACH(work, gate)                                                                               \
    apply(ASC_SIGMOID, work, count);                                                               \
    EACH(to, (value) * work[i])

static void activation(asc_library_call call, float *to, const float *as, const float *bs,
                       const float *cs, size_t count)
{
    float work[ASC_PIECE];
    work[0] = 0; /* for the compiler, which does not know that there are elements */
    switch (call) {
    case ASC_CALL_SILU:
        GATED(a, a) break;
    case ASC_CALL_SWISH:
        GATED(a, b * a) break;
    case ASC_CALL_GELU:
        GATED(a, gelu_gate(a)) break;
    case ASC_CALL_FASTER_GELU:
        GATED(a, 1.702F * a) break;
    case ASC_CALL_GEGLU:
        GATED(a * b, gelu_gate(b)) break;
    case ASC_CALL_SWIGLU:
        GATED(a * b, c * b) break;
    case ASC_CALL_REGLU:
        EACH(to, a * larger_or_nan(b, 0)) break;
    default:
        EACH(to, faster_gelu_v2(a))
    }
}

static void predicate(asc_library_call call, float *to, const float *as, const float *bs,
                      const float *cs, size_t count)
{
    switch (call) {
    case ASC_CALL_IS_FINITE:
        EACH(to, fabsf(a) < INFINITY) break;
    case ASC_CALL_IS_INF:
        EACH(to, fabsf(a) == INFINITY) break;
    case ASC_CALL_IS_NAN:
        EACH(to, isnan(a) != 0) break;
    case ASC_CALL_LOGICAL_NOT:
        EACH(to, a == 0) break;
    case ASC_CALL_LOGICAL_AND:
        EACH(to, (a != 0) & (b != 0)) break;
    case ASC_CALL_LOGICAL_OR:
        EACH(to, (a != 0) | (b != 0)) break;
    default:
        EACH(to, (a != 0) ^ (b != 0))
    }
}

static void formula(asc_library_call call, float *to, const float *const from[3], size_t count)
{
    const float *as = from[0], *bs = from[1], *cs = from[2];
    int sign;
    switch (call) {
    case ASC_CALL_FMOD:
        EACH(to, a - truncf(a / b) * b) break;
    case ASC_CALL_AXPY:
        EACH(to, a * b + c) break;
    case ASC_CALL_FMA:
        EACH(to, fmaf(a, b, c))
        break;
    case ASC_CALL_HYPOT:
        EACH(to, ((fabsf(a) == INFINITY) | (fabsf(b) == INFINITY))
                     ? INFINITY
                     : sqrt((double)a * a + (double)b * b))
        break;
    case ASC_CALL_DIGAMMA:
        for (size_t i = 0; i < count; i++)
            to[i] = (float)digamma(as[i]);
        break;
    case ASC_CALL_LGAMMA:
        for (size_t i = 0; i < count; i++)
            to[i] = lgammaf_r(as[i], &sign);
        break;
    default:
        (call >= ASC_CALL_SILU ? activation : predicate)(call, to, as, bs, cs, count);
    }
}

/* Element i goes to accumulator i mod ACCUMULATORS, whatever the width of a vector. */
enum { ACCUMULATORS = 32 };

ALWAYS_INLINE float combine(asc_vector_op op, float x, float y)
{
    return op == ASC_ADD   ? x + y
           : op == ASC_MUL ? x * y
           : op == ASC_MAX ? larger_or_nan(x, y)
                           : smaller_or_nan(x, y);
}

ALWAYS_INLINE float fold_by(asc_vector_op op, float neutral, const float *a, const float *b,
                            size_t count)
{
    float totals[ACCUMULATORS];
    EACH_LANE(i, ACCUMULATORS)
        totals[i] = neutral;
    size_t at = 0;
    for (; at + ACCUMULATORS <= count; at += ACCUMULATORS)
        EACH_LANE(i, ACCUMULATORS)
            totals[i] = combine(op, totals[i], b ? a[at + i] * b[at + i] : a[at + i]);
    EACH_LANE(i, count - at)
        totals[i] = combine(op, totals[i], b ? a[at + i] * b[at + i] : a[at + i]);
    UNROLLED
    for (size_t half = ACCUMULATORS / 2; half > 0; half /= 2)
        EACH_LANE(i, half)
            totals[i] = combine(op, totals[i], totals[half + i]);
    return totals[0];
}

static float fold(asc_vector_op op, const float *from, size_t count)
{
    return op == ASC_ADD   ? fold_by(ASC_ADD, 0, from, NULL, count)
           : op == ASC_MUL ? fold_by(ASC_MUL, 1, from, NULL, count)
           : op == ASC_MAX ? fold_by(ASC_MAX, -INFINITY, from, NULL, count)
                           : fold_by(ASC_MIN, INFINITY, from, NULL, count);
}

__attribute__((nonnull)) static float dot(const float *a, const float *b, size_t count)
{
    return fold_by(ASC_ADD, 0, a, b, count);
}

static void philox(uint32_t *to, const uint32_t key[2], const uint32_t counter[4], uint32_t rounds,
                   size_t count)
{
    enum { BATCH = 64 };
    for (size_t at = 0; at < count; at += BATCH) {
        uint32_t words[4][BATCH];
        EACH_LANE(i, BATCH) {
            words[0][i] = counter[0] + (uint32_t)(at + i);
            words[1][i] = counter[1], words[2][i] = counter[2], words[3][i] = counter[3];
        }
        for (uint32_t round = 0; round < rounds; round++) {
            const uint32_t key0 = key[0] + round * 0x9e3779b9, key1 = key[1] + round * 0xbb67ae85;
            EACH_LANE(i, BATCH) {
                const uint64_t low = UINT64_C(0xd2511f53) * words[0][i];
                const uint64_t high = UINT64_C(0xcd9e8d57) * words[2][i];
                words[0][i] = (uint32_t)(high >> 32) ^ words[1][i] ^ key0;
                words[1][i] = (uint32_t)high;
                words[2][i] = (uint32_t)(low >> 32) ^ words[3][i] ^ key1;
                words[3][i] = (uint32_t)low;
            }
        }
        EACH_LANE(i, asc_min_u64(count - at, BATCH))
            for (size_t word = 0; word < 4; word++)
                to[4 * (at + i) + word] = words[word][i];
    }
}

const asc_library_loops ASC_SIMD_NAME(asc_library_loops_table) = {formula, fold, dot, philox};
