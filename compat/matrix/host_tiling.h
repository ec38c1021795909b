// The host's classes that make a TCubeTiling. They collect wishes for asc_matmul_tiling_make.
#ifndef ASCCPU_COMPAT_MATRIX_HOST_TILING_H
#define ASCCPU_COMPAT_MATRIX_HOST_TILING_H

#include "../common/cube_tiling.h"
#include "../host/platform.h"
#include "../host/tiling_data.h"
#include "host_types.h"

namespace optiling {

class TCubeTiling : public TilingDef {
  public:
    TCubeTiling() : TilingDef("TCubeTiling", true) {}
#define ASC_COMPAT_FIELD(ours, theirs) TILING_DATA_FIELD_DEF(int32_t, theirs)
    ASC_MATMUL_TILING_TABLE(ASC_COMPAT_FIELD)
#undef ASC_COMPAT_FIELD
};

} // namespace optiling

namespace matmul_tiling {

// Operators read and set the public members, so those keep Ascend C's names.
class MatmulApiTilingBase {
  public:
    MatmulApiTilingBase() = default;
    explicit MatmulApiTilingBase(const PlatformInfo &platform) { use(platform); }
    explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC &chip)
    {
        using platform_ascendc::CoreMemType;
        PlatformInfo platform{chip.GetSocVersion()};
        chip.GetCoreMemSize(CoreMemType::L1, platform.l1Size);
        chip.GetCoreMemSize(CoreMemType::L0_A, platform.l0ASize);
        chip.GetCoreMemSize(CoreMemType::L0_B, platform.l0BSize);
        chip.GetCoreMemSize(CoreMemType::L0_C, platform.l0CSize);
        chip.GetCoreMemSize(CoreMemType::UB, platform.ubSize);
        use(platform);
    }
    virtual ~MatmulApiTilingBase() = default;

    int32_t SetAType(TPosition position, CubeFormat format, DataType dtype, bool transposed = false)
    {
        return set(aType_, {position, format, dtype, transposed});
    }
    int32_t SetBType(TPosition position, CubeFormat format, DataType dtype, bool transposed = false)
    {
        return set(bType_, {position, format, dtype, transposed});
    }
    int32_t SetCType(TPosition position, CubeFormat format, DataType dtype)
    {
        return set(cType_, {position, format, dtype});
    }
    int32_t SetBiasType(TPosition position, CubeFormat format, DataType dtype)
    {
        return set(biasType_, {position, format, dtype});
    }
    int32_t SetScaleAType(TPosition, CubeFormat, bool = false)
    {
        return SetMadType(MatrixMadType::MXMODE);
    }
    int32_t SetScaleBType(TPosition, CubeFormat, bool = true)
    {
        return SetMadType(MatrixMadType::MXMODE);
    }
    int32_t SetMadType(MatrixMadType type) { return set(madType_, type); }
    int32_t SetDequantType(DequantType type) { return set(deqType, type); }
    int32_t SetTraverse(MatrixTraverse order) { return set(traverse_, order); }
    int32_t EnableBias(bool on = false) { return set(isBias, on); }
    int32_t SetBias(bool on = false) { return set(isBias, on); }
    int32_t SetSparse(bool on = false) { return set(isSparse_, on); }
    int32_t SetBatchNum(int32_t count) { return count < 1 ? -1 : set(batchNum, count); }

    virtual int32_t SetShape(int32_t m, int32_t n, int32_t k)
    {
        singleM = m, singleN = n, singleK = k;
        return 0;
    }
    int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }
    int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb)
    {
        orgM = m, orgN = n, orgKa = ka, orgKb = kb;
        return 0;
    }
    int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)
    {
        return set(axes_[0], {b, s, n, g, d});
    }
    int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)
    {
        return set(axes_[1], {b, s, n, g, d});
    }
    int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)
    {
        return set(axes_[2], {b, s, n, g, d});
    }
    int32_t SetBatchInfoForNormal(int32_t a, int32_t b, int32_t m, int32_t n, int32_t k)
    {
        SetALayout(a, m, 1, 1, k);
        SetBLayout(b, n, 1, 1, k);
        return SetCLayout(std::max(a, b), m, 1, 1, n);
    }
    int32_t SetFixSplit(int32_t m = -1, int32_t n = -1, int32_t k = -1)
    {
        if (m == 0 || n == 0 || k == 0)
            return -1;
        wishes_.m.base = baseM = m, wishes_.n.base = baseN = n, wishes_.k.base = baseK = k;
        return 0;
    }
    int32_t SetBufferSpace(int32_t l1 = -1, int32_t l0c = -1, int32_t ub = -1, int32_t bias = -1)
    {
        if (std::min({l1, l0c, ub, bias}) < -1)
            return -1;
        bufferPool_.l1Size = l1 < 0 ? oriBufferPool_.l1Size : l1;
        bufferPool_.l0CSize = l0c < 0 ? oriBufferPool_.l0CSize : l0c;
        bufferPool_.ubSize = ub < 0 ? oriBufferPool_.ubSize : ub;
        bufferPool_.btSize = bias < 0 ? oriBufferPool_.btSize : bias;
        return 0;
    }
    void SetMatmulConfigParams(int32_t config = 1, bool = false,
                               ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                               MatrixTraverse order = MatrixTraverse::NOSET, bool = false)
    {
        mmConfigType = config, scheduleType = schedule;
        traverse_ = order == MatrixTraverse::NOSET ? traverse_ : order;
    }
    void SetMatmulConfigParams(const MatmulConfigParams &params)
    {
        SetMatmulConfigParams(params.mmConfigType, false, params.scheduleType, params.traverse);
    }

    // The toolkit's pages say that its tiling ignores these two.
    int32_t SetSplitRange(int32_t = -1, int32_t = -1, int32_t = -1, int32_t = -1, int32_t = -1,
                          int32_t = -1)
    {
        return 0;
    }
    int32_t SetDoubleBuffer(bool, bool, bool, bool, bool = true, bool = true) { return 0; }
    bool EnableL1BankConflictOptimise() const { return false; }

    int32_t GetBaseM() const { return baseM; }
    int32_t GetBaseN() const { return baseN; }
    int32_t GetBaseK() const { return baseK; }

    int64_t GetTiling(AscendC::tiling::TCubeTiling &tiling)
    {
        if (!compute())
            return -1;
        tiling_.SaveToBuffer(&tiling, sizeof tiling);
        return 0;
    }
    int64_t GetTiling(optiling::TCubeTiling &tiling)
    {
        return compute() ? set(tiling, tiling_) : -1;
    }

    optiling::TCubeTiling tiling_;
    MatTilingType aType_, bType_, cType_, biasType_;
    BufferPool oriBufferPool_, bufferPool_;
    platform_ascendc::SocVersion socVersion = platform_ascendc::SocVersion::ASCEND910B;
    int32_t orgM = -1, orgN = -1, orgKa = -1, orgKb = -1, singleM = -1, singleN = -1, singleK = -1;
    int32_t baseM = -1, baseN = -1, baseK = -1, batchNum = 0, mmConfigType = 1;
    bool isBias = false, isSparse_ = false;
    MatrixTraverse traverse_ = MatrixTraverse::NOSET;
    MatrixMadType madType_ = MatrixMadType::NORMAL;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
    DequantType deqType = DequantType::SCALAR;

  protected:
    template <typename T> static int32_t set(T &member, const std::common_type_t<T> &value)
    {
        member = value;
        return 0;
    }

    asc_matmul_problem wishes_{};
    asc_matmul_tiling made_{};

  private:
    struct Axes {
        int32_t b, s, n, g, d;
    };

    void use(const PlatformInfo &platform)
    {
        using platform_ascendc::SocVersion;
        socVersion = platform.socVersion;
        const auto take = [](int32_t &size, uint64_t bytes) { size = bytes ? bytes : size; };
        take(bufferPool_.l1Size, platform.l1Size);
        take(bufferPool_.l0ASize, platform.l0ASize);
        take(bufferPool_.l0BSize, platform.l0BSize);
        take(bufferPool_.l0CSize, platform.l0CSize);
        take(bufferPool_.ubSize, platform.ubSize);
        bufferPool_.btSize *= socVersion == SocVersion::ASCEND950 ? 4 : 1;
        oriBufferPool_ = bufferPool_;
    }

    asc_matmul_problem problem() const
    {
        asc_matmul_problem asked = wishes_;
        asked.types.a = aType_.side(), asked.types.b = bType_.side(), asked.types.c = cType_.side();
        asked.types.bias_bits = isBias ? 32 : 0; // as wide as the table holds it
        asked.types.column_scales = deqType == DequantType::TENSOR;
        asked.types.block_scales = madType_ == MatrixMadType::MXMODE;
        asked.types.bulk_loads = mmConfigType == 1;
        asked.space = bufferPool_.space();
        asked.m.size = singleM < 0 ? orgM : singleM;
        asked.n.size = singleN < 0 ? orgN : singleN;
        asked.k.size = singleK < 0 ? std::min(orgKa, orgKb) : singleK;
        asked.n_first = traverse_ == MatrixTraverse::FIRSTN;
        asked.resident_a = scheduleType == ScheduleType::N_BUFFER_33;
        return asked;
    }

    bool compute()
    {
        const asc_matmul_problem asked = problem();
        if (asc_matmul_tiling_make(&asked, &made_) != ASC_OK) {
            OP_LOGE("GetTiling", "%s", asc_last_error());
            return false;
        }
        made_.m = orgM > 0 ? orgM : made_.m, made_.n = orgN > 0 ? orgN : made_.n;
        made_.ka = orgKa > 0 ? orgKa : made_.ka, made_.kb = orgKb > 0 ? orgKb : made_.kb;
        made_.batches = batchNum;
        std::memcpy(reinterpret_cast<char *>(&made_) + offsetof(asc_matmul_tiling, a_b), axes_,
                    sizeof axes_);
        baseM = made_.base_m, baseN = made_.base_n, baseK = made_.base_k;
#define ASC_COMPAT_FIELD(ours, theirs) tiling_.set_##theirs(made_.ours);
        ASC_MATMUL_TILING_TABLE(ASC_COMPAT_FIELD)
#undef ASC_COMPAT_FIELD
        return true;
    }

    Axes axes_[3]{}; // of A, B and C, as the tiling lays them out
};

class MatmulApiTiling : public MatmulApiTilingBase {
  public:
    using MatmulApiTilingBase::MatmulApiTilingBase;
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
  public:
    using MatmulApiTilingBase::MatmulApiTilingBase;

    int32_t SetDim(int32_t cores) { return cores < 1 ? -1 : set(wishes_.cores, cores); }
    int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1)
    {
        return set_each(&asc_matmul_axis::core, m, n, k);
    }
    int32_t SetSingleRange(int32_t max_m = -1, int32_t max_n = -1, int32_t max_k = -1,
                           int32_t min_m = -1, int32_t min_n = -1, int32_t min_k = -1)
    {
        set_each(&asc_matmul_axis::core_max, max_m, max_n, max_k);
        return set_each(&asc_matmul_axis::core_min, min_m, min_n, min_k);
    }
    int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k)
    {
        return set_each(&asc_matmul_axis::core_multiple, m, n, k);
    }
    void EnableMultiCoreSplitK(bool on) { wishes_.split_k = on; }
    void SetSplitK(bool on) { wishes_.split_k = on; }

    int32_t GetSingleShape(int32_t &m, int32_t &n, int32_t &k) const
    {
        m = made_.core_m, n = made_.core_n, k = made_.core_k;
        return made_.cores ? 0 : -1;
    }
    int32_t GetCoreNum(int32_t &cores, int32_t &along_m, int32_t &along_n) const
    {
        if (!made_.cores)
            return -1;
        cores = made_.cores;
        along_m = Ops::Base::CeilDiv(singleM < 0 ? orgM : singleM, made_.core_m);
        along_n = Ops::Base::CeilDiv(singleN < 0 ? orgN : singleN, made_.core_n);
        return 0;
    }

  private:
    int32_t set_each(int32_t asc_matmul_axis::*wish, int32_t m, int32_t n, int32_t k)
    {
        wishes_.m.*wish = m, wishes_.n.*wish = n, wishes_.k.*wish = k;
        return 0;
    }
};

class BatchMatmulTiling : public MatmulApiTilingBase {
  public:
    using MatmulApiTilingBase::MatmulApiTilingBase;

    int32_t GetCoreNum(int32_t &cores, int32_t &along_m, int32_t &along_n, int32_t &batch_m,
                       int32_t &batch_n) const
    {
        cores = along_m = along_n = batch_m = batch_n = 1;
        return made_.cores ? 0 : -1;
    }
};

} // namespace matmul_tiling

inline int32_t MatmulGetTmpBufSizeV2(const AscendC::tiling::TCubeTiling &tiling,
                                     matmul_tiling::SysTilingTempBufSize &used)
{
    used = {tiling.shareUbSize, tiling.shareL1Size, tiling.shareL0CSize};
    return 0;
}
inline int32_t MatmulGetTmpBufSize(const optiling::TCubeTiling &tiling,
                                   matmul_tiling::SysTilingTempBufSize &used)
{
    used = {tiling.get_shareUbSize(), tiling.get_shareL1Size(), tiling.get_shareL0CSize()};
    return 0;
}
inline constexpr auto &MultiCoreMatmulGetTmpBufSize = MatmulGetTmpBufSize;
inline constexpr auto &BatchMatmulGetTmpBufSize = MatmulGetTmpBufSize;
inline constexpr auto &MultiCoreMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSizeV2;
inline constexpr auto &BatchMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSizeV2;

#endif
