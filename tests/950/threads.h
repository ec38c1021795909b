// SIMT: places, barriers, warps and atomics.
#include "../compat/calls/rig.h"

inline void run_thread(const std::function<void()> *thread)
{
    (*thread)();
}

// It takes a lambda, so that each test reads in one piece.
inline void threads(dim3 shape, const std::function<void()> &thread)
{
    Simt::VF_CALL<run_thread>(shape, &thread);
}

KERNEL_TEST(each_thread_has_its_place_across_barriers, "950")
{
    int places[5 * 4 * 7] = {}, mirrored[5 * 4 * 7] = {};
    threads({5, 4, 7}, [&] {
        const auto number = [] {
            return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
        };
        places[number()] += 1 + number();
        asc_syncthreads();
        mirrored[number()] = places[139 - number()];
    });
    for (int i = 0; i < 140; i++)
        EXPECT(mirrored[i] == 140 - i);
}

KERNEL_TEST(warps_work_together, "950")
{
    threads(64, [] {
        const int own = threadIdx.x, lane = own % 32, first = own - lane;
        EXPECT(asc_shfl(own, 5) == first + 5);
        EXPECT(asc_shfl_up(own, 3) == (lane < 3 ? own : own - 3));
        EXPECT(asc_shfl_down(own, 2, 8) == (lane % 8 > 5 ? own : own + 2));
        EXPECT(asc_shfl_xor(float(own), 9) == float(own ^ 9));
        EXPECT(asc_ballot(lane % 4 == 1) == 0x22222222U);
        EXPECT(asc_any(own == 40) == (first == 32) && asc_all(own != 40) == (first == 0));
        EXPECT(asc_reduce_add(own) == 32 * first + 496);
        if (lane < 10)
            EXPECT(asc_activemask() == 1023 && asc_reduce_max(own) == first + 9);
    });
}

HOST_TEST(atomics_hold_across_blocks, "950")
{
    static struct {
        float sum;
        int32_t least, winners, owner;
        uint32_t ring;
    } shared;
    void (*const kernel)() = [] {
        threads(100, [] {
            const int32_t own = blockIdx.x * 100 + threadIdx.x;
            asc_atomic_add(&shared.sum, 0.5f);
            asc_atomic_min(&shared.least, -own);
            asc_atomic_inc(&shared.ring, 6U);
            asc_atomic_add(&shared.winners, asc_atomic_cas(&shared.owner, 0, own + 1) == 0);
        });
    };
    ICPU_RUN_KF(kernel, 8);
    EXPECT(shared.sum == 400 && shared.least == -799 && shared.ring == 800 % 7 &&
           shared.winners == 1);
}

KERNEL_TEST(division_by_a_constant, "950")
{
    for (int round = 0; round < 2000; round++) {
        const uint32_t divisor = 1 + random_below(1U << (1 + round % 30)),
                       value = random_below(1U << 31);
        uint32_t magic, shift;
        GetUintDivMagicAndShift(magic, shift, divisor);
        EXPECT(Simt::UintDiv(value, magic, shift) == value / divisor);
    }
}
