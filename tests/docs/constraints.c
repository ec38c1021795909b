/* Prints docs/constraints.md from the table that the checker reads. */
#include "runtime/vector/constraints.h"

#include <stdio.h>

#define CHIPS "910B | 310P | 310B | 950 |\n|---|---|---|---|---|\n"

static const char introduction[] =
    "# What each chip allows\n\n"
    "On a named platform, [the checker](checker.md) holds each basic call against its row here, "
    "and\n"
    "reports a dtype or a mode that is not listed as `unsupported`. The platform `host` allows "
    "all\n"
    "that asccpu can compute. [library.md](library.md) has the high-level calls.\n\n"
    "The rows were read from the vendor's reference pages and sources for CANN 9.0.0, not tried on "
    "a\n"
    "chip. `tests/docs/constraints` prints this page from `runtime/vector/constraint_table.c`.\n\n"
    "## Calls\n\nNumbers in brackets are the rules below, and a dash is a call that the chip "
    "lacks.\n\n"
    "| Call | " CHIPS;

static void print_dtypes(uint32_t dtypes)
{
    for (asc_dtype dtype = ASC_INT8; dtypes >> dtype; dtype++) {
        const char *name = asc_dtype_name(dtype);
        if (dtypes >> dtype & 1)
            printf(" %.*s%s", dtype == ASC_BFLOAT16 ? 2 : 1, name,
                   name + strcspn(name, "123456789"));
    }
}

static void print_call(const asc_call_row *row)
{
    printf("| %s |", row->name);
    for (const asc_constraint *on = row->on; on < row->on + ASC_FAMILIES; on++) {
        print_dtypes(on->dtypes);
        for (uint32_t left = on->rules; left; left &= left - 1)
            printf("%s%d%s", left == on->rules ? " (" : ", ", __builtin_ctz(left) + 1,
                   left & (left - 1) ? "" : ")");
        fputs(on->dtypes ? " |" : " - |", stdout);
    }
    putchar('\n');
}

static void print_cast(const asc_cast_row *row)
{
    static const char letters[] = "NRFCATO";
    printf("| %s to %s |", asc_dtype_name(row->src), asc_dtype_name(row->dst));
    for (int family = 0; family < ASC_FAMILIES; family++) {
        for (unsigned left = row->modes[family]; left; left &= left - 1)
            printf(" %c", letters[__builtin_ctz(left)]);
        fputs(row->modes[family] ? " |" : " - |", stdout);
    }
    putchar('\n');
}

int main(void)
{
    fputs(introduction, stdout);
    for (int call = 0; call < ASC_BASIC_CALLS; call++)
        if (asc_call_table[call].name)
            print_call(&asc_call_table[call]);

    fputs("\n## Rules\n\n| | |\n|---|---|\n", stdout);
#define PRINT_RULE(constant, meaning) printf("| %d | %s |\n", ASC_BIT_OF_##constant + 1, meaning);
    ASC_RULE_TABLE(PRINT_RULE)

    fputs("\n## Cast\n\nThe modes are `CAST_NONE` (N), `CAST_RINT` (R), `CAST_FLOOR` (F), "
          "`CAST_CEIL` (C),\n"
          "`CAST_ROUND` (A), `CAST_TRUNC` (T) and `CAST_ODD` (O).\n\n| Pair | " CHIPS,
          stdout);
    for (const asc_cast_row *row = asc_cast_table; row->src; row++)
        print_cast(row);
    return 0;
}
