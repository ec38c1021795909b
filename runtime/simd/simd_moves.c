#include "runtime/simd/moves.h"
#include "runtime/simd/simd.h"

#include <asccpu/tiling.h>

enum {
    LINE = ASC_LINE_BYTES,
    LIBRARY_BYTES = 512, /* from here on memcpy is worth its call */
    WIDE_BYTES = 4 * LINE,
    PACKED_BYTES = 16 * LINE
};

/* Every `step`th element, in a loop that the compiler turns into vector shuffles. */
#define DEFINE_DEINTERLEAVE(bits)                                                                  \
    ALWAYS_INLINE void deinterleave_##bits(char *restrict to, const char *restrict from,           \
                                           int64_t count, int step)                                \
    {                                                                                              \
        typedef uint##bits##_t __attribute__((aligned(1), may_alias)) element;                     \
        _Pragma("omp simd") for (int64_t at = 0; at < count; at++)((element *)to)[at] =            \
            ((const element *)from)[at * step];                                                    \
    }
DEFINE_DEINTERLEAVE(8)
DEFINE_DEINTERLEAVE(16)
DEFINE_DEINTERLEAVE(32)
DEFINE_DEINTERLEAVE(64)

ALWAYS_INLINE void deinterleave(char *to, asc_rows rows, int bytes, int step)
{
    if (bytes == 1)
        deinterleave_8(to, rows.from, rows.count, step);
    else if (bytes == 2)
        deinterleave_16(to, rows.from, rows.count, step);
    else if (bytes == 4)
        deinterleave_32(to, rows.from, rows.count, step);
    else
        deinterleave_64(to, rows.from, rows.count, step);
}

ALWAYS_INLINE void copy_elements(char *to, int64_t to_pitch, asc_rows rows, int bytes)
{
    const bool packs = to_pitch == bytes && rows.count * bytes >= VECTOR_BYTES;
    if (packs && rows.pitch == 0) {
        char repeated[VECTOR_BYTES];
        for (int at = 0; at < VECTOR_BYTES; at += bytes)
            memcpy(repeated + at, rows.from, bytes);
        const int64_t last = rows.count * bytes - VECTOR_BYTES;
        for (int64_t at = 0; at < last; at += VECTOR_BYTES)
            v_store(to + at, v_load(repeated));
        v_store(to + last, v_load(repeated));
    } else if (packs && rows.pitch == -bytes) {
        deinterleave(to, rows, bytes, -1);
    } else if (packs && rows.pitch == 2 * bytes) {
        deinterleave(to, rows, bytes, 2);
    } else if (packs && rows.pitch == 3 * bytes && bytes < 8) {
        deinterleave(to, rows, bytes, 3);
    } else if (packs && rows.pitch == 4 * bytes && bytes < 8) {
        deinterleave(to, rows, bytes, 4);
    } else {
#pragma GCC unroll 4
        for (int64_t row = 0; row < rows.count; row++)
            memcpy(to + row * to_pitch, rows.from + row * rows.pitch, bytes);
    }
}

/* For rows of `move` to twice as many bytes: one move from each end. */
ALWAYS_INLINE void copy_ends(char *to, int64_t to_pitch, asc_rows rows, int move)
{
    const int64_t last = rows.bytes - move;
    for (int64_t row = 0; row < rows.count; row++) {
        memcpy(to + row * to_pitch, rows.from + row * rows.pitch, move);
        memcpy(to + row * to_pitch + last, rows.from + row * rows.pitch + last, move);
    }
}

static void copy_vectors(char *to, int64_t to_pitch, asc_rows rows)
{
    const int64_t last = rows.bytes - VECTOR_BYTES;
    for (int64_t row = 0; row < rows.count; row++) {
        const char *from = rows.from + row * rows.pitch;
        for (int64_t at = 0; at < last; at += VECTOR_BYTES)
            v_store(to + row * to_pitch + at, v_load(from + at));
        v_store(to + row * to_pitch + last, v_load(from + last));
    }
}

static void copy(char *to, int64_t to_pitch, const asc_rows *source)
{
    const asc_rows rows = *source;
    if (rows.bytes == 1)
        copy_elements(to, to_pitch, rows, 1);
    else if (rows.bytes == 2)
        copy_elements(to, to_pitch, rows, 2);
    else if (rows.bytes == 4)
        copy_elements(to, to_pitch, rows, 4);
    else if (rows.bytes == 8)
        copy_elements(to, to_pitch, rows, 8);
    else if (rows.bytes < 4)
        copy_ends(to, to_pitch, rows, 2);
    else if (rows.bytes < 8)
        copy_ends(to, to_pitch, rows, 4);
    else if (rows.bytes <= 16)
        copy_ends(to, to_pitch, rows, 8);
    else if (rows.bytes <= 32)
        copy_ends(to, to_pitch, rows, 16);
    else if (rows.bytes <= 64)
        copy_ends(to, to_pitch, rows, 32);
    else if (rows.bytes < LIBRARY_BYTES)
        copy_vectors(to, to_pitch, rows);
    else
        for (int64_t row = 0; row < rows.count; row++)
            memcpy(to + row * to_pitch, rows.from + row * rows.pitch, (size_t)rows.bytes);
}

/* The last square of each axis overlaps the one before. */
ALWAYS_INLINE void transpose_squares(char *to, int64_t to_pitch, asc_rows rows, int words)
{
    const int64_t side = LANES_32 / words, size = words * (int64_t)sizeof(int32_t);
    for (int64_t row = 0; row < rows.count; row += side) {
        const int64_t i = asc_min_i64(row, rows.count - side);
        for (int64_t at = 0; at < rows.bytes; at += VECTOR_BYTES) {
            const int64_t j = asc_min_i64(at, rows.bytes - VECTOR_BYTES);
            v_transpose(to + j / size * to_pitch + i * size, to_pitch,
                        rows.from + i * rows.pitch + j, rows.pitch, words);
        }
    }
}

static void transpose(char *to, int64_t to_pitch, const asc_rows *rows, int64_t size)
{
    const bool fills_squares = rows->bytes >= VECTOR_BYTES && rows->count * size >= VECTOR_BYTES;
    if (fills_squares && size == 4)
        transpose_squares(to, to_pitch, *rows, 1);
    else if (fills_squares && size == 8)
        transpose_squares(to, to_pitch, *rows, 2);
    else
        for (int64_t row = 0; row < rows->count; row++)
            copy(to + row * size, to_pitch,
                 &(asc_rows){rows->from + row * rows->pitch, rows->bytes / size, size, size});
}

static void copy_and_fetch(char *to, const char *from, uint64_t bytes, uint64_t quarters)
{
    uint64_t line = 0;
    for (; line + LINE <= bytes; line += LINE) {
        v_prefetch((uintptr_t)from + bytes + line * quarters / 4);
        UNROLLED
        for (uint64_t at = 0; at < LINE; at += VECTOR_BYTES)
            v_store(to + line + at, v_load(from + line + at));
    }
    memcpy(to + line, from + line, bytes - line);
}

typedef struct {
    asc_upcoming rows[ASC_READ_STREAMS];
    uint64_t done[ASC_READ_STREAMS]; /* of the first row */
} fetcher;

/* Narrow rows are read several times over, and what comes next must not push them out of L1. */
ALWAYS_INLINE void fetch_line(fetcher *ahead, bool narrow)
{
    UNROLLED
    for (int i = 0; i < ASC_READ_STREAMS; i++) {
        asc_upcoming *rows = &ahead->rows[i];
        if (!rows->at)
            break;
        if (rows->is_begun)
            v_prefetch(
                rows->at +
                (rows->bytes * ASC_QUARTERS_BEGUN + ahead->done[i] * (4 - ASC_QUARTERS_BEGUN)) / 4);
        else if (narrow)
            v_prefetch(rows->at + ahead->done[i]);
        else
            v_prefetch_to_l1(rows->at + ahead->done[i]);
        ahead->done[i] += LINE;
        if (ahead->done[i] >= rows->bytes) {
            rows->at += rows->pitch;
            ahead->done[i] = 0;
        }
    }
}

ALWAYS_INLINE void stream_line(char *to, const char *from, fetcher *ahead, bool narrow)
{
    fetch_line(ahead, narrow);
    UNROLLED
    for (int at = 0; at < LINE; at += VECTOR_BYTES)
        v_stream(to + at, v_load(from + at));
}

/* A streaming store of part of a line is slow, so a line that two rows share is put together first.
 */
static void stream_wide(char *to, asc_rows rows, fetcher ahead)
{
    int64_t at = (int64_t)(-(uintptr_t)to % LINE);
    memcpy(to, rows.from, (size_t)at);
    for (int64_t row = 0; row < rows.count; row++, to += rows.bytes) {
        const char *from = rows.from + row * rows.pitch;
        for (; at + LINE <= rows.bytes; at += LINE)
            stream_line(to + at, from + at, &ahead, false);
        const int64_t left = rows.bytes - at;
        if (row + 1 == rows.count) {
            memcpy(to + at, from + at, (size_t)left);
        } else if (left > 0) {
            char seam[2 * LINE];
            memcpy(seam, from + rows.bytes - LINE, LINE);
            memcpy(seam + LINE, from + rows.pitch, LINE);
            stream_line(to + at, seam + LINE - left, &ahead, false);
        }
        at = left ? LINE - left : 0;
    }
}

/* Packs a few lines at a time and streams them at once, so that memory is busy all the while. */
static void stream_narrow(char *to, asc_rows rows, fetcher ahead)
{
    _Alignas(LINE) char packed[PACKED_BYTES + 2 * LINE];
    const int64_t batch = PACKED_BYTES / rows.bytes;
    int64_t at = (int64_t)((uintptr_t)to % LINE),
            end = at; /* what `packed` has that is unwritten */
    for (int64_t row = 0; row < rows.count; row += batch) {
        const asc_rows some = {rows.from + row * rows.pitch, asc_min_i64(batch, rows.count - row),
                               rows.bytes, rows.pitch};
        copy(packed + end, rows.bytes, &some);
        end += some.count * rows.bytes;
        if (end < LINE)
            break;
        if (at > 0) {
            memcpy(to, packed + at, (size_t)(LINE - at));
            to += LINE - at;
            at = LINE;
        }
        for (; at + LINE <= end; at += LINE, to += LINE)
            stream_line(to, packed + at, &ahead, true);
        memcpy(packed, packed + at, LINE);
        end -= at;
        at = 0;
    }
    memcpy(to, packed + at, (size_t)(end - at));
}

/* A vector of every `step`th element, each of `words` lanes. Reads nothing past the last. */
ALWAYS_INLINE vu32 pick_elements(const char *from, int words, int step)
{
    const int span = LANES_32 * step - words * (step - 1);
    vi32 picked = (vi32)v_load(from);
    UNROLLED
    for (int next = LANES_32; next < span; next += LANES_32) {
        const int start = next + LANES_32 <= span ? next : span - LANES_32;
        vi32 lanes = {0};
        UNROLLED
        for (int lane = 0; lane < LANES_32; lane++) {
            const int word = lane / words * words * step + lane % words;
            const int kept = next == LANES_32 ? word % LANES_32 : lane;
            lanes[lane] = word / LANES_32 == next / LANES_32 ? LANES_32 + word - start : kept;
        }
        picked = vi32_shuffle(picked, (vi32)v_load(from + start * sizeof(int32_t)), lanes);
    }
    return (vu32)picked;
}

ALWAYS_INLINE void stream_elements(char *to, asc_rows rows, fetcher ahead, int words, int step)
{
    const int64_t bytes = words * (int64_t)sizeof(int32_t), end = rows.count * bytes;
    int64_t at = asc_min_i64((int64_t)(-(uintptr_t)to % LINE), end);
    if (at > 0)
        copy(to, bytes, &(asc_rows){rows.from, at / bytes, bytes, rows.pitch});
    for (; at + LINE <= end; at += LINE) {
        fetch_line(&ahead, true);
        UNROLLED
        for (int part = 0; part < LINE; part += VECTOR_BYTES)
            v_stream(to + at + part, pick_elements(rows.from + (at + part) * step, words, step));
    }
    if (at < end)
        copy(to + at, bytes,
             &(asc_rows){rows.from + at * step, (end - at) / bytes, bytes, rows.pitch});
}

/* Straight from registers, for the commonest narrow rows. Returns whether these are such. */
ALWAYS_INLINE bool stream_interleaved(char *to, asc_rows rows, fetcher ahead, int words)
{
    const int64_t bytes = words * (int64_t)sizeof(int32_t);
    if (rows.bytes != bytes || (uintptr_t)to % (uintptr_t)bytes)
        return false;
    if (rows.pitch == 2 * bytes)
        stream_elements(to, rows, ahead, words, 2);
    else if (rows.pitch == 3 * bytes)
        stream_elements(to, rows, ahead, words, 3);
    else if (rows.pitch == 4 * bytes)
        stream_elements(to, rows, ahead, words, 4);
    else
        return false;
    return true;
}

static void stream(char *to, const asc_rows *rows, const asc_upcoming upcoming[ASC_READ_STREAMS])
{
    fetcher ahead = {0};
    memcpy(ahead.rows, upcoming, sizeof ahead.rows);
    if (rows->bytes >= WIDE_BYTES)
        stream_wide(to, *rows, ahead);
    else if (!stream_interleaved(to, *rows, ahead, 1) && !stream_interleaved(to, *rows, ahead, 2))
        stream_narrow(to, *rows, ahead);
}

static void fence(void)
{
    v_stream_fence();
}

const asc_moves ASC_SIMD_NAME(asc_moves) = {copy, transpose, copy_and_fetch, stream, fence};
