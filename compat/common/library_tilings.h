// The high-level calls' tiling structs. The fields and their order are the toolkit's, since they
// travel as bytes. A field is U(name) if it is a uint32_t, and else X(type, name).
#ifndef ASCCPU_COMPAT_COMMON_LIBRARY_TILINGS_H
#define ASCCPU_COMPAT_COMMON_LIBRARY_TILINGS_H

#include <stdint.h>

// clang-format off
#define ASC_COMPAT_SOFTMAX_FIELDS(U, X) \
    U(srcM) U(srcK) U(srcSize) U(outMaxM) U(outMaxK) U(outMaxSize) U(splitM) U(splitK) \
    U(splitSize) U(reduceM) U(reduceK) U(reduceSize) U(rangeM) U(tailM) U(tailSplitSize) \
    U(tailReduceSize)
#define ASC_COMPAT_BATCH_NORM_FIELDS(U, X) \
    U(originalBLength) U(meanVarSize) U(meanTmpTensorPos) U(varianceTmpTensorPos) U(tmpBufSize) \
    U(oneTmpSize) U(firstTmpStartPos) U(secondTmpStartPos) U(thirdTmpStartPos) U(loopRound) \
    U(inputTailSize) U(inputTailPos) U(meanVarTailSize) U(meanVarTailPos) U(bshCurLength) \
    U(shCurLength) X(float, firstDimValueBack) U(castHalfRepStride) U(shCurLengthBlockNum) \
    U(castHalfOutRepStride)
#define ASC_COMPAT_LAYER_NORM_FIELDS(U, X) \
    U(bLength) U(sLength) U(hLength) U(originalHLength) U(inputXSize) U(meanVarSize) \
    U(numberOfTmpBuf) U(meanTmpTensorPos) U(meanTmpTensorSize) U(varianceTmpTensorPos) \
    U(varianceTmpTensorSize) U(tmpBufSize) U(oneTmpSize) U(firstTmpStartPos) \
    U(secondTmpStartPos) U(thirdTmpStartPos) U(loopRound) U(inputRoundSize) U(inputTailSize) \
    U(inputTailPos) U(meanVarRoundSize) U(meanVarTailSize) U(meanVarTailPos) U(bshCurLength) \
    U(bsCurLength) X(float, lastDimValueBack)
#define ASC_COMPAT_GROUP_NORM_FIELDS(U, X) \
    U(n) U(c) U(hw) U(g) U(d) U(hwAlignSize) U(dhwAlignSize) U(inputXSize) U(meanVarSize) \
    U(numberOfTmpBuf) U(meanTmpTensorPos) U(meanTmpTensorSize) U(varianceTmpTensorPos) \
    U(varianceTmpTensorSize) U(tmpBufSize) U(oneTmpSize) U(firstTmpStartPos) \
    U(secondTmpStartPos) U(thirdTmpStartPos) U(loopRound) U(inputRoundSize) U(inputTailSize) \
    U(inputTailPos) U(meanVarRoundSize) U(meanVarTailSize) U(meanVarTailPos) U(bshCurLength) \
    U(bsCurLength) X(float, factor) X(bool, smallShape)
#define ASC_COMPAT_LAYER_NORM_GRAD_BETA_FIELDS(U, X) \
    U(stackBufferSize) U(bLength) U(sLength) U(hLength) U(originalHLength) U(bshLength) \
    U(bsLength) U(oneCalSize) U(numberOfTmpBuf) U(loopRound) U(inputTailSize) U(inputTailPos) \
    U(bsTailSize) U(bshCurLength) U(bsCurLength) U(gammaTempTensorPos) U(betaTempTensorPos) \
    U(inputDyTmpTensorPos) U(resForGammaTmpTensorPos) U(reserved)
#define ASC_COMPAT_LAYER_NORM_GRAD_FIELDS(U, X) \
    U(stackBufferSize) U(bLength) U(sLength) U(hLength) U(originalHLength) U(oneCalSize) \
    U(nohCalSize) U(loopNum) U(tailSize) U(nohTailSize) U(tmpTensorBSHPos) U(tmpTensorBSHSize) \
    U(pdVarTensorPos) U(pdVarTensorSize) U(pdMeanTensorPos) U(pdMeanTensorSize) U(x1TensorPos) \
    U(x1TensorSize) U(x2TensorPos) U(x2TensorSize) U(x3TensorPos) U(x3TensorSize) \
    U(tmpTensorPos) U(tmpTensorSize) U(tmpTensor1Pos) U(tmpTensor1Size) U(tmpTensor2Pos) \
    U(tmpTensor2Size) U(lastDimValueBack) U(lastDimValueBackMulTwo)
#define ASC_COMPAT_LAYER_NORM_SEPARATE_FIELDS(U, X) \
    U(aLength) U(rLength) U(halfAddRepeatTimes) U(rHeadLength) X(float, k2Rec) X(float, k2RRec) \
    U(inputXSize) U(meanVarSize) U(numberOfTmpBuf) U(varianceTmpTensorPos) \
    U(varianceTmpTensorSize) U(tmpBufSize) U(oneTmpSize) U(firstTmpStartPos) \
    U(secondTmpStartPos) U(thirdTmpStartPos) U(loopRound) U(inputRoundSize) U(inputTailSize) \
    U(inputTailPos) U(meanVarRoundSize) U(meanVarTailSize) U(meanVarTailPos) U(arCurLength) \
    U(aCurLength) X(float, rValueBack)
#define ASC_COMPAT_RMS_NORM_FIELDS(U, X) \
    U(bLength) U(sLength) U(hLength) U(originalHLength) X(float, reciprocalOfHLength) \
    U(mainBshLength) U(mainBsLength) U(mainBsLengthAlign) U(loopRound) U(inputTailPos) \
    U(tailBshLength) U(tailBsLength)
#define ASC_COMPAT_UNPAD_FIELDS(U, X) \
    U(srcHeight) U(srcWidth) U(tmpBuffer1BlockNum) U(tmpBuffer1RowNum) U(tmpBuffer2Offset) \
    U(widthTiling) U(widthFractal) U(widthFractalTail)
#define ASC_COMPAT_PAD_FIELDS(U, X) \
    U(srcHeight) U(srcWidth) U(srcOriWidth) U(widthWithoutLastBlock) U(blocksPerRow) \
    U(heightTiling) U(heightFractal) U(heightFractalTail) U(mainLoopOffset) U(tailBlockOffset) \
    U(tmpBuffer1BlockNum) U(tmpBuffer1RowNum) U(tmpBuffer2Offset) U(widthTiling) U(widthFractal) \
    U(widthFractalTail) U(widthFractalTailAlingned) U(brcbTiling) U(brcbFractal) \
    U(brcbFractalTail) U(maxRepeatTimes) U(brcbTilingRepeatTimes) U(brcbTilingRepeatTimesTail) \
    U(brcbFractalTailRepeatTimes) U(brcbFractalTailRepeatTimesTail) U(reserved)
#define ASC_COMPAT_TOPK_FIELDS(U, X) \
    X(int32_t, tmpLocalSize) X(int32_t, allDataSize) X(int32_t, innerDataSize) U(sortRepeat) \
    X(int32_t, mrgSortRepeat) X(int32_t, kAlignFourBytes) X(int32_t, kAlignTwoBytes) \
    X(int32_t, maskOffset) X(int32_t, maskVreducev2FourBytes) X(int32_t, maskVreducev2TwoBytes) \
    X(int32_t, mrgSortSrc1offset) X(int32_t, mrgSortSrc2offset) X(int32_t, mrgSortSrc3offset) \
    X(int32_t, mrgSortTwoQueueSrc1Offset) X(int32_t, mrgFourQueueTailPara1) \
    X(int32_t, mrgFourQueueTailPara2) X(int32_t, srcIndexOffset) U(copyUbToUbBlockCount) \
    X(int32_t, topkMrgSrc1MaskSizeOffset) X(int32_t, topkNSmallSrcIndexOffset) \
    U(vreduceValMask0) U(vreduceValMask1) U(vreduceIdxMask0) U(vreduceIdxMask1) \
    X(uint16_t, vreducehalfValMask0) X(uint16_t, vreducehalfValMask1) \
    X(uint16_t, vreducehalfValMask2) X(uint16_t, vreducehalfValMask3) \
    X(uint16_t, vreducehalfValMask4) X(uint16_t, vreducehalfValMask5) \
    X(uint16_t, vreducehalfValMask6) X(uint16_t, vreducehalfValMask7)
#define ASC_COMPAT_TRANSPOSE_FIELDS(U, X) \
    U(param0) U(param1) U(param2) U(param3) U(param4) U(param5) U(param6) U(param7) U(param8) \
    U(param9) U(param10) U(param11) U(param12) U(param13) U(param14) U(param15) U(param16) \
    U(param17)

#define ASC_COMPAT_LIBRARY_TILINGS(STRUCT) \
    STRUCT(LogSoftMaxTiling, ASC_COMPAT_SOFTMAX_FIELDS) \
    STRUCT(SoftMaxTiling, ASC_COMPAT_SOFTMAX_FIELDS) \
    STRUCT(BatchNormTiling, ASC_COMPAT_BATCH_NORM_FIELDS) \
    STRUCT(DeepNormTiling, ASC_COMPAT_LAYER_NORM_FIELDS) \
    STRUCT(GroupNormTiling, ASC_COMPAT_GROUP_NORM_FIELDS) \
    STRUCT(LayerNormGradBetaTiling, ASC_COMPAT_LAYER_NORM_GRAD_BETA_FIELDS) \
    STRUCT(LayerNormGradTiling, ASC_COMPAT_LAYER_NORM_GRAD_FIELDS) \
    STRUCT(LayerNormTiling, ASC_COMPAT_LAYER_NORM_FIELDS) \
    STRUCT(LayerNormSeparateTiling, ASC_COMPAT_LAYER_NORM_SEPARATE_FIELDS) \
    STRUCT(RmsNormTiling, ASC_COMPAT_RMS_NORM_FIELDS) \
    STRUCT(UnPadTiling, ASC_COMPAT_UNPAD_FIELDS) \
    STRUCT(PadTiling, ASC_COMPAT_PAD_FIELDS) \
    STRUCT(TopkTiling, ASC_COMPAT_TOPK_FIELDS) \
    STRUCT(ConfusionTransposeTiling, ASC_COMPAT_TRANSPOSE_FIELDS)
// clang-format on

#define ASC_COMPAT_TYPED_FIELD(type, name) type name = 0;
#define ASC_COMPAT_UINT32_FIELD(name) uint32_t name = 0;
#define ASC_COMPAT_PLAIN_TILING(name, FIELDS)                                                      \
    namespace AscendC::tiling {                                                                    \
    struct name {                                                                                  \
        FIELDS(ASC_COMPAT_UINT32_FIELD, ASC_COMPAT_TYPED_FIELD)                                    \
    };                                                                                             \
    }                                                                                              \
    using AscendC::tiling::name;
ASC_COMPAT_LIBRARY_TILINGS(ASC_COMPAT_PLAIN_TILING)

namespace asc_compat {

// Of m rows of k, in passes of as many rows as `room` bytes hold. `block` is the elements of a
// statistic's data block.
template <typename Tiling>
constexpr Tiling softmax_tiling(uint32_t m, uint32_t k, uint32_t block, uint32_t room,
                                uint32_t bytes_of_a_row)
{
    const uint32_t fit = room / bytes_of_a_row;
    const uint32_t split = m > 0 && fit >= m ? m : fit >= 8 ? fit / 8 * 8 : fit + (fit == 0);
    const uint32_t tail = m % split;
    return {m,     k,     m * k,         m,         block, m * block, split,       k, split * k,
            split, block, split * block, m / split, tail,  tail * k,  tail * block};
}

} // namespace asc_compat

#endif
