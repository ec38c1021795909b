/* Copying rows of bytes, at any width and pitch. The source and the destination do not overlap. */
#ifndef ASC_SIMD_MOVES_H
#define ASC_SIMD_MOVES_H

#include "runtime/core/upcoming.h"
#include "runtime/simd/dispatch.h"

enum {
    ASC_LINE_BYTES = 64,
    /* An output this large would leave the cache before it is read, so it may as well bypass it. */
    ASC_STREAMED_BYTES = 16 << 20
};

typedef struct asc_rows {
    const char *from;
    int64_t count, bytes;
    int64_t pitch; /* in bytes, from one row to the next */
} asc_rows;

typedef struct asc_moves {
    void (*copy)(char *to, int64_t to_pitch, const asc_rows *rows);
    /* Element j of row i, of `size` bytes, goes to place i of row j. */
    void (*transpose)(char *to, int64_t to_pitch, const asc_rows *rows, int64_t size);
    /* Copies one row, and meanwhile fetches so many quarters of as many bytes after it. */
    void (*copy_and_fetch)(char *to, const char *from, uint64_t bytes, uint64_t quarters);
    /* Packs the rows past the cache. Meanwhile, fetches as many bytes of each `upcoming` into it.
     */
    void (*stream)(char *to, const asc_rows *rows, const asc_upcoming upcoming[ASC_READ_STREAMS]);
    /* Must follow streaming stores, before the block ends. */
    void (*fence)(void);
} asc_moves;

ASC_SIMD_DECLARE(asc_moves, asc_moves);

#endif
