// Our side of perf/compare-stand-ins. Each line of input names a kernel, which is run and timed.
#include "kernels.h"

#include "tikicpulib.h"

#include <chrono>
#include <cstdio>
#include <cstring>
#include <string_view>

namespace
{
using namespace stand_ins;

constexpr int64_t MOST_ROWS = (16 << 20) / COLUMNS, BLOCKS = 8;

void running_sum_in_plain_c(const Matrices &m)
{
    const int64_t share = m.rows * COLUMNS / GetBlockNum(), first = GetBlockIdx() * share;
    const float *x = m.x.GetPhyAddr();
    float *z = m.z.GetPhyAddr(), sum = 0;
    for (int64_t i = first; i < first + share; i++) {
        sum = (i % (int64_t{16} * COLUMNS) ? sum : 0) + x[i];
        z[i] = sum;
    }
}

constexpr struct {
    const char *name;
    void (*kernel)(const Matrices &);
    int64_t rows;
} cases[] = {{"add", add_large_tiles, MOST_ROWS},      {"chain", chain_on_small_tiles, 8192},
             {"reduce", reduce_in_counter_mode, 8192}, {"softmax", softmax_by_rows, 8192},
             {"normalise", normalise_by_rows, 8192},   {"gather", gather_pieces, 2048},
             {"transpose", transpose_squares, 8192},   {"sort", sort_by_rows, 2048},
             {"scalar", running_sum_in_ub, 2048},      {"halves", halves_in_gm, 1024},
             {"plain", running_sum_in_plain_c, 2048}};

float *floats_below_one(uint32_t seed)
{
    auto *values = static_cast<float *>(GmAlloc(MOST_ROWS * COLUMNS * sizeof(float)));
    for (int64_t i = 0; i < MOST_ROWS * COLUMNS; i++) {
        seed = seed * 1664525 + 1013904223;
        values[i] = static_cast<float>(seed >> 8) * 0x1p-24f;
    }
    return values;
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a fault should end the program, with its message
int main()
{
    float *x = floats_below_one(1), *y = floats_below_one(2), *z = floats_below_one(3);
    std::puts("case,seconds,bits");
    for (char line[64]; std::fflush(stdout) == 0 && std::scanf("%63s", line) == 1;) {
        for (const auto &each : cases) {
            if (std::strcmp(line, each.name) != 0)
                continue;
            const auto launch = [&](float *from0, float *from1, float *to) {
                Matrices m{{}, {}, {}, each.rows};
                m.x.SetGlobalBuffer(from0);
                m.y.SetGlobalBuffer(from1);
                m.z.SetGlobalBuffer(to);
                each.kernel(m);
            };
            const size_t bytes = each.rows * COLUMNS * sizeof(float);
            std::memset(z, 0, bytes);
            std::chrono::duration<double> best = std::chrono::hours(1);
            for (int run = 0; run < 3; run++) {
                const auto start = std::chrono::steady_clock::now();
                ICPU_RUN_KF(launch, BLOCKS, x, y, z);
                best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
            }
            std::printf("%s,%g,%zx\n", line, best.count(),
                        std::hash<std::string_view>()({reinterpret_cast<char *>(z), bytes}));
        }
    }
    return 0;
}
