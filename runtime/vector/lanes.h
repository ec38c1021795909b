/* The dense loops behind the vector calls. Each ISA has its own; the simd_*.c files hold them. */
#ifndef ASC_VECTOR_LANES_H
#define ASC_VECTOR_LANES_H

#include "runtime/simd/dispatch.h"

#include <asccpu/cast.h>
#include <asccpu/compare.h>
#include <asccpu/compound.h>

#define ASC_COUNT_OP(constant, value, name, sources, classic, wide) ASC_OP_BEFORE_##name,
enum { ASC_OP_BEFORE_ALL, ASC_VECTOR_OP_TABLE(ASC_COUNT_OP) ASC_VECTOR_OPS };
#undef ASC_COUNT_OP

/* Loops that need scratch work in pieces of this many elements. */
enum { ASC_PIECE = 256 };

typedef struct asc_lane_args asc_lane_args;

/* `count` packed elements. Where a call takes a scalar in place of `b`, that is NULL. */
typedef void (*asc_lanes_fn)(void *dst, const void *a, const void *b, const void *bits,
                             size_t count, const asc_lane_args *args);

struct asc_lane_args {
    uint64_t scalar; /* an element's bits; float32 bits where the dtype is a 16-bit float */
    asc_dtype dst_dtype, src_dtype;
    unsigned mode; /* an asc_round_mode or an asc_comparison */
    bool reads_dst;
    uint64_t first;        /* a progression's first value, as `scalar` is its step */
    uint64_t position;     /* of the first of these elements in the whole call */
    asc_lanes_fn in_float; /* what `through_float` runs */
};

#define ASC_LANES(name)                                                                            \
    static void name(void *dst, __attribute__((unused)) const void *a,                             \
                     __attribute__((unused)) const void *b,                                        \
                     __attribute__((unused)) const void *bits, size_t count,                       \
                     __attribute__((unused)) const asc_lane_args *args)

/* Whole repeats of dst, src0 and src1, each at a pitch of its own in bytes. */
typedef struct asc_repeat_rows {
    unsigned char *at[3];
    uint64_t pitches[3];
    uint32_t count;
} asc_repeat_rows;

/* For one dtype. An entry is NULL where no platform has the call. */
typedef struct asc_typed_lanes {
    asc_lanes_fn ops[ASC_VECTOR_OPS];
    asc_lanes_fn compare, select, duplicate, progression;
    asc_lanes_fn fused[ASC_SCALE_ADD_RELU + 1];
    asc_lanes_fn reciprocal_estimate, rsqrt_estimate;
    /* NULL, or what `ops` would do for each of the rows in turn. */
    void (*on_rows[ASC_VECTOR_OPS])(const asc_repeat_rows *rows);
} asc_typed_lanes;

typedef struct asc_integer_lanes {
    const asc_typed_lanes *of[ASC_UINT64 + 1];
} asc_integer_lanes;

typedef struct asc_cast_lanes {
    asc_lanes_fn cast, to_int4, from_int4;
    /* Widens 16-bit floats, runs `in_float`, and narrows again unless dst is float32 or bits. */
    asc_lanes_fn through_float;
    /* These two take any floating dtype but float64, and touch exactly `count` elements. */
    void (*widen)(float *to, const void *from, asc_dtype dtype, size_t count);
    void (*narrow)(void *to, const float *from, asc_dtype dtype, size_t count);
    /* As `through_float` for the commonest calls on float16, but in registers. */
    asc_lanes_fn in_float16[ASC_MUL + 1];
} asc_cast_lanes;

/* They take `count` packed elements, and may read up to ASC_TREE_OVERREAD bytes past them. */
enum { ASC_TREE_OVERREAD = 2 * ASC_REPEAT_BYTES };
typedef struct asc_tree_lanes {
    /* One tree over `width` lanes: a power of two, from a data block to a repeat. */
    float (*tree)(const void *from, uint32_t count, uint32_t width);
    /* One for each data block. */
    void (*blocks)(void *to, const void *from, uint32_t count);
    /* The first lane of a repeat that holds `value` or a NaN, of which there is one. */
    uint32_t (*find)(const void *from, float value);
} asc_tree_lanes;

typedef struct asc_reduce_lanes {
    /* to[i] = op(from[2i], from[2i + 1]) for `count` results; the arrays are apart. */
    void (*pairs)(asc_vector_op op, float *to, const float *from, size_t count);
    asc_tree_lanes trees[ASC_MIN + 1][2]; /* for float32, and for float16 */
    /* The float32 sum's `tree` for repeats `pitch` bytes apart, a vector of results at a time.
     * Returns how many it did. */
    uint32_t (*sums)(void *to, const void *from, uint64_t pitch, uint32_t repeats, uint32_t count,
                     uint32_t width);
} asc_reduce_lanes;

typedef struct asc_shadow_lanes {
    bool (*is_defined)(const unsigned char *shadow, size_t bytes);
} asc_shadow_lanes;

ASC_SIMD_DECLARE(asc_shadow_lanes, asc_shadow_lanes_table);
ASC_SIMD_DECLARE(asc_typed_lanes, asc_float_lanes);
ASC_SIMD_DECLARE(asc_integer_lanes, asc_integer_lanes_table);
ASC_SIMD_DECLARE(asc_cast_lanes, asc_cast_lanes_table);
ASC_SIMD_DECLARE(asc_reduce_lanes, asc_reduce_lanes_table);

#endif
