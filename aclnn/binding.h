/* A call's arguments, checked against the definition and kept in the loader's terms. */
#ifndef ASC_ACLNN_BINDING_H
#define ASC_ACLNN_BINDING_H

#include "aclnn/values.h"

enum { ASC_NN_INPUTS, ASC_NN_OUTPUTS, ASC_NN_SIDES };

/* Where an operand's elements are. */
typedef struct {
    const char *name;
    const asc_nn_value *given; /* which may be destroyed by now */
    asc_tensor view;           /* of device memory; without data for what came from the host */
    int64_t offset;            /* of the view in its storage, in bytes */
    void *own;                 /* the host's values, or a strided view's packed */
    uint64_t number;           /* among its side's tensors, where an absent one counts too */
    uint64_t item;             /* in its list */
    bool is_initialised;       /* by the framework, before the kernel */
} asc_nn_place;

typedef struct {
    asc_operand *operands[ASC_NN_SIDES];
    asc_nn_place *places[ASC_NN_SIDES];
    uint64_t counts[ASC_NN_SIDES];
    uint64_t numbers[ASC_NN_SIDES], ports[ASC_NN_SIDES];
    asc_attribute *attributes;
    uint64_t attribute_count;
} asc_nn_binding;

/* `binding` starts zeroed, and is to be freed even on failure. */
asc_nn_status asc_nn_bind(const asc_definition *definition, const asc_nn_argument *arguments,
                          uint64_t count, asc_nn_binding *binding);
void asc_nn_binding_free(asc_nn_binding *binding);

#endif
