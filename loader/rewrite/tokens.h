/* C++ text as tokens, and edits to them that leave every line where it was. */
#ifndef ASC_LOADER_REWRITE_TOKENS_H
#define ASC_LOADER_REWRITE_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Punctuation comes a character at a time, except for `::`, `->` and `...`. */
typedef enum { CXX_NOTHING, CXX_WORD, CXX_LITERAL, CXX_PUNCTUATION } cxx_token_kind;

typedef struct {
    const char *text;
    size_t length;
    cxx_token_kind kind;
    bool is_system; /* from a system header, by the line markers; ours are among them */
    bool is_erased;
    size_t partner;       /* of a round, square or curly bracket; 0 if it has none */
    char *before, *after; /* inserted text */
} cxx_token;

/* items[0] and items[count] are CXX_NOTHING, so that a scan stops at either end. Comments and
 * directives are not tokens. */
typedef struct {
    const char *text;
    size_t length;
    cxx_token *items;
    size_t count;
    bool is_out_of_memory;
} cxx_tokens;

/* `text` has a terminator after its `length` bytes, and outlives the tokens. The caller frees them,
 * even if this fails for lack of memory. */
bool cxx_tokens_read(const char *text, size_t length, cxx_tokens *tokens);
void cxx_tokens_free(cxx_tokens *tokens);

/* An index out of range is no token. */
bool cxx_is(const cxx_tokens *tokens, size_t index, const char *text);
bool cxx_is_word(const cxx_tokens *tokens, size_t index);
/* `words` are separated by blanks. */
bool cxx_is_among(const cxx_tokens *tokens, size_t index, const char *words);
bool cxx_are_alike(const cxx_tokens *tokens, size_t a, size_t b);
/* Whether the next token follows with nothing between. */
bool cxx_touches_next(const cxx_tokens *tokens, size_t index);

/* The next token, or the one after the brackets that this one opens. */
size_t cxx_skip(const cxx_tokens *tokens, size_t index);
/* The first of `words` from `first` to before `end`, outside any brackets there; or 0. */
size_t cxx_find(const cxx_tokens *tokens, size_t first, size_t end, const char *words);
/* Whether one is there, inside brackets too. */
bool cxx_mentions(const cxx_tokens *tokens, size_t first, size_t end, const char *words);
/* The token after the statement that starts at `i`. */
size_t cxx_statement_end(const cxx_tokens *tokens, size_t i);
/* The innermost bracket that is open at this token; 0 if none is. */
size_t cxx_enclosing(const cxx_tokens *tokens, size_t index);
/* The other end of a template's `<` or `>`; 0 if there is none. */
size_t cxx_angle_partner(const cxx_tokens *tokens, size_t index);

/* Writes the tokens from `first` to before `end` on one line, without edits. */
void cxx_spell(const cxx_tokens *tokens, size_t first, size_t end, FILE *to);

void cxx_erase(cxx_tokens *tokens, size_t first, size_t end);
/* Adds to a token's `before` or `after`. The text must have no line break. */
__attribute__((format(printf, 3, 4))) void cxx_insert(cxx_tokens *tokens, char **place,
                                                      const char *format, ...);

/* The text with its edits. */
void cxx_tokens_write(const cxx_tokens *tokens, FILE *to);

#endif
