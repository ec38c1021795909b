/* A kernel takes packed tensors, so a strided view is copied for it, by the stream. */
#ifndef ASC_ACLNN_VIEWS_H
#define ASC_ACLNN_VIEWS_H

#include "aclnn/binding.h"

/* Refuses a view without memory, and one that runs past its allocation. */
asc_nn_status asc_nn_view_check(const char *call, const asc_nn_place *place);

/* Makes the memory that the kernel is to get ready, and then hands an output's back. */
asc_nn_status asc_nn_view_open(const char *call, asc_stream stream, int side,
                               const asc_nn_place *place);
asc_nn_status asc_nn_view_close(const char *call, asc_stream stream, const asc_nn_place *place);

#endif
