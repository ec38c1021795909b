#include "loader/build/survey.h"

#include "loader/build/failure.h"
#include "loader/build/includes.h"
#include "loader/build/quirks.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char kept_macros[] =
    "__global__ __vector__ __cube__ __mix__ __ubuf__ __simt_vf__ KERNEL_TASK_TYPE "
    "KERNEL_TASK_TYPE_DEFAULT "
    "REGISTER_TILING_DEFAULT REGISTER_TILING_FOR_TILINGKEY REGIST_MATMUL_OBJ ASCEND_IS_AIV "
    "ASCENDC_TPL_ARGS_DECL ASCENDC_TPL_SEL";

loader_unit loader_kernel_unit(const loader_request *request, const asc_chip *chip, asc_core core)
{
    loader_unit unit = {.prelude = "kernel/kernel.h"};
    const bool is_cube = core == ASC_CUBE_CORE;
    LOADER_ADD(&unit.flags, "-DASC_COMPAT_KERNEL_BUILD",
               loader_format("-D__CCE_AICORE__=%d", (int)chip->aicore),
               loader_format("-D__NPU_ARCH__=%d", (int)chip->npu_arch),
               loader_format("-D%s", is_cube ? chip->cube_macro : chip->vector_macro));
    const char *kind = is_cube ? "CUBE" : "VEC";
    if (chip->features & ASC_FEATURE_SPLIT_CORES)
        LOADER_ADD(&unit.flags, loader_format("-D__DAV_%s__", kind),
                   loader_format("-D__DAV_C%d_%s__", (int)chip->aicore, kind),
                   loader_format("-DSPLIT_CORE_%s", kind));
    for (size_t i = 0; i < request->defines.count; i++)
        LOADER_ADD(&unit.flags, "-D", request->defines.items[i]);
    return unit;
}

static const char *in_capitals(const char *name)
{
    char *capitals = loader_format("%s", name);
    for (char *letter = capitals; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return capitals;
}

static void define_unless_given(loader_list *lines, const char *name, const char *value)
{
    loader_add(lines, loader_format("#ifndef %s\n#define %s %s\n#endif\n", name, name, value));
}

const char *loader_variant_macros(const loader_variant *variant)
{
    const asc_op *op = variant->loaded->op;
    const loader_signature *signature = variant->signature;
    loader_list lines = {0};
    loader_add(&lines,
               loader_format("#undef TILING_KEY_VAR\n#define TILING_KEY_VAR %" PRIu64 "UL\n",
                             variant->key));
    for (int side = ASC_OP_SIDES; side-- > 0;)
        for (size_t i = 0; i < op->port_count[side]; i++) {
            const char *name = in_capitals(op->ports[side][i].name);
            const asc_compat_dtype dtype = asc_compat_dtype_of(signature->dtypes[side][i]);
            if (dtype.kernel_type)
                define_unless_given(&lines, loader_format("DTYPE_%s", name), dtype.kernel_type);
            loader_add(&lines, loader_format("#define ORIG_DTYPE_%s %" PRId32
                                             "\n#define FORMAT_%s %" PRId32 "\n",
                                             name, dtype.code, name, signature->formats[side][i]));
        }
    const loader_list declared = variant->loaded->folder.recipe.kernel_macros;
    for (size_t i = 0; i < declared.count; i++) {
        char *value = loader_format("%s", declared.items[i] + strlen("-D"));
        const char *name = strsep(&value, "=");
        define_unless_given(&lines, name, value ? value : "1");
    }
    return loader_join(lines, "");
}

static const char *source_of(const loader_survey *survey, const loader_variant *variant)
{
    const loader_operator *loaded = variant->loaded;
    const loader_list macros = loader_split(kept_macros, " ");
    loader_list lines = {0};
    LOADER_ADD(&lines, "#include <kernel/kernel.h>\n", loader_show_device_code(survey),
               loader_variant_macros(variant));
    for (size_t i = 0; i < macros.count; i++)
        loader_add(&lines, loader_format("#undef %s\n#define %s %s\n", macros.items[i],
                                         macros.items[i], macros.items[i]));
    /* In #if, the unknown word counts as 0. */
    LOADER_ADD(&lines, "#undef TILING_KEY_IS\n",
               "#define TILING_KEY_IS(key) (TILING_KEY_VAR == asc_known_key + (key))\n",
               (LOADER_START_MARK ";\n"),
               loader_cache_include(&loaded->compiler.cache, loaded->entry.file),
               "#ifdef ASCENDC_CUBE_ONLY\nasc_cube_only\n#endif\n");
    return loader_join(lines, "");
}

asc_status loader_survey_take(loader_build *build, const loader_variant *variant, asc_core core,
                              loader_survey *survey)
{
    const loader_operator *loaded = variant->loaded;
    *survey =
        (loader_survey){.entry = loaded->entry,
                        .unit = loader_kernel_unit(loaded->request, loaded->folder.chip, core)};
    ASC_TRY(loader_find_includes(build, &loaded->folder, LOADER_KERNEL,
                                 (loader_list){&survey->entry.file, 1}, &survey->unit,
                                 &survey->files));
    /* One survey serves every key, unless #if may test it. */
    loader_variant general = *variant;
    general.key = loader_survey_mentions(survey, "TILING_KEY_VAR") ? variant->key : 0;
    loader_unit unit = survey->unit;
    unit.product = LOADER_PREPROCESSED;
    unit.prelude = NULL;
    ASC_TRY(loader_cache_store(&loaded->compiler.cache, source_of(survey, &general), "cpp",
                               &unit.source));
    ASC_TRY(loader_compile(build, &unit, 1));
    if (unit.errors)
        return build->is_quiet ? ASC_ERR_BUILD : loader_explain_errors(&unit, 1);
    survey->digest = loader_stem(unit.output);
    if (!(survey->text = loader_read(unit.output, NULL)))
        return asc_fail(ASC_ERR_BUILD, "cannot read %s", unit.output);
    survey->tokens = loader_tokens(survey->text);
    return loader_entry_confirm(survey->tokens, loaded->op->name, &survey->entry);
}

const loader_list *loader_survey_next(const loader_survey *survey, const char *macro, size_t *at)
{
    for (; *at < survey->tokens.count; ++*at)
        if (loader_is(survey->tokens.items[*at], macro)) {
            *at += *loader_token(survey->tokens, *at + 1) == '+' ? 2 : 1;
            return loader_arguments(survey->tokens, *at);
        }
    return NULL;
}

bool loader_survey_mentions(const loader_survey *survey, const char *texts)
{
    for (size_t i = 0; i < survey->files.count; i++)
        if (loader_mentions(survey->files.items[i], texts))
            return true;
    return false;
}

static bool evaluate_word(const char *word, uint64_t *value)
{
#define DTYPE(name, code, ...) {"C_DT_" #name, code},
#define FORMAT(name, code) {"C_FORMAT_" #name, code},
    static const struct {
        const char *name;
        uint64_t value;
    } constants[] = {
        {"false", 0}, {"true", 1}, ASC_COMPAT_DTYPE_TABLE(DTYPE) ASC_COMPAT_FORMAT_TABLE(FORMAT)};
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++)
        if (loader_is(word, constants[i].name))
            return *value = constants[i].value, true;
    char *end;
    *value = loader_starts(word, "0b") ? strtoull(word + 2, &end, 2) : strtoull(word, &end, 0);
    return isdigit((unsigned char)*word) && !end[strspn(end, "uUlL")];
}

/* Splits at the first of the loosest operators. */
/* NOLINTNEXTLINE(misc-no-recursion) */
bool loader_evaluate(loader_list tokens, uint64_t *value)
{
    static const char marks[] = "|+*";
    if (tokens.count <= 1)
        return evaluate_word(loader_token(tokens, 0), value);
    for (const char *mark = marks; *mark; mark++)
        for (size_t at = 0; at < tokens.count; at = loader_closing(tokens, at) + 1) {
            uint64_t right;
            if (*tokens.items[at] != *mark)
                continue;
            if (!loader_evaluate((loader_list){tokens.items, at}, value) ||
                !loader_evaluate((loader_list){tokens.items + at + 1, tokens.count - at - 1},
                                 &right))
                return false;
            *value = *mark == '|' ? *value | right : *mark == '+' ? *value + right : *value * right;
            return true;
        }
    return *tokens.items[0] == '(' && loader_closing(tokens, 0) == tokens.count - 1 &&
           loader_evaluate((loader_list){tokens.items + 1, tokens.count - 2}, value);
}
