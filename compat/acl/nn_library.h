/* What the source that `asccpu build --aclnn` writes is made of. */
#ifndef ASCCPU_COMPAT_ACL_NN_LIBRARY_H
#define ASCCPU_COMPAT_ACL_NN_LIBRARY_H

#include "nn.h"

#include <string.h>

#define ASC_ACLNN_OBJECT(value) ((const asc_nn_value *)(value))
#define ASC_ACLNN_NUMBER(value, dtype) (&(asc_nn_value){ASC_NN_SCALAR, dtype, .data = &(value)})
#define ASC_ACLNN_TEXT(value)                                                                      \
    ((value) ? &(asc_nn_value){ASC_NN_ARRAY, ACL_INT8, .shape = {(int64_t)strlen(value)},          \
                               .data = (void *)(value)}                                            \
             : NULL)

/* Programs print only the code, which says little. */
static inline aclnnStatus asc_aclnn_explain(const char *call, bool has_failed, aclnnStatus status)
{
    if (has_failed)
        fprintf(stderr, "%s: error: %s\n", call, asc_last_error());
    return status;
}

static inline aclnnStatus asc_aclnn_prepare(const char *call, asc_nn_operator *op,
                                            const asc_nn_argument *arguments, uint64_t count,
                                            uint64_t *workspace_bytes, aclOpExecutor **executor)
{
    const asc_nn_status status =
        asc_nn_prepare(op, arguments, count, workspace_bytes, (asc_nn_executor **)executor);
    return asc_aclnn_explain(call, status != ASC_NN_OK, status);
}

static inline aclnnStatus asc_aclnn_run(const char *call, void *workspace, uint64_t workspace_bytes,
                                        aclOpExecutor *executor, aclrtStream stream)
{
    asc_device_status outcome = ASC_DEVICE_OK;
    const asc_nn_status status =
        asc_nn_run(call, workspace, workspace_bytes, (asc_nn_executor *)executor, stream, &outcome);
    return asc_aclnn_explain(call, status != ASC_NN_OK || outcome != ASC_DEVICE_OK, status);
}

#endif
