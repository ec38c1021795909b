// Kernels pass a vector call as a template argument, by the type that the vendor gives it. Ours
// have a hidden last parameter, so each gets a twin of whatever type is asked for. A finding in one
// names this file, for want of the caller's line.
#ifndef ASCCPU_COMPAT_KERNEL_POINTERS_H
#define ASCCPU_COMPAT_KERNEL_POINTERS_H

#include "tensor.h"

// Only the type of a pointer can make one of `Rest` a reference: a call never does.
#define ASC_COMPAT_TWIN(name, call, ...)                                                           \
    template <__VA_ARGS__, typename... Rest,                                                       \
              typename = std::enable_if_t<(std::is_reference_v<Rest> || ...)>>                     \
    void name(const LocalTensor<T> &dst, Rest... rest)                                             \
    {                                                                                              \
        call(dst, rest...);                                                                        \
    }
// For `Acos<half>`, and for `Acos<half, false>`.
#define ASC_COMPAT_POINTER_TO(name)                                                                \
    ASC_COMPAT_TWIN(name, name, typename T)                                                        \
    ASC_COMPAT_TWIN(name, (name<T, option>), typename T, bool option)

namespace AscendC {

ASC_COMPAT_POINTER_TO(Abs)
ASC_COMPAT_POINTER_TO(Acos)
ASC_COMPAT_POINTER_TO(Acosh)
ASC_COMPAT_POINTER_TO(Add)
ASC_COMPAT_POINTER_TO(AddRelu)
ASC_COMPAT_POINTER_TO(Adds)
ASC_COMPAT_POINTER_TO(And)
ASC_COMPAT_POINTER_TO(Asin)
ASC_COMPAT_POINTER_TO(Asinh)
ASC_COMPAT_POINTER_TO(Atan)
ASC_COMPAT_POINTER_TO(Atanh)
ASC_COMPAT_POINTER_TO(Axpy)
ASC_COMPAT_POINTER_TO(Cast)
ASC_COMPAT_POINTER_TO(Ceil)
ASC_COMPAT_POINTER_TO(Cos)
ASC_COMPAT_POINTER_TO(Cosh)
ASC_COMPAT_POINTER_TO(Digamma)
ASC_COMPAT_POINTER_TO(Div)
ASC_COMPAT_POINTER_TO(Divs)
ASC_COMPAT_POINTER_TO(Duplicate)
ASC_COMPAT_POINTER_TO(Erf)
ASC_COMPAT_POINTER_TO(Erfc)
ASC_COMPAT_POINTER_TO(Exp)
ASC_COMPAT_POINTER_TO(FasterGelu)
ASC_COMPAT_POINTER_TO(FasterGeluV2)
ASC_COMPAT_POINTER_TO(Floor)
ASC_COMPAT_POINTER_TO(Fmod)
ASC_COMPAT_POINTER_TO(Frac)
ASC_COMPAT_POINTER_TO(FusedMulAdd)
ASC_COMPAT_POINTER_TO(FusedMulAddRelu)
ASC_COMPAT_POINTER_TO(Gelu)
ASC_COMPAT_POINTER_TO(LeakyRelu)
ASC_COMPAT_POINTER_TO(Lgamma)
ASC_COMPAT_POINTER_TO(Ln)
ASC_COMPAT_POINTER_TO(Log)
ASC_COMPAT_POINTER_TO(Log10)
ASC_COMPAT_POINTER_TO(Log2)
ASC_COMPAT_POINTER_TO(Max)
ASC_COMPAT_POINTER_TO(Maxs)
ASC_COMPAT_POINTER_TO(Min)
ASC_COMPAT_POINTER_TO(Mins)
ASC_COMPAT_POINTER_TO(Mul)
ASC_COMPAT_POINTER_TO(MulAddDst)
ASC_COMPAT_POINTER_TO(Muls)
ASC_COMPAT_POINTER_TO(Not)
ASC_COMPAT_POINTER_TO(Or)
ASC_COMPAT_POINTER_TO(Power)
ASC_COMPAT_POINTER_TO(Reciprocal)
ASC_COMPAT_POINTER_TO(Relu)
ASC_COMPAT_POINTER_TO(Round)
ASC_COMPAT_POINTER_TO(Rsqrt)
ASC_COMPAT_POINTER_TO(ShiftLeft)
ASC_COMPAT_POINTER_TO(ShiftRight)
ASC_COMPAT_POINTER_TO(Sigmoid)
ASC_COMPAT_POINTER_TO(Sign)
ASC_COMPAT_POINTER_TO(Silu)
ASC_COMPAT_POINTER_TO(Sin)
ASC_COMPAT_POINTER_TO(Sinh)
ASC_COMPAT_POINTER_TO(Sqrt)
ASC_COMPAT_POINTER_TO(Sub)
ASC_COMPAT_POINTER_TO(SubRelu)
ASC_COMPAT_POINTER_TO(Subs)
ASC_COMPAT_POINTER_TO(Tan)
ASC_COMPAT_POINTER_TO(Tanh)
ASC_COMPAT_POINTER_TO(Trunc)
ASC_COMPAT_POINTER_TO(Xor)

} // namespace AscendC

#endif
