// Mmad, and the core's settings for it.
#ifndef ASCCPU_COMPAT_MATRIX_MMAD_H
#define ASCCPU_COMPAT_MATRIX_MMAD_H

#include "params.h"
#include "ref.h"

namespace asc_compat {

// Without a tensor to name it, a bias is at the start of the table.
inline asc_mmad_params mmad_params(Site site, const AscendC::MmadParams &p)
{
    const asc_cube_registers &set = cube_registers(site);
    asc_mmad_params params{};
    params.m = p.m, params.n = p.n, params.k = p.k;
    params.accumulate = p.isBias || !p.cmatrixInitVal;
    params.has_bias = params.accumulate && p.cmatrixSource;
    params.bias = asc_local_make_in(ASC_BIAS_TABLE, 0, 4 * ((p.n + 15) / 16 * 16), ASC_FLOAT32);
    params.no_vector = p.disableGemv && __NPU_ARCH__ == 3510;
    params.k_in_sixteens = p.kDirectionAlign;
    params.unit_flag = static_cast<asc_unit_flag>(p.unitFlag & 3);
    params.hf32 = !set.hf32            ? ASC_HF32_OFF
                  : set.hf32_ties_away ? ASC_HF32_TIES_AWAY
                                       : ASC_HF32_TIES_TO_EVEN;
    return params;
}

} // namespace asc_compat

namespace AscendC {

template <typename T, typename U, typename S>
void Mmad(const LocalTensor<T> &c, const LocalTensor<U> &a, const LocalTensor<S> &b,
          const MmadParams &p, ASC_CALLER)
{
    asc_mmad_params params = asc_compat::mmad_params(site, p);
    params.scaled = asc_compat::has_scales<U>;
    asc_mmad_at(site, c.asc, asc_compat::ref_of(a), asc_compat::ref_of(b), &params);
}

// A bias in L0C is what C holds.
template <typename T, typename U, typename S, typename V>
void Mmad(const LocalTensor<T> &c, const LocalTensor<U> &a, const LocalTensor<S> &b,
          const LocalTensor<V> &bias, const MmadParams &p, ASC_CALLER)
{
    asc_mmad_params params = asc_compat::mmad_params(site, p);
    params.scaled = asc_compat::has_scales<U>;
    params.has_bias = params.accumulate && asc_local_memory(bias.asc) != ASC_L0C;
    params.bias = bias.asc;
    asc_mmad_at(site, c.asc, asc_compat::ref_of(a), asc_compat::ref_of(b), &params);
}

template <typename T = int32_t, typename U = int8_t>
void MmadWithSparse(const LocalTensor<T> &c, const LocalTensor<U> &a, const LocalTensor<U> &b,
                    const MmadParams &p, ASC_CALLER)
{
    asc_mmad_params params = asc_compat::mmad_params(site, p);
    params.sparse = true;
    asc_mmad_at(site, c.asc, asc_compat::ref_of(a), asc_compat::ref_of(b), &params);
}

enum class HF32Mode { ENABLE, DISABLE };
enum class HF32TransMode { NEAREST_ZERO, NEAREST_EVEN };

inline void SetHF32Mode(bool on, ASC_CALLER)
{
    asc_compat::cube_registers(site).hf32 = on;
}
inline void SetHF32Mode(HF32Mode mode, ASC_CALLER)
{
    SetHF32Mode(mode == HF32Mode::ENABLE, site);
}
inline void SetHF32TransMode(bool ties_away, ASC_CALLER)
{
    asc_compat::cube_registers(site).hf32_ties_away = ties_away;
}
inline void SetHF32TransMode(HF32TransMode mode, ASC_CALLER)
{
    SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO, site);
}

// The order in which the cube goes through C changes no result.
inline void SetMMRowMajor() {}
inline void SetMMColumnMajor() {}
inline void SetMMLayoutTransform(bool) {}

// The toolkit's inner name, which convolutions call.
template <typename T, typename U, typename S>
void MmadImpl(const LocalTensor<T> &c, const LocalTensor<U> &a, const LocalTensor<S> &b,
              const MmadParams &params, ASC_CALLER)
{
    Mmad(c, a, b, params, site);
}

} // namespace AscendC

#endif
