// The 950's choices of algorithm, and its special registers.
#ifndef ASCCPU_COMPAT_950_MODES_H
#define ASCCPU_COMPAT_950_MODES_H

#include "../kernel/language.h"

#include <asccpu/reg/types.h>

namespace AscendC {

// Every algorithm gives the most precise result here.
#define ASC_COMPAT_ALGORITHMS(Name, NAME, ...)                                                     \
    enum class Name##Algo{INTRINSIC, __VA_ARGS__};                                                 \
    struct Name##Config {                                                                          \
        Name##Algo algo = Name##Algo::INTRINSIC;                                                   \
    };                                                                                             \
    inline constexpr Name##Config DEFAULT_##NAME##_CONFIG
#define ASC_COMPAT_ONE_ULP PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE
ASC_COMPAT_ALGORITHMS(Exp, EXP, ASC_COMPAT_ONE_ULP);
ASC_COMPAT_ALGORITHMS(Ln, LN, ASC_COMPAT_ONE_ULP);
ASC_COMPAT_ALGORITHMS(Log, Log, ASC_COMPAT_ONE_ULP);
ASC_COMPAT_ALGORITHMS(Log2, Log2, ASC_COMPAT_ONE_ULP);
ASC_COMPAT_ALGORITHMS(Log10, Log10, ASC_COMPAT_ONE_ULP);
ASC_COMPAT_ALGORITHMS(Reciprocal, RECIPROCAL, ASC_COMPAT_ONE_ULP);
ASC_COMPAT_ALGORITHMS(Div, DIV, ASC_COMPAT_ONE_ULP, DIFF_COMPENSATION, PRECISION_0ULP_FTZ_TRUE,
                      PRECISION_0ULP_FTZ_FALSE);
ASC_COMPAT_ALGORITHMS(Sqrt, SQRT, ASC_COMPAT_ONE_ULP, FAST_INVERSE, PRECISION_0ULP_FTZ_FALSE);
ASC_COMPAT_ALGORITHMS(Rsqrt, RSQRT, ASC_COMPAT_ONE_ULP, FAST_INVERSE, PRECISION_0ULP_FTZ_FALSE);

template <int8_t first, int8_t last> void SetCtrlSpr(int64_t value, ASC_CALLER)
{
    asc_control_set_at(site, first, last, value);
}
template <int8_t first, int8_t last> int64_t GetCtrlSpr(ASC_CALLER)
{
    return asc_control_get_at(site, first, last);
}
template <int8_t first, int8_t last> void ResetCtrlSpr(ASC_CALLER)
{
    asc_control_reset_at(site, first, last);
}

enum class SpecialPurposeReg { AR };

template <SpecialPurposeReg> int64_t GetSpr()
{
    return asc_reg_unit_of_block()->squeezed;
}
template <SpecialPurposeReg> void ClearSpr()
{
    asc_reg_unit_of_block()->squeezed = 0;
}

} // namespace AscendC

#endif
