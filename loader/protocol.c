#include "loader/protocol.h"

#include "compat/common/descriptor.h"

#include <asccpu/tiling.h>

#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void transfer_list(loader_wire *wire, const loader_list *list)
{
    const uint64_t count = list->count;
    for (uint64_t i = 0, n = LOADER_WIRE_ARRAY(wire, list->items, count); i < n; i++)
        loader_wire_text(wire, &list->items[i]);
}

bool loader_transfer_request(loader_wire *wire, const loader_request **pointer)
{
    if (!LOADER_WIRE_ONE(wire, *pointer))
        return false;
    const loader_request *request = *pointer;
    loader_wire_text(wire, &request->folder);
    loader_wire_text(wire, &request->name);
    transfer_list(wire, &request->includes);
    transfer_list(wire, &request->defines);
    transfer_list(wire, &request->checkouts);
    return !wire->has_failed;
}

static void transfer_operands(loader_wire *wire, const asc_operand *const *operands,
                              const uint64_t *count)
{
    for (uint64_t i = 0, n = LOADER_WIRE_ARRAY(wire, *operands, *count); i < n; i++) {
        loader_wire_text(wire, &(*operands)[i].format);
        loader_wire_text(wire, &(*operands)[i].name);
    }
}

static void transfer_attributes(loader_wire *wire, const asc_attribute *const *attributes,
                                const uint64_t *count)
{
    for (uint64_t i = 0, n = LOADER_WIRE_ARRAY(wire, *attributes, *count); i < n; i++) {
        const asc_attribute *attribute = &(*attributes)[i];
        loader_wire_text(wire, &attribute->name);
        loader_wire_array(wire, (const void *)&attribute->items, &attribute->count,
                          asc_op_type_size((asc_op_type)attribute->type));
    }
}

bool loader_transfer_question(loader_wire *wire, const loader_question **pointer)
{
    if (!LOADER_WIRE_ONE(wire, *pointer))
        return false;
    loader_question *question = (loader_question *)*pointer;
    const asc_call *call = &question->call;
    loader_wire_text(wire, &question->version);
    if (wire->has_failed || strcmp(question->version, asc_version()) != 0)
        return false;
    loader_transfer_request(wire, &question->sources);
    transfer_operands(wire, &call->inputs, &call->input_count);
    transfer_operands(wire, &call->outputs, &call->output_count);
    transfer_attributes(wire, &call->attributes, &call->attribute_count);
    if (LOADER_WIRE_ONE(wire, call->launch))
        loader_wire_text(wire, &call->launch->trace);
    return !wire->has_failed;
}

static void transfer_ports(loader_wire *wire, const asc_port *const *ports, const uint64_t *count)
{
    for (uint64_t i = 0, n = LOADER_WIRE_ARRAY(wire, *ports, *count); i < n; i++) {
        const asc_port *port = &(*ports)[i];
        loader_wire_text(wire, &port->name);
        LOADER_WIRE_ARRAY(wire, port->dtypes, port->dtype_count);
    }
}

static void transfer_definition(loader_wire *wire, const asc_definition *definition)
{
    loader_wire_text(wire, &definition->name);
    loader_wire_text(wire, &definition->kernel_file);
    loader_wire_text(wire, &definition->kernel_entry);
    loader_wire_text(wire, &definition->chip);
    loader_wire_text(wire, &definition->tiling_header);
    transfer_ports(wire, &definition->inputs, &definition->input_count);
    transfer_ports(wire, &definition->outputs, &definition->output_count);
    transfer_attributes(wire, &definition->attributes, &definition->attribute_count);
    LOADER_WIRE_ARRAY(wire, definition->tiling_keys, definition->tiling_key_count);
}

static void transfer_findings(loader_wire *wire, const asc_call_result *result)
{
    for (uint64_t i = 0, n = LOADER_WIRE_ARRAY(wire, result->findings, result->finding_count);
         i < n; i++) {
        const asc_call_finding *finding = &result->findings[i];
        loader_wire_text(wire, &finding->kind);
        loader_wire_text(wire, &finding->severity);
        loader_wire_text(wire, &finding->file);
        loader_wire_text(wire, &finding->message);
        loader_wire_text(wire, &finding->fix);
    }
}

bool loader_transfer_answer(loader_wire *wire, const loader_answer **pointer)
{
    if (!LOADER_WIRE_ONE(wire, *pointer))
        return false;
    const loader_answer *answer = *pointer;
    const asc_call_result *result = &answer->result;
    const char *const *const texts[] = {&result->message,       &result->report,
                                        &result->tiling_fields, &result->template_arguments,
                                        &result->ub_map,        &result->coverage};
    for (size_t i = 0; i < ASC_COUNT_OF(texts); i++)
        loader_wire_text(wire, texts[i]);
    if (LOADER_WIRE_ONE(wire, result->definition))
        transfer_definition(wire, result->definition);
    transfer_operands(wire, &result->outputs, &result->output_count);
    transfer_findings(wire, result);
    loader_wire_array(wire, (const void *)&result->tiling_data, &result->tiling_bytes, 1);
    LOADER_WIRE_ARRAY(wire, answer->writers, answer->writer_count);
    return !wire->has_failed;
}

double loader_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

loader_place loader_place_at(uint64_t start, uint64_t bytes)
{
    enum { MARGIN = 512 }; /* and the alignment, as of asc_gm_alloc_guarded */
    const uint64_t tail = asc_round_up_u64(bytes, MARGIN) + MARGIN;
    const uint64_t end = start + asc_round_up_u64(MARGIN + tail, (uint64_t)getpagesize());
    return (loader_place){start, end - tail, end};
}

/* The file is sparse, so its pages would be refused only when touched, and by a signal. */
asc_status loader_memory_grow(int descriptor, uint64_t bytes)
{
    struct stat file;
    struct rlimit limit;
    if (fstat(descriptor, &file) == 0 && (uint64_t)file.st_size >= bytes)
        return ASC_OK;
    if (bytes / (uint64_t)getpagesize() > (uint64_t)sysconf(_SC_PHYS_PAGES))
        errno = ENOMEM;
    else if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes > limit.rlim_cur)
        errno = EFBIG;
    else if (ftruncate(descriptor, (off_t)bytes) == 0)
        return ASC_OK;
    return asc_fail(ASC_ERR_MEMORY, "cannot share %" PRIu64 " bytes of tensors: %s", bytes,
                    strerror(errno));
}
