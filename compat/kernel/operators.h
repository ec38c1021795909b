// dst = a + b and its kin, which work on whole tensors.
#ifndef ASCCPU_COMPAT_KERNEL_OPERATORS_H
#define ASCCPU_COMPAT_KERNEL_OPERATORS_H

#include "compare.h"
#include "elementwise.h"

namespace asc_compat {

// As with Index, the conversion to this learns the line.
struct Operand {
    template <typename T>
    Operand(const AscendC::LocalTensor<T> &tensor, Site from = Site())
        : asc(tensor.asc), count(tensor.GetSize()), site(from)
    {
    }
    asc_local asc;
    uint32_t count;
    Site site;
};

struct Arithmetic {
    template <typename T> void assign_to(const AscendC::LocalTensor<T> &dst) const
    {
        // The 910B has And and Or for 16 bits alone, and so takes a wider element in halves.
        const bool halves =
            (op == ASC_AND || op == ASC_OR) && sizeof(T) == 4 && std::is_integral_v<T>;
        const auto as = [&](asc_local tensor) {
            return halves ? asc_local_as(tensor, ASC_UINT16) : tensor;
        };
        asc_binary_at(a.site, op, as(dst.asc), as(a.asc), as(b.asc),
                      asc_extent_count(dst.GetSize() << halves));
    }
    asc_vector_op op;
    Operand a, b;
};

struct Comparison {
    template <typename T> void assign_to(const AscendC::LocalTensor<T> &bits) const
    {
        const uint32_t count = AscendC::Std::min(a.count, 8 * bits.GetLength());
        asc_compare_at(a.site, bits.asc, a.asc, b.asc, comparison, asc_extent_count(count));
    }
    asc_comparison comparison;
    Operand a, b;
};

} // namespace asc_compat

namespace AscendC {

#define ASC_COMPAT_OPERATOR(sign, Result, op)                                                      \
    template <typename T>                                                                          \
    asc_compat::Result operator sign(asc_compat::Operand a, const LocalTensor<T> &b)               \
    {                                                                                              \
        return {op, a, b};                                                                         \
    }
ASC_COMPAT_OPERATOR(+, Arithmetic, ASC_ADD)
ASC_COMPAT_OPERATOR(-, Arithmetic, ASC_SUB)
ASC_COMPAT_OPERATOR(*, Arithmetic, ASC_MUL)
ASC_COMPAT_OPERATOR(/, Arithmetic, ASC_DIV)
ASC_COMPAT_OPERATOR(&, Arithmetic, ASC_AND)
ASC_COMPAT_OPERATOR(|, Arithmetic, ASC_OR)
ASC_COMPAT_OPERATOR(<, Comparison, ASC_LT)
ASC_COMPAT_OPERATOR(>, Comparison, ASC_GT)
ASC_COMPAT_OPERATOR(==, Comparison, ASC_EQ)
ASC_COMPAT_OPERATOR(<=, Comparison, ASC_LE)
ASC_COMPAT_OPERATOR(>=, Comparison, ASC_GE)
ASC_COMPAT_OPERATOR(!=, Comparison, ASC_NE)

} // namespace AscendC

#endif
