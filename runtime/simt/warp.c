/* Votes, shuffles and reductions among the lanes of a warp. */
#include "runtime/simt/scheduler.h"
#include "runtime/simt/update.h"

enum { WARP = ASC_WARP_THREADS };

uint32_t asc_warp_ballot_at(asc_site site, bool vote)
{
    asc_simt_state *state = asc_simt_enter(site, "asc_warp_ballot");
    if (!state)
        return 0;
    const asc_meeting *meeting = asc_scheduler_meet(state, vote);
    uint32_t votes = 0;
    for (unsigned lane = 0; lane < WARP; lane++)
        votes |= (uint32_t)(meeting->values[lane] & 1) << lane;
    return votes & meeting->active;
}

uint64_t asc_warp_shuffle_at(asc_site site, asc_shuffle kind, uint64_t value, uint32_t operand,
                             uint32_t width)
{
    asc_simt_state *state = asc_simt_enter(site, "asc_warp_shuffle");
    if (!state)
        return 0;
    if (__builtin_popcount(width) != 1 || width > WARP)
        asc_fault(state->block, ASC_ERR_KERNEL,
                  "the width is %" PRIu32 "; it must be a power of two up to %d", width, WARP);
    const asc_meeting *meeting = asc_scheduler_meet(state, value);
    const int64_t lane = asc_simt_running(state) % WARP, first = lane / width * width;
    const int64_t source = kind == ASC_SHUFFLE_UP     ? lane - operand
                           : kind == ASC_SHUFFLE_DOWN ? lane + operand
                           : kind == ASC_SHUFFLE_XOR  ? lane ^ operand
                                                      : first + operand % width;
    if (source >= first + width || (source < first && kind == ASC_SHUFFLE_UP))
        return value;
    return meeting->active >> source & 1 ? meeting->values[source] : 0;
}

uint64_t asc_warp_reduce_at(asc_site site, asc_update update, asc_dtype dtype, uint64_t value)
{
    asc_simt_state *state = asc_simt_enter(site, "asc_warp_reduce");
    if (!state)
        return 0;
    asc_update_require(state->block, update, dtype);
    asc_meeting *meeting = asc_scheduler_meet(state, value);
    /* A tree of neighbours, in place. The first lane to go on does it for all. */
    for (unsigned step = 1; step < WARP && meeting->active != 1; step *= 2)
        for (unsigned lane = 0; lane < WARP; lane += 2 * step) {
            if (!(meeting->active >> (lane + step) & 1))
                continue;
            const uint64_t other = meeting->values[lane + step];
            meeting->values[lane] =
                meeting->active >> lane & 1
                    ? asc_update_apply(update, dtype, meeting->values[lane], other)
                    : other;
            meeting->active = (meeting->active | 1U << lane) & ~(1U << (lane + step));
        }
    return meeting->values[0];
}
