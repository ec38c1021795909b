/* Compiling and loading an operator's two halves. */
#ifndef ASC_LOADER_BUILD_OPERATOR_H
#define ASC_LOADER_BUILD_OPERATOR_H

#include "compat/common/descriptor.h"
#include "loader/build/entry.h"
#include "loader/build/units.h"

typedef struct {
    const loader_request *request;
    asc_platform platform; /* the request's, or what its default came to */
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

/* What the tiling key says that the entry's template arguments are, each as "name = value". */
asc_status loader_template_arguments(const loader_operator *loaded,
                                     const loader_signature *signature, uint64_t key,
                                     loader_list *arguments);

/* The tiling keys that the kernel knows, in decimal. */
loader_list loader_tiling_keys(const loader_operator *loaded);

typedef enum {
    LOADER_QUICK,       /* to compile, and the best to debug */
    LOADER_OPTIMISED,   /* with the same results */
    LOADER_INSTRUMENTED /* so that the checker sees accesses through raw pointers */
} loader_level;

/* The level that is likely to finish this call first, compiling included. */
loader_level loader_level_for(const loader_operator *loaded, const asc_op_call *call);

typedef struct {
    asc_op_prepare_fn *prepare;
    asc_kernel_fn entry; /* for either kind of core */
    asc_launch_kind kind;
    loader_level level;
    char digest[33];  /* of its source, whatever the level */
    double seconds;   /* that it has run */
    bool is_outgrown; /* it has proved heavy, and had better be loaded again */
} loader_kernel;

/* A kernel that has proved heavy before is optimised, though `level` be LOADER_QUICK. */
asc_status loader_kernel_load(const loader_operator *loaded, const loader_signature *signature,
                              uint64_t key, loader_level level, loader_kernel *kernel);

/* Counts a run. */
void loader_kernel_has_run(const loader_operator *loaded, loader_kernel *kernel, double seconds);

/* Loads the kernel for the first dtypes and key, or for all, and writes compile_commands.json. */
asc_status loader_operator_build(const loader_operator *loaded, bool all);

#endif
