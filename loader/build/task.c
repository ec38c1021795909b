#include "loader/build/task.h"

#include <string.h>

static const struct {
    const char *name;   /* in KERNEL_TASK_TYPE */
    const char *number; /* of its ASCENDC_TPL_* twin */
    asc_launch_kind kind;
} types[] = {
    {"KERNEL_TYPE_AIV_ONLY", "0", ASC_LAUNCH_VECTOR},
    {"KERNEL_TYPE_AIC_ONLY", "1", ASC_LAUNCH_CUBE},
    {"KERNEL_TYPE_MIX_AIV_1_0", "4", ASC_LAUNCH_VECTOR},
    {"KERNEL_TYPE_MIX_AIC_1_0", "5", ASC_LAUNCH_CUBE},
    {"KERNEL_TYPE_MIX_AIC_1_1", "6", ASC_LAUNCH_MIXED_1_1},
    {"KERNEL_TYPE_MIX_AIC_1_2", "7", ASC_LAUNCH_MIXED_1_2},
};

static bool is_named(const char *word, asc_launch_kind *kind)
{
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (loader_is(word, types[i].name) || loader_is(word, types[i].number))
            return *kind = types[i].kind, true;
    return false;
}

/* It may have a namespace before it. */
static const char *last_of(loader_list tokens)
{
    return loader_token(tokens, tokens.count - 1);
}

static bool is_qualified(loader_list qualifiers, asc_launch_kind *kind)
{
    const char *text = loader_spell(qualifiers);
    if (loader_contains(qualifiers, "__vector__") || strstr(text, "__mix__(0,"))
        *kind = ASC_LAUNCH_VECTOR;
    else if (loader_contains(qualifiers, "__cube__") || strstr(text, "__mix__(1,0)"))
        *kind = ASC_LAUNCH_CUBE;
    else if (loader_contains(qualifiers, "__mix__"))
        *kind = strstr(text, "__mix__(1,1)") ? ASC_LAUNCH_MIXED_1_1 : ASC_LAUNCH_MIXED_1_2;
    else
        return false;
    return true;
}

bool loader_task_declared(const loader_survey *survey, const loader_choice *choice, uint64_t key,
                          asc_launch_kind *kind)
{
    if (choice->kernel_type && is_named(choice->kernel_type, kind))
        return true;
    const loader_list *given;
    uint64_t its_key;
    for (size_t at = 0; (given = loader_survey_next(survey, "KERNEL_TASK_TYPE", &at));)
        if (loader_evaluate(given[0], &its_key) && its_key == key)
            return is_named(last_of(given[1]), kind);
    size_t at = 0;
    if ((given = loader_survey_next(survey, "KERNEL_TASK_TYPE_DEFAULT", &at)))
        return is_named(last_of(given[0]), kind);
    return is_qualified(survey->entry.qualifiers, kind);
}

static bool has_any(loader_list tokens, const char *words)
{
    for (size_t i = 0; i < tokens.count; i++)
        if (loader_is_word(tokens.items[i]) && loader_among(tokens.items[i], words))
            return true;
    return false;
}

asc_launch_kind loader_task_possible(loader_list tokens)
{
    if (has_any(tokens, "asc_cube_only"))
        return ASC_LAUNCH_CUBE;
    if (has_any(tokens, "REGIST_MATMUL_OBJ"))
        return ASC_LAUNCH_MIXED_1_2;
    if (!has_any(tokens, "Mmad mad Fixpipe LoadData Matmul MatmulImpl"))
        return ASC_LAUNCH_VECTOR;
    return has_any(tokens, "ASCEND_IS_AIV AIV VECIN VECOUT VECCALC CrossCoreSetFlag "
                           "CrossCoreWaitFlag ffts_cross_core_sync wait_flag_dev SyncAll")
               ? ASC_LAUNCH_MIXED_1_2
               : ASC_LAUNCH_CUBE;
}

bool loader_task_multiplies(loader_list symbols)
{
    for (size_t i = 0; i < symbols.count; i++)
        if (loader_starts(symbols.items[i], "asc_mmad") ||
            loader_starts(symbols.items[i], "asc_matmul") ||
            loader_starts(symbols.items[i], "asc_fixpipe") ||
            loader_starts(symbols.items[i], "asc_load_data"))
            return true;
    return false;
}
