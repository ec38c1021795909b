// OpDef: an operator's inputs, outputs and attributes, and the functions that it registers itself.
#ifndef ASCCPU_COMPAT_HOST_DEFINITION_H
#define ASCCPU_COMPAT_HOST_DEFINITION_H

#include "graph.h"
#include "registry.h"

#include <list>

// A setting for the graph compiler or the generated aclnn call, with no bearing on a kernel's run.
#define ASC_COMPAT_GRAPH_SETTING(name)                                                             \
    template <typename... Values> auto &name(const Values &...)                                    \
    {                                                                                              \
        return *this;                                                                              \
    }

#define FUNC_CHECK_SUPPORTED "check_supported"
#define FUNC_OP_SELECT_FORMAT "op_select_format"

namespace optiling {

using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator &op, ge::AscendString &result);

struct OpCheckFuncHelper {
    OpCheckFuncHelper(const char *, const char *, OP_CHECK_FUNC) {}
};

} // namespace optiling

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FollowType { ALL, DTYPE, FORMAT, SHAPE };
enum class FormatCheckOption { DEFAULT, STRICT };
enum class DependScope { ALL, TILING };
enum class ScalarType {
    UINT64,
    INT64,
    UINT32,
    INT32,
    UINT16,
    INT16,
    UINT8,
    INT8,
    FLOAT32,
    FLOAT16
};

struct ScalarVar {
    template <typename T> ScalarVar(ScalarType, T number) : value(static_cast<double>(number)) {}
    double value;
};

class OpParamDef {
  public:
    explicit OpParamDef(const char *name);
    OpParamDef &ParamType(Option option);
    OpParamDef &DataType(const std::vector<ge::DataType> &dtypes);
    OpParamDef &DataType(std::initializer_list<ge::DataType> dtypes);
    OpParamDef &DataTypeList(const std::vector<ge::DataType> &dtypes);
    OpParamDef &Format(const std::vector<ge::Format> &formats);
    OpParamDef &Format(std::initializer_list<ge::Format> formats);
    OpParamDef &FormatList(const std::vector<ge::Format> &formats);
    OpParamDef &Follow(const char *input, FollowType what = FollowType::ALL);
    OpParamDef &InitValue(const ScalarVar &value);
    OpParamDef &InitValue(uint64_t value) { return InitValue({ScalarType::UINT64, value}); }
    OpParamDef &InitValue(const std::vector<ScalarVar> &values) { return InitValue(values[0]); }
    OpParamDef &OutputShapeDependOnCompute() { return port_.shape_is_computed = true, *this; }
    OpParamDef &ValueDepend(Option option, DependScope = DependScope::ALL)
    {
        return port_.is_read_by_tiling = option != IGNORE, *this;
    }
    OpParamDef &Scalar() { return port_.is_scalar = true, *this; }
    OpParamDef &ScalarList() { return port_.is_scalar_list = true, *this; }
    OpParamDef &Version(uint32_t version) { return port_.version = version, *this; }

    OpParamDef &UnknownShapeFormat(std::initializer_list<ge::Format>) { return *this; }
    OpParamDef &UnknownShapeFormat(const std::vector<ge::Format> &) { return *this; }
    OpParamDef &UnknownShapeFormatList(const std::vector<ge::Format> &) { return *this; }
    OpParamDef &DataTypeForBinQuery(const std::vector<ge::DataType> &) { return *this; }
    OpParamDef &FormatForBinQuery(const std::vector<ge::Format> &) { return *this; }
    ASC_COMPAT_GRAPH_SETTING(AutoContiguous)
    ASC_COMPAT_GRAPH_SETTING(IgnoreContiguous)
    ASC_COMPAT_GRAPH_SETTING(To)
    ASC_COMPAT_GRAPH_SETTING(Comment)

    asc_op_port asc_describe() const;
    std::string asc_name;

  private:
    asc_op_port port_{};
    std::vector<int32_t> dtypes_, formats_;
    std::string dtype_from_, shape_from_;
};

class OpAttrDef {
  public:
    explicit OpAttrDef(const char *name);
    OpAttrDef &AttrType(Option option) { return required_ = option == REQUIRED, *this; }

    OpAttrDef &Bool() { return is(ASC_OP_BOOL, false); }
    OpAttrDef &Int() { return is(ASC_OP_INT, false); }
    OpAttrDef &Float() { return is(ASC_OP_FLOAT, false); }
    OpAttrDef &String() { return is(ASC_OP_STRING, false); }
    OpAttrDef &ListBool() { return is(ASC_OP_BOOL, true); }
    OpAttrDef &ListInt() { return is(ASC_OP_INT, true); }
    OpAttrDef &ListFloat() { return is(ASC_OP_FLOAT, true); }

    OpAttrDef &Bool(bool value) { return Bool().defaults_to(&value, 1); }
    OpAttrDef &Int(int64_t value) { return Int().defaults_to(&value, 1); }
    OpAttrDef &Float(float value) { return Float().defaults_to(&value, 1); }
    OpAttrDef &String(const char *value) { return String().defaults_to(value, std::strlen(value)); }
    OpAttrDef &ListBool(const std::vector<bool> &values);
    OpAttrDef &ListInt(const std::vector<int64_t> &values)
    {
        return ListInt().defaults_to(values.data(), values.size());
    }
    OpAttrDef &ListFloat(const std::vector<float> &values)
    {
        return ListFloat().defaults_to(values.data(), values.size());
    }

    OpAttrDef &Version(uint32_t version) { return attribute_.version = version, *this; }
    ASC_COMPAT_GRAPH_SETTING(Comment)

    asc_op_attribute asc_describe() const;
    std::string asc_name;

  private:
    OpAttrDef &is(asc_op_type type, bool is_list);
    OpAttrDef &defaults_to(const void *items, size_t count);

    asc_op_attribute attribute_{};
    bool required_ = true, has_default_ = false;
    std::vector<uint64_t> default_ = {0};
};

// In a chip's configuration, a port replaces the definition's of the same name.
class OpPorts {
  public:
    OpParamDef &Input(const char *name);
    OpParamDef &Output(const char *name);

    std::list<OpParamDef> asc_ports[ASC_OP_SIDES];
};

class OpAICoreConfig : public OpPorts {
  public:
    explicit OpAICoreConfig(const char *chip);
    OpAICoreConfig();
    OpAICoreConfig(const OpAICoreConfig &other);
    OpAICoreConfig &operator=(const OpAICoreConfig &other);
    ~OpAICoreConfig();
    OpAICoreConfig &ExtendCfgInfo(const char *key, const char *value);
    ASC_COMPAT_GRAPH_SETTING(DynamicCompileStaticFlag)
    ASC_COMPAT_GRAPH_SETTING(DynamicFormatFlag)
    ASC_COMPAT_GRAPH_SETTING(DynamicRankSupportFlag)
    ASC_COMPAT_GRAPH_SETTING(DynamicShapeSupportFlag)
    ASC_COMPAT_GRAPH_SETTING(NeedCheckSupportFlag)
    ASC_COMPAT_GRAPH_SETTING(PrecisionReduceFlag)

    std::string asc_kernel_file;
};

class OpAICoreDef {
  public:
    OpAICoreDef &SetTiling(asc_compat::Callback<gert::TilingContext> tile)
    {
        return asc_tile = tile, *this;
    }
    OpAICoreDef &AddConfig(const char *chip);
    OpAICoreDef &AddConfig(const char *chip, const OpAICoreConfig &config);
    ASC_COMPAT_GRAPH_SETTING(SetCheckSupport)
    ASC_COMPAT_GRAPH_SETTING(SetOpSelectFormat)
    ASC_COMPAT_GRAPH_SETTING(SetOpSupportInfo)
    ASC_COMPAT_GRAPH_SETTING(SetOpSpecInfo)
    ASC_COMPAT_GRAPH_SETTING(SetParamGeneralize)
    ASC_COMPAT_GRAPH_SETTING(LaunchWithZeroEleOutputTensors)
    optiling::OP_CHECK_FUNC GetCheckSupport() const { return nullptr; }
    optiling::OP_CHECK_FUNC GetOpSelectFormat() const { return nullptr; }

    asc_compat::Callback<gert::TilingContext> asc_tile = nullptr;
    std::map<std::string, OpAICoreConfig> asc_configs;
};

class OpDef : public OpPorts {
  public:
    explicit OpDef(const char *name);
    virtual ~OpDef();
    OpAttrDef &Attr(const char *name);
    OpAICoreDef &AICore() { return core_; }
    OpDef &SetInferShape(asc_compat::Callback<gert::InferShapeContext> infer);
    OpDef &SetInferDataType(asc_compat::Callback<gert::InferDataTypeContext> infer);
    ASC_COMPAT_GRAPH_SETTING(SetInferShapeRange)
    ASC_COMPAT_GRAPH_SETTING(FormatMatchMode)
    ASC_COMPAT_GRAPH_SETTING(EnableFallBack)
    ASC_COMPAT_GRAPH_SETTING(Comment)

    std::string asc_name;
    std::list<OpAttrDef> asc_attributes;

  private:
    OpAICoreDef core_;
};

} // namespace ops

namespace asc_compat {

bool add_definition(ops::OpDef *(*make)());
bool add_config(const char *op, const char *chip, ops::OpAICoreConfig (*make)());

} // namespace asc_compat

#define OP_ADD(op, ...)                                                                            \
    ASC_COMPAT_AT_START(bool) =                                                                    \
        asc_compat::add_definition([]() -> ops::OpDef * { return new op(#op); });
#define REGISTER_OP_AICORE_CONFIG(op, chip, ...)                                                   \
    ASC_COMPAT_AT_START(bool) = asc_compat::add_config(#op, #chip, __VA_ARGS__)

#endif
