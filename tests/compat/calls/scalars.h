// Arithmetic on single numbers, tensors as values, and what a queue says of itself.
#include "rig.h"

KERNEL_TEST(scalar_helpers, "910b4")
{
    EXPECT(Ceil(7, 2) == 4 && DivCeil(8, 2) == 4 && CeilDivision(9, 4) == 3 &&
           CeilDivision(9, 0) == 0);
    EXPECT(ScalarCountLeadingZero(0x0fff) == 52 && ScalarCountLeadingZero(0) == 64);
    EXPECT(ScalarGetSFFValue<1>(0) == -1 && ScalarGetSFFValue<1>(40) == 3 &&
           ScalarGetCountOfValue<1>(41) == 3);
    EXPECT((ScalarCast<float, int32_t, RoundMode::CAST_RINT>(2.5F) == 2));
    EXPECT((ScalarCast<float, int32_t, RoundMode::CAST_CEIL>(-2.5F) == -2));
    EXPECT(ToFloat(ToBfloat16(257.0F)) == 256 && ToFloat(half(0.375)) == 0.375F);
    EXPECT(Std::min(3, 2L) == 2 && Std::max(-1, 4) == 4);
    EXPECT(AscendCUtils::GetBitSize(4) == 32 && AscendCUtils::GetC0Count(2) == 16);
    EXPECT(GetDataBlockSizeInBytes() == 32 && GetVecLen() == 256);
    EXPECT(GetBlockIdx() == 0 && GetBlockNum() == 1 && GetSubBlockIdx() == 0 &&
           GetTaskRatio() == 1);
    static_assert(SupportType<half, float, half>() && !SupportType<int, float>());
    static_assert(IsSameType<Conditional<false, int, float>::type, PrimT<float>>::value);
}

KERNEL_TEST(tensors_as_values, "910b4")
{
    TPipe pipe;
    Local<float> a(pipe, 64);
    Global<int32_t> x(64);
    LocalTensor<float> part = a.tensor[24];
    EXPECT(part.GetSize() == 40 && part.GetLength() == 160 &&
           part.GetPhyAddr(2) == a.tensor.GetPhyAddr() + 26);
    part.SetBufferLen(32);
    EXPECT(part.GetSize() == 8 && part.ReinterpretCast<int4b_t>().GetSize() == 64);
    part.SetValue(1, 7), part(2) = part(1), part(2) *= 3, part(1) -= 2;
    a.want(25, 5), a.want(26, 21);
    a.verify("SetValue");

    x.tensor.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    EXPECT(x.tensor[10].GetSize() == 54 && x.tensor[10].GetPhyAddr(1) == x.data + 11);
    x.tensor[10].SetValue(1, 0x00050004), x.tensor(12) += 1;
    EXPECT(x.tensor.ReinterpretCast<int16_t>().GetValue(23) == 5);
    x.want(11, 0x00050004), x.want(12, x.at(12) + 1);
    x.verify("SetValue in GM");
}

KERNEL_TEST(queues_count_their_tensors, "910b4")
{
    TPipe pipe;
    TQue<TPosition::VECOUT, 2> queue;
    pipe.InitBuffer(queue, 2, 40);
    const LocalTensor<float> first = queue.AllocTensor<float>();
    EXPECT(first.GetSize() == 16 && queue.HasIdleBuffer() && !queue.HasTensorInQue());
    queue.EnQue(first);
    EXPECT(queue.VacantInQue() && queue.GetTensorCountInQue() == 1);
    queue.EnQue(queue.AllocTensor<float>());
    EXPECT(!queue.VacantInQue() && !queue.HasIdleBuffer() && queue.HasTensorInQue());
    EXPECT(queue.DeQue<float>().GetPhyAddr() == first.GetPhyAddr());

    const TEventID held = pipe.AllocEventID<HardEvent::S_V>();
    EXPECT(GetTPipePtr()->FetchEventID(HardEvent::S_V) != held);
    pipe.ReleaseEventID<HardEvent::S_V>(held);
    EXPECT(pipe.FetchEventID<HardEvent::S_V>() == held);
}
