/* Going through an operator's dtypes and tiling keys without a call. */
#include "loader/build/commands.h"

#include <stdlib.h>

enum { MOST_KEYS = 4096, BATCH = 64 };

/* The definition's dtypes form a table. A port with a DataTypeList multiplies its columns. */
static size_t signature_count(const asc_op *op)
{
    size_t columns = 1, longest_list = 1;
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t i = 0; i < op->port_count[side]; i++) {
            const asc_op_port *port = &op->ports[side][i];
            size_t *most = port->in_any_column ? &longest_list : &columns;
            *most = port->dtype_count > *most ? port->dtype_count : *most;
        }
    return columns * longest_list;
}

static int32_t item_of(const int32_t *items, size_t count, size_t index, int32_t otherwise)
{
    return count ? items[index < count ? index : 0] : otherwise;
}

static const asc_op_port *leader_of(const asc_op *op, const asc_op_port *port)
{
    for (size_t i = 0; port->dtype_from && i < op->port_count[ASC_OP_INPUTS]; i++)
        if (loader_is(op->ports[ASC_OP_INPUTS][i].name, port->dtype_from))
            return &op->ports[ASC_OP_INPUTS][i];
    return port;
}

static const loader_signature *signature_at(const asc_op *op, size_t index)
{
    size_t columns = 1;
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t i = 0; i < op->port_count[side]; i++)
            if (!op->ports[side][i].in_any_column && op->ports[side][i].dtype_count > columns)
                columns = op->ports[side][i].dtype_count;
    loader_signature *signature = LOADER_NEW(loader_signature, 1);
    for (int side = 0; side < ASC_OP_SIDES; side++) {
        signature->dtypes[side] = LOADER_NEW(int32_t, op->port_count[side]);
        signature->formats[side] = LOADER_NEW(int32_t, op->port_count[side]);
        for (size_t i = 0; i < op->port_count[side]; i++) {
            const asc_op_port *port = leader_of(op, &op->ports[side][i]);
            signature->dtypes[side][i] =
                item_of(port->dtypes, port->dtype_count,
                        port->in_any_column ? index / columns : index % columns, C_DT_UNDEFINED);
            signature->formats[side][i] =
                item_of(port->formats, port->format_count, index % columns, C_FORMAT_ND);
        }
    }
    return signature;
}

static asc_status list_keys(loader_build *build, const loader_variant *variant, size_t most,
                            loader_list *keys)
{
    loader_survey survey;
    ASC_TRY(loader_survey_take(build, variant, ASC_VECTOR_CORE, &survey));
    return loader_keys_list(&survey, variant, most, keys);
}

/* Only a kernel that tests its dtypes in #if can have other keys for other dtypes. */
loader_list loader_tiling_keys(const loader_operator *loaded)
{
    loader_build build = loader_build_start(&loaded->compiler);
    build.is_quiet = true;
    loader_list keys = {0};
    for (size_t i = 0; i < signature_count(loaded->op); i++) {
        const loader_variant variant = {loaded, signature_at(loaded->op, i)};
        loader_survey survey;
        if (loader_survey_take(&build, &variant, ASC_VECTOR_CORE, &survey) != ASC_OK ||
            loader_keys_list(&survey, &variant, MOST_KEYS, &keys) != ASC_OK ||
            !loader_survey_mentions(&survey, "ORIG_DTYPE_ ASCENDC_TPL_INPUT ASCENDC_TPL_OUTPUT"))
            break;
    }
    return keys;
}

static asc_status build_signature(loader_build *build, loader_variant variant, bool all,
                                  bool is_first)
{
    loader_list keys = {0};
    ASC_TRY(list_keys(build, &variant, all ? MOST_KEYS + 1 : 1, &keys));
    if (keys.count > MOST_KEYS)
        return asc_fail(ASC_ERR_LIMIT,
                        "%s has more than %d tiling keys, too many to build them all",
                        variant.loaded->op->name, MOST_KEYS);
    if (!keys.count)
        loader_add(&keys, "0");
    for (size_t first = 0; first < keys.count; first += BATCH) {
        const size_t count = keys.count - first < BATCH ? keys.count - first : BATCH;
        loader_kernel_plan *plans = LOADER_NEW(loader_kernel_plan, count);
        for (size_t i = 0; i < count; i++) {
            variant.key = strtoull(keys.items[first + i], NULL, 10);
            plans[i].variant = variant;
            ASC_TRY(loader_kernel_prepare(build, LOADER_QUICK, &plans[i]));
        }
        /* An editor is most wanted when the kernel does not compile. */
        if (is_first && first == 0)
            ASC_TRY(loader_write_commands(build, &plans[0]));
        ASC_TRY(loader_kernels_finish(build, plans, count));
    }
    return ASC_OK;
}

asc_status loader_operator_build(const loader_operator *loaded, bool all)
{
    loader_build build = loader_build_start(&loaded->compiler);
    for (size_t i = 0; i < (all ? signature_count(loaded->op) : 1); i++)
        ASC_TRY(build_signature(&build, (loader_variant){loaded, signature_at(loaded->op, i)}, all,
                                i == 0));
    return ASC_OK;
}
