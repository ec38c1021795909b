/* Turns preprocessed Ascend C into plain C++ over compat/, line for line. */
#ifndef ASC_LOADER_REWRITE_REWRITE_H
#define ASC_LOADER_REWRITE_REWRITE_H

#include "loader/rewrite/tokens.h"

typedef struct {
    size_t launches, kernels;
    bool needs_cube_build; /* a kernel that is defined here may run on cube cores */
    bool has_threads;      /* SIMT's, which reach memory through raw pointers */
    bool has_registers;
} cxx_summary;

/* `unit` tells this source's kernels from those of the same name in others. What is not understood
 * stays as it is, for the compiler to report. Fails only for lack of memory. */
bool cxx_rewrite(const char *text, size_t length, uint64_t unit, FILE *to, cxx_summary *summary);

/* The same for an operator's kernel, which the loader launches. `to` may be NULL. `needs` says what
 * there was to rewrite. */
typedef struct {
    bool to_work, to_be_fast;
} cxx_needs;
bool cxx_rewrite_operator(const char *text, size_t length, bool with_choices, FILE *to,
                          cxx_needs *needs);

/* The passes. Most return how many places they changed. */
size_t cxx_rewrite_launches(cxx_tokens *tokens);
size_t cxx_erase_launches(cxx_tokens *tokens);
void cxx_rewrite_kernels(cxx_tokens *tokens, uint64_t unit, cxx_summary *summary);
size_t cxx_rewrite_addresses(cxx_tokens *tokens);
size_t cxx_rewrite_arrays(cxx_tokens *tokens);
size_t cxx_rewrite_loops(cxx_tokens *tokens, bool with_kernels);
size_t cxx_rewrite_builtins(cxx_tokens *tokens);
void cxx_rewrite_choices(cxx_tokens *tokens);
void cxx_rewrite_names(cxx_tokens *tokens);

#define CXX_THREAD_WORDS "threadIdx GetThreadIdx"

bool cxx_declares_ub_array(const cxx_tokens *tokens, size_t qualifier);

/* Puts the entry points of ACLRT_LAUNCH_KERNEL after `end`, for a kernel with so many parameters.
 */
void cxx_add_launchers(cxx_tokens *tokens, size_t name, size_t parameter_count, size_t end);

#endif
