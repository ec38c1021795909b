// What the checker says of Ascend C code, and that the adapters pass on what it needs.
#include "rig.h"

#include <string>

static std::string report_of(uint32_t blocks, std::function<void()> kernel)
{
    asc_launch_options options{};
    options.check = ASC_CHECK_ON, options.report = ASC_OFF;
    options.language = ASC_LANGUAGE_ASCEND_C;
    asc_launch([](void *call) { (*static_cast<decltype(kernel) *>(call))(); }, &kernel, blocks,
               &options);
    return asc_last_check()->text;
}

// The kernel is faulty if its argument is true, and must otherwise be clean.
static void expect_finding(const char *words, uint32_t blocks,
                           const std::function<void(bool)> &kernel, ASC_CALLER)
{
    const std::string faulty = report_of(blocks, [&] { kernel(true); });
    const std::string twin = report_of(blocks, [&] { kernel(false); });
    expect(faulty.find(words) != std::string::npos && faulty.find("asc_") == std::string::npos,
           faulty.c_str(), site);
    expect(twin.rfind("asccpu check: 0 errors, 0 warnings", 0) == 0, twin.c_str(), site);
}

HOST_TEST(reports_are_in_the_words_of_ascend_c, "910b4")
{
    Global<float> x(64);
    Global<int32_t> flags(16);
    expect_finding("DataCopy, block 0\n      | DataCopy(a, x.tensor, 64);\n", 2, [&](bool faulty) {
        TPipe pipe;
        const LocalTensor<float> a = local<float>(pipe, 64);
        DataCopy(a, x.tensor, 64);
        if (!faulty)
            pipe_barrier(PIPE_ALL);
        Abs(a, a, 64);
    });
    expect_finding("no MTE2_V event", 1, [&](bool faulty) {
        const auto use = [&](auto queue) {
            TPipe pipe;
            pipe.InitBuffer(queue, 1, 256);
            LocalTensor<float> a = queue.template AllocTensor<float>();
            DataCopy(a, x.tensor, 64);
            queue.EnQue(a);
            Abs(a, queue.template DeQue<float>(), 64);
            queue.FreeTensor(a);
        };
        faulty ? use(TQue<TPosition::VECCALC, 1>()) : use(TQue<TPosition::VECIN, 1>());
    });
    expect_finding("bytes 64 to 67", 1, [&](bool faulty) {
        TPipe pipe;
        x.tensor.SetValue(16, 1);
        if (faulty)
            DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE>(x.tensor);
        else
            DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE>(x.tensor);
        DataSyncBarrier<MemDsbT::DDR>();
        DataCopy(local<float>(pipe, 64), x.tensor, 64);
    });
    expect_finding("becomes 0", 1, [&](bool faulty) {
        TPipe pipe;
        Duplicate(local<float>(pipe, 256 * 64), 0.0F, 64, 255 + faulty, 1, 8);
    });
    expect_finding("warning: scratch", 1, [&](bool faulty) {
        TPipe pipe;
        const LocalTensor<float> a = local<float>(pipe, 64), b = local<float>(pipe, 64);
        Ceil(b, a, local<uint8_t>(pipe, faulty ? 128 : 256), 64);
    });
    expect_finding("error: scratch", 1, [&](bool faulty) {
        TPipe pipe;
        LocalTensor<float> work = local<float>(pipe, faulty ? 64 : 128);
        work.SetSize(64);
        Sort<float, true>(local<float>(pipe, 128), local<float>(pipe, 64),
                          local<uint32_t>(pipe, 64), work, 2);
    });
    std::memset(flags.data, 0, 16 * sizeof(int32_t));
    expect_finding("needs 64 bytes", 2, [&](bool faulty) {
        TPipe pipe;
        SyncAll(flags.tensor, local<int32_t>(pipe, faulty ? 8 : 16));
    });
    expect_finding("in IBWait,", 2, [&](bool faulty) {
        TPipe pipe;
        if (GetBlockIdx() == 1)
            IBWait(flags.tensor, local<int32_t>(pipe, 8), 0, 0);
        else if (!faulty)
            IBSet(flags.tensor, local<int32_t>(pipe, 8), 0, 0);
    });
}
