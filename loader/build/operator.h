/* Compiling and loading an operator's two halves. */
#ifndef ASC_LOADER_BUILD_OPERATOR_H
#define ASC_LOADER_BUILD_OPERATOR_H

#include "compat/common/descriptor.h"
#include "loader/build/compiler.h"
#include "loader/build/folder.h"

typedef struct {
    const loader_request *request;
    asc_platform platform; /* the request's, or what its default came to */
    asc_compat_chip chip;
    loader_folder folder;
    loader_compiler compiler;
    loader_entry entry;
    const asc_op *op;
} loader_operator;

/* Loads the host half. */
asc_status loader_operator_load(const loader_request *request, loader_operator *loaded);

/* Each port's dtype and format, as Ascend's codes. A port with no tensor has them too. */
typedef struct {
    int32_t *dtypes[ASC_OP_SIDES], *formats[ASC_OP_SIDES];
} loader_signature;

/* What the tiling key says that the entry's template arguments are. */
asc_status loader_template_arguments(const loader_operator *loaded,
                                     const loader_signature *signature, uint64_t key,
                                     loader_list *values);

typedef struct {
    asc_op_prepare_fn *prepare;
    asc_kernel_fn entry;
} loader_kernel;

asc_status loader_kernel_load(const loader_operator *loaded, const loader_signature *signature,
                              const asc_op_tiling *tiling, loader_kernel *kernel);

#endif
