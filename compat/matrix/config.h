// What a kernel chooses for a Matmul object when it is compiled. Most choices only tune the device.
#ifndef ASCCPU_COMPAT_MATRIX_CONFIG_H
#define ASCCPU_COMPAT_MATRIX_CONFIG_H

#include "../kernel/kernel.h"

enum class CubeFormat {
    ND,
    NZ,
    ZN,
    ZZ,
    NN,
    ND_ALIGN,
    SCALAR,
    VECTOR,
    COLUMN_MAJOR,
    ROW_MAJOR = ND
};
enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };
enum class BatchMode { NONE, BATCH_LESS_THAN_L1, BATCH_LARGE_THAN_L1, SINGLE_LARGE_THAN_L1 };
enum BatchOutMode { SINGLE_BATCH, MULTI_BATCH, DYNAMIC };
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };
enum class ScheduleType { INNER_PRODUCT, OUTER_PRODUCT };
enum class MatmulConfigMode { CONFIG_NORM, CONFIG_MDL, CONFIG_SPECIALMDL, CONFIG_IBSHARE };
enum class DecompressionMode { DECOMP_NONE };
enum IterateMode : uint8_t {
    ITERATE_MODE_NORMAL = 1,
    ITERATE_MODE_ALL = 2,
    ITERATE_MODE_BATCH = 4,
    ITERATE_MODE_N_BATCH = 8,
    ITERATE_MODE_DEFAULT = 255
};
constexpr uint32_t SHARED_CO1_BUFFER_SIZE = 64 << 10;

// Kernels fill it in with designated initialisers, so the order of the fields matters.
struct MatmulConfig {
    bool doNorm = false, doBasicBlock = false, doMultiDataLoad = false;
    uint32_t basicM = 0, basicN = 0, basicK = 0;
    bool intrinsicsCheck = false, isNBatch = false, enVecND2NZ = false, doSpecialBasicBlock = false;
    uint32_t doMTE2Preload = 0, singleCoreM = 0, singleCoreN = 0, singleCoreK = 0, stepM = 0,
             stepN = 0, baseMN = 0, singleCoreMN = 0;
    bool enUnitFlag = true, isPerTensor = false, hasAntiQuantOffset = false, doIBShareNorm = false,
         doSpecialMDL = false, enableInit = true;
    BatchMode batchMode = BatchMode::NONE;
    bool enableEnd = true, enableGetTensorC = true, enableSetOrgShape = true, enableSetBias = true,
         enableSetTail = true, enableQuantVector = true, enableSetDefineData = true;
    uint8_t iterateMode = ITERATE_MODE_DEFAULT;
    bool enableReuse = true, enableUBReuse = true, enableL1CacheUB = false,
         intraBlockPartSum = false;
    IterateOrder iterateOrder = IterateOrder::UNDEF;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
    bool enableDoubleCache = false, isBiasBatch = true, enableStaticPadZeros = false,
         isPartialOutput = false, enableMixDualMaster = false, isA2B2Shared = false,
         isEnableChannelSplit = false, enableKdimReorderLoad = false, isCO1Shared = false;
    uint32_t sharedCO1BufferSize = SHARED_CO1_BUFFER_SIZE;
    BatchOutMode bmmOutMode = SINGLE_BATCH;
    bool enableL1BankConflictOptimise = false, enableRelu = false;
    DecompressionMode decompMode = DecompressionMode::DECOMP_NONE;
};

constexpr MatmulConfig GetNormalConfig(bool long_rows = false, bool n_batch = false,
                                       bool by_vector = false,
                                       BatchMode batches = BatchMode::BATCH_LESS_THAN_L1,
                                       bool reuse = true, IterateOrder order = IterateOrder::UNDEF,
                                       ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                                       bool unit_flag = true, bool dual_master = false,
                                       BatchOutMode out = SINGLE_BATCH)
{
    MatmulConfig c;
    c.doNorm = true, c.intrinsicsCheck = long_rows, c.isNBatch = n_batch, c.enVecND2NZ = by_vector;
    c.batchMode = batches, c.enableReuse = reuse, c.iterateOrder = order, c.scheduleType = schedule;
    c.enUnitFlag = unit_flag, c.enableMixDualMaster = dual_master, c.bmmOutMode = out;
    return c;
}

constexpr MatmulConfig GetMDLConfig(bool long_rows = false, bool n_batch = false,
                                    uint32_t preload = 0, bool by_vector = false,
                                    bool per_tensor = false, bool has_offset = false,
                                    bool unit_flag = false, bool reuse = true, bool reuse_ub = true,
                                    bool cache_ub = false, bool dual_master = false,
                                    bool reorder = false, bool banks = false)
{
    MatmulConfig c = GetNormalConfig(long_rows, n_batch, by_vector, BatchMode::NONE, reuse);
    c.doNorm = false, c.doMultiDataLoad = true, c.doMTE2Preload = preload,
    c.isPerTensor = per_tensor;
    c.hasAntiQuantOffset = has_offset, c.enUnitFlag = unit_flag, c.enableUBReuse = reuse_ub,
    c.enableL1CacheUB = cache_ub;
    c.enableMixDualMaster = dual_master, c.enableKdimReorderLoad = reorder,
    c.enableL1BankConflictOptimise = banks;
    return c;
}

constexpr MatmulConfig GetSpecialMDLConfig(bool long_rows = false, bool n_batch = false,
                                           uint32_t preload = 0, bool by_vector = false,
                                           bool per_tensor = false, bool has_offset = false)
{
    MatmulConfig c = GetMDLConfig(long_rows, n_batch, preload, by_vector, per_tensor, has_offset);
    c.doMultiDataLoad = false, c.doSpecialMDL = true;
    return c;
}

constexpr MatmulConfig GetBasicConfig(uint32_t m, uint32_t n, uint32_t k, bool long_rows = false,
                                      bool n_batch = false,
                                      BatchMode batches = BatchMode::BATCH_LESS_THAN_L1)
{
    MatmulConfig c = GetNormalConfig(long_rows, n_batch, false, batches);
    c.doNorm = c.enUnitFlag = false, c.doBasicBlock = true, c.basicM = m, c.basicN = n,
    c.basicK = k;
    return c;
}

constexpr MatmulConfig GetSpecialBasicConfig(uint32_t m, uint32_t n, uint32_t k, uint32_t core_m,
                                             uint32_t core_n, uint32_t core_k, uint32_t step_m,
                                             uint32_t step_n, bool long_rows = false,
                                             bool n_batch = false,
                                             BatchMode batches = BatchMode::BATCH_LESS_THAN_L1)
{
    MatmulConfig c = GetBasicConfig(m, n, k, long_rows, n_batch, batches);
    c.doBasicBlock = false, c.doSpecialBasicBlock = true, c.stepM = step_m, c.stepN = step_n;
    c.singleCoreM = core_m, c.singleCoreN = core_n, c.singleCoreK = core_k;
    return c;
}

constexpr MatmulConfig GetIBShareNormConfig(bool long_rows = false, bool n_batch = false,
                                            bool by_vector = false,
                                            BatchMode batches = BatchMode::BATCH_LESS_THAN_L1,
                                            bool double_cache = false, bool unit_flag = true)
{
    MatmulConfig c = GetNormalConfig(long_rows, n_batch, by_vector, batches);
    c.doNorm = false, c.doIBShareNorm = true, c.enableDoubleCache = double_cache,
    c.enUnitFlag = unit_flag;
    return c;
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig(), CFG_MDL = GetMDLConfig(),
                              CFG_IBSHARE_NORM = GetIBShareNormConfig(),
                              MM_CFG_BB = GetBasicConfig(128, 128, 128);

// The groups of choices that GetMMConfig takes.
struct MatmulShapeParams {
    uint32_t singleCoreM, singleCoreN, singleCoreK, basicM, basicN, basicK;
    constexpr void apply(MatmulConfig &c) const
    {
        c.singleCoreM = singleCoreM, c.singleCoreN = singleCoreN, c.singleCoreK = singleCoreK;
        c.basicM = basicM, c.basicN = basicN, c.basicK = basicK;
    }
};

struct MatmulQuantParams {
    bool isPerTensor, hasAntiQuantOffset;
    constexpr void apply(MatmulConfig &c) const
    {
        c.isPerTensor = isPerTensor, c.hasAntiQuantOffset = hasAntiQuantOffset;
    }
};

struct MatmulBatchParams {
    bool isNBatch;
    BatchMode batchMode;
    bool isBiasBatch = true;
    BatchOutMode bmmOutMode = SINGLE_BATCH;
    constexpr void apply(MatmulConfig &c) const
    {
        c.isNBatch = isNBatch, c.batchMode = batchMode, c.isBiasBatch = isBiasBatch,
        c.bmmOutMode = bmmOutMode;
    }
};

struct MatmulBiasParams {
    bool enableSetBias = true;
    constexpr void apply(MatmulConfig &c) const { c.enableSetBias = enableSetBias; }
};

struct MatmulFuncParams {
    bool intrinsicsCheck, enVecND2NZ, enableDoubleCache, enableL1CacheUB;
    uint32_t doMTE2Preload;
    IterateOrder iterateOrder;
    ScheduleType scheduleType;
    bool enableReuse = true, enableUBReuse = false, isPartialOutput = false, isA2B2Shared = false,
         isEnableChannelSplit = false, enableKdimReorderLoad = false,
         enableL1BankConflictOptimise = false, enableRelu = false;
    constexpr void apply(MatmulConfig &c) const
    {
        c.intrinsicsCheck = intrinsicsCheck, c.enVecND2NZ = enVecND2NZ,
        c.enableDoubleCache = enableDoubleCache;
        c.enableL1CacheUB = enableL1CacheUB, c.doMTE2Preload = doMTE2Preload,
        c.iterateOrder = iterateOrder;
        c.scheduleType = scheduleType, c.enableReuse = enableReuse, c.enableUBReuse = enableUBReuse;
        c.isPartialOutput = isPartialOutput, c.isA2B2Shared = isA2B2Shared,
        c.isEnableChannelSplit = isEnableChannelSplit;
        c.enableKdimReorderLoad = enableKdimReorderLoad, c.enableRelu = enableRelu;
        c.enableL1BankConflictOptimise = enableL1BankConflictOptimise;
    }
};

template <MatmulConfigMode mode, typename... Groups>
constexpr MatmulConfig GetMMConfig(const Groups &...groups)
{
    const MatmulConfig bases[] = {CFG_NORM, CFG_MDL, GetSpecialMDLConfig(), CFG_IBSHARE_NORM};
    MatmulConfig config = bases[static_cast<int>(mode)];
    (groups.apply(config), ...);
    return config;
}

// A field that is not -1 takes the place of the one that the host sends.
struct MatmulApiStaticTiling {
#define ASC_COMPAT_FIELD(ours, theirs) int32_t theirs = -1;
    ASC_MATMUL_TILING_TABLE(ASC_COMPAT_FIELD)
#undef ASC_COMPAT_FIELD
    MatmulConfig cfg = CFG_NORM;
};

struct MatrixOffset {
    int32_t offset, row, col, height, width;
};

namespace AscendC {

constexpr MatmulConfig ToMatmulConfig(const MatmulConfig &config)
{
    return config;
}
constexpr MatmulConfig ToMatmulConfig(const MatmulApiStaticTiling &tiling)
{
    return tiling.cfg;
}

namespace Impl {
constexpr int32_t L1_SIZE = 512 << 10, QUEUE_DEPTH = 1;
}

// The plainest tiling with the config's shapes: one tile of each input in L1, no double buffers.
template <typename A, typename B, typename C, typename Bias>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig &config,
                                                   int32_t = Impl::L1_SIZE)
{
    MatmulApiStaticTiling t;
    t.cfg = config;
    if (!config.basicM || !config.basicN || !config.basicK)
        return t;
    t.baseM = config.basicM, t.baseN = config.basicN, t.baseK = config.basicK;
    t.dbL0A = t.dbL0B = 1;
    t.isBias = config.enableSetBias;
    if (!config.singleCoreM || !config.singleCoreN || !config.singleCoreK)
        return t;
    t.M = t.singleCoreM = config.singleCoreM;
    t.N = t.singleCoreN = config.singleCoreN;
    t.Ka = t.Kb = t.singleCoreK = config.singleCoreK;
    t.depthA1 = t.depthB1 = t.stepM = t.stepN = t.stepKa = t.stepKb = t.dbL0C = 1;
    t.iterateOrder = t.transLength = t.shareMode = t.shareL1Size = t.shareL0CSize = t.shareUbSize =
        0;
    return t;
}

} // namespace AscendC

#endif
