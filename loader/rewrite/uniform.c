/* Judges a loop by its tokens alone. Whatever is not plainly harmless counts against it. */
#include "loader/rewrite/loops.h"

#include "loader/rewrite/rewrite.h"

#define INTEGERS "int unsigned int32_t uint32_t int64_t uint64_t size_t"
#define TEMPLATES "static_cast GetThreadIdx GetThreadNum"

enum { MOST_OWN = 32 };

/* The variables whose values differ along a row of threads. Each rises by one a thread. */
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
                         "bool float GetBlockIdx GetBlockNum GetThreadIdx GetThreadNum " INTEGERS);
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

static bool is_own(const cxx_tokens *tokens, size_t i, const own_names *own)
{
    for (size_t each = 0; each < own->count; each++)
        if (cxx_are_alike(tokens, i, own->names[each]))
            return true;
    return cxx_is_among(tokens, i, CXX_THREAD_WORDS) &&
           !(cxx_is_among(tokens, i + 1, ". <") && cxx_is_among(tokens, i + 2, "y z 1 2"));
}

/* The first token that makes threads differ, or `end`. */
static size_t find_own(const cxx_tokens *tokens, size_t first, size_t end, const own_names *own)
{
    while (first < end && !is_own(tokens, first, own))
        first++;
    return first;
}

/* Whether what stands from `first` to `end` is a sum, with those from `from` to `to` as a term. */
static bool adds(const cxx_tokens *tokens, size_t first, size_t end, size_t from, size_t to)
{
    for (size_t i = first; i < end; i = cxx_skip(tokens, i))
        if (cxx_is(tokens, i, "<") && cxx_is_among(tokens, i - 1, TEMPLATES) &&
            cxx_angle_partner(tokens, i))
            i = cxx_angle_partner(tokens, i);
        else if (cxx_is_among(tokens, i, "< > & | ^ ? , = !"))
            return false;
    return (from == first || cxx_is(tokens, from - 1, "+")) &&
           (to == end || cxx_is_among(tokens, to, "+ -"));
}

/* The start of the operand that has its name or its round bracket at `i`, with any cast. */
static size_t operand_start(const cxx_tokens *tokens, size_t first, size_t i)
{
    if (cxx_is(tokens, i, "(") && cxx_is(tokens, i - 1, ">") && cxx_angle_partner(tokens, i - 1))
        i = cxx_angle_partner(tokens, i - 1);
    i -= i > first && cxx_is_among(tokens, i, "( <") && cxx_is_word(tokens, i - 1);
    while (i > first + 1 && cxx_is(tokens, i - 1, "::") && cxx_is_word(tokens, i - 2))
        i -= 2;
    return i > first + 2 && cxx_is(tokens, i - 3, "(") && cxx_is_among(tokens, i - 2, INTEGERS)
               ? i - 3
               : i;
}

/* Whether the value is the same for all threads of a row, plus threadIdx.x. */
static bool rises_by_one(const cxx_tokens *tokens, size_t first, size_t end, const own_names *own)
{
    const size_t at = find_own(tokens, first, end, own);
    size_t to = at + 1;
    if (cxx_is(tokens, at, "threadIdx"))
        to += 2;
    else if (cxx_is(tokens, at, "GetThreadIdx"))
        to = cxx_skip(tokens, cxx_find(tokens, at, end, "("));
    if (to <= at || to > end || find_own(tokens, to, end, own) < end ||
        cxx_is_among(tokens, at - 1, ". ->"))
        return false;
    size_t from = operand_start(tokens, first, at);
    for (size_t open; (open = cxx_enclosing(tokens, from)) >= first;) {
        const size_t close = tokens->items[open].partner;
        if (!cxx_is(tokens, open, "(") || cxx_is(tokens, open - 1, "sizeof") ||
            !adds(tokens, open + 1, close, from, to))
            return false;
        from = operand_start(tokens, first, open);
        to = close + 1;
    }
    return adds(tokens, first, end, from, to);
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

/* Takes in a statement before the loop. False unless all threads would do alike. */
static bool read_statement(const cxx_tokens *tokens, size_t first, size_t end, own_names *own)
{
    const size_t name = declared_name(tokens, first, end);
    if (find_own(tokens, first, end, own) == end)
        return name || (cxx_is(tokens, first, "if") && !assigns(tokens, first, end));
    if (!name || own->count == MOST_OWN || !rises_by_one(tokens, name + 2, end - 1, own) ||
        cxx_mentions(tokens, first, end,
                     "bool char short int8_t uint8_t int16_t uint16_t float half"))
        return false;
    own->names[own->count++] = name;
    return true;
}

/* Whether the latest of them alone makes these tokens differ. */
static bool has_only_index(const cxx_tokens *tokens, size_t first, size_t end, own_names own)
{
    own.count--;
    return find_own(tokens, first, end, &own) == end;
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

static bool is_plain(const cxx_tokens *tokens, const cxx_loop *function)
{
    for (size_t i = function->opening; i < function->closing; i++)
        if (is_call(tokens, i) || may_alias(tokens, i) || cxx_is_among(tokens, i, "goto static"))
            return false;
    return !cxx_mentions(tokens, function->parameters, function->opening, "& ...");
}

bool cxx_loop_is_uniform(const cxx_tokens *tokens, const cxx_loop *loop)
{
    own_names own = {0};
    if (!is_plain(tokens, loop) || !has_plain_header(tokens, loop))
        return false;
    for (size_t first = loop->opening + 1, end; first < loop->keyword; first = end)
        if (!read_statement(tokens, first, end = cxx_statement_end(tokens, first), &own))
            return false;
    const size_t before = own.count;
    return read_statement(tokens, loop->keyword + 2, loop->condition, &own) && own.count > before &&
           has_only_index(tokens, loop->condition, loop->closing, own) &&
           !cxx_mentions(tokens, loop->body, loop->closing, "break return") &&
           changes_only_memory(tokens, loop);
}

size_t cxx_uniform_index(const cxx_tokens *tokens, const cxx_loop *function)
{
    own_names own = {0};
    if (!is_plain(tokens, function))
        return 0;
    for (size_t first = function->opening + 1, end; first < function->closing; first = end) {
        const size_t before = own.count;
        end = cxx_statement_end(tokens, first);
        if (end >= function->closing || !read_statement(tokens, first, end, &own))
            return 0;
        if (own.count > before && has_only_index(tokens, end, function->closing, own))
            return own.names[before];
    }
    return 0;
}
