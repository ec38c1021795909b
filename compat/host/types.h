// ge::DataType, ge::Format and the status codes.
#ifndef ASCCPU_COMPAT_HOST_TYPES_H
#define ASCCPU_COMPAT_HOST_TYPES_H

#include "../common/dtypes.h"
#include "../generated/undefine_dtypes.h"

#include <string>

namespace ge {

using graphStatus = uint32_t;
using Status = uint32_t;
using char_t = char;
using float32_t = float;
using float64_t = double;
constexpr graphStatus GRAPH_SUCCESS = 0, GRAPH_FAILED = 0xffffffff, GRAPH_PARAM_INVALID = 50331649;
// Only their being failures matters here.
enum : graphStatus { GRAPH_NULL_PTR = GRAPH_PARAM_INVALID + 1, GRAPH_PARAM_OUT_OF_RANGE };
constexpr Status SUCCESS = 0, FAILED = 0xffffffff;
constexpr int64_t UNKNOWN_DIM = -1, UNKNOWN_DIM_NUM = -2;
constexpr int kDataTypeSizeBitOffset = 1000;

#define ASC_COMPAT_DT(name, code, bits, dtype, type) DT_##name = (code),
#define ASC_COMPAT_FORMAT(name, code) FORMAT_##name = (code),
enum DataType { ASC_COMPAT_DTYPE_TABLE(ASC_COMPAT_DT) DT_MAX };
enum Format { ASC_COMPAT_FORMAT_TABLE(ASC_COMPAT_FORMAT) FORMAT_END, FORMAT_MAX = 0xff };

// A type of less than a byte gives its bits plus kDataTypeSizeBitOffset.
inline int GetSizeByDataType(DataType dtype)
{
    const int bits = static_cast<int>(asc_compat_dtype_of(dtype).bits);
    return bits == 0 ? -1 : bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
}

inline int64_t GetSizeInBytes(int64_t count, DataType dtype)
{
    const int64_t bits = asc_compat_dtype_of(dtype).bits;
    return count < 0 || bits == 0 ? -1 : (count * bits + 7) / 8;
}

inline const char *GetFormatName(Format format)
{
#define ASC_COMPAT_FORMAT_NAME(name, code) format == (code) ? #name:
    return ASC_COMPAT_FORMAT_TABLE(ASC_COMPAT_FORMAT_NAME) "UNKNOWN";
}

inline int32_t GetPrimaryFormat(int32_t format)
{
    return format & 0xff;
}

inline int32_t GetSubFormat(int32_t format)
{
    return format >> 8 & 0xffff;
}

template <typename A, typename B, typename T> bool MulOverflow(A a, B b, T &product)
{
    return __builtin_mul_overflow(a, b, &product);
}

template <typename A, typename B, typename T> bool AddOverflow(A a, B b, T &sum)
{
    return __builtin_add_overflow(a, b, &sum);
}

class AscendString {
  public:
    AscendString(const char *text = "") : text_(text ? text : "") {}
    const char *GetString() const { return text_.c_str(); }
    size_t GetLength() const { return text_.size(); }
    bool operator==(const AscendString &other) const { return text_ == other.text_; }
    bool operator!=(const AscendString &other) const { return text_ != other.text_; }

  private:
    std::string text_;
};

struct TypeUtils {
    static bool GetDataTypeLength(DataType dtype, uint32_t &length)
    {
        const int size = GetSizeByDataType(dtype);
        if (size > 0)
            length = static_cast<uint32_t>(size);
        return size > 0;
    }
    static std::string DataTypeToSerialString(DataType dtype)
    {
        return asc_compat_dtype_of(dtype).name;
    }
    static std::string FormatToSerialString(Format format) { return GetFormatName(format); }
    static AscendString DataTypeToAscendString(DataType dtype)
    {
        return asc_compat_dtype_of(dtype).name;
    }
    static AscendString FormatToAscendString(Format format) { return GetFormatName(format); }
};

} // namespace ge

#endif
