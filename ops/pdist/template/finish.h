/* From sums to distances in the output: the root, and the choice of pairs to rescue. */
#ifndef ASC_PDIST_FINISH_H
#define ASC_PDIST_FINISH_H

#include "ops/pdist/template/rescue.h"

typedef enum { NOT_LOOKED, COARSE, FINE } grain;

/* Duplicate rows are common, and too many to rescue one by one. So the first sum of zero in a tile
 * has its rows looked at, and the verdicts stand for the rest. */
typedef struct {
    pair_tile tile;
    grain lefts, rights;
} zero_verdict;

static bool is_coarse(const asc_pdist_job *job, const asc_tensor *x, asc_row_span rows,
                      grain *known)
{
    if (*known == NOT_LOOKED)
        *known = rows_are_coarse(job, x, rows, 0, job->columns) ? COARSE : FINE;
    return *known == COARSE;
}

/* 1/p in two parts. The first is short, so that its product with an exponent is exact. */
typedef struct {
    real leading, trailing, whole;
} inverse_p;

static inline inverse_p invert(double p)
{
    enum { EXPONENT_DIGITS = 12 };
    const double inverse = 1 / (double)(real)p;
    const vbits bits = (vbits)vreal_splat((real)inverse) & -((real_bits)1 << EXPONENT_DIGITS);
    const real leading = ((vreal)bits)[0];
    return (inverse_p){leading, (real)(inverse - leading), (real)inverse};
}

/* Right for zero and for sums in the trusted range. */
ALWAYS_INLINE vreal general_root(vreal sum, inverse_p q)
{
    const vlog2 log = vreal_log2(sum, 0);
    const vreal small =
        vreal_fma(log.factor * log.series, vreal_splat(q.whole), log.whole * q.trailing);
    return vreal_keep(sum != 0, vreal_exp2_of_sum(log.whole * q.leading, small));
}

/* Which of several NaNs an addition passes on is up to the compiler, so they all become one. */
ALWAYS_INLINE vreal with_one_nan(vreal value)
{
    return vreal_select(vreal_is_nan(value), vreal_splat(NAN), value);
}

static __attribute__((noinline)) vreal settle_doubts(const asc_pdist_job *job, pair_run run,
                                                     int64_t at, vreal sums, vreal distances,
                                                     vbits doubtful, zero_verdict *zeros)
{
    doubtful &= vbits_first((real_bits)asc_min_i64(run.count - at, LANES));
    doubtful &= ~vreal_is_nan(sums);
    if (vbits_any(doubtful & (sums == 0)) &&
        is_coarse(job, job->right.x, zeros->tile.rights, &zeros->rights) &&
        is_coarse(job, job->left.x, zeros->tile.lefts, &zeros->lefts))
        doubtful &= sums != 0;
    distances = vreal_select(vreal_is_nan(sums), vreal_splat(NAN), distances);
    if (!vbits_any(doubtful))
        return distances;
    real settled[LANES];
    vreal_store(settled, distances);
    for (int lane = 0; lane < LANES; lane++)
        if (doubtful[lane])
            settled[lane] = rescue_pair(job, run.left, run.right + at + lane, sums[lane]);
    return vreal_load(settled);
}

ALWAYS_INLINE vreal finish_sum(asc_pdist_finish finish, vreal sum, real divisor, real unit,
                               inverse_p q)
{
    switch (finish) {
    case ASC_FINISH_SUM:
        return with_one_nan(sum);
    case ASC_FINISH_QUOTIENT:
        sum /= divisor;
        return with_one_nan(vreal_select(sum > 2, vreal_splat(2), sum));
    case ASC_FINISH_SQUARES:
        return sum * unit * unit;
    case ASC_FINISH_SQUARE_ROOT:
        return vreal_sqrt(sum) * unit;
    default:
        return general_root(sum, q);
    }
}

/* `to` may be `sums`. Exactly `run.count` are written, but `sums` is read in whole vectors. */
ALWAYS_INLINE void finish_sums(asc_pdist_finish finish, const asc_pdist_job *job, pair_run run,
                               const real *sums, real *to, zero_verdict *zeros)
{
    const real least = (real)job->formula.least_sum;
    const real most = (real)job->formula.most_sum;
    const real divisor = (real)job->formula.divisor, unit = (real)job->formula.unit;
    const inverse_p q = finish == ASC_FINISH_GENERAL_ROOT ? invert(job->formula.p) : (inverse_p){0};
    vbits zero_trusted = (vbits){0} - (zeros->lefts == COARSE && zeros->rights == COARSE);

    /* Where vectors may overlap, only the first and the last straddle cache lines. */
    const bool overlap = to != sums && run.count >= LANES;
    const int64_t last = run.count - LANES;
    int64_t step = overlap ? LANES - (int64_t)((uintptr_t)to / sizeof(real) % LANES) : LANES;
    for (int64_t at = 0;; step = LANES) {
        const vreal sum = vreal_load(sums + at);
        vreal distance = finish_sum(finish, sum, divisor, unit, q);
        if (finish >= ASC_FINISH_SQUARES) {
            const vbits doubtful = ~(((sum > least) & (sum < most)) | (zero_trusted & (sum == 0)));
            if (__builtin_expect(vbits_any(doubtful), 0)) {
                distance = settle_doubts(job, run, at, sum, distance, doubtful, zeros);
                zero_trusted = (vbits){0} - (zeros->lefts == COARSE && zeros->rights == COARSE);
            }
        }
        if (__builtin_expect(at > last, 0)) {
            real tail[LANES];
            vreal_store(tail, distance);
            memcpy(to + at, tail, (size_t)(run.count - at) * sizeof(real));
            return;
        }
        vreal_store(to + at, distance);
        if (at == last)
            return;
        at += step;
        if (__builtin_expect(at > last, 0) && overlap)
            at = last;
    }
}

/* `sums` is overwritten, and must have a vector of slack after the run, which is not empty. */
static void finish_run(const asc_pdist_job *job, const pair_run *pairs, real *sums,
                       zero_verdict *zeros)
{
    const pair_run run = *pairs;
    const int64_t place = place_of(job, run);
    const bool direct = job->out_dtype == REAL_DTYPE && job->right_step == 1;
    real *to = direct ? (real *)job->out + place : sums;
    switch (job->formula.finish) {
    case ASC_FINISH_SUM:
        finish_sums(ASC_FINISH_SUM, job, run, sums, to, zeros);
        break;
    case ASC_FINISH_QUOTIENT:
        finish_sums(ASC_FINISH_QUOTIENT, job, run, sums, to, zeros);
        break;
    case ASC_FINISH_SQUARES:
        finish_sums(ASC_FINISH_SQUARES, job, run, sums, to, zeros);
        break;
    case ASC_FINISH_SQUARE_ROOT:
        finish_sums(ASC_FINISH_SQUARE_ROOT, job, run, sums, to, zeros);
        break;
    default:
        finish_sums(ASC_FINISH_GENERAL_ROOT, job, run, sums, to, zeros);
    }
    if (!direct)
        store_reals(job->out, job->out_dtype, place, job->right_step, sums, run.count);
}

#endif
