#include "tests/library/operand.h"

enum { ROWS = 12, COLUMNS = 43, PITCH = 48, ALL = ROWS * PITCH, GROUP = 2, CHANNELS = 6 };
static const float epsilon = 0.125F, alpha = 1.5F;

typedef struct {
    asc_library_call call;
    operand x, residual, gamma, beta, dst, mean, variance, rstd;
} scene;

static scene scene_for(asc_library_call call, asc_dtype dtype)
{
    return (scene){call,
                   random_operand(dtype, ALL, -2, 4),
                   random_operand(dtype, ALL, -2, 2),
                   random_operand(dtype, PITCH, -2, 2),
                   random_operand(dtype, PITCH, -2, 2),
                   result_operand(dtype, ALL),
                   random_operand(ASC_FLOAT32, PITCH, 0, 2),
                   random_operand(ASC_FLOAT32, PITCH, 1, 3),
                   result_operand(ASC_FLOAT32, PITCH)};
}

static asc_norm_params params_of(const scene *s)
{
    const asc_local none = {0};
    return (asc_norm_params){s->dst.tensor,
                             s->x.tensor,
                             s->gamma.tensor,
                             s->call == ASC_CALL_RMS_NORM ? none : s->beta.tensor,
                             s->mean.tensor,
                             s->variance.tensor,
                             s->call == ASC_CALL_BATCH_NORM ? none : s->rstd.tensor,
                             s->residual.tensor,
                             .rows = ROWS,
                             COLUMNS,
                             PITCH,
                             GROUP,
                             CHANNELS,
                             epsilon,
                             alpha};
}

static double input(const scene *s, int i)
{
    return s->call == ASC_CALL_DEEP_NORM ? alpha * s->x.at[i] + s->residual.at[i] : s->x.at[i];
}

/* Which mean the element shares. */
static int set_of(const scene *s, int i)
{
    return s->call == ASC_CALL_BATCH_NORM
               ? i % PITCH
               : i / PITCH / (s->call == ASC_CALL_GROUP_NORM ? GROUP : 1);
}

static double moment(const scene *s, int set, double centre, int power)
{
    double sum = 0, count = 0;
    for (int i = 0; i < ALL; i++)
        if (i % PITCH < COLUMNS && set_of(s, i) == set)
            sum += power == 1 ? input(s, i) : pow(input(s, i) - centre, 2), count++;
    return sum / count;
}

static void check_element(const scene *s, int i)
{
    const int set = set_of(s, i);
    const bool given = s->call == ASC_CALL_NORMALIZE, is_rms = s->call == ASC_CALL_RMS_NORM;
    const double mean = given ? s->mean.at[set] : is_rms ? 0 : moment(s, set, 0, 1);
    const double variance = given ? s->variance.at[set] : moment(s, set, mean, 2);
    const double rstd = 1 / sqrt(variance + epsilon);
    const int channel = s->call == ASC_CALL_BATCH_NORM   ? i / PITCH
                        : s->call == ASC_CALL_GROUP_NORM ? i / PITCH % CHANNELS
                                                         : i % PITCH;
    EXPECT_NEAR(
        s->dst, i,
        (input(s, i) - mean) * rstd * s->gamma.at[channel] + (is_rms ? 0 : s->beta.at[channel]), 1);
    EXPECT_NEAR(s->mean, set, mean, 1);
    EXPECT_NEAR(s->variance, set, variance, 1);
    if (s->call != ASC_CALL_BATCH_NORM)
        EXPECT_NEAR(s->rstd, set, rstd, 0);
}

KERNEL_TEST_EACH_ISA(each_norm_matches_its_definition)
{
    for (int call = ASC_CALL_LAYER_NORM; call <= ASC_CALL_BATCH_NORM; call++) {
        EACH_FLOAT(dtype)
        {
            const scene s = scene_for(call, dtype);
            const asc_norm_params params = params_of(&s);
            asc_norm(call, &params, NULL);
            for (int i = 0; i < ALL; i += 7)
                if (i % PITCH < COLUMNS)
                    check_element(&s, i);
        }
    }
}

static double loss(const scene *s, const operand *grad, int row)
{
    const double mean = moment(s, row, 0, 1), rstd = 1 / sqrt(moment(s, row, mean, 2) + epsilon);
    double sum = 0;
    for (int i = row * PITCH; i < row * PITCH + COLUMNS; i++)
        sum += grad->at[i] * s->gamma.at[i % PITCH] * (s->x.at[i] - mean) * rstd;
    return sum;
}

KERNEL_TEST(the_gradients_match_finite_differences)
{
    const scene s = scene_for(ASC_CALL_LAYER_NORM, ASC_FLOAT32);
    const operand grad = random_operand(ASC_FLOAT32, ALL, -1, 1),
                  normalized = result_operand(ASC_FLOAT32, ALL);
    asc_norm_params params = params_of(&s);
    asc_norm(ASC_CALL_LAYER_NORM, &params, NULL);
    params.grad = grad.tensor, params.normalized = normalized.tensor;
    asc_norm(ASC_CALL_LAYER_NORM_GRAD, &params, NULL);
    asc_norm(ASC_CALL_LAYER_NORM_GRAD_BETA, &params, NULL);
    for (int column = 0; column < COLUMNS; column += 6) {
        double of_gamma = 0, of_beta = 0;
        for (int row = 0, i = column; row < ROWS; row++, i += PITCH) {
            const double x = s.x.at[i], mean = moment(&s, row, 0, 1), step = 1e-5;
            of_gamma += grad.at[i] * (x - mean) / sqrt(moment(&s, row, mean, 2) + epsilon);
            of_beta += grad.at[i];
            s.x.at[i] = x + step;
            const double above = loss(&s, &grad, row);
            s.x.at[i] = x - step;
            EXPECT_NEAR(s.dst, i, (above - loss(&s, &grad, row)) / (2 * step), 1);
            s.x.at[i] = x;
        }
        EXPECT_NEAR(s.gamma, column, of_gamma, 1);
        EXPECT_NEAR(s.beta, column, of_beta, 1);
    }
}

KERNEL_TEST_EACH_ISA(welford_comes_to_the_mean_and_variance_of_all_samples)
{
    enum { LANES = 40, STEPS = 4, LAST = 13, SAMPLES = (STEPS - 1) * LANES + LAST };
    const operand x = random_operand(ASC_FLOAT32, SAMPLES, 3, 9);
    const operand means = random_operand(ASC_FLOAT32, LANES, 0, 0),
                  squares = random_operand(ASC_FLOAT32, LANES, 0, 0);
    asc_welford_params params = {means.tensor, squares.tensor, means.tensor, squares.tensor};
    for (int step = 0; step < STEPS; step++) {
        params.src = asc_local_slice(x.tensor, (int64_t)step * LANES);
        params.count = step == STEPS - 1 ? LAST : LANES,
        params.mean_scale = 1.0F / (float)(step + 1);
        asc_welford(ASC_CALL_WELFORD_UPDATE, &params, NULL);
    }
    double mean = 0, variance = 0;
    for (int i = 0; i < SAMPLES; i++)
        mean += x.at[i] / SAMPLES;
    for (int i = 0; i < SAMPLES; i++)
        variance += pow(x.at[i] - mean, 2) / SAMPLES;
    operand counts = result_operand(ASC_INT32, LANES);
    for (int lane = 0; lane < LANES; lane++)
        set_element(&counts, lane, STEPS - (lane >= LAST));
    for (int has_counts = 0; has_counts < 2; has_counts++) {
        const operand a = result_operand(ASC_FLOAT32, 8), b = result_operand(ASC_FLOAT32, 8);
        asc_welford(ASC_CALL_WELFORD_FINALIZE,
                    &(asc_welford_params){a.tensor,
                                          b.tensor,
                                          means.tensor,
                                          squares.tensor,
                                          {0},
                                          has_counts ? counts.tensor : (asc_local){0},
                                          has_counts ? 0 : LAST,
                                          STEPS,
                                          STEPS - 1,
                                          LANES,
                                          1.0F / SAMPLES,
                                          1.0F / SAMPLES},
                    NULL);
        EXPECT_NEAR(a, 0, mean, 0);
        EXPECT_NEAR(b, 0, variance, 0);
    }
}
