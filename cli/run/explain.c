#include "cli/run/explain.h"

#include <asccpu/queue.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_quoted(FILE *report, const char *word)
{
    const bool is_plain =
        *word &&
        !word[strspn(word,
                     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/")];
    fputs(is_plain ? "" : "'", report);
    for (; *word; word++)
        fputs(*word == '\'' ? "'\\''" : (char[]){*word, '\0'}, report);
    fputs(is_plain ? " " : "' ", report);
}

void run_explain_debugger(FILE *report, const loader_operator *loaded)
{
    size_t size = 0;
    const char *words = loader_read("/proc/self/cmdline", &size);
    char *program = LOADER_NEW(char, PATH_MAX);
    if (!words || readlink("/proc/self/exe", program, PATH_MAX - 1) < 0)
        return;
    fputs("debug with: ", report);
    const char *libraries = getenv("LD_LIBRARY_PATH");
    if (libraries) {
        fputs("LD_LIBRARY_PATH=", report);
        print_quoted(report, libraries);
    }
    fprintf(report, "ASC_THREADS=1 gdb -ex 'set breakpoint pending on' -ex ");
    print_quoted(report,
                 loader_format("break %s:%s", basename(loaded->entry.file), loaded->entry.name));
    fputs("-ex run --args ", report);
    print_quoted(report, program);
    const char *word = words + strlen(words) + 1;
    fputs("run --no-fork ", report);
    while ((word += strlen(word) + 1) < words + size)
        print_quoted(report, word);
    fputc('\n', report);
}

static void print_fields(FILE *report, const asc_op_tiling *tiling)
{
    fprintf(report, "tiling data: %zu bytes\n", tiling->data_bytes);
    const loader_list fields = loader_split(tiling->fields, "\n");
    for (size_t i = 0; i < fields.count; i++)
        fprintf(report, "  %s\n", fields.items[i]);
    const unsigned char *bytes = tiling->data;
    for (size_t i = 0; !fields.count && i < tiling->data_bytes; i++)
        fprintf(report, "%s %02x%s", i % 16 ? "" : " ", bytes[i],
                i % 16 == 15 || i + 1 == tiling->data_bytes ? "\n" : "");
}

cli_status run_explain_tiling(FILE *report, const loader_operator *loaded,
                              const loader_signature *signature, const asc_op_call *call,
                              const asc_op_tiling *tiling, uint64_t workspace_bytes)
{
    const asc_op *op = loaded->op;
    fprintf(report, "operator: %s on %s, with %" PRIu32 " core%s\n", op->name,
            asc_platform_name(call->launch.platform), call->launch.cores,
            cli_plural(call->launch.cores));
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t i = 0; i < call->tensor_count[side]; i++) {
            const asc_tensor *tensor = &call->tensors[side][i].tensor;
            fprintf(report, "  %s %s: %s %s\n", side == ASC_OP_INPUTS ? "input" : "output",
                    run_tensor_name(op, call, side, i), asc_dtype_name(tensor->dtype),
                    cli_tuple_of(tensor->shape, tensor->rank).text);
        }
    fprintf(report, "entry: %s in %s\ntiling key: %" PRIu64 "\n", loaded->entry.name,
            loaded->entry.file, tiling->key);
    loader_list values = {0};
    CLI_TRY(run_status(loader_template_arguments(loaded, signature, tiling->key, &values)));
    for (size_t i = 0; i < values.count && op->parameter_count; i++)
        values.items[i] = loader_format("%s = %s", op->parameters[i].name, values.items[i]);
    fprintf(report, "template arguments: %s\n", values.count ? loader_join(values, ", ") : "none");
    print_fields(report, tiling);
    fprintf(report, "block dim: %" PRIu32 "\nworkspace: %" PRIu64 " bytes, besides the system's\n",
            tiling->block_dim, workspace_bytes);
    return CLI_DONE;
}

static struct {
    asc_site site;
    const char *position;
    uint32_t count;
    uint64_t bytes, available;
} buffers[4 * ASC_MAX_BUFFERS];
static size_t buffer_count;

void run_explain_buffer(asc_site site, const char *position, uint32_t count, uint64_t bytes)
{
    if (asc_block_idx() == 0 && buffer_count < sizeof buffers / sizeof *buffers)
        buffers[buffer_count++] =
            (__typeof__(*buffers)){site, position, count, bytes, asc_ub_available()};
}

void run_explain_ub(FILE *report, uint64_t ub_bytes)
{
    fprintf(report, "UB map of block 0, in %" PRIu64 " bytes:\n  %8s  %-16s %-13s %s\n", ub_bytes,
            "offset", "buffers x bytes", "position", "InitBuffer at");
    for (size_t i = 0; i < buffer_count; i++)
        fprintf(report, "  %8" PRIu64 "  %-16s %-13s %s:%" PRIu32 "\n",
                ub_bytes - buffers[i].available,
                loader_format("%" PRIu32 " x %" PRIu64, buffers[i].count, buffers[i].bytes),
                buffers[i].position, basename(buffers[i].site.file), buffers[i].site.line);
    buffer_count = 0;
}
