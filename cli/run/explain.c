#include "cli/run/explain.h"

#include "cli/data.h"
#include "loader/memory.h"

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

void run_explain_debugger(FILE *report, const asc_definition *op)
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
    fputs("ASC_THREADS=1 gdb ", report);
    const char *printers;
    if (cli_data_find("cli/gdb/printers.py", &printers) == CLI_DONE) {
        fputs("-x ", report);
        print_quoted(report, printers);
    }
    fputs("-ex 'set breakpoint pending on' -ex ", report);
    print_quoted(report, loader_format("break %s:%s", basename(op->kernel_file), op->kernel_entry));
    fputs("-ex run --args ", report);
    print_quoted(report, program);
    const char *word = words + strlen(words) + 1;
    fputs("run --no-fork ", report);
    while ((word += strlen(word) + 1) < words + size) {
        /* These need a helper process. */
        if (strcmp(word, "--timeout") == 0)
            word += strlen(word) + 1;
        else if (strncmp(word, "--timeout=", strlen("--timeout=")) != 0 &&
                 strcmp(word, "--sanitize") != 0)
            print_quoted(report, word);
    }
    fputc('\n', report);
}

static void print_fields(FILE *report, const asc_call_result *tiled)
{
    fprintf(report, "tiling data: %" PRIu64 " bytes\n", tiled->tiling_bytes);
    const loader_list fields = loader_split(tiled->tiling_fields, "\n");
    for (size_t i = 0; i < fields.count; i++)
        fprintf(report, "  %s\n", fields.items[i]);
    const unsigned char *bytes = tiled->tiling_data;
    for (size_t i = 0; !fields.count && i < tiled->tiling_bytes; i++)
        fprintf(report, "%s %02x%s", i % 16 ? "" : " ", bytes[i],
                i % 16 == 15 || i + 1 == tiled->tiling_bytes ? "\n" : "");
}

static void print_operands(FILE *report, const char *side, const asc_port *ports,
                           const asc_operand *operands, uint64_t count)
{
    for (uint64_t i = 0, place = 0; i < count; i++) {
        const asc_port *port = &ports[operands[i].port];
        const asc_tensor *tensor = &operands[i].tensor;
        place = i && operands[i - 1].port == operands[i].port ? place + 1 : 0;
        fprintf(report, "  %s %s%s: %s %s\n", side, port->name,
                port->presence == ASC_PORT_LIST ? loader_format("[%" PRIu64 "]", place) : "",
                asc_dtype_name(tensor->dtype), cli_tuple_of(tensor->shape, tensor->rank).text);
    }
}

void run_explain_tiling(FILE *report, const asc_definition *op, const asc_call *call,
                        const asc_call_result *tiled)
{
    fprintf(report, "operator: %s on %s, with %" PRIu32 " core%s\n", op->name,
            asc_platform_name(tiled->platform), tiled->cores, cli_plural(tiled->cores));
    print_operands(report, "input", op->inputs, call->inputs, call->input_count);
    print_operands(report, "output", op->outputs, tiled->outputs, tiled->output_count);
    fprintf(report, "entry: %s in %s\ntiling key: %" PRIu64 "\n", op->kernel_entry, op->kernel_file,
            tiled->tiling_key);
    const loader_list values = loader_split(tiled->template_arguments, "\n");
    fprintf(report, "template arguments: %s\n", values.count ? loader_join(values, ", ") : "none");
    print_fields(report, tiled);
    fprintf(report, "block dim: %" PRIu32 "\nworkspace: %" PRIu64 " bytes, besides the system's\n",
            tiled->block_dim, tiled->workspace_bytes);
}
