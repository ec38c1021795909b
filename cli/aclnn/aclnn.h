/* asccpu build --aclnn: from operators' definitions to the headers and library of their calls. */
#ifndef CLI_ACLNN_ACLNN_H
#define CLI_ACLNN_ACLNN_H

#include "cli/options.h"
#include "loader/memory.h"

#include <asccpu/loader.h>

typedef struct {
    const char *type; /* as it stands before the name */
    const char *name;
    const char *defined_name;
    const char *role;  /* an asc_nn_role, by name */
    const char *value; /* the macro of acl/nn_library.h that makes a value of it */
    const char *dtype; /* of a number */
} aclnn_parameter;

typedef struct {
    const char *name;   /* such as "aclnnAddTensor", which GetWorkspaceSize follows */
    const char *second; /* the second phase's, or NULL if it shares another's */
    aclnn_parameter *parameters;
    size_t count;
} aclnn_call;

/* The first phases of one version of the definition, and an entry without a name. */
aclnn_call *aclnn_calls(const asc_definition *definition, uint32_t version);
/* The next that has a port or an attribute of its own, or 0. */
uint32_t aclnn_next_version(const asc_definition *op, uint32_t version);

/* AddCustom as add_custom. */
const char *aclnn_snake_case(const char *name);

/* Fails if the folder has a call written by hand that the generated one cannot stand for. */
cli_status aclnn_check_by_hand(const char *folder, const asc_definition *definition);

/* The files so far. Zeroed, it has none. */
typedef struct {
    loader_list header_names, headers, source;
} aclnn_library;

cli_status aclnn_add(aclnn_library *library, const cli_arguments *arguments, const char *folder,
                     const asc_definition *definition);

/* Writes `folder`/include and `folder`/lib. */
cli_status aclnn_write(const aclnn_library *library, const char *folder);

#endif
