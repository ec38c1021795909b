// The words in which host code describes a matrix product to the tiling classes.
#ifndef ASCCPU_COMPAT_MATRIX_HOST_TYPES_H
#define ASCCPU_COMPAT_MATRIX_HOST_TYPES_H

#include "../host/platform.h"

#include <asccpu/matmul_tiling.h>

#include <map>

namespace matmul_tiling {

constexpr int32_t UINT8_BYTES = 1, INT8_BYTES = 1, FP16_BYTES = 2, FP32_BYTES = 4;
constexpr int32_t C0_SIZE = 16, C0_BYTE_SIZE = 32, BITS_PER_BYTE = 8;

// X(what follows DT_, code, bits). From 33 on the codes differ from ge::DataType's.
// clang-format off
#define ASC_COMPAT_MATMUL_DTYPES(X)                                                                \
    X(FLOAT, 0, 32) X(FLOAT16, 1, 16) X(INT8, 2, 8) X(INT32, 3, 32) X(UINT8, 4, 8)                 \
    X(INT16, 6, 16) X(UINT16, 7, 16) X(UINT32, 8, 32) X(INT64, 9, 64) X(UINT64, 10, 64)            \
    X(DOUBLE, 11, 64) X(BOOL, 12, 8) X(BF16, 27, 16) X(INT4, 29, 4) X(BFLOAT16, 33, 16)            \
    X(HIFLOAT8, 34, 8) X(FLOAT8_E4M3FN, 35, 8) X(FLOAT8_E5M2, 36, 8) X(FLOAT4_E2M1, 37, 4)         \
    X(FLOAT8_E8M0, 38, 8) X(FLOAT4_E1M2, 39, 4)
// clang-format on
#define ASC_COMPAT_CODE(name, code, bits) DT_##name = (code),
#define ASC_COMPAT_BITS(name, code, bits) {DataType::DT_##name, bits},
#define ASC_COMPAT_BYTES(name, code, bits) {DataType::DT_##name, ((bits) + 7) / 8},
enum class DataType : int32_t {
    ASC_COMPAT_MATMUL_DTYPES(ASC_COMPAT_CODE) DT_UNDEFINED = 28,
    DT_MAX = 40
};
inline const std::map<DataType, uint32_t> DTYPE_BIT_TAB = {
    ASC_COMPAT_MATMUL_DTYPES(ASC_COMPAT_BITS)};
inline const std::map<DataType, uint32_t> DTYPE_BYTE_TAB = {
    ASC_COMPAT_MATMUL_DTYPES(ASC_COMPAT_BYTES)};
#undef ASC_COMPAT_CODE
#undef ASC_COMPAT_BITS
#undef ASC_COMPAT_BYTES

enum class TPosition : int32_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    MAX
};
enum class CubeFormat : int32_t {
    ND,
    NZ,
    ZN,
    ZZ,
    NN,
    ND_ALIGN,
    SCALAR,
    VECTOR,
    COLUMN_MAJOR,
    ROW_MAJOR = ND
};
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

struct SysTilingTempBufSize {
    int32_t ubSize = 0, l1Size = 0, l0cSize = 0;
};

struct PlatformInfo {
    platform_ascendc::SocVersion socVersion;
    uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0;
};

struct MatmulConfigParams {
    MatmulConfigParams(int32_t config = 1, bool cache_ub = false,
                       ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                       MatrixTraverse order = MatrixTraverse::NOSET, bool by_vector = false)
        : mmConfigType(config), enableL1CacheUB(cache_ub), scheduleType(schedule), traverse(order),
          enVecND2NZ(by_vector)
    {
    }
    int32_t mmConfigType;
    bool enableL1CacheUB;
    ScheduleType scheduleType;
    MatrixTraverse traverse;
    bool enVecND2NZ;
};

struct MatTilingType {
    asc_matmul_side side() const
    {
        const auto bits = DTYPE_BIT_TAB.find(dataType);
        return {static_cast<uint8_t>(bits == DTYPE_BIT_TAB.end() ? 0 : bits->second),
                isTrans != (type == CubeFormat::COLUMN_MAJOR), type == CubeFormat::NZ,
                pos >= TPosition::VECIN && pos <= TPosition::VECCALC, pos == TPosition::TSCM};
    }

    TPosition pos = TPosition::GM;
    CubeFormat type = CubeFormat::ND;
    DataType dataType = DataType::DT_FLOAT16;
    bool isTrans = false;
};

// A tiling object that is given no platform is for the 910B.
struct BufferPool {
    asc_cube_space space() const
    {
        const auto bytes = [](int32_t size) { return static_cast<uint32_t>(size); };
        return {bytes(l1Size),
                bytes(l0ASize),
                bytes(l0BSize),
                bytes(l0CSize),
                bytes(btSize),
                bytes(ubSize),
                {}};
    }

    int32_t l1Size = (512 << 10) - 256, l0CSize = 128 << 10, ubSize = (192 << 10) - 256;
    int32_t l0ASize = 64 << 10, l0BSize = 64 << 10, btSize = 1 << 10;
};

} // namespace matmul_tiling

#endif
