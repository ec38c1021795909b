/* On the device a LocalTensor's GetPhyAddr gives a number, so what is added to it counts bytes.
 * Ours gives a pointer. Where such a sum is cast or kept as a number, this pass asks for the
 * number. */
#include "loader/rewrite/rewrite.h"

static bool starts_a_number(const cxx_tokens *tokens, size_t i)
{
    static const char integers[] = "uint64_t int64_t uint32_t";
    if (cxx_is(tokens, i - 1, "="))
        return cxx_is_among(tokens, i - 3, integers);
    return cxx_is(tokens, i - 1, "(") && cxx_is_among(tokens, i - 2, ") >") &&
           (cxx_is(tokens, i - 3, "*") || cxx_is_among(tokens, i - 3, integers));
}

/* The dot of `tensor.GetPhyAddr() +`, if the tensor starts here; or 0. */
static size_t dot_of_sum(const cxx_tokens *tokens, size_t i)
{
    for (i++; !cxx_is(tokens, i, ".") || !cxx_is(tokens, i + 1, "GetPhyAddr");
         i = cxx_skip(tokens, i)) {
        if (cxx_is_among(tokens, i, ". -> ::") && cxx_is_word(tokens, i + 1))
            i += cxx_is(tokens, i + 1, "template") ? 2 : 1;
        else if (cxx_is(tokens, i, "<") && cxx_is(tokens, i - 1, "Get") &&
                 cxx_angle_partner(tokens, i))
            i = cxx_angle_partner(tokens, i);
        else if (!cxx_is_among(tokens, i, "[ ("))
            return 0;
    }
    return cxx_is_among(tokens, cxx_skip(tokens, i + 2), "+ -") ? i : 0;
}

size_t cxx_rewrite_addresses(cxx_tokens *tokens)
{
    size_t count = 0;
    for (size_t i = 4; i < tokens->count; i++) {
        const size_t dot =
            cxx_is_word(tokens, i) && starts_a_number(tokens, i) ? dot_of_sum(tokens, i) : 0;
        if (dot) {
            cxx_insert(tokens, &tokens->items[i].before, " ::asc_compat::by_bytes(");
            cxx_insert(tokens, &tokens->items[dot].before, ")");
            count++;
        }
    }
    return count;
}
