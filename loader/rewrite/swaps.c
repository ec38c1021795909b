/* The device predicates `if (a > b) { T t = a; a = b; b = t; }`. A compiler here often branches,
 * which on random data is mispredicted half the time. This pass makes it two selects. */
#include "loader/rewrite/loops.h"

/* The length of `a` or `a.b.c`; 0 if neither starts here. */
static size_t variable_length(const cxx_tokens *tokens, size_t i)
{
    size_t length = cxx_is_word(tokens, i);
    while (length && cxx_is(tokens, i + length, ".") && cxx_is_word(tokens, i + length + 1))
        length += 2;
    return length;
}

static bool is_same_variable(const cxx_tokens *tokens, size_t a, size_t b)
{
    const size_t length = variable_length(tokens, a);
    size_t same = 0;
    while (same < length && cxx_are_alike(tokens, a + same, b + same))
        same++;
    return length && same == length && length == variable_length(tokens, b);
}

typedef struct {
    size_t to, from, end;
} assignment;

static bool read_assignment(const cxx_tokens *tokens, size_t i, assignment *read)
{
    const size_t from = i + variable_length(tokens, i) + 1;
    *read = (assignment){i, from, from + variable_length(tokens, from)};
    return from > i + 1 && cxx_is(tokens, from - 1, "=") && read->end > from &&
           cxx_is(tokens, read->end, ";");
}

static bool is_swap(const cxx_tokens *tokens, size_t open, assignment steps[3])
{
    const size_t type = open + 1 + cxx_is(tokens, open + 1, "const");
    return cxx_is(tokens, open, "{") && cxx_is_word(tokens, type) &&
           read_assignment(tokens, type + 1, &steps[0]) &&
           read_assignment(tokens, steps[0].end + 1, &steps[1]) &&
           read_assignment(tokens, steps[1].end + 1, &steps[2]) &&
           cxx_is(tokens, steps[2].end + 1, "}") && !cxx_is(tokens, steps[2].end + 2, "else") &&
           is_same_variable(tokens, steps[0].from, steps[1].to) &&
           is_same_variable(tokens, steps[1].from, steps[2].to) &&
           is_same_variable(tokens, steps[2].from, steps[0].to);
}

/* Then both are read whether or not they are swapped. */
static bool compares(const cxx_tokens *tokens, size_t open, const assignment *pair)
{
    const size_t left = open + 1, sign = left + variable_length(tokens, left);
    const size_t right = sign + 1 + cxx_is(tokens, sign + 1, "=");
    return cxx_is_among(tokens, sign, "< >") &&
           right + variable_length(tokens, right) == tokens->items[open].partner &&
           ((is_same_variable(tokens, left, pair->to) &&
             is_same_variable(tokens, right, pair->from)) ||
            (is_same_variable(tokens, left, pair->from) &&
             is_same_variable(tokens, right, pair->to)));
}

static void select_into(cxx_tokens *tokens, const assignment *step)
{
    cxx_insert(tokens, &tokens->items[step->from].before, " ::asc_compat::chosen(asc_swaps, ");
    cxx_insert(tokens, &tokens->items[step->end].before, ", ");
    for (size_t i = step->to; i + 1 < step->from; i++)
        cxx_insert(tokens, &tokens->items[step->end].before, "%.*s", (int)tokens->items[i].length,
                   tokens->items[i].text);
    cxx_insert(tokens, &tokens->items[step->end].before, ")");
}

size_t cxx_rewrite_swaps(cxx_tokens *tokens, const cxx_loop *function)
{
    size_t count = 0;
    for (size_t i = function->opening; i < function->closing; i++) {
        const size_t open = cxx_skip(tokens, i + 1);
        assignment steps[3];
        if (!cxx_is(tokens, i, "if") || !cxx_is(tokens, i + 1, "(") ||
            !is_swap(tokens, open, steps) || !compares(tokens, i + 1, &steps[1]))
            continue;
        cxx_erase(tokens, i, i + 1);
        cxx_insert(tokens, &tokens->items[i].after, "{ const bool asc_swaps = ");
        cxx_erase(tokens, open, open + 1);
        cxx_insert(tokens, &tokens->items[open].after, ";");
        select_into(tokens, &steps[1]);
        select_into(tokens, &steps[2]);
        count++;
    }
    return count;
}
