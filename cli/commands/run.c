#include "cli/commands/command.h"
#include "cli/files/drafts.h"
#include "cli/run/child.h"
#include "cli/run/compare.h"
#include "cli/run/explain.h"
#include "cli/run/launch.h"

#include <limits.h>
#include <string.h>

typedef struct {
    const cli_arguments *arguments;
    loader_operator loaded;
    run_call prepared;
    size_t output_count;
    asc_tensor *golden; /* for the first outputs */
    run_result first;   /* the first launch that ran to its end */
    FILE *report;
} job;

static const char *output_name(const job *work, size_t index)
{
    return run_tensor_name(work->loaded.op, &work->prepared.call, ASC_OP_OUTPUTS, index);
}

/* Axes of length 1 aside, since a scalar is () to some and (1,) to others. */
static bool same_shape(const asc_tensor *a, const asc_tensor *b)
{
    for (uint32_t i = 0, j = 0;; i++, j++) {
        while (i < a->rank && a->shape[i] == 1)
            i++;
        while (j < b->rank && b->shape[j] == 1)
            j++;
        if (i == a->rank || j == b->rank || a->shape[i] != b->shape[j])
            return i == a->rank && j == b->rank;
    }
}

static cli_status read_golden(job *work)
{
    const cli_words files = work->arguments->expected;
    if (files.count > work->output_count)
        return cli_misuse("--expect is given %zu times, for %zu output%s", files.count,
                          work->output_count, cli_plural(work->output_count));
    work->golden = LOADER_NEW(asc_tensor, files.count);
    for (size_t i = 0; i < files.count; i++) {
        const asc_tensor *output = &work->prepared.call.tensors[ASC_OP_OUTPUTS][i].tensor;
        asc_tensor *golden = &work->golden[i];
        CLI_TRY(run_tensor_read(files.items[i], (cli_read_options){output->dtype}, output->dtype,
                                golden));
        if (!same_shape(output, golden))
            return cli_fail(
                "%s has the shape %s, but %s has %s; -o FILE:SHAPE replaces wrong inference",
                output_name(work, i), cli_tuple_of(output->shape, output->rank).text,
                files.items[i], cli_tuple_of(golden->shape, golden->rank).text);
    }
    return CLI_DONE;
}

static const char *with_cores(uint32_t cores)
{
    return loader_format("with %" PRIu32 " core%s", cores, cli_plural(cores));
}

/* Only the checker knows who wrote what, so a launch without it is quietly repeated. */
static const asc_tensor *checked_output(const job *work, run_result *latest, size_t output)
{
    if (!latest->was_checked) {
        asc_launch_options options = work->arguments->launch;
        options.cores = latest->cores;
        options.check = ASC_CHECK_ON;
        options.report = ASC_OFF;
        options.trace = "";
        run_launch(&work->loaded, &work->prepared, options, NULL, latest);
    }
    return latest->outputs ? &latest->outputs[output] : NULL;
}

static void print_differences(const job *work, run_result *latest, size_t output,
                              const run_differences *found, const char *other, bool matter)
{
    fprintf(stderr, "asccpu: %s%s %s differs from %s in %" PRIu64 " of %" PRIu64 " elements%s:\n",
            matter ? "" : "note: ", output_name(work, output), with_cores(latest->cores), other,
            found->count, asc_tensor_count(found->got),
            matter ? "" : ", which the tolerance allows");
    run_differences_print(found, checked_output(work, latest, output));
}

static cli_status judge(const job *work, const run_result *result)
{
    const cli_words files = work->arguments->expected;
    run_result latest = *result;
    const char *failure = NULL;
    for (size_t i = 0; i < work->output_count; i++) {
        const char *name = output_name(work, i);
        run_differences found = run_compare(&result->outputs[i], &work->first.outputs[i]);
        if (found.count) {
            print_differences(work, &latest, i, &found,
                              loader_format("%s %s", name, with_cores(work->first.cores)), true);
            failure = "the result depends on the number of cores";
        }
        if (i >= files.count)
            continue;
        found = run_compare(&result->outputs[i], &work->golden[i]);
        if (found.count)
            print_differences(work, &latest, i, &found, files.items[i], !found.are_tolerable);
        if (found.are_tolerable)
            fprintf(stderr, "asccpu: %s %s matches %s\n", name, with_cores(result->cores),
                    files.items[i]);
        else
            failure = loader_format("%s does not match %s", name, files.items[i]);
    }
    return failure ? cli_fail("%s", failure) : CLI_DONE;
}

/* With --expect, the verdict is the result, unless a file is asked for too. */
static bool writes_outputs(const cli_arguments *arguments)
{
    return arguments->outputs.count || !arguments->expected.count;
}

static cli_status write_outputs(const job *work)
{
    for (size_t i = 0; i < work->output_count; i++) {
        const char *path = work->prepared.operands[ASC_OP_OUTPUTS][i].path;
        const asc_tensor *tensor = &work->first.outputs[i];
        if (cli_is_standard_output(path) && work->output_count > 1 &&
            work->arguments->format != CLI_FORMAT_NPY)
            printf("# %s, shape %s\n", output_name(work, i),
                   cli_tuple_of(tensor->shape, tensor->rank).text);
        fflush(stdout);
        cli_output output;
        CLI_TRY(cli_output_open(&output, path, work->arguments->format, tensor, 0));
        CLI_TRY(cli_output_close(
            &output, cli_output_write(&output, tensor->data, asc_tensor_count(tensor))));
    }
    return CLI_DONE;
}

/* Of several failures, each is printed as the next comes, and the caller prints the last. */
static void add_outcome(cli_status *worst, const char **pending, cli_status status,
                        const char *context)
{
    if (status == CLI_DONE)
        return;
    const char *error = loader_format("%s%s", context, cli_last_error());
    if (*pending && strcmp(*pending, error) != 0)
        fprintf(stderr, "asccpu: %s\n", *pending);
    *pending = error;
    *worst = status > *worst ? status : *worst;
}

/* A wrong result is still written, for the author to look at. */
static cli_status launch_each(job *work)
{
    const cli_arguments *arguments = work->arguments;
    cli_status worst = CLI_DONE;
    const char *pending = NULL;
    for (size_t i = 0; i == 0 || i < arguments->core_count; i++) {
        asc_launch_options options = arguments->launch;
        options.cores = arguments->cores[i];
        run_result result = {0};
        const cli_status status =
            run_launch(&work->loaded, &work->prepared, options, work->report, &result);
        add_outcome(&worst, &pending, status,
                    arguments->core_count > 1 ? loader_format("%s: ", with_cores(options.cores))
                                              : "");
        if (!result.has_launched)
            break;
        if (!work->first.outputs)
            work->first = result;
        if (result.outputs)
            add_outcome(&worst, &pending, judge(work, &result), "");
    }
    if (work->first.outputs && writes_outputs(arguments))
        add_outcome(&worst, &pending, cli_drafts_finish(write_outputs(work)), "");
    if (pending)
        cli_set_error("%s", pending);
    else if (arguments->core_count > 1)
        fprintf(stderr, "asccpu: the results of all %zu core counts agree\n",
                arguments->core_count);
    return worst;
}

static cli_status run_here(const cli_arguments *arguments)
{
    job work = {arguments};
    asc_launch_info launch;
    CLI_TRY(cli_library(asc_launch_describe(0, &arguments->launch, &launch)));
    run_child_stage("the operator's definition");
    const loader_request request = {
        .folder = arguments->operands[0],
        .name = arguments->operator_name,
        .includes = {arguments->includes.items, arguments->includes.count},
        .defines = {arguments->defines.items, arguments->defines.count},
        .platform = launch.platform,
        .explain = cli_option_given(arguments, "explain")};
    CLI_TRY(run_status(loader_operator_load(&request, &work.loaded)));
    CLI_TRY(run_call_prepare(&work.loaded, arguments, &launch, &work.prepared));
    work.output_count = work.prepared.call.tensor_count[ASC_OP_OUTPUTS];
    CLI_TRY(read_golden(&work));
    if (cli_option_given(arguments, "explain")) {
        work.report = stdout;
        for (size_t i = 0; i < work.output_count && writes_outputs(arguments); i++)
            if (cli_is_standard_output(work.prepared.operands[ASC_OP_OUTPUTS][i].path))
                work.report = stderr;
        run_explain_debugger(work.report, &work.loaded);
    }
    fflush(stdout);
    return launch_each(&work);
}

static cli_status run(const cli_arguments *arguments)
{
    if (cli_option_given(arguments, "form") && arguments->form == ASC_FORM_FUSED)
        return cli_misuse("an Ascend C operator has no fused form");
    return cli_option_given(arguments, "no-fork") ? run_here(arguments)
                                                  : run_in_child(run_here, arguments);
}

const cli_command cli_run_command = {
    .name = "run",
    .summary = "compile and run an Ascend C operator from its sources",
    .usage = "OPERATOR_DIR IN... [-o OUT]... [--attr NAME=VALUE]...",
    .description =
        "Compiles op_host/ and op_kernel/ with $CXX, infers the outputs, runs the tiling\n"
        "function and launches the kernel. Builds are cached in ~/.cache/asccpu.\n\n"
        "IN is [NAME=]FILE[:DTYPE], and OUT is [NAME=]FILE[:SHAPE][:DTYPE]. Without names\n"
        "they follow the definition's order, and a list takes the files left over. DTYPE\n"
        "converts an input; on an output, SHAPE and DTYPE replace the inference.\n"
        "--cores takes several counts here, and compares their results.\n",
    .examples = "  asccpu run lerp start.npy end.npy weight.npy -o y.npy --platform 910b4 --check\n"
                "  asccpu run sqrt x.npy:bfloat16 --expect golden.npy --cores 1,2,7,40\n"
                "  asccpu run chunk x.npy -o a.npy -o b.npy --attr axis=1 --explain\n",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .option_groups =
        CLI_OPTIONS_RUN | CLI_OPTIONS_FILES | CLI_OPTIONS_OPERATOR | CLI_OPTIONS_LAUNCH,
    .run = run,
};
