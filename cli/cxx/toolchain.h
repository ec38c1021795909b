/* The user's compiler, and where our own parts are. */
#ifndef CLI_CXX_TOOLCHAIN_H
#define CLI_CXX_TOOLCHAIN_H

#include "cli/cxx/process.h"

typedef struct {
    loader_list command;
    const char *version; /* as it prints it */
    bool is_clang;
    const char *headers, *library;
} cxx_toolchain;

cli_status cxx_toolchain_find(cxx_toolchain *toolchain);

/* What links libasccpu, and lets the result find it. */
void cxx_add_library(const cxx_toolchain *toolchain, loader_list *command);

/* A folder for -I that holds program/prelude.h, precompiled with `flags`; NULL if there is none.
 * It is made the second time that it is asked for, so a single build does not pay for it. */
const char *cxx_precompiled(const cxx_toolchain *toolchain, loader_list flags);

/* A folder for -I with each aclrtlaunch_KERNEL.h that `source` names; NULL if it names none. */
const char *cxx_launcher_headers(const char *source);

uint64_t cxx_hash(uint64_t seed, const char *text);

#endif
