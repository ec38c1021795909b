// Pools, addresses, traits, the SPM buffer, and blocks that take turns.
#include "rig.h"

KERNEL_TEST(pools_take_turns_with_one_memory, "910b4")
{
    TPipe pipe;
    TBufPool<TPosition::VECCALC> first, second, inner;
    TQue<TPosition::VECIN, 1> queue;
    TBuf<TPosition::VECCALC> buffer;
    local<float>(pipe, 8);
    pipe.InitBufPool(first, 1000);
    pipe.InitBufPool(second, 1024, first);
    // More rounds than a kernel may have buffers.
    for (int round = 0; round < 100; round++) {
        auto &pool = round % 2 ? first : second;
        pool.InitBuffer(buffer, 40);
        pool.InitBufPool(inner, 512);
        inner.InitBuffer(queue, 2, 250);
        const LocalTensor<half> a = queue.AllocTensor<half>(), b = queue.AllocTensor<half>();
        EXPECT(buffer.Get<float>().address_.bufferAddr == 32 && a.address_.bufferAddr == 96);
        EXPECT(b.address_.bufferAddr == 352 && b.GetSize() == 128);
        EXPECT(b.GetPosition() == int32_t(TPosition::VECIN));
        b.SetUserTag(round);
        queue.EnQue(b);
        EXPECT(queue.DeQue<half>().GetUserTag() == round);
        queue.FreeTensor(a), queue.FreeTensor(b);
        inner.Reset(), pool.Reset();
    }
    LocalTensor<float> rest;
    EXPECT((PopStackBuffer<float, TPosition::LCM>(rest)) && rest.address_.bufferAddr == 1056);
}

KERNEL_TEST(a_tensor_made_field_by_field, "910b4")
{
    TPipe pipe;
    Local<float> a(pipe, 64);
    TBuffAddr address;
    address.bufferAddr = 32, address.dataLen = 64, address.logicPos = uint8_t(TPosition::VECIN);
    LocalTensor<float> b, c;
    b.SetAddr(address);
    EXPECT(b.GetSize() == 16 && b.GetValue(1) == a.at(9));
    c.InitBuffer(512, 10);
    c.address_.logicPos = uint8_t(TPosition::B2);
    EXPECT(c.GetPosition() == int32_t(TPosition::B2) && c.address_.bufferAddr == 512);

    const auto layout = MakeLayout(MakeShape(Std::Int<2>{}, Std::Int<8>{}), MakeStride(8, 1));
    const LocalTensor<decltype(MakeTensorTrait<float, TPosition::VECIN>(layout))> traited(0,
                                                                                          layout);
    Adds(traited[16], traited, 1.0F, traited.GetSize());
    Muls<float, float>(a.tensor[32], a.tensor, 2, 8);
    for (int i = 0; i < 16; i++)
        a.want(16 + i, a.at(i) + 1), a.want(32 + i % 8, 2 * a.at(i % 8));
    a.verify("Adds with a trait");
}

KERNEL_TEST(a_spill_comes_back, "910b4")
{
    TPipe pipe;
    Local<half> a(pipe, 64), b(pipe, 64);
    Global<uint8_t> workspace;
    pipe.InitSpmBuffer(workspace.tensor, 512);
    pipe.WriteSpmBuffer(a.tensor, 64, 32);
    pipe.ReadSpmBuffer(b.tensor, DataCopyParams(2, 1, 1, 0), 64);
    for (int i = 0; i < 32; i++)
        b.want(i, a.at(16 + i / 16 * 32 + i % 16));
    b.verify("ReadSpmBuffer");
}

static void take_turns(uint8_t *memory, uint8_t *order)
{
    GlobalTensor<int32_t> ring;
    ring.SetGlobalBuffer(reinterpret_cast<int32_t *>(memory));
    InitDetermineComputeWorkspace(ring, {});
    for (int round = 0; round < 3; round++) {
        WaitPreBlock(ring, {});
        order[++order[0]] = GetBlockIdx();
        NotifyNextBlock(ring, {});
    }
}

HOST_TEST(blocks_take_turns, "910b4")
{
    Global<uint8_t> ring, order;
    order.set(0, 0);
    ICPU_RUN_KF(take_turns, 5, ring.data, order.data);
    order.want(0, 15);
    for (int i = 0; i < 15; i++)
        order.want(1 + i, i % 5);
    order.verify("WaitPreBlock");
}

HOST_TEST(scalar_casts_and_counts, "910b4")
{
    const auto odd = Cast<float, half, RoundMode::CAST_ODD>;
    EXPECT(odd(2048) == 2048 && odd(2048.5F) == 2050 && odd(-2051.5F) == -2050 &&
           odd(1e9F) == 65504);
    for (int lists = 1, rounds = 0; lists < 300; rounds += lists++ == 1 << 2 * rounds)
        EXPECT(int(GetFullSortInnerLoopTimes(lists)) == rounds);
    EXPECT(CountBitsCntSameAsSignBit(0x0f00000000000000) == 3 &&
           CountBitsCntSameAsSignBit(-1) == -1);
}
