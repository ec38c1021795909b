// The element-wise high-level calls. Without a count, a call takes the whole source.
#ifndef ASCCPU_COMPAT_LIBRARY_FUNCTIONS_H
#define ASCCPU_COMPAT_LIBRARY_FUNCTIONS_H

#include "operands.h"

namespace asc_compat {

struct Sources {
    asc_source of[3];
};

template <typename T>
void function(Site site, asc_library_call call, const AscendC::LocalTensor<T> &dst,
              const Sources &sources, int64_t count, const asc_temporary *temporary = nullptr)
{
    asc_function_at(site, call, dst.asc, sources.of, count, temporary);
}

template <typename Config> constexpr asc_library_call fmod_of(const Config &config)
{
    if constexpr (std::is_class_v<Config>)
        return config.algo == decltype(config.algo)::NORMAL ? ASC_CALL_FMOD : ASC_CALL_FMOD_EXACT;
    return ASC_CALL_FMOD;
}

} // namespace asc_compat

namespace AscendC {

// `size` is the default count, and the rest are the sources.
#define ASC_COMPAT_FUNCTION(name, call, operands, size, ...)                                       \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (typename T, bool isReuseSource = false, const auto &config = asc_compat::any_algorithm),  \
        name, (const LocalTensor<T> &dst, ASC_COMPAT_SPLICE operands), (int64_t count = -1),       \
        asc_compat::function(site, call, dst, {{__VA_ARGS__}}, count == -1 ? (size) : count,       \
                             asc_compat::Temporary(buffer, isReuseSource)))

#define ASC_COMPAT_OF_ONE(name, call)                                                              \
    ASC_COMPAT_FUNCTION(name, call, (const LocalTensor<T> &src), src.GetSize(),                    \
                        asc_source_tensor(src.asc))
ASC_COMPAT_OF_ONE(Acos, ASC_CALL_ACOS)
ASC_COMPAT_OF_ONE(Acosh, ASC_CALL_ACOSH)
ASC_COMPAT_OF_ONE(Asin, ASC_CALL_ASIN)
ASC_COMPAT_OF_ONE(Asinh, ASC_CALL_ASINH)
ASC_COMPAT_OF_ONE(Atan, ASC_CALL_ATAN)
ASC_COMPAT_OF_ONE(Atanh, ASC_CALL_ATANH)
ASC_COMPAT_OF_ONE(Ceil, ASC_CALL_CEIL)
ASC_COMPAT_OF_ONE(Cos, ASC_CALL_COS)
ASC_COMPAT_OF_ONE(Cosh, ASC_CALL_COSH)
ASC_COMPAT_OF_ONE(Digamma, ASC_CALL_DIGAMMA)
ASC_COMPAT_OF_ONE(Erf, ASC_CALL_ERF)
ASC_COMPAT_OF_ONE(Erfc, ASC_CALL_ERFC)
ASC_COMPAT_OF_ONE(Floor, ASC_CALL_FLOOR)
ASC_COMPAT_OF_ONE(Frac, ASC_CALL_FRAC)
ASC_COMPAT_OF_ONE(Lgamma, ASC_CALL_LGAMMA)
ASC_COMPAT_OF_ONE(Log, ASC_CALL_LOG)
ASC_COMPAT_OF_ONE(Log10, ASC_CALL_LOG10)
ASC_COMPAT_OF_ONE(Log2, ASC_CALL_LOG2)
ASC_COMPAT_OF_ONE(Round, ASC_CALL_ROUND)
ASC_COMPAT_OF_ONE(Sigmoid, ASC_CALL_SIGMOID)
ASC_COMPAT_OF_ONE(Sign, ASC_CALL_SIGN)
ASC_COMPAT_OF_ONE(Silu, ASC_CALL_SILU)
ASC_COMPAT_OF_ONE(Sin, ASC_CALL_SIN)
ASC_COMPAT_OF_ONE(Sinh, ASC_CALL_SINH)
ASC_COMPAT_OF_ONE(Tan, ASC_CALL_TAN)
ASC_COMPAT_OF_ONE(Tanh, ASC_CALL_TANH)
ASC_COMPAT_OF_ONE(Trunc, ASC_CALL_TRUNC)

#define ASC_COMPAT_OF_TWO(name, call)                                                              \
    ASC_COMPAT_FUNCTION(name, call, (const LocalTensor<T> &src0, const LocalTensor<T> &src1),      \
                        src0.GetSize(), asc_source_tensor(src0.asc), asc_source_tensor(src1.asc))
ASC_COMPAT_OF_TWO(Fmod, asc_compat::fmod_of(config))
ASC_COMPAT_OF_TWO(GeGLU, ASC_CALL_GEGLU)
ASC_COMPAT_OF_TWO(Power, ASC_CALL_POWER)
ASC_COMPAT_OF_TWO(ReGlu, ASC_CALL_REGLU)
ASC_COMPAT_OF_TWO(Xor, ASC_CALL_XOR)

ASC_COMPAT_FUNCTION(Power, ASC_CALL_POWER,
                    (const LocalTensor<T> &base, asc_compat::Given<T> exponent), base.GetSize(),
                    asc_source_tensor(base.asc), asc_compat::source_of<T>(exponent))
ASC_COMPAT_FUNCTION(Power, ASC_CALL_POWER,
                    (asc_compat::Given<T> base, const LocalTensor<T> &exponent), exponent.GetSize(),
                    asc_compat::source_of<T>(base), asc_source_tensor(exponent.asc))
ASC_COMPAT_FUNCTION(SwiGLU, ASC_CALL_SWIGLU,
                    (const LocalTensor<T> &src0, const LocalTensor<T> &src1, float beta),
                    src0.GetSize(), asc_source_tensor(src0.asc), asc_source_tensor(src1.asc),
                    asc_compat::real_source(beta))

#define ASC_COMPAT_GELU(name, call)                                                                \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (typename T, bool highPrecision = false, bool highPerformance = false), name,              \
        (const LocalTensor<T> &dst, const LocalTensor<T> &src), (uint32_t count),                  \
        asc_compat::function(site, call, dst, {{asc_source_tensor(src.asc)}}, count,               \
                             asc_compat::Temporary(buffer)))
ASC_COMPAT_GELU(Gelu, ASC_CALL_GELU)
ASC_COMPAT_GELU(FasterGelu, ASC_CALL_FASTER_GELU)
ASC_COMPAT_GELU(FasterGeluV2, ASC_CALL_FASTER_GELU_V2)

template <typename T, bool isReuseSource = false>
void Swish(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count,
           asc_compat::Given<T> beta, ASC_CALLER)
{
    asc_compat::function(site, ASC_CALL_SWISH, dst,
                         {{asc_source_tensor(src.asc), asc_compat::source_of<T>(beta)}}, count);
}

template <typename T, uint8_t taylorExpandLevel, bool isReuseSource = false>
void Exp(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<uint8_t> &buffer,
         uint32_t count, ASC_CALLER)
{
    if (taylorExpandLevel == 0)
        Exp(dst, src, count, site);
    else
        asc_compat::function(site, ASC_CALL_EXP, dst, {{asc_source_tensor(src.asc)}}, count,
                             asc_compat::Temporary(buffer, isReuseSource));
}
// With a level of 0 or 1, which pass for isSetMask, this would be the basic Exp.
template <typename T, uint8_t taylorExpandLevel, bool isReuseSource = false,
          typename = std::enable_if_t<(taylorExpandLevel > 1)>>
void Exp(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count, ASC_CALLER)
{
    Exp<T, taylorExpandLevel, isReuseSource>(dst, src, {}, count, site);
}
template <typename T, uint8_t taylorExpandLevel, bool isReuseSource,
          std::enable_if_t<(taylorExpandLevel <= 1), int> = 0>
void Exp(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count, ASC_CALLER)
{
    Exp<T, taylorExpandLevel, isReuseSource>(dst, src, {}, count, site);
}

template <typename T, typename U, bool isReuseSource = false>
void Axpy(const LocalTensor<T> &dst, const LocalTensor<U> &src, asc_compat::Given<U> scalar,
          const LocalTensor<uint8_t> &buffer, uint32_t count, ASC_CALLER)
{
    asc_compat::function(site, ASC_CALL_AXPY, dst,
                         {{asc_source_tensor(src.asc), asc_compat::source_of<U>(scalar)}}, count,
                         asc_compat::Temporary(buffer));
}

#define ASC_COMPAT_CLAMP(name, call)                                                               \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (typename T, bool isReuseSource = false), name,                                            \
        (const LocalTensor<T> &dst, const LocalTensor<T> &src),                                    \
        (asc_compat::Given<T> bound, uint32_t count),                                              \
        asc_compat::function(site, call, dst,                                                      \
                             {{asc_source_tensor(src.asc), asc_compat::source_of<T>(bound)}},      \
                             count, asc_compat::Temporary(buffer)))
ASC_COMPAT_CLAMP(ClampMax, ASC_CALL_CLAMP_MAX)
ASC_COMPAT_CLAMP(ClampMin, ASC_CALL_CLAMP_MIN)

template <typename T>
void Arange(const LocalTensor<T> &dst, asc_compat::Given<T> first, asc_compat::Given<T> step,
            int32_t count, ASC_CALLER)
{
    asc_arange_at(site, dst.asc, asc_compat::scalar_of(first), asc_compat::scalar_of(step), count);
}

template <typename T>
void ArithProgression(const LocalTensor<T> &dst, asc_compat::Given<T> first,
                      asc_compat::Given<T> step, int32_t count, ASC_CALLER)
{
    Arange(dst, first, step, count, site);
}

// Each function is computed as exactly as float32 allows, so only Fmod's algorithm matters.
enum class AtanAlgo { TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION };
enum class ErfAlgo { PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION };
enum class FmodAlgo { NORMAL, ITERATION_COMPENSATION };
enum class PowerAlgo { INTRINSIC, DOUBLE_FLOAT_TECH };
enum class TanhAlgo { INTRINSIC, SUBSECTION_COMPENSATION };
constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
struct AtanConfig {
    AtanAlgo algo{};
};
struct ErfConfig {
    ErfAlgo algo{};
};
struct FmodConfig {
    FmodAlgo algo{};
    uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};
struct PowerConfig {
    PowerAlgo algo{};
};
struct TanhConfig {
    TanhAlgo algo{};
};

} // namespace AscendC

#endif
