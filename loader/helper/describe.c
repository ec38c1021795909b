#include "loader/helper/describe.h"

#include "loader/helper/arguments.h"

#include <asccpu/check.h>
#include <asccpu/queue.h>

#include <stdlib.h>
#include <string.h>

static const asc_port *describe_ports(const asc_op *op, asc_op_side side)
{
    asc_port *ports = LOADER_NEW(asc_port, op->port_count[side]);
    for (size_t i = 0; i < op->port_count[side]; i++) {
        const asc_op_port *port = &op->ports[side][i];
        const size_t count =
            port->in_any_column || !port->dtype_count ? port->dtype_count : loader_column_count(op);
        asc_dtype *dtypes = LOADER_NEW(asc_dtype, count);
        for (size_t column = 0; column < count; column++)
            dtypes[column] = asc_compat_dtype_of(loader_dtype_in(port, column)).dtype;
        ports[i] = (asc_port){port->name, (asc_presence)port->presence, port->in_any_column, dtypes,
                              count,      .version = port->version};
        ports[i].traits = (port->is_scalar ? ASC_PORT_SCALAR : 0) |
                          (port->is_scalar_list ? ASC_PORT_SCALAR_LIST : 0) |
                          (port->is_read_by_tiling ? ASC_PORT_VALUES : 0) |
                          (port->is_initialised ? ASC_PORT_INITIALISED : 0);
    }
    return ports;
}

/* Each line that the host declares starts with the struct's name. */
static const char *tiling_header(const asc_op *op)
{
    const char *main;
    const loader_list declarations = loader_split(op->declare(op, 0, &main), "\n");
    loader_list lines = {0};
    LOADER_ADD(&lines, "#pragma once", "#include <kernel_operator.h>");
    for (size_t i = 0; i < declarations.count; i++)
        loader_add(&lines, strchr(declarations.items[i], ' ') + 1);
    if (main)
        loader_add(&lines, loader_format("using asc_tiling_data = %s;", main));
    return loader_format("%s\n", loader_join(lines, "\n"));
}

const asc_definition *loader_describe(const loader_operator *loaded, bool lists_keys)
{
    const asc_op *op = loaded->op;
    asc_attribute *attributes = LOADER_NEW(asc_attribute, op->attribute_count);
    for (size_t i = 0; i < op->attribute_count; i++) {
        const asc_op_attribute *each = &op->attributes[i];
        attributes[i] = (asc_attribute){each->name,           (asc_attribute_type)each->type,
                                        each->is_list,        each->must_be_given,
                                        each->fallback.items, each->fallback.count,
                                        each->version};
    }
    const loader_list words = lists_keys ? loader_tiling_keys(loaded) : (loader_list){0};
    uint64_t *keys = LOADER_NEW(uint64_t, words.count);
    for (size_t i = 0; i < words.count; i++)
        keys[i] = strtoull(words.items[i], NULL, 10);
    asc_definition *definition = LOADER_NEW(asc_definition, 1);
    *definition =
        (asc_definition){.name = op->name,
                         .kernel_file = loaded->entry.file,
                         .kernel_entry = loaded->entry.name,
                         .chip = loaded->folder.chip->family,
                         .platform = loaded->platform ? loaded->platform : ASC_PLATFORM_HOST,
                         .inputs = describe_ports(op, ASC_OP_INPUTS),
                         .outputs = describe_ports(op, ASC_OP_OUTPUTS),
                         .input_count = op->port_count[ASC_OP_INPUTS],
                         .output_count = op->port_count[ASC_OP_OUTPUTS],
                         .attributes = attributes,
                         .attribute_count = op->attribute_count,
                         .tiling_keys = keys,
                         .tiling_key_count = words.count,
                         .tiling_header = tiling_header(op)};
    return definition;
}

void loader_describe_outputs(const asc_op *op, const asc_op_call *call, asc_call_result *result)
{
    asc_operand *outputs = LOADER_NEW(asc_operand, call->tensor_count[ASC_OP_OUTPUTS]);
    for (size_t i = 0; i < call->tensor_count[ASC_OP_OUTPUTS]; i++) {
        const asc_op_tensor *output = &call->tensors[ASC_OP_OUTPUTS][i];
        outputs[i] = (asc_operand){output->tensor, (uint32_t)output->port, 1,
                                   loader_format_name(output->format),
                                   loader_tensor_name(op, call, ASC_OP_OUTPUTS, i)};
    }
    result->outputs = outputs;
    result->output_count = call->tensor_count[ASC_OP_OUTPUTS];
}

asc_status loader_describe_tiling(const loader_operator *loaded, const loader_signature *signature,
                                  const asc_op_tiling *tiling, asc_call_result *result)
{
    result->tiling_key = tiling->key;
    result->block_dim = tiling->block_dim;
    result->tiling_data = tiling->data;
    result->tiling_bytes = tiling->data ? tiling->data_bytes : 0;
    if (!loaded->request->explain)
        return ASC_OK;
    loader_list values = {0};
    result->tiling_fields = tiling->fields;
    ASC_TRY(loader_template_arguments(loaded, signature, tiling->key, &values));
    result->template_arguments = loader_join(values, "\n");
    return ASC_OK;
}

static asc_call_finding fault_finding(const asc_fault_log *log)
{
    if (!*log->message)
        return (asc_call_finding){"fault", "error", .block = -1,
                                  .message = loader_format("%s", asc_last_error())};
    return (asc_call_finding){"fault",
                              "error",
                              log->site.file,
                              log->site.line,
                              (int32_t)log->block,
                              loader_format("%s", log->message)};
}

void loader_describe_findings(asc_status status, bool was_checked, const asc_fault_log *log,
                              asc_call_result *result)
{
    const asc_check_report *report = was_checked ? asc_last_check() : NULL;
    const uint64_t count = report ? report->errors + report->warnings : 0;
    asc_call_finding *findings = LOADER_NEW(asc_call_finding, count + 1), *next = findings;
    if (status != ASC_OK && status != ASC_ERR_CHECK && status != ASC_ERR_FILE)
        *next++ = fault_finding(log);
    for (uint64_t i = 0; i < count; i++) {
        const asc_finding *found = report->findings[i];
        *next++ = (asc_call_finding){asc_finding_name(found->kind),
                                     found->is_error ? "error" : "warning",
                                     found->place.site.file,
                                     found->place.site.line,
                                     (int32_t)found->place.block,
                                     found->description,
                                     found->fix};
    }
    result->mishaps = (log->has_ended_a_block ? ASC_MISHAP_CUT_SHORT : 0) |
                      (log->has_overflowed_ub ? ASC_MISHAP_UB_OVERFLOW : 0);
    result->findings = findings;
    result->finding_count = (uint64_t)(next - findings);
    result->report = report ? report->text : NULL;
    result->raw_pointers = report ? report->raw_pointers : 0;
}

static struct {
    asc_site site;
    const char *position;
    uint32_t count;
    uint64_t bytes, available;
} buffers[4 * ASC_MAX_BUFFERS];
static size_t buffer_count;

void loader_note_buffer(asc_site site, const char *position, uint32_t count, uint64_t bytes)
{
    if (asc_block_idx() == 0 && buffer_count < ASC_COUNT_OF(buffers))
        buffers[buffer_count++] =
            (__typeof__(*buffers)){site, position, count, bytes, asc_ub_available()};
}

const char *loader_describe_ub(uint64_t ub_bytes)
{
    loader_list lines = {0};
    loader_add(&lines,
               loader_format("UB map of block 0, in %" PRIu64 " bytes:\n  %8s  %-16s %-13s %s\n",
                             ub_bytes, "offset", "buffers x bytes", "position", "InitBuffer at"));
    for (size_t i = 0; i < buffer_count; i++)
        loader_add(&lines,
                   loader_format(
                       "  %8" PRIu64 "  %-16s %-13s %s:%" PRIu32 "\n",
                       ub_bytes - buffers[i].available,
                       loader_format("%" PRIu32 " x %" PRIu64, buffers[i].count, buffers[i].bytes),
                       buffers[i].position, basename(buffers[i].site.file), buffers[i].site.line));
    buffer_count = 0;
    return loader_join(lines, "");
}
