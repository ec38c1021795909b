/* The user's C++ compiler, our headers, and the flags that go with them. */
#ifndef ASC_LOADER_BUILD_COMPILER_H
#define ASC_LOADER_BUILD_COMPILER_H

#include "loader/build/cache.h"
#include "loader/request.h"

typedef struct {
    loader_list program;      /* $CXX */
    loader_list flags;        /* that every compilation and link gets */
    loader_list user_flags;   /* $CXXFLAGS, which come last */
    loader_list user_folders; /* where those and the environment send it for headers */
    const char *identity;     /* changes when it does, or what steers it */
    bool is_clang;
    const char *headers; /* our own */
    loader_cache cache;
} loader_compiler;

/* `headers` is NULL, unless they are being installed there: then what is built goes with them. */
asc_status loader_compiler_find(const loader_request *request, const char *headers,
                                loader_compiler *compiler);

/* A Clang to stand in for it, if there is one and the user has asked for no other. */
bool loader_compiler_find_clang(const loader_compiler *compiler, loader_compiler *clang);

/* Flags for fast code on this CPU, with the same results as without them. */
loader_list loader_compiler_optimising(const loader_compiler *compiler);

#endif
