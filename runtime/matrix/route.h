/* The paths between memories that the cube's copies and loads take. */
#ifndef ASC_MATRIX_ROUTE_H
#define ASC_MATRIX_ROUTE_H

#include "runtime/matrix/operand.h"

typedef struct asc_route {
    asc_block *block; /* NULL if the call is for the other kind of core, and does nothing */
    asc_block *dst_owner;
    asc_pipe pipe;
    asc_element element; /* of the source */
    size_t dst_alignment;
} asc_route;

/* Starts a call that moves from `src` to `dst`. Faults if no chip has that path. */
asc_route asc_route_enter(asc_site site, const char *call, asc_ref dst, asc_ref src);

/* Lays the views over the refs, and moves. */
void asc_route_move(const asc_route *route, asc_ref dst, asc_view to, asc_ref src, asc_view from,
                    bool flip);

static inline asc_view asc_view_of_bytes(int64_t rows, int64_t bytes, int64_t pitch)
{
    return asc_view_nd((asc_element){ASC_UINT8, ASC_AS_DTYPE, 8}, rows, bytes, pitch);
}

#endif
