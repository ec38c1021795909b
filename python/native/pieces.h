/* Distances in pieces, between which Python's signal handlers run, so that Ctrl-C stops them. */
#ifndef PYTHON_PIECES_H
#define PYTHON_PIECES_H

#include "python/native/convert.h"

typedef enum { RESULT_CONDENSED, RESULT_SQUARE, RESULT_CDIST } result_kind;

typedef struct {
    result_kind kind;
    asc_tensor a, b, out; /* only cdist has `b` */
    asc_distance distance;
    bool whole;        /* `out` must hold every distance; */
    uint64_t first[2]; /* or else it starts at this index of the result */
    asc_form form;
    asc_launch_options options;
} distance_call;

asc_status infer_distances(const distance_call *call, asc_tensor *result);

/* Needs the GIL, and releases it while it computes. On failure an exception is set. */
bool distances_in_pieces(const distance_call *call);

#endif
