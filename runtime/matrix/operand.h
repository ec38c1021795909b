/* A matrix call's operand: where its window lies, and how the checker hears of it. */
#ifndef ASC_MATRIX_OPERAND_H
#define ASC_MATRIX_OPERAND_H

#include "runtime/matrix/state.h"

/* As asc_ref_memory gives it. */
#define ASC_GM ((asc_memory)ASC_MEMORIES)

/* The window is not empty, and no stride is negative. */
typedef struct asc_matrix {
    const char *name;
    asc_ref ref;
    asc_block *owner; /* of a local memory */
    asc_view view;
} asc_matrix;

static inline asc_memory asc_ref_memory(asc_ref ref)
{
    return ref.is_local ? asc_local_memory(ref.local) : ASC_GM;
}

static inline bool asc_ref_is_given(asc_ref ref)
{
    return ref.is_local || ref.global.dtype;
}

/* Faults if the ref has no dtype, or an encoding that there is not. */
asc_element asc_ref_element(asc_block *block, asc_ref ref, const char *name);
const char *asc_element_name(asc_element element);

/* The same bytes as uint8, from `bytes` on. */
asc_ref asc_ref_bytes(asc_ref ref, int64_t bytes);

/* The same type, from element `first` on. */
asc_ref asc_ref_slice(asc_ref ref, asc_element element, int64_t first);

/* Faults unless the ref lies in one of `memories`, a set of ASC_IN. */
#define ASC_IN(memory) (1U << (memory))
void asc_ref_expect(asc_block *block, asc_ref ref, const char *name, unsigned memories);

/* Lays `view` over the ref. Faults if a local window leaves its memory or is misaligned. */
asc_matrix asc_matrix_at(asc_block *block, asc_block *owner, const char *name, asc_ref ref,
                         asc_view view, size_t alignment);

static inline asc_matrix asc_matrix_window(asc_matrix matrix, int64_t row, int64_t column,
                                           int64_t rows, int64_t columns)
{
    matrix.view = asc_view_window(matrix.view, row, column, rows, columns);
    return matrix;
}

/* The rest is for a checked launch. False means that the call must be left undone. */

/* Records a read, and gives the window's shadow, which for GM lasts until the next read. */
bool asc_matrix_read(asc_block *block, asc_pipe pipe, const asc_matrix *matrix, asc_view *shadow);

/* A write takes two steps: fill in this shadow, then record it. */
asc_view asc_matrix_new_shadow(asc_block *block, const asc_matrix *matrix);
bool asc_matrix_write(asc_block *block, asc_pipe pipe, asc_access access, const asc_matrix *matrix,
                      const asc_view *shadow);

/* These two take strips whole. */
bool asc_view_is_zero(const asc_view *view);
void asc_view_clear(const asc_view *view);

/* Moves src's window to the start of dst's, which has its shape or, if `flip`, its transpose's. */
void asc_matrix_move(asc_block *block, asc_pipe pipe, const asc_matrix *dst, const asc_matrix *src,
                     bool flip);

#endif
