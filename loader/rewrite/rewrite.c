/* The rewriter's passes, in order. */
#include "loader/rewrite/rewrite.h"

bool cxx_rewrite(const char *text, size_t length, uint64_t unit, FILE *to, cxx_summary *summary)
{
    *summary = (cxx_summary){0};
    cxx_tokens tokens;
    bool is_done = cxx_tokens_read(text, length, &tokens);
    if (is_done) {
        cxx_rewrite_names(&tokens);
        cxx_rewrite_builtins(&tokens);
        cxx_rewrite_choices(&tokens);
        cxx_rewrite_addresses(&tokens);
        cxx_rewrite_arrays(&tokens);
        cxx_rewrite_loops(&tokens, true);
        cxx_rewrite_kernels(&tokens, unit, summary);
        summary->launches = cxx_rewrite_launches(&tokens);
        cxx_tokens_write(&tokens, to);
        is_done = !tokens.is_out_of_memory;
    }
    cxx_tokens_free(&tokens);
    return is_done;
}

bool cxx_rewrite_operator(const char *text, size_t length, bool with_choices, FILE *to,
                          cxx_needs *needs)
{
    cxx_tokens tokens;
    bool is_done = cxx_tokens_read(text, length, &tokens);
    if (is_done) {
        if (with_choices)
            cxx_rewrite_choices(&tokens);
        needs->to_work = cxx_rewrite_builtins(&tokens) > 0;
        needs->to_work |= cxx_rewrite_addresses(&tokens) > 0;
        needs->to_work |= cxx_rewrite_arrays(&tokens) > 0;
        needs->to_work |= cxx_erase_launches(&tokens) > 0;
        needs->to_be_fast = cxx_rewrite_loops(&tokens, false) > 0;
        if (to)
            cxx_tokens_write(&tokens, to);
        is_done = !tokens.is_out_of_memory;
    }
    cxx_tokens_free(&tokens);
    return is_done;
}
