// What the end of a SIMT function is rewritten into: see loader/rewrite/loops.c.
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
    if (!has_passed ||
        (std::is_trivially_copy_constructible_v<Loop> && std::is_trivially_destructible_v<Loop> &&
         alignof(Loop) <= 16 && asc_simt_take_turns(row, &loop, sizeof loop)))
        return;
    while (has_passed)
        loop(has_passed = false);
}

// How many threads the running one stands for, itself and those after it in its row.
template <typename Index> uint32_t take_row()
{
    return std::is_integral_v<Index> && sizeof(Index) >= sizeof(int) ? asc_simt_take_row() : 1;
}

// With an end that has not wrapped, the compiler knows that the elements are neighbours.
template <typename Index, typename Run> void side_by_side(Index first, Index end, const Run run)
{
    if constexpr (std::is_integral_v<Index>) {
#ifdef ASC_COMPAT_OMP_SIMD // comes with -fopenmp-simd, which defines nothing
#pragma omp simd
#endif
        for (Index index = first; index < end; index++)
            run(index);
    }
}

// The threads differ only in the index, which rises by one.
template <typename Index, typename Body> void in_row(Index first, const Body body)
{
    const uint32_t count = take_row<Index>();
    const auto run = [body](Index index) { Body{body}(index); }; // each has variables of its own
    if (count > 1 && Index(first + count) > first)
        return side_by_side<Index>(first, first + count, run);
    for (uint32_t thread = 0; thread < count; thread++)
        run(first + thread);
}

// And so do the passes of their loop.
template <typename Index, typename Condition, typename Increment, typename Body>
void in_step(Index first, const Condition holds, const Increment next, const Body body)
{
    const uint32_t count = take_row<Index>();
    const auto is_whole = [&] { return count > 1 && first >= 0 && Index(first + count) > first; };
    for (; is_whole() && holds(first + count - 1); first = next(first))
        side_by_side<Index>(first, first + count, body);
    for (uint32_t thread = 0; thread < count && (!is_whole() || holds(first + thread)); thread++)
        for (Index index = first + thread; holds(index); index = next(index))
            body(index);
}

} // namespace asc_compat

#endif
