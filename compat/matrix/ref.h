// A tensor as the matrix calls take it.
#ifndef ASCCPU_COMPAT_MATRIX_REF_H
#define ASCCPU_COMPAT_MATRIX_REF_H

#include "../kernel/minifloats.h"
#include "../kernel/tensor.h"

#include <asccpu/matrix.h>
#include <asccpu/print.h>

#if __NPU_ARCH__ == 3510
namespace AscendC {
// In L0, these are the 8-bit floats that have scales.
struct mx_fp8_e4m3_t {
    uint8_t bits;
};
struct mx_fp8_e5m2_t {
    uint8_t bits;
};
} // namespace AscendC
#endif

namespace asc_compat {

template <typename T> inline constexpr asc_encoding encoding_of = ASC_AS_DTYPE;
template <typename T> inline constexpr bool has_scales = false;
template <> inline constexpr asc_encoding encoding_of<int4b_t> = ASC_AS_INT4;
#if __NPU_ARCH__ == 3510
template <> inline constexpr asc_encoding encoding_of<fp8_e4m3fn_t> = ASC_AS_E4M3;
template <> inline constexpr asc_encoding encoding_of<fp8_e5m2_t> = ASC_AS_E5M2;
template <> inline constexpr asc_encoding encoding_of<hifloat8_t> = ASC_AS_HIFLOAT8;
template <> inline constexpr asc_encoding encoding_of<fp4x2_e2m1_t> = ASC_AS_E2M1;
template <> inline constexpr asc_encoding encoding_of<fp4x2_e1m2_t> = ASC_AS_E1M2;
template <> inline constexpr asc_encoding encoding_of<AscendC::mx_fp8_e4m3_t> = ASC_AS_E4M3;
template <> inline constexpr asc_encoding encoding_of<AscendC::mx_fp8_e5m2_t> = ASC_AS_E5M2;
template <> inline constexpr bool has_scales<fp4x2_e2m1_t> = true;
template <> inline constexpr bool has_scales<fp4x2_e1m2_t> = true;
template <> inline constexpr bool has_scales<AscendC::mx_fp8_e4m3_t> = true;
template <> inline constexpr bool has_scales<AscendC::mx_fp8_e5m2_t> = true;
#endif

template <typename T>
inline constexpr int bits_in =
    encoding_of<T> == ASC_AS_INT4 || encoding_of<T> >= ASC_AS_E2M1 ? 4 : 8 * sizeof(T);

// The fractals of a square that is transposed at once.
template <typename T>
inline constexpr int square_fractals = bits_in<T> == 16  ? 1
                                       : bits_in<T> == 4 ? 4
                                                         : 2;

template <typename Tensor> asc_ref ref_of(const Tensor &tensor)
{
    return asc_ref_as(asc_ref_of(tensor.asc), encoding_of<typename Tensor::PrimType>);
}

// The copies before the 950 count int4 in bytes.
template <typename Tensor> asc_ref ref_to_copy(const Tensor &tensor)
{
    return asc_ref_of(tensor.asc);
}

// Outside a kernel, settings go nowhere.
inline asc_cube_registers &cube_registers(Site site)
{
    static thread_local asc_cube_registers unused;
    asc_cube_registers *registers = asc_cube_registers_at(site);
    return registers ? *registers : unused;
}

} // namespace asc_compat

#endif
