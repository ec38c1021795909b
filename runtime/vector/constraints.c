/* Holding a call against its row of the table: `unsupported` and `imprecise`. */
#include "runtime/vector/constraints.h"
#include "runtime/vector/dtypes.h"

#include <stdio.h>

enum { RULES_OF_NAMED_CHIPS = ASC_RULE(ACCUMULATES) - 1 };

asc_family asc_family_of(const asc_block *block)
{
    switch (block->launch->chip->npu_arch) {
    case 2002:
        return ASC_ON_310P;
    case 3002:
        return ASC_ON_310B;
    case 3510:
        return ASC_ON_950;
    default:
        return ASC_ON_910B;
    }
}

uint32_t asc_rules_of(const asc_block *block, asc_basic_call call)
{
    const uint32_t rules = asc_call_table[call].on[asc_family_of(block)].rules;
    return rules & RULES_OF_NAMED_CHIPS && asc_is_host(block) ? rules & ~RULES_OF_NAMED_CHIPS
                                                              : rules;
}

void asc_check_constraints(asc_block *block, asc_basic_call call, uint32_t dtype, asc_extent extent)
{
    const asc_constraint *row = &asc_call_table[call].on[asc_family_of(block)];
    const char *chip = block->launch->chip->name;
    const asc_note unsupported = {ASC_FINDING_UNSUPPORTED};
    if (!asc_call_table[call].name || asc_is_host(block) || !(ASC_SET_ANY >> dtype & 1))
        return;
    if (!row->dtypes) {
        /* The C API has these on every platform, as the plain calls that they come to. */
        if (block->launch->is_ascend_c)
            asc_note_finding(block, &unsupported, "platform %s has no such call", chip);
    } else if (!(row->dtypes >> dtype & 1)) {
        asc_note_finding(block, &unsupported, "on platform %s this call has no %s; it has%s", chip,
                         asc_dtype_name((asc_dtype)dtype), asc_dtype_list(row->dtypes).text);
    } else if (row->rules & ASC_RULE(WIDE_BY_COUNT_ONLY) && extent.repeat &&
               asc_size_of(dtype) == 8) {
        asc_note_finding(block, &(asc_note){ASC_FINDING_UNSUPPORTED, .fix = "use the count form"},
                         "on platform %s this call has no repeat form for %s", chip,
                         asc_dtype_name((asc_dtype)dtype));
    }
    if (row->rules & ASC_RULE(ESTIMATES))
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_IMPRECISE, .is_warning = true,
                                     .fix = call == (asc_basic_call)ASC_RSQRT
                                                ? "use Sqrt, and then Div with a tensor of ones"
                                                : NULL},
                         "on platform %s the result is an estimate of 9 bits, up to %s off", chip,
                         call == (asc_basic_call)ASC_RSQRT ? "0.33%" : "0.29%");
}

void asc_check_cast_mode(asc_block *block, uint32_t dst, uint32_t src, asc_round_mode mode)
{
    static const char *const names[] = {"NONE", "RINT", "FLOOR", "CEIL", "ROUND", "TRUNC", "ODD"};
    const asc_cast_row *row = asc_cast_table;
    while (row->src && (row->src != src || row->dst != dst))
        row++;
    const unsigned modes = row->modes[asc_family_of(block)];
    if (!row->src || modes >> mode & 1 || asc_is_host(block))
        return;
    char list[sizeof " CAST_TRUNC" * ASC_COUNT_OF(names)] = " none";
    for (size_t i = 0, used = 0; i < ASC_COUNT_OF(names); i++)
        if (modes >> i & 1)
            used += (size_t)snprintf(list + used, sizeof list - used, " CAST_%s", names[i]);
    asc_note_finding(
        block,
        &(asc_note){ASC_FINDING_UNSUPPORTED,
                    .fix = dst == src ? "copy with DataCopy or Adds, or round with CAST_RINT"
                           : modes    ? "give one of those modes"
                                      : "cast in two steps, by way of half or float"},
        "on platform %s a cast from %s to %s with CAST_%s writes nothing; its modes are%s",
        block->launch->chip->name, asc_dtype_name((asc_dtype)src), asc_dtype_name((asc_dtype)dst),
        names[mode], list);
}

void asc_note_unsupported_at(asc_site site, const char *problem, const char *fix)
{
    asc_block *block = asc_block_enter(site, "asc_note_unsupported");
    if (block && problem && !asc_is_host(block))
        asc_note_finding(block, &(asc_note){ASC_FINDING_UNSUPPORTED, .fix = fix}, "%s", problem);
}
