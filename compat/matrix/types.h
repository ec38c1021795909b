// The types that a Matmul object is declared with: its operands, callbacks and policy.
#ifndef ASCCPU_COMPAT_MATRIX_TYPES_H
#define ASCCPU_COMPAT_MATRIX_TYPES_H

#include "config.h"
#include "ref.h"

#include <asccpu/matmul.h>

namespace AscendC {

template <TPosition POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false,
          TPosition SOURCE = TPosition::GM>
struct MatmulType {
    using T = TYPE;
    static constexpr TPosition pos = POSITION, srcPos = SOURCE;
    static constexpr CubeFormat format = FORMAT;
    static constexpr LayoutMode layout = LAYOUT;
    static constexpr bool isTrans = ISTRANS, ibShare = IBSHARE;
};

template <TPosition POSITION, TPosition INDEX, CubeFormat FORMAT, typename TYPE,
          bool ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
    static constexpr TPosition indexPosition = INDEX;
};

template <TPosition POSITION, TPosition SCALES, CubeFormat FORMAT, typename TYPE,
          bool ISTRANS = false, TPosition SOURCE = TPosition::GM, CubeFormat SCALE_FORMAT = FORMAT,
          bool SCALE_ISTRANS = ISTRANS, TPosition SCALE_SOURCE = SOURCE>
struct MatmulTypeWithScale
    : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LayoutMode::NONE, false, SOURCE> {
    static constexpr TPosition scalePosition = SCALES, srcScalePos = SCALE_SOURCE;
    static constexpr CubeFormat scaleFormat = SCALE_FORMAT;
    static constexpr bool isScaleTrans = SCALE_ISTRANS;
};

template <typename T> struct GetMmDstType {
    using Type =
        std::conditional_t<std::is_integral_v<T> || std::is_same_v<T, int4b_t>, int32_t, float>;
};
template <typename T> using GetDstType = GetMmDstType<T>;

// In L0, an 8-bit float that has scales is a type of its own.
template <typename T, bool HAS_SCALES> struct GetL0DataType {
    using Type = T;
};
#if __NPU_ARCH__ == 3510
template <> struct GetL0DataType<asc_compat::Minifloat<ASC_E4M3>, true> {
    using Type = mx_fp8_e4m3_t;
};
template <> struct GetL0DataType<asc_compat::Minifloat<ASC_E5M2>, true> {
    using Type = mx_fp8_e5m2_t;
};
#endif

struct DataCopyOutParams {
    uint16_t cBurstNum = 0, burstLen = 0, srcStride = 0;
    uint32_t dstStride = 0;
    uint16_t oriNSize = 0;
    bool enUnitFlag = false;
    uint64_t quantScalar = 0, cbufWorkspaceAddr = 0;
    int32_t curM = 0, curN = 0;
};

using MatmulStoreTile = void (*)(const void *gm, const LocalTensor<int8_t> &l0c, const void *params,
                                 uint64_t tiling, uint64_t data);
using MatmulLoadTile = void (*)(const LocalTensor<int8_t> &l1, const void *gm, int row, int column,
                                int rows, int columns, uint64_t tiling, uint64_t data);

template <MatmulStoreTile STORE = nullptr, MatmulLoadTile LOAD_A = nullptr,
          MatmulLoadTile LOAD_B = nullptr>
struct MatmulCallBackFunc {
    static constexpr MatmulStoreTile DataCopyOutPtr = STORE;
    static constexpr MatmulLoadTile CopyA1Ptr = LOAD_A, CopyB1Ptr = LOAD_B;
};

enum class InputTypeTag : uint8_t { A, B, C };

template <typename Input, typename Loaded, InputTypeTag SIDE> struct MatmulInputType : Input {
    using TRANS_T = Loaded;
    static constexpr InputTypeTag TAG = SIDE;
};
template <typename Input, typename Loaded>
using MatmulInputAType = MatmulInputType<Input, Loaded, InputTypeTag::A>;
template <typename Input, typename Loaded>
using MatmulInputBType = MatmulInputType<Input, Loaded, InputTypeTag::B>;

namespace Impl::Detail {

// The parts of the toolkit's Matmul that a kernel's own policy may replace.
// clang-format off
#define ASC_COMPAT_MODULES(X)                                                                      \
    X(Context) X(Scheduler) X(MLoop) X(NLoop) X(KLoop) X(BatchLoop) X(BatchScheduler)              \
    X(BiasScheduler) X(CopyCubeInA) X(CopyCubeInB) X(BatchCopyCubeInA) X(BatchCopyCubeInB)         \
    X(CopyBiasIn) X(CubeInBufferA) X(CubeInBufferB) X(LoadToA2) X(LoadToB2) X(LoadBias2C2)         \
    X(TBufPoolL0) X(MmadCompute) X(CubeOutBuffer) X(CopyCubeOut) X(MatmulQuantProcessor)
// clang-format on

#define ASC_COMPAT_OWN(Module) using Module = void;
struct OwnModules {
    ASC_COMPAT_MODULES(ASC_COMPAT_OWN)
};
#undef ASC_COMPAT_OWN

#define ASC_COMPAT_KEPT(Module) &&std::is_void_v<typename Policy::Module>
template <typename Policy> constexpr bool keeps_modules = true ASC_COMPAT_MODULES(ASC_COMPAT_KEPT);
#undef ASC_COMPAT_KEPT

// A kernel's own modules name these parts. They have no bodies, as such modules never run here.
#if __NPU_ARCH__ == 3510
template <const auto &CONFIG> struct MatmulFeatureTrait;
template <typename A, typename C, const auto &CONFIG, auto version> struct FixpipeParamsUtil;
template <typename Matmul, typename Input, const auto &CONFIG, typename = void,
          template <typename, typename, const auto &> class...>
class CopyCubeIn;
template <typename Matmul, typename A, typename B, typename C, const auto &CONFIG, auto mode,
          typename = void, template <typename, typename, const auto &> class...>
class CopyCubeOut;
#endif

#define ASC_COMPAT_POLICY(Name, tiles)                                                             \
    template <const auto &CONFIG, typename Matmul, typename A, typename B, typename C,             \
              typename Bias>                                                                       \
    struct Name : OwnModules {                                                                     \
        static constexpr asc_matmul_share share = tiles;                                           \
    };
ASC_COMPAT_POLICY(MatmulPolicy, ASC_ALL_TILES)
ASC_COMPAT_POLICY(NBuffer33MatmulPolicy, ASC_ALL_TILES)
ASC_COMPAT_POLICY(MatmulWithScalePolicy, ASC_ALL_TILES)
ASC_COMPAT_POLICY(TrianUpperMatmulPolicy, ASC_UPPER_TILES)
ASC_COMPAT_POLICY(TrianLowerMatmulPolicy, ASC_LOWER_TILES)
ASC_COMPAT_POLICY(SplitMMatmulPolicy, ASC_HALF_OF_TILE_ROWS)
ASC_COMPAT_POLICY(SplitNMatmulPolicy, ASC_HALF_OF_TILE_COLUMNS)
#undef ASC_COMPAT_POLICY

} // namespace Impl::Detail

// Kernels lean on these, which the toolkit's Matmul leaks.
template <typename A, typename B> constexpr bool IsSameTypeV = std::is_same_v<A, B>;
template <typename T, typename... Among> constexpr bool IsTypeOneOfV = SupportType<T, Among...>();
template <typename T> constexpr int32_t AuxGetC0Size()
{
    return ONE_BLK_SIZE * 8 / asc_compat::bits_in<T>;
}
// As templates, they yield to a kernel's own of these names.
template <int = 0> constexpr uint16_t CeilDiv(uint16_t dividend, uint16_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}
template <int = 0> constexpr uint16_t CeilAlign(uint16_t value, uint16_t multiple)
{
    return CeilDiv(value, multiple) * multiple;
}
template <typename T> constexpr T CeilAlign(T value, T multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}
template <typename T = uint32_t>
constexpr T Align(asc_compat::Given<T> value, asc_compat::Given<T> multiple)
{
    return CeilAlign<T>(value, multiple);
}

constexpr bool PhyPosIsGM(TPosition position)
{
    return position == TPosition::GM;
}
constexpr bool PhyPosIsL1(TPosition position)
{
    return position == TPosition::A1 || position == TPosition::B1 || position == TPosition::C1 ||
           position == TPosition::TSCM;
}
constexpr bool PhyPosIsL0C(TPosition position)
{
    return position == TPosition::CO1;
}
constexpr bool PhyPosIsUB(TPosition position)
{
    return position == TPosition::VECIN || position == TPosition::VECOUT ||
           position == TPosition::VECCALC;
}

} // namespace AscendC

// A kernel's own modules compile, so that its other tiling keys run. An object with them is
// refused.
#define MATMUL_USE_MODULE(Module) using Module = typename IMPL::Module
#define MATMUL_USE_MODULE_ON(Module, ...) MATMUL_USE_MODULE(Module)
#define MATMUL_MODULE(Module) static_cast<Module *>(nullptr)

#define MATMUL_POLICY_DEFAULT_OF(Default)                                                          \
    template <const auto & = MM_CFG, typename...>                                                  \
    class MATMUL_POLICY = AscendC::Impl::Detail::Default

#endif
