/* Judges a loop by its tokens alone. Whatever is not plainly harmless counts against it. */
#include "loader/rewrite/loops.h"

#include "loader/rewrite/rewrite.h"

enum { MOST_OWN = 32 };

/* The variables whose values are one thread's own. */
typedef struct {
    size_t names[MOST_OWN], count;
} own_names;

static bool is_call(const cxx_tokens *tokens, size_t open)
{
    size_t name = open - 1;
    if (cxx_is(tokens, name, ">") && cxx_angle_partner(tokens, name))
        name = cxx_angle_partner(tokens, name) - 1;
    return cxx_is(tokens, open, "(") && (cxx_is_word(tokens, name) || cxx_is(tokens, name, "]")) &&
           !cxx_is_among(tokens, name,
                         "if constexpr for while sizeof static_cast reinterpret_cast const_cast "
                         "bool int float int32_t uint32_t int64_t uint64_t size_t "
                         "GetBlockIdx GetBlockNum GetThreadIdx GetThreadNum");
}

/* `&` is harmless after an operand, unless that is a type. */
static bool may_alias(const cxx_tokens *tokens, size_t i)
{
    if (!cxx_is(tokens, i, "&") || cxx_is(tokens, i - 1, "&") || cxx_is(tokens, i + 1, "&"))
        return false;
    return (tokens->items[i - 1].kind == CXX_PUNCTUATION && !cxx_is(tokens, i - 1, "]")) ||
           (cxx_is_word(tokens, i + 1) && cxx_is_among(tokens, i + 2, "= { :"));
}

static bool is_pair(const cxx_tokens *tokens, size_t i)
{
    return cxx_are_alike(tokens, i, i + 1) && cxx_touches_next(tokens, i);
}

/* The last token of what an assignment at `i` changes, or 0. */
static size_t target_of(const cxx_tokens *tokens, size_t i)
{
    if (cxx_is_among(tokens, i, "+ -") && is_pair(tokens, i))
        return cxx_is_word(tokens, i + 2) || cxx_is_among(tokens, i + 2, "( *") ? i + 2 : i - 1;
    if (!cxx_is(tokens, i, "=") || is_pair(tokens, i) || cxx_is_among(tokens, i - 1, "= !"))
        return 0;
    if (cxx_is_among(tokens, i - 1, "< >"))
        return is_pair(tokens, i - 2) ? i - 3 : 0;
    return i - 1 - cxx_is_among(tokens, i - 1, "+ - * / % & | ^");
}

static bool assigns(const cxx_tokens *tokens, size_t first, size_t end)
{
    while (first < end && !target_of(tokens, first))
        first++;
    return first < end;
}

static bool names(const cxx_tokens *tokens, size_t first, size_t end, size_t name)
{
    while (first < end && !cxx_are_alike(tokens, first, name))
        first++;
    return first < end;
}

static bool depends_on_thread(const cxx_tokens *tokens, size_t first, size_t end,
                              const own_names *own)
{
    for (size_t i = 0; i < own->count; i++)
        if (names(tokens, first, end, own->names[i]))
            return true;
    return cxx_mentions(tokens, first, end, CXX_THREAD_WORDS);
}

/* The name in `TYPE name = VALUE;`, or 0. */
static size_t declared_name(const cxx_tokens *tokens, size_t first, size_t end)
{
    const size_t equals = cxx_find(tokens, first, end, "= , [ ( {");
    return equals > first + 1 && cxx_is(tokens, equals, "=") && cxx_is_word(tokens, first) &&
                   cxx_is_word(tokens, equals - 1) && !cxx_is_among(tokens, equals - 2, ". ->") &&
                   !assigns(tokens, equals + 1, end)
               ? equals - 1
               : 0;
}

static bool read_prologue(const cxx_tokens *tokens, const cxx_loop *loop, own_names *own)
{
    for (size_t first = loop->opening + 1, end; first < loop->keyword; first = end) {
        end = cxx_statement_end(tokens, first);
        if (cxx_is(tokens, first, "if") && !assigns(tokens, first, end))
            continue;
        const size_t name = declared_name(tokens, first, end);
        if (!name || own->count == MOST_OWN)
            return false;
        if (depends_on_thread(tokens, first, end, own))
            own->names[own->count++] = name;
    }
    return true;
}

/* `index < BOUND`, which holds for the threads before any that it holds for. */
static bool has_plain_header(const cxx_tokens *tokens, const cxx_loop *loop)
{
    const size_t name = declared_name(tokens, loop->keyword + 2, loop->condition);
    const size_t bound = loop->condition + 2, step = loop->increment + 3;
    return name && cxx_are_alike(tokens, name, loop->index) &&
           cxx_are_alike(tokens, loop->condition, name) && cxx_is(tokens, bound - 1, "<") &&
           !cxx_is(tokens, bound, "<") && !cxx_find(tokens, bound, loop->increment, "& | ? , !") &&
           !cxx_find(tokens, bound + 1, loop->increment, "=") &&
           !cxx_find(tokens, step, loop->body, "& | ^ ? %") &&
           !names(tokens, bound, loop->increment, name) && !names(tokens, step, loop->body, name) &&
           !assigns(tokens, bound, loop->increment) && !assigns(tokens, step, loop->body);
}

static bool changes_only_memory(const cxx_tokens *tokens, const cxx_loop *loop)
{
    for (size_t i = loop->body; i < loop->closing; i++) {
        const size_t target = target_of(tokens, i);
        if (target && !cxx_is(tokens, target, "]") &&
            (!cxx_is_word(tokens, target) || names(tokens, loop->parameters, loop->body, target)))
            return false;
        if (cxx_is(tokens, i + 1, ".") && !cxx_is_among(tokens, i, "blockIdx blockDim gridDim"))
            return false;
    }
    return true;
}

bool cxx_loop_is_uniform(const cxx_tokens *tokens, const cxx_loop *loop)
{
    for (size_t i = loop->opening; i < loop->closing; i++)
        if (is_call(tokens, i) || may_alias(tokens, i) || cxx_is(tokens, i, "volatile"))
            return false;
    own_names own = {0};
    return read_prologue(tokens, loop, &own) && has_plain_header(tokens, loop) &&
           !depends_on_thread(tokens, loop->condition, loop->closing, &own) &&
           !cxx_mentions(tokens, loop->body, loop->closing, "break return goto static") &&
           changes_only_memory(tokens, loop);
}
