/* Which operator to build, and how. */
#ifndef ASC_LOADER_REQUEST_H
#define ASC_LOADER_REQUEST_H

#include "loader/memory.h"

#include <asccpu/platform.h>

typedef struct {
    const char *folder;
    const char *name; /* of one of the folder's operators, or NULL */
    loader_list includes, defines, checkouts;
    asc_platform platform; /* ASC_PLATFORM_DEFAULT leaves it to the definition */
    bool explain;          /* the tiling data's members are to be named */
    bool sanitize;         /* ASan and UBSan */
    bool coverage;         /* of the kernel's lines */
} loader_request;

#endif
