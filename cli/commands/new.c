/* asccpu new: a copy of cli/template, with a name filled in. */
#include "cli/commands/command.h"
#include "cli/data.h"
#include "cli/files/drafts.h"
#include "loader/memory.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A folder comes before what it holds. */
static const char *const folders[] = {"", "op_host", "op_kernel", "tests", "tests/assets"};
static const char *const files[] = {"op_host/NAME.cpp", "op_kernel/NAME.cpp",
                                    "op_kernel/NAME_tiling.h", "tests/assets/golden.py"};
enum { FOLDER_COUNT = sizeof folders / sizeof *folders, FILE_COUNT = sizeof files / sizeof *files };

/* The kernel's entry cannot have these names. */
static const char taken[] =
    "alignas alignof and asm auto bool break case catch char class compl const constexpr continue "
    "decltype default delete do double else enum explicit export extern false float for friend ge "
    "goto half if inline int linux long main mutable namespace new noexcept not nullptr operator "
    "or "
    "private protected public register return short signed sizeof static std struct switch "
    "template "
    "this throw true try typedef typeid typename union unix unsigned using virtual void volatile "
    "while xor";

typedef struct {
    char *snake, *camel;
} spellings;

static cli_status spell(const char *folder, spellings *name)
{
    const loader_list parts = loader_split(folder, "/");
    const char *word = parts.count ? parts.items[parts.count - 1] : "";
    *name = (spellings){LOADER_NEW(char, 2 * strlen(word) + 1), LOADER_NEW(char, strlen(word) + 1)};
    char *snake = name->snake, *camel = name->camel;
    bool is_name = isalpha((unsigned char)*word);
    for (const unsigned char *at = (const unsigned char *)word; is_name && *at; at++) {
        is_name = isalnum(*at) || *at == '_' || *at == '-';
        if (!isalnum(*at))
            continue;
        const bool is_first = camel == name->camel;
        const bool starts = is_first || !isalnum(at[-1]) || (isupper(*at) && !isupper(at[-1]));
        if (starts && !is_first)
            *snake++ = '_';
        *snake++ = (char)tolower(*at);
        *camel++ = (char)(starts ? toupper(*at) : tolower(*at));
    }
    if (!is_name)
        return cli_misuse("an operator's name is a letter, and then letters, digits, _ or -");
    if (loader_contains(loader_split(taken, " "), name->snake))
        return cli_misuse("C++ has another use for '%s'", name->snake);
    return CLI_DONE;
}

static const char *replaced(const char *text, const char *mark, const char *word)
{
    loader_list pieces = {0};
    for (const char *found; (found = strstr(text, mark)); text = found + strlen(mark))
        loader_add(&pieces, loader_format("%.*s", (int)(found - text), text));
    loader_add(&pieces, text);
    return loader_join(pieces, word);
}

static cli_status write_files(const char *folder, const spellings *name)
{
    for (size_t i = 0; i < FILE_COUNT; i++) {
        const char *source;
        CLI_TRY(cli_data_find(loader_format("cli/template/%s.in", files[i]), &source));
        const char *text = loader_read(source, NULL);
        if (!text)
            return cli_fail("%s: %s", source, strerror(errno));
        text = replaced(replaced(text, "@name@", name->snake), "@Name@", name->camel);
        const char *path = loader_format("%s/%s", folder, replaced(files[i], "NAME", name->snake));
        CLI_TRY(cli_output_bytes(path, text, strlen(text)));
    }
    return CLI_DONE;
}

static cli_status create(const cli_arguments *arguments)
{
    const char *folder = arguments->operands[0];
    spellings name;
    CLI_TRY(spell(folder, &name));
    size_t made = 0;
    while (made < FOLDER_COUNT && mkdir(loader_format("%s/%s", folder, folders[made]), 0777) == 0)
        made++;
    const cli_status status = made == FOLDER_COUNT
                                  ? cli_drafts_finish(write_files(folder, &name))
                                  : cli_fail("cannot make %s: %s", folder, strerror(errno));
    while (status != CLI_DONE && made-- > 0)
        rmdir(loader_format("%s/%s", folder, folders[made]));
    if (status == CLI_DONE)
        printf("%s holds the operator %s. Next: asccpu test %s\n", folder, name.camel, folder);
    return status;
}

const cli_command cli_new_command = {
    .name = "new",
    .summary = "start an Ascend C operator",
    .usage = "NAME",
    .description = "Makes the folder NAME, with an operator that works and passes 'asccpu test':\n"
                   "its definition and tiling function, a double-buffered kernel for float32 and\n"
                   "float16, and a reference in NumPy.\n",
    .examples = "  asccpu new my_add && asccpu test my_add\n",
    .least_operands = 1,
    .most_operands = 1,
    .run = create,
};
