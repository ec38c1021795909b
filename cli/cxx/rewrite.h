/* Turns preprocessed Ascend C into plain C++ over compat/program/, line for line. */
#ifndef CLI_CXX_REWRITE_H
#define CLI_CXX_REWRITE_H

#include "cli/cxx/tokens.h"

typedef struct {
    size_t launches, kernels;
    bool needs_cube_build; /* a kernel that is defined here may run on cube cores */
    bool has_threads;      /* SIMT's, which reach memory through raw pointers */
} cxx_summary;

/* `unit` tells this source's kernels from those of the same name in others. What is not understood
 * stays as it is, for the compiler to report. Fails only for lack of memory. */
bool cxx_rewrite(const char *text, size_t length, uint64_t unit, FILE *to, cxx_summary *summary);

/* Its passes. The first returns how many launches there are. */
size_t cxx_rewrite_launches(cxx_tokens *tokens);
void cxx_rewrite_kernels(cxx_tokens *tokens, uint64_t unit, cxx_summary *summary);
void cxx_rewrite_arrays(cxx_tokens *tokens);
void cxx_rewrite_builtins(cxx_tokens *tokens);

/* Puts the entry points of ACLRT_LAUNCH_KERNEL after `end`, for a kernel with so many parameters.
 */
void cxx_add_launchers(cxx_tokens *tokens, size_t name, size_t parameter_count, size_t end);

#endif
