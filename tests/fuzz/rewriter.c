/* The entry for libFuzzer: the rewriter keeps every line, and touches only Ascend C. */
#include "loader/rewrite/rewrite.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static size_t count_lines(const char *text, size_t length)
{
    size_t lines = 0;
    for (size_t i = 0; i < length; i++)
        lines += text[i] == '\n';
    return lines;
}

static bool has_special_word(const char *text, size_t length)
{
    static const char *const parts[] = {"__",    "KERNEL_TASK", "aicore",     "block_", "template",
                                        "Shape", "Stride",      "GetPhyAddr", "asc_",   "by_bytes"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (memmem(text, length, parts[i], strlen(parts[i])))
            return true;
    return false;
}

static void expect_lines_kept_in_operator(const char *text, size_t length)
{
    char *result;
    size_t result_length;
    FILE *to = open_memstream(&result, &result_length);
    if (!to || !cxx_rewrite_operator(text, length, true, to, &(cxx_needs){0}) || fclose(to) != 0)
        errx(EXIT_FAILURE, "the rewriter failed on an operator");
    if (count_lines(text, length) != count_lines(result, result_length))
        errx(EXIT_FAILURE, "an operator's lines moved");
    free(result);
}

static void expect_sound(const char *text, size_t length, bool is_inert)
{
    char *result;
    size_t result_length;
    cxx_summary summary;
    FILE *to = open_memstream(&result, &result_length);
    if (!to || !cxx_rewrite(text, length, 1, to, &summary) || fclose(to) != 0)
        errx(EXIT_FAILURE, "the rewriter failed");
    if (count_lines(text, length) != count_lines(result, result_length))
        errx(EXIT_FAILURE, "lines moved");
    const bool is_plain = summary.launches == 0 && !has_special_word(text, length);
    if ((is_plain || is_inert) && (result_length != length || memcmp(result, text, length) != 0))
        errx(EXIT_FAILURE, "text with nothing to rewrite changed");
    free(result);
    expect_lines_kept_in_operator(text, length);
}

/* Whatever stands between these is no code, unless it closes them. */
static void expect_inert(const uint8_t *data, size_t size, const char *open, const char *close)
{
    char *text = malloc(strlen(open) + size + strlen(close) + 1);
    if (!text)
        return;
    char *inside = stpcpy(text, open), *end = stpcpy(mempcpy(inside, data, size), close);
    const bool is_closed_once =
        *close && memmem(inside, (size_t)(end - inside), close, strlen(close)) == inside + size;
    expect_sound(text, (size_t)(end - text), is_closed_once);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    expect_inert(data, size, "", "");
    expect_inert(data, size, "/* ", "*/");
    expect_inert(data, size, "u8R\"x(", ")x\"");
    return 0;
}
