/* Rewrites what the device's compiler has built in and no macro can give, most of it for PTO. It
 * erases `[aicore]` and prototypes of the compiler's own calls, sets aside specialisations for an
 * address space, and where a tile's offset becomes a __ubuf__ pointer names the call that adds UB's
 * address. */
#include "loader/rewrite/rewrite.h"

#include <string.h>

/* Where the names are in `template <typename T> struct S<T>`. */
enum { PARAMETER = 3, NAME = 6, ARGUMENT = 8 };

/* An index is never followed by a name. */
static bool is_core_attribute(const cxx_tokens *tokens, size_t i)
{
    const size_t close = tokens->items[i].partner;
    return cxx_is(tokens, i, "[") && close > i && cxx_is_among(tokens, i + 1, "aicore host") &&
           cxx_is(tokens, close - 1, "aicore") &&
           (cxx_is_word(tokens, close + 1) || cxx_is_among(tokens, close + 1, "~ :: ["));
}

static bool is_for_ub(const cxx_tokens *tokens, size_t i)
{
    while (i > 0 && !cxx_is_among(tokens, i, "; { } , __ubuf__"))
        i--;
    return cxx_is(tokens, i, "__ubuf__");
}

static bool has_one_parameter(const cxx_tokens *tokens, size_t i)
{
    return cxx_is(tokens, i, "template") && cxx_is_word(tokens, i + PARAMETER) &&
           cxx_is(tokens, i + PARAMETER + 1, ">") &&
           cxx_is_among(tokens, i + NAME - 1, "struct class");
}

/* With its qualifier gone, `template <typename T> struct S<__gm__ T>` specialises nothing, unless S
 * has further parameters. */
static bool specialises_nothing(const cxx_tokens *tokens, size_t i)
{
    if (!has_one_parameter(tokens, i) || !cxx_is(tokens, i + NAME + 1, "<") ||
        !cxx_is(tokens, i + ARGUMENT + 1, ">") ||
        !cxx_are_alike(tokens, i + PARAMETER, i + ARGUMENT))
        return false;
    size_t primary = i;
    while (primary > NAME && !(cxx_are_alike(tokens, primary, i + NAME) &&
                               cxx_is_among(tokens, primary - 1, "struct class") &&
                               !cxx_is(tokens, primary + 1, "<")))
        primary--;
    return primary > NAME && has_one_parameter(tokens, primary - NAME);
}

static bool is_prototype(const cxx_tokens *tokens, size_t i)
{
    return cxx_is(tokens, i, "uint32_t") && cxx_is(tokens, i + 1, "get_block_idx") &&
           cxx_is_among(tokens, i - 1, "; }") && cxx_is(tokens, i + 4, ";");
}

/* The compiler's own variable, unless the program has the name for one of its own. */
static void call_for_variable(cxx_tokens *tokens, const char *name)
{
    for (size_t i = 1; i < tokens->count; i++)
        if (!tokens->items[i].is_system && cxx_is(tokens, i, name) &&
            ((cxx_is_word(tokens, i - 1) && !cxx_is_among(tokens, i - 1, "return else")) ||
             cxx_is_among(tokens, i - 1, ". -> :: &") ||
             (cxx_is(tokens, i + 1, "=") && !cxx_is(tokens, i + 2, "="))))
            return;
    for (size_t i = 1; i < tokens->count; i++)
        if (!tokens->items[i].is_system && cxx_is(tokens, i, name)) {
            cxx_insert(tokens, &tokens->items[i].before, "get_");
            cxx_insert(tokens, &tokens->items[i].after, "()");
        }
}

/* Header libraries have the same alias of a tuple in namespaces of their own. */
static bool is_other_template(const cxx_tokens *tokens, const char *name)
{
    for (size_t i = 2; i < tokens->count; i++)
        if (!tokens->items[i].is_system && cxx_is(tokens, i, name) && cxx_is(tokens, i - 2, ">") &&
            cxx_is_among(tokens, i - 1, "struct class using") &&
            !cxx_mentions(tokens, i + 1, i + 7, "tuple"))
            return true;
    return false;
}

/* Were it always in our namespace, a program's own type of that name would be ambiguous. */
static void lend_tuple(cxx_tokens *tokens, const char *name)
{
    const bool is_free = !is_other_template(tokens, name);
    for (size_t i = 1; i < tokens->count; i++) {
        if (tokens->items[i].is_system || !cxx_is(tokens, i, name) || !cxx_is(tokens, i + 1, "<"))
            continue;
        const bool is_qualified = cxx_is(tokens, i - 1, "::");
        const size_t close = cxx_angle_partner(tokens, i + 1);
        const bool is_type = close && !cxx_is(tokens, close + 1, "(") &&
                             !cxx_is_among(tokens, i - 1, ". -> template");
        if (is_qualified ? cxx_is(tokens, i - 2, "AscendC") : is_free && is_type) {
            cxx_erase(tokens, i, i + 1);
            cxx_insert(tokens, &tokens->items[i].after, "%sStd::tuple",
                       is_qualified ? "" : "AscendC::");
        }
    }
}

void cxx_rewrite_names(cxx_tokens *tokens)
{
    call_for_variable(tokens, "block_idx");
    call_for_variable(tokens, "block_num");
    lend_tuple(tokens, "Shape");
    lend_tuple(tokens, "Stride");
}

/* The variable of the `for (T i = 0;` whose braces are the nearest around this token; or 0. */
static size_t loop_variable(const cxx_tokens *tokens, size_t i)
{
    const size_t brace = cxx_enclosing(tokens, i);
    if (!cxx_is(tokens, brace, "{") || !cxx_is(tokens, brace - 1, ")"))
        return 0;
    const size_t head = tokens->items[brace - 1].partner;
    const size_t equals = cxx_find(tokens, head + 1, brace - 1, "= ;");
    return cxx_is(tokens, head - 1, "for") && cxx_is(tokens, equals, "=") &&
                   cxx_is(tokens, equals + 1, "0")
               ? equals - 1
               : 0;
}

static bool passes_turn(cxx_tokens *tokens, size_t i)
{
    if (!cxx_is_among(tokens, i,
                      "asc_create_iter_reg_b8 asc_create_iter_reg_b16 asc_create_iter_reg_b32") ||
        !cxx_is(tokens, i + 1, "(") || !tokens->items[i + 1].partner)
        return false;
    const size_t variable = loop_variable(tokens, i);
    if (cxx_is_word(tokens, variable))
        cxx_insert(tokens, &tokens->items[tokens->items[i + 1].partner].before, ", %.*s",
                   (int)tokens->items[variable].length, tokens->items[variable].text);
    return variable != 0;
}

size_t cxx_rewrite_builtins(cxx_tokens *tokens)
{
    size_t count = 0;
    for (size_t i = 1; i < tokens->count; i++) {
        if (is_core_attribute(tokens, i)) {
            cxx_erase(tokens, i, cxx_skip(tokens, i));
        } else if (is_prototype(tokens, i)) {
            cxx_erase(tokens, i, i + 5);
        } else if (specialises_nothing(tokens, i)) {
            cxx_insert(tokens, &tokens->items[i + ARGUMENT].before, "::asc_compat::InSpace<");
            cxx_insert(tokens, &tokens->items[i + ARGUMENT].after, ", %zu>", i);
        } else if (cxx_is(tokens, i, "__cce_get_tile_ptr") && is_for_ub(tokens, i)) {
            cxx_erase(tokens, i, i + 1);
            cxx_insert(tokens, &tokens->items[i].after, "asc_ub_tile_ptr");
        } else if (!passes_turn(tokens, i)) {
            continue;
        }
        count++;
    }
    return count;
}
