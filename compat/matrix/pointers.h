// Raw pointers as the operands of the cube's intrinsics, and the words that pack their parameters.
#ifndef ASCCPU_COMPAT_MATRIX_POINTERS_H
#define ASCCPU_COMPAT_MATRIX_POINTERS_H

#include "fixpipe.h"
#include "load.h"
#include "mmad.h"

namespace asc_compat {

template <typename T> using Pointee = std::conditional_t<std::is_void_v<T>, uint8_t, T>;

template <typename T> asc_ref local_at(asc_memory memory, const T *pointer)
{
    const asc_local tensor =
        asc_local_of_address(memory, reinterpret_cast<uintptr_t>(pointer), dtype_of<Pointee<T>>());
    return asc_ref_as(asc_ref_of(tensor), encoding_of<T>);
}

template <typename T> asc_ref global_at(const T *pointer)
{
    return asc_ref_as(asc_ref_of(asc_global_make(pointer, dtype_of<Pointee<T>>())), encoding_of<T>);
}

inline const int4b_t *nibbles(const void *pointer)
{
    return static_cast<const int4b_t *>(pointer);
}

inline void copy_cube(Site site, asc_ref dst, asc_ref src, const AscendC::DataCopyParams &params)
{
    asc_copy_cube_at(site, dst, src, Rows(params, site));
}

constexpr int64_t bit_field(uint64_t word, int first, int count)
{
    return word >> first & ((uint64_t{1} << count) - 1);
}

// A parameter for a feature that we lack, which must be off.
struct Off {
    template <typename T> Off(T value, ASC_CALLER)
    {
        if (static_cast<uint64_t>(value))
            asc_trap_at(site, "asccpu has no channel padding, small C0, decompression or later "
                              "stages of Fixpipe: that argument must be 0");
    }
};

// With a bias, the upper half of `c` is its address in the table.
template <typename T, typename U, typename V>
void multiply(Site site, T *c, const U *a, const V *b, asc_mmad_params params)
{
    uint64_t sums = reinterpret_cast<uintptr_t>(c);
    if (asc_local tensor; params.has_bias && !asc_local_from_pointer(c, ASC_UINT8, &tensor)) {
        params.bias = asc_local_of_address(ASC_BIAS_TABLE, sums >> 32, ASC_FLOAT32);
        sums &= UINT32_MAX;
    }
    asc_mmad_at(site, asc_local_of_address(ASC_L0C, sums, dtype_of<T>()), local_at(ASC_L0A, a),
                local_at(ASC_L0B, b), &params);
}

// `shaping` is kDirectionAlign, and on the 950 disableGemv.
inline asc_mmad_params mad_params(Site site, uint16_t m, uint16_t k, uint16_t n, uint8_t unit_flag,
                                  bool shaping, bool from_bias, bool from_zero)
{
    AscendC::MmadParams params(m, n, k, unit_flag, from_bias, from_zero);
    (__NPU_ARCH__ == 3510 ? params.disableGemv : params.kDirectionAlign) = shaping;
    return mmad_params(site, params);
}

} // namespace asc_compat

#define ASC_COMPAT_BURST_PARAMS uint16_t rows, uint16_t length, uint16_t src_gap, uint16_t dst_gap
#define ASC_COMPAT_MAD                                                                             \
    uint16_t m, uint16_t k, uint16_t n, uint8_t unit_flag, bool shaping, bool from_bias,           \
        bool from_zero

#endif
