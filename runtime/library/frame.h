/* What the high-level calls share. A call opens a frame, names its operands as planes, begins,
 * computes on rows of float32, and ends. The frame checks bounds and tells the checker. */
#ifndef ASC_LIBRARY_FRAME_H
#define ASC_LIBRARY_FRAME_H

#include "runtime/library/loops.h"
#include "runtime/library/rules.h"
#include "runtime/vector/typed.h"

#include <asccpu/functions.h>

enum { ASC_MOST_PLANES = 12, ASC_STRIP_COLUMNS = 16 };

typedef struct asc_plane_shape {
    uint32_t rows, columns;
    uint32_t pitch;   /* in elements; 0: the columns */
    uint32_t padding; /* how many of the last columns reach no element but their own */
    uint32_t bits;    /* of an element, if it is less than a byte */
    bool nz;          /* strips of ASC_STRIP_COLUMNS */
    bool unaligned;   /* it may start at any element */
} asc_plane_shape;

/* Of a source: which results an undefined element spoils. Of a result: ELEMENT for a whole matrix,
 * or ROW, COLUMN or ALL for one that has a value for each row, for each column, or in all. */
typedef enum asc_reach {
    ASC_REACH_OWN, /* the call moves the shadow itself */
    ASC_REACH_ELEMENT,
    ASC_REACH_ROW,
    ASC_REACH_COLUMN,
    ASC_REACH_RIGHTWARD,
    ASC_REACH_DOWNWARD,
    ASC_REACH_ALL
} asc_reach;

typedef struct asc_plane {
    const char *name;
    asc_local tensor;
    asc_plane_shape shape;
    asc_reach reach;
    bool written;
    bool reusable;  /* a source that the chip works in, if it is allowed to */
    uint8_t source; /* its bit among an element-wise call's sources */
    uint64_t bytes; /* from its first element to its last */
    unsigned char *at;
} asc_plane;

typedef enum asc_level { ASC_LEVEL_HOST, ASC_LEVEL_CLASSIC, ASC_LEVEL_950 } asc_level;

typedef struct asc_frame {
    asc_block *block;
    asc_library_call call;
    const asc_call_rule *rule;
    asc_level level;
    asc_temporary temporary;
    asc_temporary_query query;
    const asc_library_loops *loops;
    const asc_typed_lanes *floats;
    const asc_cast_lanes *casts;
    bool moves_shadow; /* the results' shadow is in place by the end, and is only added to */
    bool delegates;    /* a vector call does the work, and shows the checker the planes */
    float *work;
    asc_observed_call observed;
    uint32_t plane_count;
    asc_plane planes[ASC_MOST_PLANES];
} asc_frame;

/* False if there is nothing to do, outside a kernel or on a cube core. Faults unless `call` is one
 * from `first` to `last`. */
bool asc_frame_open(asc_frame *frame, asc_site site, asc_library_call call, asc_library_call first,
                    asc_library_call last, const asc_temporary *temporary);

/* Faults unless the platform has the call for this dtype. */
void asc_frame_require_dtype(const asc_frame *frame, uint32_t dtype);

/* These fault if the plane leaves UB. Its shape has elements. */
asc_plane *asc_frame_read(asc_frame *frame, const char *name, asc_local tensor,
                          asc_plane_shape shape, asc_reach reach);
asc_plane *asc_frame_write(asc_frame *frame, const char *name, asc_local tensor,
                           asc_plane_shape shape, asc_reach reach);

/* The plane of a source, or NULL for a scalar. */
asc_plane *asc_frame_source(asc_frame *frame, const char *name, const asc_source *source,
                            asc_plane_shape shape, asc_reach reach);

/* Nothing may fault between these two. `query` needs no call, and gives `frame->work` no part. */
void asc_frame_begin(asc_frame *frame, asc_temporary_query query, uint64_t work_floats);
void asc_frame_end(asc_frame *frame);

/* The checker's parts of those two, which have files of their own. */
void asc_frame_announce(const asc_frame *frame);
void asc_frame_carry_shadow(const asc_frame *frame);
void asc_frame_spoil(const asc_frame *frame);

static inline bool asc_is_given(asc_local tensor)
{
    return tensor.dtype != ASC_DTYPE_NONE;
}

/* In bytes from the plane's start. */
static inline uint64_t asc_plane_offset(const asc_plane *plane, uint64_t row, uint64_t column)
{
    const asc_plane_shape *shape = &plane->shape;
    const uint64_t index =
        shape->nz ? (column / ASC_STRIP_COLUMNS * shape->rows + row) * ASC_STRIP_COLUMNS +
                        column % ASC_STRIP_COLUMNS
                  : row * shape->pitch + column;
    return index * shape->bits / 8;
}

static inline unsigned char *asc_plane_at(const asc_plane *plane, uint64_t row, uint64_t column)
{
    return plane->at + asc_plane_offset(plane, row, column);
}

static inline unsigned char *asc_plane_shadow(const asc_frame *frame, const asc_plane *plane,
                                              uint64_t row, uint64_t column)
{
    return asc_shadow_of(frame->block, plane->tensor.offset + asc_plane_offset(plane, row, column));
}

/* Between float32 and packed elements of any real dtype. Storing rounds to nearest even. */
void asc_load_floats(const asc_frame *frame, float *to, const void *from, uint32_t dtype,
                     size_t count);
void asc_store_floats(const asc_frame *frame, void *to, const float *from, uint32_t dtype,
                      size_t count);
/* Rounds each value to a 16-bit dtype, in place. */
void asc_round_floats(const asc_frame *frame, float *values, uint32_t dtype, size_t count);

/* A whole row; one element; and one value to each element of a row. */
void asc_plane_load(const asc_frame *frame, const asc_plane *plane, uint32_t row, float *to);
void asc_plane_store(const asc_frame *frame, const asc_plane *plane, uint32_t row,
                     const float *from);
float asc_plane_get(const asc_plane *plane, uint32_t row, uint32_t column);
void asc_plane_fill(const asc_plane *plane, uint32_t row, float value);

/* The value of a source that is no tensor. A scalar given as bits is of `dtype`. */
asc_scalar asc_source_value(const asc_source *source, const asc_plane *plane, uint32_t dtype);

/* values = op(values, others), with NULL for a call that has one source; or with a scalar. */
static inline void asc_apply(const asc_frame *frame, asc_vector_op op, float *values,
                             const float *others, size_t count)
{
    static const asc_lane_args no_scalar;
    frame->floats->ops[op](values, values, others, NULL, count, &no_scalar);
}

static inline void asc_apply_scalar(const asc_frame *frame, asc_vector_op op, float *values,
                                    float scalar, size_t count)
{
    asc_lane_args args;
    memcpy(&args.scalar, &scalar, sizeof scalar);
    frame->floats->ops[op](values, values, NULL, NULL, count, &args);
}

#endif
