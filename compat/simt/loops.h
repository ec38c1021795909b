// What the last loop of a SIMT function is rewritten into: see loader/rewrite/loops.c.
#ifndef ASCCPU_COMPAT_SIMT_LOOPS_H
#define ASCCPU_COMPAT_SIMT_LOOPS_H

#include "launch.h"

namespace asc_compat {

// `loop` makes one pass, and sets its argument unless there was none left to make.
template <typename Loop> void in_turns(Loop loop)
{
    const auto row = [](void *loops, bool *is_live, uint32_t first, uint32_t end, bool to_the_end) {
        for (uint32_t x = first; x < end && !asc_simt_waited; x++) {
            threadIdx.x = x;
            for (bool goes_on = is_live[x]; goes_on; goes_on = to_the_end && is_live[x]) {
                bool has_passed = false;
                static_cast<Loop *>(loops)[x](has_passed);
                is_live[x] = has_passed;
            }
        }
    };
    bool has_passed = false;
    loop(has_passed);
    if (!has_passed || (std::is_trivially_copy_constructible_v<Loop> &&
                        std::is_trivially_destructible_v<Loop> && alignof(Loop) <= 16 &&
                        asc_simt_take_turns(row, &loop, sizeof loop)))
        return;
    while (has_passed)
        loop(has_passed = false);
}

// A loop whose passes differ only in the index.
template <typename Index, typename Condition, typename Increment, typename Body> struct UniformLoop {
    void run_alone(Index index) const
    {
        for (; holds(index); index = next(index))
            body(index);
    }

    static void run_band(const void *shared, uint64_t first, uint32_t count)
    {
        const UniformLoop loop = *static_cast<const UniformLoop *>(shared);
        Index at = Index(first);
        for (; Index(at + count) > at && loop.holds(at) && loop.holds(at + count - 1);
             at = loop.next(at)) {
            const Index end = at + count;
#pragma omp simd
            for (Index index = at; index < end; index++)
                loop.body(index);
        }
        if (Index(at + count) > at && at >= 0 && !loop.holds(at))
            return;
        for (uint32_t thread = 0; thread < count; thread++)
            loop.run_alone(at + thread);
    }

    Condition holds;
    Increment next;
    Body body;
};

template <typename Index, typename... Parts> void in_step(Index index, Parts... parts)
{
    using Loop = UniformLoop<Index, Parts...>;
    if constexpr (!std::is_integral_v<Index> || sizeof(Index) < sizeof(int))
        Loop{parts...}.run_alone(index);
    else if (__builtin_expect(asc_simt_band.is_open && uint64_t(index) == asc_simt_band.end, 1))
        asc_simt_band.end = uint64_t(index) + 1;
    else if (const Loop loop{parts...}; !asc_simt_open_band(Loop::run_band, &loop, sizeof loop, index))
        loop.run_alone(index);
}

} // namespace asc_compat

#endif
