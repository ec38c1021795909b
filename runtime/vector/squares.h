/* Transposing 16 short rows, as squares in the 16-byte vectors that every CPU has. */
#ifndef ASC_VECTOR_SQUARES_H
#define ASC_VECTOR_SQUARES_H

#include <stdint.h>
#include <string.h>

typedef uint8_t asc_row_of_8 __attribute__((vector_size(16)));
typedef uint16_t asc_row_of_16 __attribute__((vector_size(16)));
typedef uint32_t asc_row_of_32 __attribute__((vector_size(16)));

#ifdef __clang__
#define ASC_SHUFFLE(type, a, b, ...) __builtin_shufflevector((type)(a), (type)(b), __VA_ARGS__)
#else
#define ASC_SHUFFLE(type, a, b, ...) __builtin_shuffle((type)(a), (type)(b), (type){__VA_ARGS__})
#endif
#define ASC_ZIP_2(i, n) (i), (i) + (n), (i) + 1, (i) + 1 + (n)
#define ASC_ZIP_4(i, n) ASC_ZIP_2(i, n), ASC_ZIP_2((i) + 2, n)
#define ASC_ZIP_8(i, n) ASC_ZIP_4(i, n), ASC_ZIP_4((i) + 4, n)

/* Interleaves the elements of the two low halves, or of the two high ones. */
#define ASC_ZIP(a, b, size, high)                                                                  \
    ((size) == 1   ? (asc_row_of_8)ASC_SHUFFLE(asc_row_of_8, a, b, ASC_ZIP_8(8 * (high), 16))      \
     : (size) == 2 ? (asc_row_of_8)ASC_SHUFFLE(asc_row_of_16, a, b, ASC_ZIP_4(4 * (high), 8))      \
                   : (asc_row_of_8)ASC_SHUFFLE(asc_row_of_32, a, b, ASC_ZIP_2(2 * (high), 4)))

/* Packs the columns of the rows, which have 16 elements of 1 or 2 bytes, or 8 of 4. */
static inline __attribute__((always_inline)) void
asc_transpose_rows(unsigned char *columns, const unsigned char *const rows[16], size_t size)
{
    const size_t side = sizeof(asc_row_of_8) / size, width = size == 4 ? 8 : 16;
    for (size_t top = 0; top < 16; top += side) {
        for (size_t left = 0; left < width; left += side) {
            asc_row_of_8 square[16], zipped[16];
#pragma GCC unroll 16
            for (size_t i = 0; i < side; i++)
                memcpy(&square[i], rows[top + i] + left * size, sizeof *square);
#pragma GCC unroll 4
            for (size_t round = 1; round < side; round *= 2) {
#pragma GCC unroll 8
                for (size_t i = 0; i < side / 2; i++) {
                    zipped[2 * i] = ASC_ZIP(square[i], square[i + side / 2], size, 0);
                    zipped[2 * i + 1] = ASC_ZIP(square[i], square[i + side / 2], size, 1);
                }
#pragma GCC unroll 16
                for (size_t i = 0; i < side; i++)
                    square[i] = zipped[i];
            }
#pragma GCC unroll 16
            for (size_t i = 0; i < side; i++)
                memcpy(columns + ((left + i) * 16 + top) * size, &square[i], sizeof *square);
        }
    }
}

#endif
