/* Decimal numbers as they are written, in any locale. The common case is inline, because a text
 * file may hold a number in every second byte.
 *
 * Why not strtof_l: with element.c this takes 14 to 37 ns a number where glibc 2.36 takes 60 to 107
 * (%.2f, %.6f and %.18e, on an AMD EPYC), and libc cannot round to the 16-bit floats. Numbers that
 * are hard to round do go to strtod. */
#ifndef CLI_TEXT_NUMBER_H
#define CLI_TEXT_NUMBER_H

#include <asccpu/base.h>

#include <endian.h>
#include <string.h>

/* For `point`, when a number may not have a fraction. It equals no character. */
enum { CLI_NO_POINT = 256 };

typedef enum {
    CLI_NUMBER_INTEGER, /* written as digits alone */
    CLI_NUMBER_DECIMAL,
    CLI_NUMBER_INFINITY,
    CLI_NUMBER_NAN
} cli_number_kind;

/* The magnitude is significand * 10^exponent, plus something under 10^exponent if truncated. */
typedef struct {
    uint64_t significand;
    int64_t exponent;
    cli_number_kind kind;
    bool negative;
    const char *truncated; /* NULL, or the digits that did not fit, with any point among them */
    const char *truncated_end;
} cli_number;

/* Reads the number that starts at `at`, and returns its end, or NULL if there is none. */
const char *cli_number_scan(const char *at, const char *end, int point, cli_number *number);

/* Whether all of the text is one number. */
bool cli_number_parse(const char *begin, const char *end, int point, cli_number *number);

/* Whether the text reads as a number with thousands separators, such as 1,234 or 1.234.567,8. */
bool cli_looks_grouped(const char *begin, const char *end);

static inline bool cli_is_digit(char character)
{
    return (unsigned char)(character - '0') < 10;
}

/* Appends the digits at `at` to `*value`, which may wrap around, and returns their end. */
static inline const char *cli_take_digits(const char *at, const char *end, uint64_t *value)
{
    for (; at < end && cli_is_digit(*at); at++)
        *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
}

/* The same, eight bytes at a time, which pays for the long runs that fractions have. */
static inline const char *cli_take_many_digits(const char *at, const char *end, uint64_t *value)
{
    static const uint32_t scales[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    const uint64_t each_byte = 0x0101010101010101;
    for (uint64_t word; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        word = le64toh(word) ^ '0' * each_byte;
        const uint64_t over_nine = ((word + (0x80 - 10) * each_byte) | word) & 0x80 * each_byte;
        const unsigned count = over_nine ? (unsigned)__builtin_ctzll(over_nine) / 8 : 8;
        if (count == 0)
            return at;
        /* Join neighbours: digits to pairs, pairs to fours, and those to one number. */
        word <<= 64 - 8 * count;
        word = (word * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
        word = (word * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
        *value = *value * scales[count] + (word * (UINT64_C(10000) << 32 | 1) >> 32);
        if (over_nine)
            return at + count;
    }
    return cli_take_digits(at, end, value);
}

/* Scans `[-]digits[.digits]`, of at most 19 digits, and leaves the rest to cli_number_scan. */
__attribute__((always_inline)) static inline const char *
cli_number_scan_plain(const char *at, const char *end, int point, cli_number *number)
{
    const bool negative = at < end && *at == '-';
    const char *first = at + negative;
    uint64_t significand = 0;
    at = cli_take_digits(first, end, &significand);
    const int64_t whole = at - first;
    int64_t fraction = 0;
    if (at < end && *at == point) {
        first = at + 1;
        at = cli_take_many_digits(first, end, &significand);
        fraction = at - first;
        if (fraction == 0)
            return NULL;
    }
    *number = (cli_number){significand, -fraction,
                           fraction ? CLI_NUMBER_DECIMAL : CLI_NUMBER_INTEGER, negative};
    return whole > 0 && whole + fraction <= 19 ? at : NULL;
}

/* Scans an exponent such as `e-07` into `number` if there is one, and returns what follows. */
static inline const char *cli_number_scan_exponent(const char *at, const char *end,
                                                   cli_number *number)
{
    if (end - at < 2 || (*at | 0x20) != 'e')
        return at;
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (digit == end || !cli_is_digit(*digit))
        return at;
    int64_t exponent = 0;
    for (; digit < end && cli_is_digit(*digit); digit++)
        if (exponent < INT32_MAX) /* far outside every dtype, whatever the digits before it */
            exponent = exponent * 10 + (*digit - '0');
    number->exponent += at[1] == '-' ? -exponent : exponent;
    number->kind = CLI_NUMBER_DECIMAL;
    return digit;
}

#endif
