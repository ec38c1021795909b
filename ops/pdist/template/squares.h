/* Register tiles whose vectors run along the rows: a square one, one for a lone left row, and one
 * for a lone pair. The first two give a pair the same bits. */
#ifndef ASC_PDIST_SQUARES_H
#define ASC_PDIST_SQUARES_H

#include "ops/pdist/template/scales.h"
#include "ops/pdist/template/terms.h"

enum {
    SIDE = VECTOR_REGISTERS >= 32 ? 4 : 3,
    STRIP = (VECTOR_BYTES >= 32 ? 2048 : 1024) / sizeof(real), /* at most 64 terms in a lane */
    STRIP_PITCH = STRIP + LANES /* so that the strips do not all map to the same cache sets */
};

/* The columns that are summed as reals. A scaled metric's error is absolute, and so tighter. */
static inline int64_t strip_columns(const asc_pdist_job *job)
{
    return job->formula.scaling != ASC_ROWS_AS_GIVEN && REAL_BITS == 32 ? 16 * LANES : STRIP;
}

static inline double combine(asc_pdist_term term, double total, double part)
{
    if (term != ASC_TERM_MAX)
        return total + part;
    /* Compared as bits, which keeps a NaN and takes no branch. */
    const union {
        double value;
        uint64_t bits;
    } a = {total}, b = {part}, larger = {.bits = a.bits > b.bits ? a.bits : b.bits};
    return larger.value;
}

ALWAYS_INLINE real reduce(asc_pdist_term term, vreal sum)
{
    return term == ASC_TERM_MAX ? vreal_largest_magnitude(sum) : vreal_sum(sum);
}

/* Reduces each of `count` vectors. Where a square fills whole vectors of results, neighbours are
 * folded together, which takes a third of the steps and the same order of additions for each. */
ALWAYS_INLINE void reduce_each(asc_pdist_term term, vreal *sums, int count, real *reduced)
{
    if (SIDE * SIDE % LANES != 0) {
        UNROLLED
        for (int i = 0; i < count; i++)
            reduced[i] = reduce(term, sums[i]);
        return;
    }
    UNROLLED
    for (int round = 0; round < __builtin_ctz(LANES); round++) {
        const int left = count >> round, folds = (left + 1) / 2 + (left == 0);
        UNROLLED
        for (int i = 0; i < folds; i++) {
            const vreal a = sums[2 * i], b = sums[2 * i + (left > 1)];
            sums[i] = join_totals(term, vreal_unzip(a, b, 0), vreal_unzip(a, b, 1));
        }
    }
    UNROLLED
    for (int i = 0; i * LANES < count; i++)
        vreal_store(reduced + i * LANES, sums[i]);
}

/* Strips of left rows against strips of right ones. */
typedef struct {
    const real *const *lefts, *const *rights; /* the latter filled up to whole register tiles */
    int64_t count;                            /* of columns */
    real p;
    double *totals; /* [left][right] */
    int64_t pitch;
    uintptr_t ahead; /* a lone left row prefetches this many bytes past the right ones */
} strip_sums;

ALWAYS_INLINE void sum_square(asc_pdist_term term, const strip_sums *s, int height, int64_t first)
{
    vreal sums[SIDE * SIDE];
    UNROLLED
    for (int i = 0; i < height * SIDE; i++)
        sums[i] = total_start(term);

    for (int64_t at = 0; at < s->count; at += LANES) {
        vreal right[SIDE];
        UNROLLED
        for (int j = 0; j < SIDE; j++) {
            right[j] = vreal_load(s->rights[first + j] + at);
            if (height == 1)
                v_prefetch((uintptr_t)(s->rights[first + j] + at) + s->ahead);
        }
        add_terms(term, sums, s->lefts, at, false, height, right, SIDE, s->p);
    }

    vreal by_rows[SIDE * SIDE];
    real reduced[SIDE * SIDE];
    UNROLLED
    for (int i = 0; i < height * SIDE; i++)
        by_rows[i] = total_end(term, sums[i % SIDE * height + i / SIDE]);
    reduce_each(term, by_rows, height * SIDE, reduced);
    double widened[SIDE * SIDE];
#pragma omp simd
    for (int i = 0; i < height * SIDE; i++)
        widened[i] = reduced[i];
    UNROLLED
    for (int left = 0; left < height; left++) {
        double *row = s->totals + left * s->pitch + first;
#pragma omp simd
        for (int right = 0; right < SIDE; right++)
            row[right] = combine(term, row[right], widened[left * SIDE + right]);
    }
}

/* `height` is at most SIDE. Unless it is 1, there must be SIDE left rows and rows of totals. */
ALWAYS_INLINE void sum_squares(asc_pdist_term term, strip_sums s, int64_t height,
                               asc_row_span rights)
{
    const int64_t first = rights.first / SIDE * SIDE;
    if (2 * height > SIDE) {
        for (int64_t right = first; right < rights.end; right += SIDE)
            sum_square(term, &s, SIDE, right);
        return;
    }
    for (int64_t left = 0; left < height; left++, s.lefts++, s.totals += s.pitch)
        for (int64_t right = first; right < rights.end; right += SIDE)
            sum_square(term, &s, 1, right);
}

#define DEFINE_SUM_SQUARES(term)                                                                   \
    static void sum_squares_##term(const strip_sums *s, int64_t height, asc_row_span rights)       \
    {                                                                                              \
        sum_squares(ASC_TERM_##term, *s, height, rights);                                          \
    }
FOR_EACH_TERM(DEFINE_SUM_SQUARES)

#define SUM_SQUARES(term) [ASC_TERM_##term] = sum_squares_##term,
static __typeof__(sum_squares_ABS) *const sum_squares_of[] = {FOR_EACH_TERM(SUM_SQUARES)};

ALWAYS_INLINE real sum_pair(asc_pdist_term term, const real *left, const real *right, int64_t count,
                            real p)
{
    vreal sums[CHAINS];
    UNROLLED
    for (int i = 0; i < CHAINS; i++)
        sums[i] = total_start(term);
    int64_t at = 0;
    for (; at + CHAINS * LANES <= count; at += CHAINS * LANES)
        add_pair_terms(term, sums, left + at, right + at, CHAINS, p);
    for (; at < count; at += LANES)
        add_pair_terms(term, sums, left + at, right + at, 1, p);

    vreal sum = total_end(term, sums[0]);
    UNROLLED
    for (int i = 1; i < CHAINS; i++)
        sum = join_totals(term, sum, total_end(term, sums[i]));
    return reduce(term, sum);
}

#define DEFINE_SUM_PAIR(term)                                                                      \
    static real sum_pair_##term(const real *left, const real *right, int64_t count, real p)        \
    {                                                                                              \
        return sum_pair(ASC_TERM_##term, left, right, count, p);                                   \
    }
FOR_EACH_TERM(DEFINE_SUM_PAIR)

#define SUM_PAIR(term) [ASC_TERM_##term] = sum_pair_##term,
static __typeof__(sum_pair_ABS) *const sum_pair_of[] = {FOR_EACH_TERM(SUM_PAIR)};

#endif
