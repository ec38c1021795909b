// A block's identity, its tiling data, assertions, and what a pipe restores.
#include "rig.h"

#include <string>

HOST_TEST(a_block_knows_its_place, "910b4")
{
    Global<int32_t> places(3);
    const auto kernel = [&] {
        EXPECT(get_block_num() == 3 && GetSubBlockNum() == 1 && GetTaskRation() == 1);
        EXPECT(get_subblockid() == 0 && get_subblockdim() == 1);
        SetSysWorkspace(nullptr), SetSysWorkspaceForce(nullptr);
        EXPECT(GetSysWorkSpacePtr() != nullptr);
        WriteGmByPassDCache(places.data + get_block_idx(), int32_t(GetBlockIdx()) + 30);
        EXPECT(ReadGmByPassDCache(places.data + GetBlockIdx()) == GetBlockIdx() + 30);
    };
    asc_compat::run(3, kernel);
    for (int i = 0; i < 3; i++)
        places.want(i, 30 + i);
    places.verify("the blocks' places");
}

BEGIN_TILING_DATA_DEF(Share)
TILING_DATA_FIELD_DEF(uint32_t, length)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(Shares)
TILING_DATA_FIELD_DEF_ARR(uint16_t, 3, shape)
TILING_DATA_FIELD_DEF_STRUCT(Share, last)
END_TILING_DATA_DEF

KERNEL_TEST(tiling_data_in_each_form, "910b4")
{
    Shares given = {{4, 5, 6}, {7}};
    auto *tiling = reinterpret_cast<uint8_t *>(&given);
    REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR == 1", Shares);
    GET_TILING_DATA_MEMBER(Shares, last, member, tiling);
    GET_TILING_DATA_PTR_WITH_STRUCT(Shares, whole, tiling);
    COPY_TILING_WITH_STRUCT(Share, tiling + 8, part);
    COPY_TILING_WITH_ARRAY(uint16_t, 2, tiling + 2, axes);
    EXPECT(member.length == 7 && whole->shape[0] == 4 && part->length == 7 && (*axes)[1] == 6);
}

static bool fails_with(const char *words, void (*kernel)())
{
    try {
        asc_compat::run(1, kernel);
    } catch (const std::runtime_error &error) {
        return std::strstr(error.what(), words) != nullptr;
    }
    return false;
}

HOST_TEST(a_kernel_can_end_its_launch, "910b4")
{
    EXPECT(fails_with("called Trap", [] { Trap(); }));
    EXPECT(fails_with("1 > 2: 3 rows", [] { ascendc_assert(1 > 2, "%d rows", 3); }));
    EXPECT(fails_with("GetBlockNum() == 2", [] {
        ASCENDC_ASSERT(GetBlockNum() == 1, KERNEL_LOG(KERNEL_ERROR, "not this one"));
        ASCENDC_ASSERT(GetBlockNum() == 2, {});
    }));
    EXPECT(fails_with("flag 3 of V_MTE3 is not set", [] {
        TQueSync<PIPE_V, PIPE_MTE3> sync;
        set_flag(PIPE_V, PIPE_MTE3, 2), sync.WaitFlag(2);
        sync.SetFlag(1), wait_flag(PIPE_V, PIPE_MTE3, 1);
        sync.WaitFlag(3);
    }));
    EXPECT(fails_with("Adds at", [] {
        TPipe pipe;
        const LocalTensor<float> a = local<float>(pipe, 64);
        Adds(a[1], a, 1.0F, 8);
    }));
}

KERNEL_TEST(a_new_or_reset_pipe_restores_the_modes, "910b4")
{
    Global<float> y(8);
    for (const bool resets : {false, true}) {
        SetAtomicAdd<float>(), SetVectorMask<float>(2);
        TPipe pipe;
        if (resets)
            SetAtomicAdd<float>(), SetVectorMask<float>(2), pipe.Reset();
        Local<float> a(pipe, 64);
        Adds<float, false>(a.tensor, a.tensor, 100.0F, MASK_PLACEHOLDER, 1, UnaryRepeatParams());
        DataCopy(y.tensor, a.tensor, 8);
        for (int i = 0; i < 8; i++)
            y.want(i, a.at(i) + 100);
        y.verify("the copy");
    }
}

KERNEL_TEST(queues_in_place_and_a_queued_tbuf, "910b4")
{
    TPipe pipe;
    TQue<TPosition::VECIN, 0> queue;
    TBuf<> buffer;
    pipe.InitBuffer(queue, 9, 32), pipe.InitBuffer(buffer, 32);
    LocalTensor<float> first, second;
    queue.AllocTensor(first), queue.AllocTensor(second);
    queue.EnQue(first), queue.EnQue(second);
    queue.DeQue(second);
    EXPECT(second.GetPhyAddr() == first.GetPhyAddr() + 8 && queue.GetTensorCountInQue() == 1);
    buffer.EnQue(first);
    EXPECT(buffer.DeQue<float>().GetPhyAddr() == first.GetPhyAddr() + 9 * 8);
}
