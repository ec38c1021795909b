/* Splits C++ text into tokens, pairs their brackets, and writes them back with edits. */
#include "loader/rewrite/tokens.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_RAW_DELIMITER = 16 };

static bool is_letter(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static const char *line_end(const char *at, const char *end)
{
    for (; at < end && *at != '\n'; at++)
        at += *at == '\\' && at[1] == '\n';
    return at;
}

static const char *past(const char *at, const char *end, const char *text, size_t length)
{
    const char *found = memmem(at, (size_t)(end - at), text, length);
    return found ? found + length : end;
}

static const char *quoted_end(const char *at, const char *end)
{
    const char quote = *at++;
    for (; at < end && *at != quote && *at != '\n'; at++)
        at += *at == '\\' && at + 1 < end;
    return at + (at < end && *at == quote);
}

/* `at` is its opening quote. */
static const char *raw_string_end(const char *at, const char *end)
{
    const size_t length = strcspn(at + 1, "() \\\n");
    if (length > LONGEST_RAW_DELIMITER || at[1 + length] != '(')
        return quoted_end(at, end);
    char closing[LONGEST_RAW_DELIMITER + 3];
    snprintf(closing, sizeof closing, ")%.*s\"", (int)length, at + 1);
    return past(at + length + 2, end, closing, length + 2);
}

static bool is_raw_prefix(const char *at, size_t length)
{
    return at[length - 1] == 'R' && (length == 1 || (length == 2 && strchr("uUL", *at)) ||
                                     (length == 3 && strncmp(at, "u8", 2) == 0));
}

static const char *number_end(const char *at)
{
    while (is_letter(*at) || *at == '.' || (*at == '\'' && is_letter(at[1])) ||
           ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    return at;
}

static cxx_token token_at(const char *at, const char *end)
{
    const char *stop = at + 1;
    cxx_token_kind kind = CXX_LITERAL;
    if (*at == '"' || *at == '\'') {
        stop = quoted_end(at, end);
    } else if (isdigit((unsigned char)*at)) {
        stop = number_end(at);
    } else if (is_letter(*at)) {
        while (is_letter(*stop))
            stop++;
        if (*stop == '"' && is_raw_prefix(at, (size_t)(stop - at)))
            stop = raw_string_end(stop, end);
        else
            kind = CXX_WORD;
    } else {
        kind = CXX_PUNCTUATION;
        if ((*at == ':' && at[1] == ':') || (*at == '-' && at[1] == '>'))
            stop = at + 2;
        else if (*at == '.' && at[1] == '.' && at[2] == '.')
            stop = at + 3;
    }
    return (cxx_token){at, (size_t)(stop - at), kind};
}

/* A line marker is `# LINE "FILE" FLAGS`, and the flag 3 means a system header. */
static void read_directive(const char *at, const char *stop, bool *is_system)
{
    const char *quote = memrchr(at, '"', (size_t)(stop - at));
    if (quote && at[1] == ' ' && isdigit((unsigned char)at[2]))
        *is_system = memchr(quote, '3', (size_t)(stop - quote)) != NULL;
}

static bool append(cxx_tokens *tokens, size_t *capacity, cxx_token token)
{
    if (tokens->count == *capacity) {
        cxx_token *more = reallocarray(tokens->items, *capacity = 2 * *capacity + 64, sizeof *more);
        if (!more)
            return false;
        tokens->items = more;
    }
    tokens->items[tokens->count++] = token;
    return true;
}

static char symbol(const cxx_tokens *tokens, size_t index)
{
    const cxx_token *token = &tokens->items[index < tokens->count ? index : 0];
    return (char)(token->kind == CXX_PUNCTUATION && token->length == 1 ? *token->text : 0);
}

/* While a bracket is open, its `partner` is the open bracket around it. */
static void pair_brackets(cxx_tokens *tokens)
{
    cxx_token *items = tokens->items;
    size_t open = 0;
    for (size_t i = 1; i < tokens->count; i++) {
        const char c = symbol(tokens, i);
        if (c == '(' || c == '[' || c == '{') {
            items[i].partner = open;
            open = i;
        } else if (open && (c == ')' || c == ']' || c == '}')) {
            items[i].partner = open;
            open = items[open].partner;
            items[items[i].partner].partner = i;
        }
    }
    for (size_t outer; open; open = outer) {
        outer = items[open].partner;
        items[open].partner = 0;
    }
}

bool cxx_tokens_read(const char *text, size_t length, cxx_tokens *tokens)
{
    *tokens = (cxx_tokens){text, length};
    const char *end = text + length;
    size_t capacity = 0;
    bool starts_line = true, is_system = false;
    if (!append(tokens, &capacity, (cxx_token){text}))
        return false;
    for (const char *at = text, *stop; at < end; at = stop) {
        if (isspace((unsigned char)*at) || !*at) {
            starts_line |= *at == '\n';
            stop = at + 1;
        } else if (*at == '/' && at[1] == '*') {
            stop = past(at + 2, end, "*/", 2);
        } else if (*at == '/' && at[1] == '/') {
            stop = line_end(at, end);
        } else if (*at == '#' && starts_line) {
            read_directive(at, stop = line_end(at, end), &is_system);
        } else {
            cxx_token token = token_at(at, end);
            token.is_system = is_system;
            if (!append(tokens, &capacity, token))
                return false;
            starts_line = false;
            stop = at + token.length;
        }
    }
    if (!append(tokens, &capacity, (cxx_token){end}))
        return false;
    tokens->count--;
    pair_brackets(tokens);
    return true;
}

void cxx_tokens_free(cxx_tokens *tokens)
{
    for (size_t i = 0; i < tokens->count; i++) {
        free(tokens->items[i].before);
        free(tokens->items[i].after);
    }
    free(tokens->items);
}

static bool matches(const cxx_tokens *tokens, size_t index, const char *text, size_t length)
{
    return index < tokens->count && tokens->items[index].length == length &&
           memcmp(tokens->items[index].text, text, length) == 0;
}

bool cxx_is(const cxx_tokens *tokens, size_t index, const char *text)
{
    return matches(tokens, index, text, strlen(text));
}

bool cxx_is_word(const cxx_tokens *tokens, size_t index)
{
    return index < tokens->count && tokens->items[index].kind == CXX_WORD;
}

bool cxx_is_among(const cxx_tokens *tokens, size_t index, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' '))
        if (matches(tokens, index, words, length = strcspn(words, " ")))
            return true;
    return false;
}

bool cxx_are_alike(const cxx_tokens *tokens, size_t a, size_t b)
{
    return b < tokens->count && matches(tokens, a, tokens->items[b].text, tokens->items[b].length);
}

bool cxx_touches_next(const cxx_tokens *tokens, size_t index)
{
    return index < tokens->count &&
           tokens->items[index].text + tokens->items[index].length == tokens->items[index + 1].text;
}

size_t cxx_skip(const cxx_tokens *tokens, size_t index)
{
    const size_t partner = index < tokens->count ? tokens->items[index].partner : 0;
    return (partner > index ? partner : index) + 1;
}

size_t cxx_find(const cxx_tokens *tokens, size_t first, size_t end, const char *words)
{
    for (size_t i = first; i < end; i = cxx_skip(tokens, i))
        if (cxx_is_among(tokens, i, words))
            return i;
    return 0;
}

bool cxx_mentions(const cxx_tokens *tokens, size_t first, size_t end, const char *words)
{
    while (first < end && !cxx_is_among(tokens, first, words))
        first++;
    return first < end;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static size_t statement_end(const cxx_tokens *tokens, size_t i, size_t end, int depth)
{
    enum { DEEPEST = 64 };
    if (cxx_is_among(tokens, i, "if for while switch") && depth < DEEPEST) {
        const size_t head = i + 1 + cxx_is(tokens, i + 1, "constexpr");
        const size_t next = statement_end(tokens, cxx_skip(tokens, head), end, depth + 1);
        return cxx_is(tokens, next, "else") ? statement_end(tokens, next + 1, end, depth + 1)
                                            : next;
    }
    if (cxx_is(tokens, i, "{"))
        return cxx_skip(tokens, i);
    return cxx_find(tokens, i, end, ";") ? cxx_find(tokens, i, end, ";") + 1 : end + 1;
}

size_t cxx_statement_end(const cxx_tokens *tokens, size_t i)
{
    return statement_end(tokens, i, tokens->count, 0);
}

size_t cxx_enclosing(const cxx_tokens *tokens, size_t index)
{
    for (size_t i = index; i-- > 1;) {
        const size_t partner = tokens->items[i].partner;
        if (partner > i)
            return i;
        i = partner ? partner : i;
    }
    return 0;
}

/* `<` and `>` as brackets, and not as part of `<<`, `<=` or `>=`. */
static int angle_depth(const cxx_tokens *tokens, size_t i)
{
    const char c = symbol(tokens, i);
    const char next = (char)(cxx_touches_next(tokens, i) ? symbol(tokens, i + 1) : 0);
    if (c == '<')
        return next != '<' && next != '=' && symbol(tokens, i - 1) != '<';
    return c == '>' && next != '=' ? -1 : 0;
}

size_t cxx_angle_partner(const cxx_tokens *tokens, size_t index)
{
    const bool forward = symbol(tokens, index) == '<';
    int64_t depth = forward ? 1 : -1;
    for (size_t i = index; (i = forward ? i + 1 : i - 1) > 0 && i < tokens->count;) {
        const size_t partner = tokens->items[i].partner;
        if (symbol(tokens, i) == ';' || (partner && (partner > i) != forward))
            break;
        if (partner)
            i = partner;
        else if ((depth += angle_depth(tokens, i)) == 0)
            return i;
    }
    return 0;
}

void cxx_spell(const cxx_tokens *tokens, size_t first, size_t end, FILE *to)
{
    for (size_t i = first; i < end; i++) {
        const cxx_token *token = &tokens->items[i];
        for (size_t c = 0; c < token->length && !token->is_erased; c++)
            fputc(token->text[c] == '\n' ? ' ' : token->text[c], to);
        if (i + 1 < end && !cxx_touches_next(tokens, i))
            fputc(' ', to);
    }
}

void cxx_erase(cxx_tokens *tokens, size_t first, size_t end)
{
    for (size_t i = first; i < end && i < tokens->count; i++)
        tokens->items[i].is_erased = true;
}

void cxx_insert(cxx_tokens *tokens, char **place, const char *format, ...)
{
    char *added, *whole;
    va_list values;
    va_start(values, format);
    const bool is_formatted = vasprintf(&added, format, values) >= 0;
    va_end(values);
    if (is_formatted && asprintf(&whole, "%s%s", *place ? *place : "", added) >= 0) {
        free(*place);
        *place = whole;
    } else {
        tokens->is_out_of_memory = true;
    }
    if (is_formatted)
        free(added);
}

/* Blanks stand for what is erased, so that most columns stay too. */
void cxx_tokens_write(const cxx_tokens *tokens, FILE *to)
{
    const char *written = tokens->text;
    for (size_t i = 1; i < tokens->count; i++) {
        const cxx_token *token = &tokens->items[i];
        if (!token->before && !token->after && !token->is_erased)
            continue;
        fwrite(written, 1, (size_t)(token->text - written), to);
        fputs(token->before ? token->before : "", to);
        for (size_t c = 0; c < token->length; c++)
            fputc(token->is_erased && token->text[c] != '\n' ? ' ' : token->text[c], to);
        fputs(token->after ? token->after : "", to);
        written = token->text + token->length;
    }
    fwrite(written, 1, (size_t)(tokens->text + tokens->length - written), to);
}
