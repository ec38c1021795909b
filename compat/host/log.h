// OP_LOG* and OP_CHECK*. Messages go to standard error: errors and warnings, unless
// ASCEND_GLOBAL_LOG_LEVEL says otherwise (0 debug, 1 info, 2 warning, 3 error, 4 nothing).
#ifndef ASCCPU_COMPAT_HOST_LOG_H
#define ASCCPU_COMPAT_HOST_LOG_H

#include "support.h"
#include "types.h"

#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <sstream>

namespace asc_compat {

// A part of a message.
struct Word {
    Word(const char *words);
    Word(const std::string &words);
    template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T> || std::is_enum_v<T>>>
    Word(T number) : Word(static_cast<long double>(number), std::is_floating_point_v<T>)
    {
    }
    Word(long double number, bool has_fraction);
    ~Word();
    std::string text;
};

std::string joined(std::initializer_list<Word> words, const char *between = "");
template <typename... Parts> std::string join(const Parts &...parts)
{
    return joined({parts...});
}

bool logs(int level);
void log(int level, const char *file, int line, const char *format = "", ...);
void log_invalid(const char *file, int line, const char *what, std::initializer_list<Word> words);

} // namespace asc_compat

namespace Ops::Base {

inline const char *GetSafeStr(const char *text)
{
    return text;
}
inline const char *GetSafeStr(const std::string &text)
{
    return text.c_str();
}
inline const char *GetOpInfo(const char *name)
{
    return name ? name : "nil";
}
inline const std::string &GetOpInfo(const std::string &name)
{
    return name;
}
template <typename Context>
auto GetOpInfo(const Context *context) -> decltype(std::string(context->GetNodeName()))
{
    return context ? context->GetNodeName() : "nil";
}

} // namespace Ops::Base

// The log beneath those macros, on which repositories build their own.
#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_NULL 4
enum { OP = 63, OP_MODULE_ID = OP, DLOG_TYPE_DEBUG = 0 };
int32_t CheckLogLevel(int32_t module, int32_t level);
int32_t AlogCheckDebugLevel(uint32_t module, int32_t level);
#define OpLogSub(module, level, ...) ASC_COMPAT_LOG(level, __VA_ARGS__)
#define OpLogErrSub OpLogSub
#define DlogSub(module, part, level, ...) ASC_COMPAT_LOG(level, module, __VA_ARGS__)
#define DlogRecord(module, level, ...) ASC_COMPAT_LOG(level, module, __VA_ARGS__)
#define AlogRecord(module, type, level, ...) ASC_COMPAT_LOG(level, module, __VA_ARGS__)
#define dlog_debug OP_LOGD
#define dlog_info OP_LOGI
#define dlog_warn OP_LOGW
#define dlog_error OP_LOGE

// The first argument of each names the operator, which the file's name does as well.
#define ASC_COMPAT_LOG(level, op, ...)                                                             \
    do {                                                                                           \
        if (asc_compat::logs(level))                                                               \
            asc_compat::log(level, __FILE__, __LINE__, ##__VA_ARGS__);                             \
    } while (0)
#define OP_LOGD(...) ASC_COMPAT_LOG(0, __VA_ARGS__)
#define OP_LOGI(...) ASC_COMPAT_LOG(1, __VA_ARGS__)
#define OP_LOGW(...) ASC_COMPAT_LOG(2, __VA_ARGS__)
#define OP_LOGE(...) ASC_COMPAT_LOG(3, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT OP_LOGE
#define D_OP_LOGD OP_LOGD
#define D_OP_LOGI OP_LOGI
#define D_OP_LOGW OP_LOGW
#define D_OP_LOGE OP_LOGE
#define OP_LOGE_LIBOPAPI_REPORT OP_LOGE
#define REPORT_INNER_ERR_MSG OP_LOGE
#define REPORT_INNER_ERROR OP_LOGE
#define REPORT_CALL_ERROR OP_LOGE
#define OPS_LOG_D OP_LOGD
#define OPS_LOG_I OP_LOGI
#define OPS_LOG_W OP_LOGW
#define OPS_LOG_E OP_LOGE
#define OPS_REPORT_VECTOR_INNER_ERR OP_LOGE
#define VECTOR_INNER_ERR_REPORT_TILIING OP_LOGE

// These take the name of what is wrong, what it is, and then what it should be or why.
#define ASC_COMPAT_INVALID(what, op, ...)                                                          \
    asc_compat::log_invalid(__FILE__, __LINE__, what, {__VA_ARGS__})
#define OP_LOGE_FOR_INVALID_VALUE(...) ASC_COMPAT_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) ASC_COMPAT_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) ASC_COMPAT_INVALID("values", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) ASC_COMPAT_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) ASC_COMPAT_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) ASC_COMPAT_INVALID("dtypes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) ASC_COMPAT_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) ASC_COMPAT_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) ASC_COMPAT_INVALID("shapes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) ASC_COMPAT_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) ASC_COMPAT_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) ASC_COMPAT_INVALID("ranks", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) ASC_COMPAT_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) ASC_COMPAT_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) ASC_COMPAT_INVALID("sizes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) ASC_COMPAT_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) ASC_COMPAT_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) ASC_COMPAT_INVALID("formats", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) ASC_COMPAT_INVALID("stride", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(...) ASC_COMPAT_INVALID("setting", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) ASC_COMPAT_INVALID("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) ASC_COMPAT_INVALID("number of tensors", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...)                                            \
    ASC_COMPAT_INVALID("numbers of tensors", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) ASC_COMPAT_INVALID("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(...) ASC_COMPAT_INVALID("argument", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG(...) ASC_COMPAT_INVALID("setting", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIGS_WITH_REASON(...) ASC_COMPAT_INVALID("settings", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_GRAPH_NODE(...) ASC_COMPAT_INVALID("node", __VA_ARGS__)
#define OP_LOGE_FOR_FILE_PATH(...) ASC_COMPAT_INVALID("path", __VA_ARGS__)
#define OP_LOGE_FOR_FILE_OPEN(...) ASC_COMPAT_INVALID("file", __VA_ARGS__)
#define OP_LOGE_FOR_FILE_PARSE(...) ASC_COMPAT_INVALID("file", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) ASC_COMPAT_INVALID("length", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) ASC_COMPAT_INVALID("size", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) ASC_COMPAT_INVALID("format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) ASC_COMPAT_INVALID("attribute", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT(...) ASC_COMPAT_INVALID("input", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) ASC_COMPAT_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) ASC_COMPAT_INVALID("shape", __VA_ARGS__)

#define OP_CHECK_IF(condition, report, action)                                                     \
    do {                                                                                           \
        if (condition) {                                                                           \
            report;                                                                                \
            action;                                                                                \
        }                                                                                          \
    } while (0)
#define OP_TILING_CHECK OP_CHECK_IF
#define OPS_ERR_IF OP_CHECK_IF
#define OPS_CHECK_NULL_WITH_CONTEXT_RET(context, pointer, result)                                  \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), return result)
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer)                                               \
    OPS_CHECK_NULL_WITH_CONTEXT_RET(context, pointer, ge::GRAPH_FAILED)
#define OPS_CHECK_NULL_WITH_CONTEXT OP_CHECK_NULL_WITH_CONTEXT

#ifndef ASC_COMPAT_HOST_BUILD
#include "log.cpp"
#endif

#endif
