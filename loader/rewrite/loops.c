/* Hands the end of a SIMT function to compat/simt/loops.h, which runs the threads side by side. One
 * after another they would stride through memory, and could not share a vector instruction. */
#include "loader/rewrite/loops.h"

#include "loader/rewrite/rewrite.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_STRIDE = 32 }; /* a shorter step walks a piece that is the thread's own */

/* The token after `index +=` or `index = index +`; 0 for any other increment. */
static size_t step_of(const cxx_tokens *tokens, const cxx_loop *loop)
{
    const size_t i = loop->increment;
    if (!cxx_are_alike(tokens, i, loop->index))
        return 0;
    if (cxx_is(tokens, i + 1, "+") && cxx_is(tokens, i + 2, "="))
        return i + 3;
    return cxx_is(tokens, i + 1, "=") && cxx_are_alike(tokens, i + 2, i) &&
                   cxx_is(tokens, i + 3, "+")
               ? i + 4
               : 0;
}

static bool read_header(const cxx_tokens *tokens, cxx_loop *loop)
{
    const size_t open = loop->keyword + 1, close = tokens->items[open].partner;
    const size_t first = cxx_find(tokens, open + 1, close, ";");
    const size_t second = first ? cxx_find(tokens, first + 1, close, ";") : 0;
    if (!cxx_is(tokens, open, "(") || second <= first + 1)
        return false;
    loop->condition = first + 1;
    loop->index = loop->increment = second + 1;
    loop->body = close + 1;
    const size_t step = step_of(tokens, loop);
    return step && step < close && cxx_is_word(tokens, loop->index) &&
           !cxx_find(tokens, step, close, ",") &&
           (step + 1 < close || cxx_is_word(tokens, step) ||
            strtoul(tokens->items[step].text, NULL, 0) >= LEAST_STRIDE);
}

/* What is called as any other function may not be all that its thread does. */
static bool is_called(const cxx_tokens *tokens, size_t name)
{
    for (size_t i = 1; i < tokens->count; i++) {
        if (!cxx_are_alike(tokens, i, name) ||
            !cxx_is_among(tokens, i - 1, "; { } ) :: else return"))
            continue;
        const size_t open =
            cxx_is(tokens, i + 1, "<") ? cxx_angle_partner(tokens, i + 1) + 1 : i + 1;
        if (cxx_is(tokens, open, "(") && cxx_is(tokens, cxx_skip(tokens, open), ";"))
            return true;
    }
    return false;
}

static bool read_function(const cxx_tokens *tokens, size_t qualifier, cxx_loop *function)
{
    const size_t opening = cxx_find(tokens, qualifier, tokens->count, "; { }");
    if (!cxx_is(tokens, opening, "{") || !tokens->items[opening].partner ||
        !cxx_is(tokens, opening - 1, ")") || !tokens->items[opening - 1].partner)
        return false;
    *function =
        (cxx_loop){tokens->items[opening - 1].partner, opening, tokens->items[opening].partner};
    return !tokens->items[function->closing].is_erased &&
           cxx_mentions(tokens, opening, function->closing, CXX_THREAD_WORDS) &&
           cxx_is_word(tokens, function->parameters - 1) &&
           !is_called(tokens, function->parameters - 1);
}

static bool read_loop(const cxx_tokens *tokens, cxx_loop *loop)
{
    size_t end = loop->opening + 1;
    for (; end < loop->closing; end = cxx_statement_end(tokens, end))
        loop->keyword = end;
    return end == loop->closing && cxx_is(tokens, loop->keyword, "for") &&
           read_header(tokens, loop) &&
           cxx_mentions(tokens, loop->opening, loop->condition, CXX_THREAD_WORDS);
}

/* The loop gets copies of the variables before it, which these would not survive. */
static bool defies_copying(const cxx_tokens *tokens, size_t i)
{
    if (cxx_is(tokens, i, "&") && cxx_is_word(tokens, i + 1))
        return cxx_is_among(tokens, i + 2, "= , ) ( {") && !cxx_is(tokens, i + 3, "=") &&
               (cxx_is_word(tokens, i - 1) || cxx_is_among(tokens, i - 1, "> * &"));
    return cxx_is_among(tokens, i, "union goto") ||
           (cxx_is(tokens, i, "[") && cxx_is_among(tokens, i - 1, "auto & ...")) ||
           (cxx_is(tokens, i, "__ubuf__") && cxx_declares_ub_array(tokens, i));
}

static bool can_be_handed_over(const cxx_tokens *tokens, const cxx_loop *loop)
{
    for (size_t i = loop->parameters; i < loop->condition; i++)
        if (defies_copying(tokens, i))
            return false;
    const char *gap = tokens->items[loop->keyword - 1].text;
    return !memmem(gap, (size_t)(tokens->items[loop->keyword].text - gap), "pragma", 6);
}

static void replace(cxx_tokens *tokens, size_t i, const char *format, const cxx_token *index)
{
    cxx_erase(tokens, i, i + 1);
    for (const char *at = format; *at; at += *at == '@') {
        const int length = (int)strcspn(at, "@");
        cxx_insert(tokens, &tokens->items[i].after, "%.*s%.*s", length, at,
                   at[length] ? (int)index->length : 0, index->text);
        at += length;
    }
}

static void hand_over(cxx_tokens *tokens, const cxx_loop *loop)
{
    /* What stands for the header's three separators, and what follows the body. @ is the index. */
    static const char *const in_step[] = {
        "; ::asc_compat::in_step(@, [=](decltype(@) @) -> bool { return ",
        "; }, [=](decltype(@) @) { return ", "; }, [=](decltype(@) @) { do ",
        " while (false); }); } }"};
    static const char *const in_turns[] = {
        "; ::asc_compat::in_turns([=](bool &asc_passed) mutable { for (; !asc_passed && (", "); ",
        ", asc_passed = true) ", " }); } }"};
    const char *const *parts = cxx_loop_is_uniform(tokens, loop) ? in_step : in_turns;
    const size_t places[] = {loop->condition - 1, loop->increment - 1, loop->body - 1,
                             loop->closing};
    cxx_erase(tokens, loop->keyword, loop->keyword + 2);
    cxx_insert(tokens, &tokens->items[loop->keyword].before, "{");
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        replace(tokens, places[i], parts[i], &tokens->items[loop->index]);
}

static bool hand_over_rest(cxx_tokens *tokens, const cxx_loop *function)
{
    const size_t index = cxx_uniform_index(tokens, function);
    if (index) {
        const cxx_token *name = &tokens->items[index];
        replace(tokens, cxx_find(tokens, index, function->closing, ";"),
                "; ::asc_compat::in_row(@, [=](decltype(@) @) mutable {", name);
        replace(tokens, function->closing, "}); }", name);
    }
    return index;
}

size_t cxx_rewrite_loops(cxx_tokens *tokens, bool with_kernels)
{
    size_t count = 0;
    cxx_waiters waiters;
    bool knows_waiters = false;
    for (size_t i = 1; i < tokens->count; i++) {
        cxx_loop loop;
        if (cxx_is(tokens, i, "__simt_vf__"))
            cxx_erase(tokens, i, i + 1);
        else if (!with_kernels || !cxx_is(tokens, i, "__global__"))
            continue;
        if (!read_function(tokens, i, &loop))
            continue;
        count += cxx_rewrite_swaps(tokens, &loop);
        if (!read_loop(tokens, &loop) || !can_be_handed_over(tokens, &loop)) {
            count += hand_over_rest(tokens, &loop);
            continue;
        }
        if (!knows_waiters)
            cxx_find_waiters(tokens, &waiters);
        knows_waiters = true;
        if (!cxx_may_wait(tokens, loop.condition, loop.closing, &waiters)) {
            hand_over(tokens, &loop);
            count++;
        }
    }
    return count;
}
