/* The user's C++ compiler, behind a cache that is keyed by content. */
#ifndef ASC_LOADER_BUILD_COMPILER_H
#define ASC_LOADER_BUILD_COMPILER_H

#include "loader/request.h"

typedef struct {
    loader_list command;  /* $CXX and the flags that every compilation gets */
    loader_list folders;  /* searched for headers */
    const char *identity; /* changes when the compiler does */
    const char *headers;  /* our own */
    const char *cache;
} loader_compiler;

/* `folders` come after the user's -I and our headers. */
asc_status loader_compiler_find(const loader_request *request, loader_list folders,
                                loader_compiler *compiler);

/* Puts generated source in the cache, under a name that follows from it. */
asc_status loader_store(const loader_compiler *compiler, const char *text, const char *extension,
                        const char **path);

typedef struct {
    const char *source;
    loader_list flags;
    bool
        stands_alone; /* it includes nothing of the operator's, so all operators share the result */
    bool is_a_trial;  /* its errors are not shown */
} loader_unit;

bool loader_is_cached(const loader_compiler *compiler, const loader_unit *unit);

/* Compiles whichever units changed, side by side, and loads them as one library. The compiler's
 * errors go to loader_say. */
asc_status loader_build(const loader_compiler *compiler, const loader_unit *units, size_t count,
                        void **library);

#endif
