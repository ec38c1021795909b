#include "definition.h"

namespace ops {

template <typename Part> static Part &named(std::list<Part> &parts, const char *name)
{
    for (Part &part : parts)
        if (part.asc_name == name)
            return part;
    return parts.emplace_back(name);
}

OpParamDef::OpParamDef(const char *name) : asc_name(name) {}
OpAttrDef::OpAttrDef(const char *name) : asc_name(name) {}

OpParamDef &OpParamDef::ParamType(Option option)
{
    port_.presence = option == DYNAMIC    ? ASC_OP_LIST
                     : option == REQUIRED ? ASC_OP_REQUIRED
                                          : ASC_OP_OPTIONAL;
    return *this;
}

OpParamDef &OpParamDef::DataType(const std::vector<ge::DataType> &dtypes)
{
    dtypes_.assign(dtypes.begin(), dtypes.end());
    return *this;
}

OpParamDef &OpParamDef::DataType(std::initializer_list<ge::DataType> dtypes)
{
    return DataType(std::vector(dtypes));
}

OpParamDef &OpParamDef::Format(std::initializer_list<ge::Format> formats)
{
    return Format(std::vector(formats));
}

OpParamDef &OpParamDef::DataTypeList(const std::vector<ge::DataType> &dtypes)
{
    port_.in_any_column = true;
    return DataType(dtypes);
}

OpParamDef &OpParamDef::Format(const std::vector<ge::Format> &formats)
{
    formats_.assign(formats.begin(), formats.end());
    return *this;
}

OpParamDef &OpParamDef::FormatList(const std::vector<ge::Format> &formats)
{
    return Format({formats.at(0)});
}

OpParamDef &OpParamDef::Follow(const char *input, FollowType what)
{
    if (what == FollowType::ALL || what == FollowType::DTYPE)
        dtype_from_ = input;
    if (what == FollowType::ALL || what == FollowType::SHAPE)
        shape_from_ = input;
    return *this;
}

OpParamDef &OpParamDef::InitValue(const ScalarVar &value)
{
    port_.is_initialised = true;
    port_.initial = value.value;
    return *this;
}

asc_op_port OpParamDef::asc_describe() const
{
    asc_op_port port = port_;
    port.name = asc_name.c_str();
    port.dtypes = dtypes_.data();
    port.dtype_count = dtypes_.size();
    port.formats = formats_.data();
    port.format_count = formats_.size();
    port.dtype_from = dtype_from_.empty() ? nullptr : dtype_from_.c_str();
    port.shape_from = shape_from_.empty() ? nullptr : shape_from_.c_str();
    return port;
}

OpAttrDef &OpAttrDef::is(asc_op_type type, bool is_list)
{
    attribute_.type = type;
    attribute_.is_list = is_list;
    return *this;
}

OpAttrDef &OpAttrDef::defaults_to(const void *items, size_t count)
{
    const size_t bytes = count * asc_op_type_size(attribute_.type);
    default_.assign(bytes / sizeof default_[0] + 1, 0);
    std::copy_n(static_cast<const char *>(items), bytes, reinterpret_cast<char *>(default_.data()));
    attribute_.fallback.count = count;
    has_default_ = true;
    return *this;
}

OpAttrDef &OpAttrDef::ListBool(const std::vector<bool> &values)
{
    const std::vector<char> bytes(values.begin(), values.end());
    return ListBool().defaults_to(bytes.data(), bytes.size());
}

asc_op_attribute OpAttrDef::asc_describe() const
{
    asc_op_attribute attribute = attribute_;
    attribute.name = asc_name.c_str();
    attribute.must_be_given = required_ && !has_default_;
    attribute.fallback.items = default_.data();
    return attribute;
}

OpParamDef &OpPorts::Input(const char *name)
{
    return named(asc_ports[ASC_OP_INPUTS], name);
}
OpParamDef &OpPorts::Output(const char *name)
{
    return named(asc_ports[ASC_OP_OUTPUTS], name);
}

OpAICoreConfig::OpAICoreConfig(const char *) {}
OpAICoreConfig::OpAICoreConfig() = default;
OpAICoreConfig::OpAICoreConfig(const OpAICoreConfig &) = default;
OpAICoreConfig &OpAICoreConfig::operator=(const OpAICoreConfig &) = default;
OpAICoreConfig::~OpAICoreConfig() = default;

OpAICoreConfig &OpAICoreConfig::ExtendCfgInfo(const char *key, const char *value)
{
    if (std::strcmp(key, "opFile.value") == 0)
        asc_kernel_file = value;
    return *this;
}

OpAICoreDef &OpAICoreDef::AddConfig(const char *chip)
{
    return AddConfig(chip, OpAICoreConfig());
}

OpAICoreDef &OpAICoreDef::AddConfig(const char *chip, const OpAICoreConfig &config)
{
    asc_configs[chip] = config;
    return *this;
}

OpDef::OpDef(const char *name) : asc_name(name) {}
OpDef::~OpDef() = default;

OpAttrDef &OpDef::Attr(const char *name)
{
    return named(asc_attributes, name);
}

OpDef &OpDef::SetInferShape(asc_compat::Callback<gert::InferShapeContext> infer)
{
    gert::OpImplRegisterV2(asc_name.c_str()).InferShape(infer);
    return *this;
}

OpDef &OpDef::SetInferDataType(asc_compat::Callback<gert::InferDataTypeContext> infer)
{
    gert::OpImplRegisterV2(asc_name.c_str()).InferDataType(infer);
    return *this;
}

} // namespace ops

namespace gert {

OpImplRegisterV2 &OpImplRegisterV2::PrivateAttr(const char *name, int64_t value)
{
    return add_private_attribute(*functions_, ops::OpAttrDef(name).Int(value)), *this;
}

OpImplRegisterV2 &OpImplRegisterV2::PrivateAttr(const char *name, bool value)
{
    return add_private_attribute(*functions_, ops::OpAttrDef(name).Bool(value)), *this;
}

OpImplRegisterV2 &OpImplRegisterV2::PrivateAttr(const char *name, float value)
{
    return add_private_attribute(*functions_, ops::OpAttrDef(name).Float(value)), *this;
}

OpImplRegisterV2 &OpImplRegisterV2::PrivateAttr(const char *name, const char *value)
{
    return add_private_attribute(*functions_, ops::OpAttrDef(name).String(value)), *this;
}

OpImplRegisterV2 &OpImplRegisterV2::PrivateAttr(const char *name,
                                                const std::vector<int64_t> &values)
{
    return add_private_attribute(*functions_, ops::OpAttrDef(name).ListInt(values)), *this;
}

OpImplRegisterV2 &OpImplRegisterV2::PrivateAttr(const char *name, const std::vector<float> &values)
{
    return add_private_attribute(*functions_, ops::OpAttrDef(name).ListFloat(values)), *this;
}

} // namespace gert
