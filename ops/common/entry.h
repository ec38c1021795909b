/* What every operator's public entry does first. */
#ifndef ASC_OPS_ENTRY_H
#define ASC_OPS_ENTRY_H

#include "ops/common/tasks.h"
#include "runtime/core/error.h"
#include "runtime/core/settings.h"
#include "runtime/core/tensor.h"

#include <asccpu/ops.h>

static inline asc_status asc_operator_begin(const char *name, asc_form form,
                                            const asc_launch_options *options,
                                            asc_launch_options *settings)
{
    if (form != ASC_FORM_FUSED && form != ASC_FORM_STAGED)
        return asc_fail(ASC_ERR_ARGUMENT, "%s: %d is no form", name, form);
    ASC_TRY(asc_settings_resolve(options, settings));
    settings->kind = ASC_LAUNCH_VECTOR;
    if (form == ASC_FORM_FUSED)
        asc_settle_for_fused(settings);
    return ASC_OK;
}

/* Tells the checker where the operator's tensors end. */
#define ASC_NAME_TENSORS(settings, ...)                                                            \
    const asc_gm_buffer named_tensors[] = {__VA_ARGS__};                                           \
    (settings)->buffers = named_tensors;                                                           \
    (settings)->buffer_count = ASC_COUNT_OF(named_tensors)

#endif
