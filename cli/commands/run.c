#include "cli/commands/command.h"
#include "cli/files/drafts.h"
#include "cli/run/attributes.h"
#include "cli/run/compare.h"
#include "cli/run/explain.h"
#include "cli/run/findings.h"
#include "cli/run/program.h"
#include "cli/run/tensors.h"

#include <limits.h>
#include <string.h>

enum { SPACIOUS_UB_BYTES = 1 << 20 };

typedef struct {
    const cli_arguments *arguments;
    asc_operator *op;
    asc_job *job;              /* the latest call */
    asc_definition definition; /* its ports and names alone */
    asc_call call;             /* with its outputs as they were inferred */
    const char **paths;        /* of those; NULL for one that is only printed */
    const char **names;
    asc_tensor *golden; /* for the first outputs */
    asc_tensor *first;  /* of the first launch that ran to its end */
    uint32_t first_cores;
    FILE *explanation;
    loader_list findings;
} session;

static cli_status call(session *work, asc_goal goal, const asc_launch_options *launch)
{
    asc_call asked = work->call;
    asked.goal = goal;
    asked.launch = launch;
    asked.timeout = work->arguments->timeout;
    const cli_status status = cli_operator_call(work->op, &asked, &work->job);
    if (work->job && launch->report != ASC_OFF)
        run_findings_add(&work->findings, asc_job_result(work->job));
    return status;
}

static const asc_port *copy_ports(const asc_port *ports, uint64_t count)
{
    asc_port *copies = LOADER_NEW(asc_port, count);
    for (uint64_t i = 0; i < count; i++)
        copies[i] = (asc_port){loader_format("%s", ports[i].name), ports[i].presence};
    return copies;
}

static void keep_definition(session *work, const asc_definition *op)
{
    work->definition = (asc_definition){
        loader_format("%s", op->name), loader_format("%s", op->kernel_file),
        loader_format("%s", op->kernel_entry), .inputs = copy_ports(op->inputs, op->input_count),
        .outputs = copy_ports(op->outputs, op->output_count)};
}

static cli_status read_arguments(session *work, const asc_definition *op)
{
    const cli_arguments *arguments = work->arguments;
    const cli_words words = {(const char **)arguments->operands + 1,
                             (size_t)arguments->operand_count - 1};
    run_operand *read, *written = NULL;
    CLI_TRY(run_attributes_parse(op, arguments->attributes, &work->call.attributes));
    CLI_TRY(run_operands_parse(op, false, words, &read));
    if (arguments->outputs.count)
        CLI_TRY(run_operands_parse(op, true, arguments->outputs, &written));

    asc_operand *inputs = LOADER_NEW(asc_operand, words.count),
                *outputs = LOADER_NEW(asc_operand, arguments->outputs.count);
    for (size_t i = 0; i < words.count; i++) {
        const asc_port *port = &op->inputs[read[i].given.port];
        inputs[i] = read[i].given;
        CLI_TRY(run_tensor_read(read[i].path, arguments->read,
                                port->dtype_count ? port->dtypes[0] : ASC_DTYPE_NONE, &inputs[i]));
    }
    work->paths = written ? LOADER_NEW(const char *, arguments->outputs.count) : NULL;
    for (size_t i = 0; written && i < arguments->outputs.count; i++) {
        outputs[i] = written[i].given;
        work->paths[i] = written[i].path;
    }
    work->call = (asc_call){.inputs = inputs,
                            .input_count = words.count,
                            .outputs = outputs,
                            .output_count = arguments->outputs.count,
                            .attributes = work->call.attributes,
                            .attribute_count = arguments->attributes.count};
    return CLI_DONE;
}

/* Once, so that its notes are not repeated for each core count. */
static cli_status infer_outputs(session *work)
{
    CLI_TRY(call(work, ASC_GOAL_INFER, &work->arguments->launch));
    const asc_call_result *result = asc_job_result(work->job);
    asc_operand *outputs = LOADER_NEW(asc_operand, result->output_count);
    work->names = LOADER_NEW(const char *, result->output_count);
    for (uint64_t i = 0; i < result->output_count; i++) {
        outputs[i] = (asc_operand){result->outputs[i].tensor, result->outputs[i].port, 1,
                                   work->paths ? work->call.outputs[i].format : NULL};
        work->names[i] = loader_format("%s", result->outputs[i].name);
    }
    work->call.outputs = outputs;
    work->call.output_count = result->output_count;
    work->paths = work->paths ? work->paths : LOADER_NEW(const char *, result->output_count);
    return CLI_DONE;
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

static cli_status read_golden(session *work)
{
    const cli_words files = work->arguments->expected;
    if (files.count > work->call.output_count)
        return cli_misuse("--expect is given %zu times, for %" PRIu64 " output%s", files.count,
                          work->call.output_count, cli_plural(work->call.output_count));
    work->golden = LOADER_NEW(asc_tensor, files.count);
    for (size_t i = 0; i < files.count; i++) {
        asc_operand golden = work->call.outputs[i];
        golden.has_shape = false;
        CLI_TRY(
            run_tensor_read(files.items[i], (cli_read_options){0}, golden.tensor.dtype, &golden));
        work->golden[i] = golden.tensor;
    }
    return CLI_DONE;
}

/* A raw file has no shape. */
static cli_status check_golden_shape(const session *work, size_t index, const asc_tensor *output)
{
    const asc_tensor *golden = &work->golden[index];
    const char *file = work->arguments->expected.items[index];
    if (run_is_raw(file) ? asc_tensor_count(output) == asc_tensor_count(golden)
                         : same_shape(output, golden))
        return CLI_DONE;
    return cli_fail("%s has the shape %s, but %s has %s; -o FILE:SHAPE replaces wrong inference",
                    work->names[index], cli_tuple_of(output->shape, output->rank).text, file,
                    cli_tuple_of(golden->shape, golden->rank).text);
}

static const char *with_cores(uint32_t cores)
{
    return loader_format("with %" PRIu32 " core%s", cores, cli_plural(cores));
}

/* Only the checker knows who wrote what, so a launch without it is quietly repeated. */
static void print_differences(session *work, uint32_t cores, size_t output,
                              const run_comparison *comparison, const char *other, bool matter)
{
    fprintf(stderr, "asccpu: %s%s %s differs from %s in %" PRIu64 " of %" PRIu64 " elements%s:\n",
            matter ? "" : "note: ", work->names[output], with_cores(cores), other,
            comparison->found.count, asc_tensor_count(comparison->got),
            matter ? "" : ", which the tolerance allows");
    if (!work->job || !asc_job_result(work->job)->report) {
        asc_launch_options options = work->arguments->launch;
        options.cores = cores;
        options.check = ASC_CHECK_ON;
        options.report = ASC_OFF;
        options.trace = "";
        call(work, ASC_GOAL_RUN, &options);
    }
    run_differences_print(comparison, work->job, output);
}

static cli_status judge(session *work, const asc_tensor *outputs, uint32_t cores)
{
    const cli_words files = work->arguments->expected;
    const char *failure = NULL;
    for (size_t i = 0; i < work->call.output_count; i++) {
        const char *name = work->names[i];
        run_comparison comparison = {.found.are_tolerable = true};
        if (outputs != work->first)
            comparison = run_compare(work->arguments, &outputs[i], &work->first[i]);
        if (comparison.found.count)
            print_differences(work, cores, i, &comparison,
                              loader_format("%s %s", name, with_cores(work->first_cores)), true);
        if (comparison.found.count || !comparison.found.are_tolerable)
            failure = "the result depends on the number of cores";
        if (i >= files.count)
            continue;
        CLI_TRY(check_golden_shape(work, i, &outputs[i]));
        comparison = run_compare(work->arguments, &outputs[i], &work->golden[i]);
        if (comparison.found.count)
            print_differences(work, cores, i, &comparison, files.items[i],
                              !comparison.found.are_tolerable);
        if (comparison.found.are_tolerable)
            fprintf(stderr, "asccpu: %s %s matches %s\n", name, with_cores(cores), files.items[i]);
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

static cli_status write_outputs(const session *work)
{
    for (size_t i = 0; i < work->call.output_count; i++) {
        const asc_tensor *tensor = &work->first[i];
        if (cli_is_standard_output(work->paths[i]) && work->call.output_count > 1 &&
            work->arguments->format != CLI_FORMAT_NPY)
            printf("# %s, shape %s\n", work->names[i],
                   cli_tuple_of(tensor->shape, tensor->rank).text);
        fflush(stdout);
        CLI_TRY(run_tensor_write(work->paths[i], work->arguments->format, tensor));
    }
    return CLI_DONE;
}

/* An overflow ends its block at the start, and would hide all else that the checker can find. */
static cli_status launch(session *work, asc_launch_options options)
{
    if (work->explanation) {
        CLI_TRY(call(work, ASC_GOAL_TILE, &options));
        run_explain_tiling(work->explanation, &work->definition, &work->call,
                           asc_job_result(work->job));
    }
    const cli_status status = call(work, ASC_GOAL_RUN, &options);
    const asc_call_result *result = asc_job_result(work->job);
    if (result && result->ub_map)
        fputs(result->ub_map, work->explanation);
    if (status == CLI_DONE || !result || !result->report ||
        !(result->mishaps & ASC_MISHAP_UB_OVERFLOW))
        return status;
    const char *error = loader_format("%s", cli_last_error());
    fputs("asccpu: note: running again with 1 MiB of UB, to check the rest\n", stderr);
    options.ub_bytes = SPACIOUS_UB_BYTES;
    call(work, ASC_GOAL_RUN, &options);
    cli_set_error("%s", error);
    return status;
}

/* The next call uses their memory. */
static asc_tensor *copy_outputs(const asc_call_result *result)
{
    asc_tensor *outputs = LOADER_NEW(asc_tensor, result->output_count);
    for (uint64_t i = 0; i < result->output_count; i++)
        outputs[i] = run_tensor_copy(&result->outputs[i].tensor);
    return outputs;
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
static cli_status launch_each(session *work)
{
    const cli_arguments *arguments = work->arguments;
    cli_status worst = CLI_DONE;
    const char *pending = NULL;
    for (size_t i = 0; i == 0 || i < arguments->core_count; i++) {
        asc_launch_options options = arguments->launch;
        options.cores = arguments->cores[i];
        add_outcome(&worst, &pending, launch(work, options),
                    arguments->core_count > 1 ? loader_format("%s: ", with_cores(options.cores))
                                              : "");
        const asc_call_result *result = asc_job_result(work->job);
        /* An output of the wrong shape is the likely cause of a crash. */
        if (result && result->status == ASC_ERR_CRASH)
            for (size_t j = 0; j < arguments->expected.count; j++)
                add_outcome(&worst, &pending,
                            check_golden_shape(work, j, &work->call.outputs[j].tensor), "");
        if (!result || (result->status != ASC_OK && result->stage != ASC_STAGE_KERNEL) ||
            result->status == ASC_ERR_CRASH || result->status == ASC_ERR_TIMEOUT)
            break;
        if (!result->has_data)
            continue;
        asc_tensor *outputs = copy_outputs(result);
        if (!work->first) {
            work->first = outputs;
            work->first_cores = result->cores;
        }
        add_outcome(&worst, &pending, judge(work, outputs, result->cores), "");
    }
    if (work->first && writes_outputs(arguments))
        add_outcome(&worst, &pending, cli_drafts_finish(write_outputs(work)), "");
    if (pending)
        cli_set_error("%s", pending);
    else if (arguments->core_count > 1)
        fprintf(stderr, "asccpu: the results of all %zu core counts agree\n",
                arguments->core_count);
    return worst;
}

static cli_status run_operator(session *work)
{
    const cli_arguments *arguments = work->arguments;
    CLI_TRY(cli_operator_open(arguments, arguments->operands[0], &work->op));
    CLI_TRY(call(work, ASC_GOAL_DESCRIBE, &arguments->launch));
    keep_definition(work, asc_job_result(work->job)->definition);
    CLI_TRY(read_arguments(work, asc_job_result(work->job)->definition));
    CLI_TRY(infer_outputs(work));
    CLI_TRY(read_golden(work));
    if (cli_option_given(arguments, "explain")) {
        work->explanation = stdout;
        for (size_t i = 0; i < work->call.output_count && writes_outputs(arguments); i++)
            if (cli_is_standard_output(work->paths[i]))
                work->explanation = stderr;
        run_explain_debugger(work->explanation, &work->definition);
    }
    return launch_each(work);
}

static cli_status run(const cli_arguments *arguments)
{
    if (run_is_source(arguments->operands[0]))
        return run_program(arguments);
    if (cli_option_given(arguments, "form") && arguments->form == ASC_FORM_FUSED)
        return cli_misuse("an Ascend C operator has no fused form");
    session work = {arguments};
    cli_status status = run_operator(&work);
    const char *error = status == CLI_DONE ? NULL : loader_format("%s", cli_last_error());
    asc_job_free(work.job);
    asc_operator_close(work.op);
    if (arguments->report)
        add_outcome(
            &status, &error,
            cli_drafts_finish(run_findings_write(arguments->report, work.findings, status, error)),
            "");
    if (error)
        cli_set_error("%s", error);
    return status;
}

const cli_command cli_run_command = {
    .name = "run",
    .summary = "compile and run an Ascend C operator or program from its sources",
    .usage = "OPERATOR_DIR IN... [-o OUT]... [--attr NAME=VALUE]...\n       asccpu run "
             "PROGRAM.asc... [-- ARGUMENT...]",
    .description =
        "Compiles op_host/ and op_kernel/ with $CXX, infers the outputs, runs the tiling\n"
        "function and launches the kernel. Builds are cached in ~/.cache/asccpu.\n\n"
        "IN and OUT are [NAME=]FILE[:SHAPE][:DTYPE][:FORMAT]. Without names they follow\n"
        "the definition's order, and a list takes the files left over. On an input, SHAPE\n"
        "and DTYPE convert; on an output, they replace the inference. A FILE that ends in\n"
        ".bin holds raw elements, and as an input needs its SHAPE and DTYPE.\n"
        "--cores takes several counts here, and compares their results.\n\n"
        "Sources with a main are built as by `asccpu c++` and run in this folder, once for\n"
        "each core count.\n",
    .examples = "  asccpu run lerp start.npy end.npy weight.npy -o y.npy --platform 910b4 --check\n"
                "  asccpu run sqrt x.npy:bfloat16 --expect golden.npy --cores 1,2,7,40\n"
                "  asccpu run add x.bin:8,2048:float16 y.bin:8,2048:float16 -o z.bin\n"
                "  asccpu run chunk x.npy -o a.npy -o b.npy --attr axis=1 --explain\n"
                "  asccpu run add.asc --check\n",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .option_groups = CLI_OPTIONS_RUN | CLI_OPTIONS_SOURCES | CLI_OPTIONS_CALLS | CLI_OPTIONS_FILES |
                     CLI_OPTIONS_OPERATOR | CLI_OPTIONS_LAUNCH,
    .run = run,
};
