// What an optimised kernel does inline, against plain loops: the values, the mask and the faults.
#include "calls/rig.h"

#include <algorithm>

namespace
{

constexpr int ROOM = 1024;

LocalTensor<float> random_floats(uint32_t offset, std::vector<float> &copy)
{
    const LocalTensor<float> tensor(TPosition::VECCALC, offset, ROOM);
    copy.resize(ROOM);
    for (int i = 0; i < ROOM; i++)
        tensor.SetValue(i, copy[i] = static_cast<float>(random_below(1 << 20)) / 7);
    return tensor;
}

bool holds(const LocalTensor<float> &tensor, const std::vector<float> &wanted)
{
    const float *values = tensor.GetPhyAddr();
    return std::equal(wanted.begin(), wanted.end(), values);
}

// How many lanes the block's mask lets through.
int lanes_of_mask()
{
    const LocalTensor<float> probe(TPosition::VECCALC, 1 << 16, 64);
    for (int i = 0; i < 64; i++)
        probe.SetValue(i, 0);
    Duplicate<float, false>(probe, 1, MASK_PLACEHOLDER, 1, 1, 8);
    return static_cast<int>(std::count(probe.GetPhyAddr(), probe.GetPhyAddr() + 64, 1.0f));
}

// NOLINTNEXTLINE(misc-no-recursion)
float tree_sum(const float *values, int width, int count)
{
    if (width == 1)
        return count > 0 ? *values : 0;
    return tree_sum(values, width / 2, count) +
           tree_sum(values + width / 2, width / 2, count - width / 2);
}

template <typename Kernel> bool faults(const char *words, Kernel kernel)
{
    try {
        ICPU_RUN_KF(kernel, 1);
    } catch (const std::exception &error) {
        return std::strstr(error.what(), words) != nullptr;
    }
    return false;
}

} // namespace

KERNEL_TEST(rows_are_combined_and_the_mask_is_reset, "host")
{
    std::vector<float> x, y, z;
    const LocalTensor<float> xs = random_floats(0, x), ys = random_floats(4096, y);
    const LocalTensor<float> zs = random_floats(8192, z);
    for (int count = 1; count < 600; count += count % 8 ? 7 : 1) {
        SetVectorMask<float>(3);
        Sub(zs, xs, ys, count);
        Muls(zs, zs, 0.3f, count);
        Add(zs[8], zs[8], xs[16], count);
        for (int i = 0; i < count; i++)
            z[i] = (x[i] - y[i]) * 0.3f;
        for (int i = 0; i < count; i++)
            z[8 + i] += x[16 + i];
        EXPECT(holds(zs, z) && lanes_of_mask() == 64);
    }
}

KERNEL_TEST(sums_are_trees_in_both_modes, "host")
{
    std::vector<float> x, z;
    const LocalTensor<float> xs = random_floats(0, x), zs = random_floats(8192, z);
    for (int count = 1; count <= 300; count++) {
        SetMaskCount();
        SetVectorMask<float, MaskMode::COUNTER>(count);
        BlockReduceSum<float, false>(zs, xs, 1, MASK_PLACEHOLDER, 1, 1, 8);
        SetMaskNorm();
        for (int first = 0; first < count; first += 8)
            z[first / 8] = tree_sum(&x[first], 8, count - first);
        const int lanes = count % 64 + 1;
        WholeReduceSum(zs[100], xs, lanes, 1, 1, 1, 8);
        z[100] = tree_sum(x.data(), 64, lanes);
        EXPECT(holds(zs, z) && lanes_of_mask() == lanes);
    }
}

HOST_TEST(faults_are_still_reported, "host")
{
    const auto last = [] { return LocalTensor<float>(TPosition::VECCALC, 192 * 1024 - 64, 16); };
    EXPECT(faults("UB", [=] { last().GetValue(16); }));
    EXPECT(faults("UB", [=] { last().SetValue(-50000, 1); }));
    EXPECT(faults("UB", [=] { last()[int64_t{1} << 30].GetValue(0); }));
    EXPECT(faults("UB", [=] { Add(last(), last(), last(), 24); }));
    EXPECT(faults("32", [=] { Adds(last()[4], last(), 1.0f, 8); }));
    EXPECT(faults("no dtype", [] { LocalTensor<float>().GetValue(0); }));
    EXPECT(faults("no dtype", [=] { Mul(last(), last(), LocalTensor<float>(), 8); }));
    EXPECT(faults("no dtype", [] { GlobalTensor<float>().GetValue(0); }));
}

HOST_TEST(a_polled_flag_lets_its_writer_run, "host")
{
    static int32_t flags[2];
    const auto kernel = [](void *) {
        GlobalTensor<int32_t> gm;
        gm.SetGlobalBuffer(flags);
        if (GetBlockIdx() == 1)
            gm.SetValue(1, 1);
        while (gm.GetValue(0) + gm.GetValue(1) == 0) {
        }
    };
    asc_launch_options options{};
    options.threads = 1;
    EXPECT(asc_launch(kernel, nullptr, 2, &options) == ASC_OK);
}

HOST_TEST(halves_convert_as_the_library_does, "host")
{
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        const auto narrow = static_cast<uint16_t>(bits);
        EXPECT(asc_compat::bits_of(float(__builtin_bit_cast(half, narrow))) ==
               asc_compat::bits_of(asc_float16_to_float(narrow)));
        for (const uint32_t low : {0x0000, 0x1000, 0x3000, 0x7fff, 0x8000, 0x8001}) {
            const auto wide = __builtin_bit_cast(float, bits << 16 | low);
            if (std::isnan(wide))
                continue;
            EXPECT(asc_compat::bits_of(half(wide)) == asc_float16_from_double(wide));
            EXPECT(asc_compat::bits_of(bfloat16_t(wide)) == asc_bfloat16_from_double(wide));
        }
    }
}

int main(int argc, char **argv)
{
    return run_tests(argc > 1 ? argv[1] : nullptr);
}
