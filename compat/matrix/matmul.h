// The Matmul class: MatmulImpl on a cube core, and MatmulClient, by which a vector core asks one.
#ifndef ASCCPU_COMPAT_MATRIX_MATMUL_H
#define ASCCPU_COMPAT_MATRIX_MATMUL_H

#include "types.h"

namespace asc_compat {

constexpr bool cores_are_split = __NPU_ARCH__ == 2201 || __NPU_ARCH__ == 3510;

constexpr asc_layout layout_of(CubeFormat format)
{
    return format == CubeFormat::NZ             ? ASC_LAYOUT_NZ
           : format == CubeFormat::COLUMN_MAJOR ? ASC_LAYOUT_DN
                                                : ASC_LAYOUT_ND;
}

inline asc_matmul_output output_of(uint8_t atomic, bool packed, bool async = false,
                                   bool awaited = false, bool no_work = false)
{
    const asc_vector_op ops[] = {ASC_VECTOR_OP_NONE, ASC_ADD, ASC_MAX, ASC_MIN};
    return {atomic < 4 ? ops[atomic] : ASC_SUB /* which is refused */,
            packed,
            async,
            !awaited,
            no_work,
            {}};
}

inline void fix_tiling(asc_matmul_tiling &tiling, const MatmulConfig &config)
{
    if (config.basicM && config.basicN && config.basicK)
        tiling.base_m = config.basicM, tiling.base_n = config.basicN, tiling.base_k = config.basicK;
    tiling.has_bias = tiling.has_bias && config.enableSetBias;
}

inline void fix_tiling(asc_matmul_tiling &tiling, const MatmulApiStaticTiling &fixed)
{
#define ASC_COMPAT_FIELD(ours, theirs)                                                             \
    tiling.ours = fixed.theirs == -1 ? tiling.ours : fixed.theirs;
    ASC_MATMUL_TILING_TABLE(ASC_COMPAT_FIELD)
#undef ASC_COMPAT_FIELD
}

// What does not depend on the object's types.
class MatmulState {
  public:
    void SetOrgShape(int m, int n, int k) { SetOrgShape(m, n, k, k); }
    void SetOrgShape(int m, int n, int ka, int kb, int c_pitch = 0)
    {
        mm_.tiling.m = m, mm_.tiling.n = n, mm_.tiling.ka = ka, mm_.tiling.kb = kb,
        mm_.c_pitch = c_pitch;
    }
    void SetSingleShape(int m, int n, int k) { SetTail(m, n, k); }
    void SetTail(int m = -1, int n = -1, int k = -1)
    {
        asc_matmul_tiling &t = mm_.tiling;
        t.core_m = m == -1 ? t.core_m : m, t.core_n = n == -1 ? t.core_n : n,
        t.core_k = k == -1 ? t.core_k : k;
        asc_matmul_restart(&mm_);
    }
    void SetBatchNum(int32_t a, int32_t b) { batch_a_ = a, batch_b_ = b; }
    void DisableBias() { mm_.bias = {}; }
    void ClearBias() { DisableBias(); }
    void SetQuantScalar(uint64_t scale)
    {
        mm_.finish.scale = scale, mm_.finish.scales = {}, mm_.finish.scaled = can_scale_;
    }
    template <typename Tensor> void SetQuantVector(const Tensor &scales)
    {
        mm_.finish.scales = can_scale_ ? asc_ref_of(scales.asc) : asc_ref{};
    }
    void SetSparseIndex(const AscendC::GlobalTensor<uint8_t> &index)
    {
        mm_.sparse_index = asc_ref_of(index.asc);
    }
    void SetHF32(bool on = false, int32_t ties_away = 0)
    {
        mm_.hf32 = !on ? ASC_HF32_OFF : ties_away ? ASC_HF32_TIES_AWAY : ASC_HF32_TIES_TO_EVEN;
    }
    void SetUserDefInfo(uint64_t info) { user_info_ = info; }
    template <typename T> void SetSelfDefineData(T data) { user_data_ = bits_of(data); }
    void SetSubBlockIdx(uint8_t index) { sub_block_ = index; }
    uint8_t GetSubBlockIdx() const { return sub_block_; }
    void WaitIterateAll(ASC_CALLER) { asc_matmul_wait_at(site, &mm_); }
    void WaitIterateBatch(ASC_CALLER) { asc_matmul_wait_at(site, &mm_); }
    void WaitGetTensorC(ASC_CALLER) { asc_matmul_wait_taken_at(site); }
    template <bool = true> MatrixOffset GetOffsetC() const
    {
        const asc_matmul_tile tile = asc_matmul_last_tile(&mm_);
        const int32_t row = tile.row, column = tile.column;
        return {row * mm_.tiling.n + column, row / mm_.tiling.base_m, column / mm_.tiling.base_n,
                static_cast<int32_t>(tile.rows), static_cast<int32_t>(tile.columns)};
    }

    // Nothing is held between products, and no UB is needed for them.
    void End() {}
    void SetLocalWorkspace(const AscendC::LocalTensor<uint8_t> &) {}

  protected:
    void set_input(asc_matmul_input &input, asc_ref at, bool transposed)
    {
        input.at = at, input.transposed = transposed, input.is_constant = false;
        mm_.context = this;
        asc_matmul_restart(&mm_);
    }

    // Only the cube core was given it. A shape that the kernel then does not set is refused.
    void do_without_tiling()
    {
        SetOrgShape(-1, -1, -1);
        mm_.tiling.core_m = mm_.tiling.core_n = mm_.tiling.core_k = -1;
        mm_.tiling.has_bias = mm_.private_state.is_checked = true;
    }

    void batch(Site site, asc_ref c, const asc_matmul_batch &counts,
               const asc_matmul_output &output)
    {
        asc_matmul_batch_at(site, &mm_, c, &counts, &output);
    }

    template <AscendC::MatmulLoadTile call, asc_matmul_input asc_matmul::*input>
    static void load(void *context, asc_local l1, int32_t row, int32_t column, int32_t rows,
                     int32_t columns)
    {
        const auto *self = static_cast<MatmulState *>(context);
        call(AscendC::LocalTensor<int8_t>(l1), (self->mm_.*input).at.global.address, row, column,
             rows, columns, self->user_info_, self->user_data_);
    }

    // The callback gets bursts, a strip each, with lengths and gaps in data blocks.
    template <AscendC::MatmulStoreTile call, typename T>
    static void store(void *context, asc_ref dst, asc_local l0c, const asc_fixpipe_params *tile)
    {
        const auto *self = static_cast<MatmulState *>(context);
        const asc_matmul_tiling &t = self->mm_.tiling;
        AscendC::DataCopyOutParams params;
        params.cBurstNum = (tile->columns + 15) / 16, params.oriNSize = tile->columns;
        params.burstLen = 2 * tile->rows,
        params.srcStride = 2 * (tile->src_strip_stride - tile->rows);
        params.dstStride = tile->layout == ASC_LAYOUT_NZ
                               ? (tile->dst_stride - 16 * tile->rows) * sizeof(T) / 32
                               : tile->dst_stride;
        params.quantScalar = tile->finish.scale;
        params.curM = self->mm_.private_state.last.row / t.base_m,
        params.curN = self->mm_.private_state.last.column / t.base_n;
        call(dst.global.address, AscendC::LocalTensor<int8_t>(asc_local_as(l0c, ASC_INT8)), &params,
             self->user_info_, self->user_data_);
    }

    asc_matmul mm_{};
    int32_t batch_a_ = 1, batch_b_ = 1;
    uint64_t user_info_ = 0, user_data_ = 0;
    uint8_t sub_block_ = 0;
    bool can_scale_ = false;
};

template <bool is_client, typename A, typename B, typename C, typename Bias, const auto &CONFIG,
          typename Callbacks, typename Policy>
class Matmul : public MatmulState {
    static_assert(
        AscendC::Impl::Detail::keeps_modules<Policy>,
        "asccpu has only the toolkit's own Matmul policies, not modules that replace its parts");
    static constexpr MatmulConfig config = AscendC::ToMatmulConfig(CONFIG);
    static_assert(!config.intraBlockPartSum, "asccpu's Matmul has no intraBlockPartSum");
    using Out = typename C::T;
    using Global = AscendC::GlobalTensor<Out>;
    using Local = AscendC::LocalTensor<Out>;
    static constexpr bool goes_by_workspace = is_client && AscendC::PhyPosIsUB(C::pos);

  public:
    using AType = A;
    using BType = B;
    using CType = C;
    using BiasType = Bias;
    using CallBack = Callbacks;
    static constexpr bool keeps_cube_running = config.enableMixDualMaster;

    void Init(const TCubeTiling *tiling, AscendC::TPipe * = nullptr)
    {
        if (tiling)
            __builtin_memcpy(&mm_.tiling, tiling, sizeof mm_.tiling);
        fix_tiling(mm_.tiling, CONFIG);
        configure();
        asc_matmul_retile(&mm_);
        if (is_client && !tiling && !mm_.tiling.base_m)
            do_without_tiling();
        asc_matmul_restart(&mm_);
    }

    template <template <typename> class Tensor>
    void SetTensorA(const Tensor<typename A::T> &a, bool transposed = false)
    {
        set_input(mm_.a, ref_of(a), transposed);
    }
    template <template <typename> class Tensor>
    void SetTensorB(const Tensor<typename B::T> &b, bool transposed = false)
    {
        set_input(mm_.b, ref_of(b), transposed);
    }
    void SetTensorA(typename A::T value) { set_constant(mm_.a, value); }
    void SetTensorB(typename B::T value) { set_constant(mm_.b, value); }
    template <typename Tensor> void SetTensorScaleA(const Tensor &scales, bool transposed = false)
    {
        set_scales<A>(mm_.a, scales, transposed);
    }
    template <typename Tensor> void SetTensorScaleB(const Tensor &scales, bool transposed = false)
    {
        set_scales<B>(mm_.b, scales, !transposed);
    }
    template <template <typename> class Tensor> void SetBias(const Tensor<typename Bias::T> &bias)
    {
        mm_.bias = asc_ref_as(asc_ref_of(bias.asc), ASC_AS_DTYPE);
        asc_matmul_restart(&mm_);
    }
    template <typename T> void SetWorkspace(const AscendC::GlobalTensor<T> &workspace)
    {
        mm_.workspace = asc_global_as(workspace.asc, dtype_of<Out>());
    }
    template <typename T> void SetWorkspace(const T *workspace, int)
    {
        mm_.workspace = asc_global_make(workspace, dtype_of<Out>());
    }

    template <bool sync = true> bool Iterate(bool accumulate = false, ASC_CALLER)
    {
        static_assert(config.scheduleType == ScheduleType::INNER_PRODUCT,
                      "asccpu has OUTER_PRODUCT only for IterateAll");
        if constexpr (!sync && goes_by_workspace)
            return asc_matmul_all_tiles_at(site, &mm_);
        return asc_matmul_next_at(site, &mm_, accumulate, nullptr);
    }
    template <bool sync = true, typename T>
    bool Iterate(bool accumulate, const AscendC::LocalTensor<T> &l0c, ASC_CALLER)
    {
        return asc_matmul_next_at(site, &mm_, accumulate, &l0c.asc);
    }

    template <bool sync = true>
    void GetTensorC(const Global &c, uint8_t atomic = 0, bool packed = false, ASC_CALLER)
    {
        const asc_matmul_output output = output_of(atomic, packed);
        asc_matmul_store_at(site, &mm_, ref_of(c), &output);
    }
    template <bool sync = true>
    void GetTensorC(const Local &c, uint8_t atomic = 0, bool packed = false, ASC_CALLER)
    {
        const asc_matmul_output output = output_of(atomic, packed);
        if constexpr (!sync && goes_by_workspace)
            asc_matmul_take_at(site, &mm_, &c.asc);
        else
            asc_matmul_store_at(site, &mm_, ref_of(c), &output);
    }
    // With `pads`, rows of `width` are filled up to data blocks.
    template <bool sync, bool pads>
    void GetTensorC(const Local &c, uint8_t atomic, bool packed, uint32_t height, uint32_t width,
                    uint32_t src_gap = 0, uint32_t dst_gap = 0, ASC_CALLER)
    {
        static_assert(!pads || (!sync && goes_by_workspace),
                      "asccpu pads only an asynchronous tile");
        if constexpr (pads)
            AscendC::DataCopyPad(
                c, GetTensorC<false>(atomic, packed, site),
                AscendC::DataCopyExtParams(height, width * sizeof(Out), src_gap, dst_gap, 0),
                AscendC::DataCopyPadExtParams<Out>(), site);
        else
            GetTensorC<sync>(c, atomic, packed, site);
    }
    template <bool sync = true>
    void GetTensorC(const Global &c, const Local &copy, uint8_t atomic = 0, bool packed = false,
                    ASC_CALLER)
    {
        GetTensorC(c, atomic, packed, site);
        GetTensorC(copy, 0, packed, site);
    }
    template <bool sync = true> Global GetTensorC(uint8_t = 0, bool = false, ASC_CALLER)
    {
        return tensor_of(asc_matmul_take_at(site, &mm_, nullptr));
    }
    void AsyncGetTensorC(const Local &c, ASC_CALLER) { asc_matmul_take_at(site, &mm_, &c.asc); }

    template <bool sync = true>
    void IterateAll(const Global &c, uint8_t atomic = 0, bool packed = false, bool awaited = false,
                    bool no_work = false, ASC_CALLER)
    {
        const asc_matmul_output output = output_of(atomic, packed, !sync, awaited, no_work);
        asc_matmul_all_at(site, &mm_, ref_of(c), &output);
    }
    template <bool sync = true>
    void IterateAll(const Local &c, uint8_t atomic = 0, bool packed = false, bool awaited = false,
                    ASC_CALLER)
    {
        const asc_matmul_output output = output_of(atomic, packed, !sync && awaited, awaited);
        asc_matmul_all_at(site, &mm_, ref_of(c), &output);
    }

    template <bool sync = true>
    Global GetBatchTensorC(uint32_t a, uint32_t b, bool = false, ASC_CALLER)
    {
        return tensor_of(asc_matmul_take_batch_at(site, &mm_, a > b ? a : b, nullptr));
    }
    template <bool sync = true>
    void GetBatchTensorC(const Local &c, uint32_t a, uint32_t b, bool = false, ASC_CALLER)
    {
        asc_matmul_take_batch_at(site, &mm_, a > b ? a : b, &c.asc);
    }
    template <bool sync = true> Global GetBatchC(uint32_t a, uint32_t b, bool = false, ASC_CALLER)
    {
        return GetBatchTensorC(a, b, false, site);
    }
    template <bool sync = true>
    void GetBatchC(const Local &c, uint32_t a, uint32_t b, bool = false, ASC_CALLER)
    {
        GetBatchTensorC(c, a, b, false, site);
    }

  private:
    void configure()
    {
        using Sum = typename AscendC::GetMmDstType<typename A::T>::Type;
        mm_.idle = cores_are_split && is_client != (asc_block_core() == ASC_VECTOR_CORE);
        mm_.a.layout = layout_of(A::format), mm_.a.batch = static_cast<asc_batch_layout>(A::layout);
        mm_.b.layout = layout_of(B::format), mm_.b.batch = static_cast<asc_batch_layout>(B::layout);
        mm_.c_layout = layout_of(C::format), mm_.c_batch = static_cast<asc_batch_layout>(C::layout);
        mm_.c_whole_blocks = C::format == CubeFormat::ND_ALIGN;
        mm_.split_channels = config.isEnableChannelSplit, mm_.shared_bias = !config.isBiasBatch;
        mm_.bulk_loads = config.doMultiDataLoad, mm_.partial_sums = config.isPartialOutput;
        mm_.finish.relu = config.enableRelu;
        mm_.share = Policy::share;
        if (is_client && A::ibShare && B::ibShare && !mm_.share)
            mm_.share = __NPU_ARCH__ == 3510 && goes_by_workspace ? ASC_HALF_OF_TILE_ROWS
                                                                  : ASC_ONCE_A_GROUP;
        can_scale_ = std::is_same_v<Sum, int32_t> ? !std::is_same_v<Out, int32_t>
                                                  : sizeof(Out) == 1 || __NPU_ARCH__ == 3510;
        if constexpr (Callbacks::CopyA1Ptr != nullptr)
            mm_.a.load = load<Callbacks::CopyA1Ptr, &asc_matmul::a>;
        if constexpr (Callbacks::CopyB1Ptr != nullptr)
            mm_.b.load = load<Callbacks::CopyB1Ptr, &asc_matmul::b>;
        if constexpr (Callbacks::DataCopyOutPtr != nullptr)
            mm_.store = store<Callbacks::DataCopyOutPtr, Out>;
        batch_a_ = mm_.tiling.a_b > 0 ? mm_.tiling.a_b : 1,
        batch_b_ = mm_.tiling.b_b > 0 ? mm_.tiling.b_b : 1;
    }

    template <typename T> void set_constant(asc_matmul_input &input, T value)
    {
        set_input(input, asc_ref_of(asc_global_make(nullptr, dtype_of<T>())), false);
        input.is_constant = true, input.constant = bits_of(value);
    }

    template <typename Type, typename Tensor>
    void set_scales(asc_matmul_input &input, const Tensor &scales, bool k_is_outer)
    {
        input.scales = asc_ref_of(scales.asc);
        input.scale_layout = Type::scaleFormat == CubeFormat::NZ ? ASC_LAYOUT_NZ
                             : k_is_outer                        ? ASC_LAYOUT_DN
                                                                 : ASC_LAYOUT_ND;
    }

    static Global tensor_of(asc_global place)
    {
        Global tensor;
        tensor.asc = place;
        return tensor;
    }
};

} // namespace asc_compat

namespace AscendC {

#define ASC_COMPAT_MATMUL_PARAMETERS                                                               \
    class A, class B, class C, class Bias = C, const auto &MM_CFG = CFG_NORM,                      \
                                     class Callbacks = MatmulCallBackFunc<>,                       \
                                     MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)

template <ASC_COMPAT_MATMUL_PARAMETERS, typename = void>
class MatmulImpl : public asc_compat::Matmul<false, A, B, C, Bias, MM_CFG, Callbacks,
                                             MATMUL_POLICY<MM_CFG, void, A, B, C, Bias>> {
  public:
    template <typename Tensor>
    void IterateBatch(const Tensor &c, bool accumulate, uint8_t atomic, bool packed,
                      uint32_t a_stride = 0, uint32_t b_stride = 0, uint32_t = 0, ASC_CALLER)
    {
        this->batch(site, asc_compat::ref_of(c),
                    {this->batch_a_, this->batch_b_, 1, a_stride, b_stride, accumulate, {}},
                    asc_compat::output_of(atomic, packed));
    }
};

template <ASC_COMPAT_MATMUL_PARAMETERS>
class MatmulClient : public asc_compat::Matmul<true, A, B, C, Bias, MM_CFG, Callbacks,
                                               MATMUL_POLICY<MM_CFG, void, A, B, C, Bias>> {
  public:
    template <bool sync = true, bool awaited = false, typename Tensor>
    void IterateBatch(const Tensor &c, uint32_t a, uint32_t b, bool packed, uint32_t a_stride = 0,
                      uint32_t b_stride = 0, uint32_t = 0, bool accumulate = false,
                      uint8_t atomic = 0, ASC_CALLER)
    {
        this->batch(site, asc_compat::ref_of(c), {a, b, 1, a_stride, b_stride, accumulate, {}},
                    asc_compat::output_of(atomic, packed, !sync, awaited));
    }
    template <bool sync = true, bool awaited = false>
    void IterateNBatch(uint32_t rounds, uint32_t a, uint32_t b, bool packed, uint32_t a_stride = 0,
                       uint32_t b_stride = 0, uint32_t = 0, bool accumulate = false,
                       uint8_t atomic = 0, ASC_CALLER)
    {
        this->batch(site, asc_ref_of(this->mm_.workspace),
                    {a, b, rounds, a_stride, b_stride, accumulate, {}},
                    asc_compat::output_of(atomic, packed, !sync, awaited));
    }
};

// Each object may be followed by its tiling.
inline void InitCurObj(TPipe *) {}
template <typename Object> void InitCurObj(TPipe *pipe, Object &object)
{
    object.Init(nullptr, pipe);
}
template <typename Object, typename... Rest>
void InitCurObj(TPipe *pipe, Object &object, const void *tiling, Rest &&...rest)
{
    object.Init(static_cast<const TCubeTiling *>(tiling), pipe);
    InitCurObj(pipe, rest...);
}

} // namespace AscendC

namespace matmul {
using namespace AscendC;
}

#endif
