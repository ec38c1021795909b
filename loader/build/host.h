/* Building an operator's host half. */
#ifndef ASC_LOADER_BUILD_HOST_H
#define ASC_LOADER_BUILD_HOST_H

#include "loader/build/operator.h"

/* The part that is the same for every operator. */
loader_unit loader_host_support(const loader_compiler *compiler);

/* The flags and the prelude of a host source. */
loader_unit loader_host_unit(const loader_request *request);

asc_status loader_host_load(const loader_operator *loaded, void **library);

#endif
