/* Tensors, scalars, arrays and lists, and the register of all that the caller holds. */
#ifndef ASC_ACLNN_VALUES_H
#define ASC_ACLNN_VALUES_H

#include "runtime/core/error.h"

#include <asccpu/aclnn.h>

#define ASC_NN_TRY(call)                                                                           \
    do {                                                                                           \
        const asc_nn_status tried = (call);                                                        \
        if (tried != ASC_NN_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

bool asc_nn_register(const void *object);
bool asc_nn_is_registered(const void *object);
/* Whether it was registered. */
bool asc_nn_unregister(const void *object);

/* What a value stands for: a list's items, or else itself. It may be NULL. */
uint64_t asc_nn_item_count(const asc_nn_value *value);
const asc_nn_value *asc_nn_item(const asc_nn_value *value, uint64_t index);

/* The elements of a scalar, an array or a list of scalars, as `dtype`. */
uint64_t asc_nn_element_count(const asc_nn_value *value);
void asc_nn_convert(const asc_nn_value *value, asc_dtype dtype, void *to);

#endif
