// Turns what an operator registered into the C descriptor. The loader compiles this file once,
// with the user's compiler, and links it to each operator's op_host/.
#include "host.h"

#include "definition.cpp"
#include "shape_helpers.cpp"
#include "tuning.cpp"
#ifdef ASC_COMPAT_HOST_BUILD
#include "description.cpp"
#include "log.cpp"
#include "template_arguments.cpp"
#include "tiling_data.cpp"
#endif

gert::RuntimeAttrs::RuntimeAttrs(const asc_op &op, const asc_op_call &call)
{
    for (size_t i = 0; i < op.attribute_count; i++)
        values_.push_back({ContinuousVector(call.attributes[i]), &op.attributes[i]});
    for (const asc_op_attribute &hidden : asc_compat::functions_of(op.name).private_attributes)
        values_.push_back({ContinuousVector(hidden.fallback), &hidden});
}

const void *gert::RuntimeAttrs::pointer_to(size_t index, Reading reading) const
{
    if (index >= values_.size())
        return nullptr;
    const asc_op_attribute &declared = *values_[index].declared;
    const bool is_real = declared.type == ASC_OP_FLOAT;
    if (reading == (is_real ? Reading::INTEGER : Reading::REAL))
        throw std::invalid_argument(std::string("the attribute ") + declared.name +
                                    (is_real ? " is a Float, but is read as an integer"
                                             : " is no Float, but is read as one"));
    return declared.is_list ? &values_[index].items : values_[index].items.GetData();
}

gert::Shape *gert::InferShapeContext::GetOutputShape(size_t index)
{
    return output(index) ? asc_inferred[index] = &output(index)->MutableOriginShape() : nullptr;
}

gert::ExtendedKernelContext::ExtendedKernelContext(const asc_op &op, const asc_op_call &call)
    : name_(op.name), attributes_(op, call)
{
    fe::PlatformInfoManager::Instance().asc_launch = call.launch;
    for (int side = 0; side < ASC_OP_SIDES; side++) {
        ports_[side].resize(op.port_count[side]);
        for (size_t i = 0; i < call.tensor_count[side]; i++) {
            const asc_op_tensor &given = call.tensors[side][i];
            Shape shape;
            for (uint32_t axis = 0; axis < given.tensor.rank; axis++)
                shape.AppendDim(given.tensor.shape[axis]);
            tensors_[side].emplace_back(shape, ge::DataType(asc_compat_code_of(given.tensor.dtype)),
                                        ge::Format(given.format), given.tensor.data);
            if (ports_[side][given.port].count++ == 0)
                ports_[side][given.port].start = i;
        }
    }
}

namespace asc_compat {

static std::vector<ops::OpDef *(*)()> &definitions()
{
    static std::vector<ops::OpDef *(*)()> all;
    return all;
}

bool add_definition(ops::OpDef *(*make)())
{
    definitions().push_back(make);
    return true;
}

struct SpecialConfig {
    const char *op, *chip;
    ops::OpAICoreConfig (*make)();
};

static std::vector<SpecialConfig> &special_configs()
{
    static std::vector<SpecialConfig> all;
    return all;
}

bool add_config(const char *op, const char *chip, ops::OpAICoreConfig (*make)())
{
    special_configs().push_back({op, chip, make});
    return true;
}

void add_private_attribute(Functions &functions, const ops::OpAttrDef &attribute)
{
    static std::list<ops::OpAttrDef> kept;
    for (const asc_op_attribute &known : functions.private_attributes)
        if (attribute.asc_name == known.name)
            return;
    functions.private_attributes.push_back(kept.emplace_back(attribute).asc_describe());
}

static std::map<std::string, Functions> &all_functions()
{
    static std::map<std::string, Functions> all;
    return all;
}

Functions &functions_of(const char *op)
{
    return all_functions()[op];
}

// This file is linked after the operator's own and before its neighbours', whose registrations only
// fill in what those left open.
static const std::map<std::string, Functions> own_functions = all_functions();

static void prefer_own_functions(Functions &used, const Functions &own)
{
    used.infer_shapes = own.infer_shapes ? own.infer_shapes : used.infer_shapes;
    used.infer_dtypes = own.infer_dtypes ? own.infer_dtypes : used.infer_dtypes;
    used.tile = own.tile ? own.tile : used.tile;
    if (own.parse) {
        used.parse = own.parse;
        used.make_compile_info = own.make_compile_info;
        used.free_compile_info = own.free_compile_info;
    }
}

template <typename Context> static bool succeeds(Callback<Context> function, Context &context)
{
    try {
        return function(&context) == ge::GRAPH_SUCCESS;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s: error: %s\n", context.GetNodeName(), error.what());
        return false;
    }
}

static bool infer_dtypes(const asc_op *op, asc_op_call *call)
{
    gert::InferDataTypeContext context(*op, *call);
    if (!succeeds(functions_of(op->name).infer_dtypes, context))
        return false;
    for (size_t i = 0; i < call->tensor_count[ASC_OP_OUTPUTS]; i++)
        call->tensors[ASC_OP_OUTPUTS][i].tensor.dtype =
            asc_compat_dtype_of(context.GetOutputDataType(i)).dtype;
    return true;
}

static bool infer_shapes(const asc_op *op, asc_op_call *call)
{
    gert::InferShapeContext context(*op, *call);
    if (!succeeds(functions_of(op->name).infer_shapes, context))
        return false;
    for (const auto &[index, shape] : context.asc_inferred) {
        asc_op_tensor &output = call->tensors[ASC_OP_OUTPUTS][index];
        output.tensor =
            asc_tensor_make(nullptr, output.tensor.dtype, shape->GetDimNum(), &(*shape)[0]);
        output.has_shape = true;
    }
    return true;
}

static const char *declare(const asc_op *op, uint64_t key, const char **main)
{
    const TilingClasses &all = tiling_classes();
    auto found = all.of_op.find(join(op->name, "_", key));
    if (found == all.of_op.end())
        found = all.of_op.find(op->name);
    *main = found == all.of_op.end() ? nullptr : found->second.c_str();
    return all.declarations.c_str();
}

[[noreturn]] void absent(const char *symbol)
{
    throw std::runtime_error(
        join(symbol, " is called, but its source is for another chip and does not compile here"));
}

static bool tile(const asc_op *op, const asc_op_call *call, asc_op_tiling *tiling)
{
    static std::unique_ptr<gert::TilingContext> context;
    static std::string fields;
    const Functions &functions = functions_of(op->name);
    const std::unique_ptr<void, void (*)(void *)> compile_info(
        functions.parse ? functions.make_compile_info() : nullptr, functions.free_compile_info);
    context = std::make_unique<gert::TilingContext>(*op, *call, compile_info.get());
    if (functions.parse && !succeeds<gert::TilingParseContext>(functions.parse, *context))
        return false;
    const bool has_tiled = succeeds(functions.tile, *context);
    optiling::TilingDef::asc_save_all();
    if (!has_tiled)
        return false;

    const gert::TilingData &data = *context->GetRawTilingData();
    Fields members;
    if (context->asc_describe)
        context->asc_describe(data.GetData(), members);
    fields = tiling_classes().last_saved;
    for (const auto &member : members)
        fields += member.second;
    *tiling = {context->GetTilingKey(),
               context->GetBlockDim(),
               *context->GetWorkspaceSizes(1),
               data.GetData(),
               std::min(data.GetDataSize(), data.GetCapacity()),
               fields.c_str()};
    return true;
}

// Some chips go by two names.
static const ops::OpAICoreConfig *config_for(const ops::OpAICoreDef &core, const std::string &chip)
{
    const char *other = chip == "ascend950"    ? "ascend910_95"
                        : chip == "ascend910b" ? "ascend910_93"
                                               : "";
    for (const std::string &name : {chip, std::string(other)})
        if (core.asc_configs.count(name))
            return &core.asc_configs.at(name);
    return nullptr;
}

// Owns what the descriptor points to.
class Descriptor : public asc_op {
  public:
    Descriptor(ops::OpDef *definition, const char *chip) : asc_op{}, definition_(definition)
    {
        name = definition->asc_name.c_str();
        for (const SpecialConfig &special : special_configs())
            if (definition->asc_name == special.op)
                definition->AICore().AddConfig(special.chip, special.make());
        static const ops::OpAICoreConfig none;
        const ops::OpAICoreConfig *listed = config_for(definition->AICore(), chip);
        const ops::OpAICoreConfig &config = listed ? *listed : none;
        has_chip = listed;
        kernel_file = config.asc_kernel_file.empty() ? nullptr : config.asc_kernel_file.c_str();
        describe_ports(ASC_OP_INPUTS, config);
        describe_ports(ASC_OP_OUTPUTS, config);
        describe_attributes();
        describe_functions();
    }

  private:
    void describe_ports(asc_op_side side, const ops::OpAICoreConfig &config)
    {
        for (const ops::OpParamDef &port : definition_->asc_ports[side])
            ports_[side].push_back(port.asc_describe());
        for (const ops::OpParamDef &special : config.asc_ports[side]) {
            size_t index = 0;
            while (index < ports_[side].size() && special.asc_name != ports_[side][index].name)
                index++;
            ports_[side].resize(std::max(ports_[side].size(), index + 1));
            ports_[side][index] = special.asc_describe();
        }
        ports[side] = ports_[side].data();
        port_count[side] = ports_[side].size();
    }

    void describe_attributes()
    {
        for (const ops::OpAttrDef &attribute : definition_->asc_attributes)
            attributes_.push_back(attribute.asc_describe());
        attributes = attributes_.data();
        attribute_count = attributes_.size();
    }

    void describe_functions()
    {
        Functions &functions = functions_of(name);
        if (!functions.tile)
            functions.tile = definition_->AICore().asc_tile;
        infer_dtypes = functions.infer_dtypes ? asc_compat::infer_dtypes : nullptr;
        infer_shapes = functions.infer_shapes ? asc_compat::infer_shapes : nullptr;
        tile = functions.tile ? asc_compat::tile : nullptr;
        declare = asc_compat::declare;
    }

    std::unique_ptr<ops::OpDef> definition_;
    std::vector<asc_op_port> ports_[ASC_OP_SIDES];
    std::vector<asc_op_attribute> attributes_;
};

} // namespace asc_compat

ASC_API const asc_op *asc_op_describe(size_t index, const char *chip)
{
    static std::list<asc_compat::Descriptor> made;
    const auto &all = asc_compat::definitions();
    for (const auto &own : asc_compat::own_functions)
        if (made.empty())
            asc_compat::prefer_own_functions(asc_compat::functions_of(own.first.c_str()),
                                             own.second);
    return index < all.size() ? &made.emplace_back(all[index](), chip) : nullptr;
}
