/* Gives a kernel the two entry points that ACLRT_LAUNCH_KERNEL reaches: asc_launcher_KERNEL for our
 * header, and aclrtlaunch_KERNEL for programs that declare it as the vendor's header does. */
#include "loader/rewrite/rewrite.h"

#define EXPORTED "__attribute__((weak, visibility(\"default\")))"

static void add_prototype(cxx_tokens *tokens, char **text, const cxx_token *name, size_t count)
{
    const int length = (int)name->length;
    cxx_insert(tokens, text, " uint32_t aclrtlaunch_%.*s(uint32_t asc_blocks, void *asc_in", length,
               name->text);
    for (size_t i = 0; i < count; i++)
        cxx_insert(tokens, text, ", ::asc_program::Signature<decltype(%.*s)>::Passed<%zu> asc_%zu",
                   length, name->text, i, i);
    cxx_insert(tokens, text, ")");
}

void cxx_add_launchers(cxx_tokens *tokens, size_t name, size_t parameter_count, size_t end)
{
    const cxx_token *token = &tokens->items[name];
    const int length = (int)token->length;
    const char *kernel = token->text;
    char **text = &tokens->items[end].after;
    cxx_insert(
        tokens, text,
        " extern \"C\" " EXPORTED
        " uint32_t asc_launcher_%.*s(const ::asc_program::LooseLaunch *asc_given)"
        " { return ::asc_program::Signature<decltype(%.*s)>::launch(%.*s, \"%.*s\", *asc_given); }",
        length, kernel, length, kernel, length, kernel, length, kernel);

    /* It has its C name by a label, so that a declaration with other pointer types can stand. */
    cxx_insert(tokens, text, " extern \"C++\" { " EXPORTED);
    add_prototype(tokens, text, token, parameter_count);
    cxx_insert(tokens, text, " __asm__(\"aclrtlaunch_%.*s\");", length, kernel);
    add_prototype(tokens, text, token, parameter_count);
    cxx_insert(tokens, text,
               " { return ::asc_program::launch_loosely(asc_launcher_%.*s, ::asc_program::Site(), "
               "asc_blocks, asc_in",
               length, kernel);
    for (size_t i = 0; i < parameter_count; i++)
        cxx_insert(tokens, text, ", asc_%zu", i);
    cxx_insert(tokens, text, "); } }");
}
