#include "loader/build/kernel.h"

#include "loader/build/coverage.h"
#include "loader/build/dialects.h"
#include "loader/build/failure.h"
#include "loader/build/task.h"
#include "loader/build/wrapper.h"
#include "loader/messages.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Optimising takes a second or a few more. An unoptimised kernel spends about as long on this many
 * elements, or on far fewer if it is a loop over registers or threads, which is inline code. */
enum { HEAVY_ELEMENTS = 1 << 21, HEAVY_ELEMENTS_INLINE = 1 << 18 };
static const double heavy_run_seconds = 0.1, heavy_total_seconds = 2;

static bool is_to_be_looked_into(const loader_request *request)
{
    return request->explain || request->sanitize || request->coverage;
}

loader_level loader_level_for(const loader_operator *loaded, const asc_op_call *call)
{
    const bool is_inline = loaded->folder.chip->npu_arch == asc_chip_of(ASC_PLATFORM_950)->npu_arch;
    const bool sees_pointers = call->launch.check == ASC_CHECK_STRICT ||
                               (is_inline && call->launch.check != ASC_CHECK_OFF);
    if (sees_pointers && !loaded->request->sanitize && !loaded->request->coverage)
        return LOADER_INSTRUMENTED;
    uint64_t elements = 0;
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t i = 0; i < call->tensor_count[side]; i++)
            elements += asc_tensor_count(&call->tensors[side][i].tensor);
    return elements < (is_inline ? HEAVY_ELEMENTS_INLINE : HEAVY_ELEMENTS) ||
                   is_to_be_looked_into(loaded->request)
               ? LOADER_QUICK
               : LOADER_OPTIMISED;
}

static const char *mark_of_heavy(const loader_operator *loaded, const loader_kernel *kernel)
{
    return loader_cache_path(&loaded->compiler.cache, kernel->digest, "heavy");
}

void loader_kernel_has_run(const loader_operator *loaded, loader_kernel *kernel, double seconds)
{
    kernel->seconds += seconds;
    kernel->is_outgrown =
        kernel->level == LOADER_QUICK &&
        (seconds > heavy_run_seconds || kernel->seconds > heavy_total_seconds) &&
        !is_to_be_looked_into(loaded->request) &&
        loader_cache_note(&loaded->compiler.cache, mark_of_heavy(loaded, kernel), "") == ASC_OK;
}

void loader_add_level_flags(const loader_compiler *compiler, const loader_request *request,
                            loader_level level, loader_list *flags)
{
    /* Variables are for gdb. The names of an atvoss graph's types would take minutes. */
    loader_add(flags, request->explain && level == LOADER_QUICK ? "-g" : "-g1");
    if (level != LOADER_QUICK)
        loader_append(flags, loader_compiler_optimising(compiler));
    if (level == LOADER_OPTIMISED)
        loader_add(flags, "-DASC_REG_UNNAMED");
    /* The hooks that this calls are ours, so it is never linked with the flag. */
    if (level == LOADER_INSTRUMENTED)
        LOADER_ADD(flags, "-O1", "-fsanitize=thread", "-U__SANITIZE_THREAD__",
                   "-DASC_INSTRUMENTED");
}

static asc_status find_kind(loader_build *build, loader_kernel_plan *plan)
{
    const loader_variant *variant = &plan->variant;
    plan->is_declared =
        !(variant->loaded->folder.chip->features & ASC_FEATURE_SPLIT_CORES) ||
        loader_task_declared(&plan->survey, &plan->choice, variant->key, &plan->kernel.kind);
    if (plan->is_declared)
        return ASC_OK;
    loader_list tokens = {0};
    loader_append(&tokens, plan->survey.tokens);
    if (loader_survey_mentions(&plan->survey, "_CUBE__ SPLIT_CORE_CUBE")) {
        loader_survey cube;
        ASC_TRY(loader_survey_take(build, variant, ASC_CUBE_CORE, &cube));
        plan->is_declared =
            loader_task_declared(&cube, &plan->choice, variant->key, &plan->kernel.kind);
        loader_append(&tokens, cube.tokens);
        if (loader_survey_mentions(&plan->survey, "_VEC__"))
            loader_add(&tokens, "ASCEND_IS_AIV");
    }
    if (!plan->is_declared)
        plan->kernel.kind = loader_task_possible(tokens);
    return ASC_OK;
}

static void add_unit(loader_kernel_plan *plan, asc_core core, const char *source)
{
    const loader_operator *loaded = plan->variant.loaded;
    loader_unit *unit = &plan->units[plan->unit_count++];
    *unit = loader_kernel_unit(loaded->request, loaded->folder.chip, core);
    unit->source = source;
    unit->folders = plan->survey.unit.folders;
    unit->headers = plan->survey.unit.headers;
    loader_add_level_flags(&loaded->compiler, loaded->request, plan->kernel.level, &unit->flags);
    if (loaded->request->coverage) {
        LOADER_ADD(&unit->flags, "--coverage", "-fprofile-update=atomic", "-DASC_COMPAT_COVERAGE");
        unit->prelude = NULL;
    }
}

asc_status loader_kernel_prepare(loader_build *build, loader_level level, loader_kernel_plan *plan)
{
    const loader_variant *variant = &plan->variant;
    loader_kernel *kernel = &plan->kernel;
    const char *source;
    ASC_TRY(loader_survey_take(build, variant, ASC_VECTOR_CORE, &plan->survey));
    ASC_TRY(loader_key_decode(&plan->survey, variant, &plan->choice));
    ASC_TRY(loader_wrapper(&plan->survey, variant, &plan->choice, &source));
    ASC_TRY(find_kind(build, plan));
    snprintf(kernel->digest, sizeof kernel->digest, "%s",
             loader_digest(loader_format("%s %s", plan->survey.digest, source)));
    const bool is_heavy = level == LOADER_QUICK &&
                          !is_to_be_looked_into(variant->loaded->request) &&
                          loader_is_file(mark_of_heavy(variant->loaded, kernel));
    kernel->level = is_heavy ? LOADER_OPTIMISED : level;
    plan->is_rewritten = loader_needs_rewriting(&plan->survey, kernel->level == LOADER_OPTIMISED);
    if (kernel->kind != ASC_LAUNCH_CUBE || !plan->is_declared)
        add_unit(plan, ASC_VECTOR_CORE, source);
    if (kernel->kind != ASC_LAUNCH_VECTOR)
        add_unit(plan, ASC_CUBE_CORE, source);
    return ASC_OK;
}

/* Its text may multiply for other keys than this one. */
static asc_status narrow_kind(loader_kernel_plan *plan)
{
    bool multiplies = false;
    for (size_t i = 0; i < plan->unit_count; i++) {
        loader_list symbols;
        ASC_TRY(loader_undefined(&plan->variant.loaded->compiler, plan->units[i].output, false,
                                 &symbols));
        multiplies = multiplies || loader_task_multiplies(symbols);
    }
    if (!multiplies)
        plan->kernel.kind = ASC_LAUNCH_VECTOR;
    if (plan->kernel.kind == ASC_LAUNCH_CUBE)
        plan->units[0] = plan->units[1];
    if (plan->kernel.kind == ASC_LAUNCH_VECTOR || plan->kernel.kind == ASC_LAUNCH_CUBE)
        plan->unit_count = 1;
    return ASC_OK;
}

/* Each build is a library of its own with hidden symbols, so that the inline functions and
 * templates of one never stand in for the other's. */
static asc_status load(loader_kernel_plan *plan)
{
    const loader_compiler *compiler = &plan->variant.loaded->compiler;
    loader_kernel *kernel = &plan->kernel;
    const bool counts = plan->variant.loaded->request->coverage;
    if (!plan->is_declared && plan->unit_count > 1)
        ASC_TRY(narrow_kind(plan));
    for (size_t i = plan->unit_count; i-- > 0;) {
        const char *path;
        loader_list inputs = {0};
        loader_add(&inputs, plan->units[i].output);
        if (counts)
            loader_add(&inputs, "--coverage");
        ASC_TRY(loader_link(compiler, inputs, &path));
        void *library = dlopen(path, RTLD_NOW);
        if (!library)
            return loader_explain_loading(compiler, path, dlerror());
        if (counts)
            ASC_TRY(loader_coverage_add(library, plan->units[i].output));
        if (i + 1 < plan->unit_count)
            ((asc_op_pair_fn *)dlsym(library, "asc_op_pair"))(kernel->prepare, kernel->entry);
        kernel->prepare = (asc_op_prepare_fn *)dlsym(library, "asc_op_prepare");
        kernel->entry = (asc_kernel_fn)dlsym(library, "asc_op_kernel");
    }
    return ASC_OK;
}

asc_status loader_kernels_finish(loader_build *build, loader_kernel_plan *plans, size_t count)
{
    loader_unit *units = LOADER_NEW(loader_unit, 2 * count);
    loader_kernel_source *sources = LOADER_NEW(loader_kernel_source, 2 * count), *next = sources;
    for (loader_kernel_plan *plan = plans; plan < plans + count; plan++)
        for (size_t each = 0; each < plan->unit_count; each++)
            *next++ =
                (loader_kernel_source){&plan->units[each], plan->kernel.digest, plan->is_rewritten};
    ASC_TRY(loader_compile_kernels(build, sources, units, (size_t)(next - sources)));
    for (size_t i = 0; i < count; i++) {
        memcpy(plans[i].units, units, plans[i].unit_count * sizeof *units);
        units += plans[i].unit_count;
        ASC_TRY(load(&plans[i]));
    }
    return ASC_OK;
}

asc_status loader_kernel_load(const loader_operator *loaded, const loader_signature *signature,
                              uint64_t key, loader_level level, loader_kernel *kernel)
{
    loader_build build = loader_build_start(&loaded->compiler);
    loader_kernel_plan plan = {{loaded, signature, key}};
    ASC_TRY(loader_kernel_prepare(&build, level, &plan));
    if (plan.choice.is_left_out)
        loader_note("ASCENDC_TPL_SEL does not list the tiling key %" PRIu64
                    " (%s), so a device would find no kernel for it",
                    key, loader_join(plan.choice.values, ", "));
    ASC_TRY(loader_kernels_finish(&build, &plan, 1));
    *kernel = plan.kernel;
    return ASC_OK;
}

asc_status loader_template_arguments(const loader_operator *loaded,
                                     const loader_signature *signature, uint64_t key,
                                     loader_list *arguments)
{
    loader_build build = loader_build_start(&loaded->compiler);
    const loader_variant variant = {loaded, signature, key};
    loader_survey survey;
    loader_choice choice;
    ASC_TRY(loader_survey_take(&build, &variant, ASC_VECTOR_CORE, &survey));
    ASC_TRY(loader_key_decode(&survey, &variant, &choice));
    for (size_t i = 0; i < choice.names.count; i++)
        loader_add(arguments,
                   loader_format("%s = %s", choice.names.items[i], choice.values.items[i]));
    return ASC_OK;
}
