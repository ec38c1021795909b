/* Sorts a group without a branch, by counting for each key those that come before it. */
#include "runtime/vector/sort_keys.h"
#include "runtime/vector/template/loops.h"

static void keys_of(int32_t *keys, const void *scores, bool is_half)
{
    if (is_half) {
        EACH_LANE(i, ASC_SORT_GROUP)
            keys[i] = asc_sort_key(((const uint16_t *)scores)[i], true);
    } else {
        EACH_LANE(i, ASC_SORT_GROUP)
            keys[i] = asc_sort_key(((const uint32_t *)scores)[i], false);
    }
}

static void positions_of(int32_t *positions, const int32_t *keys)
{
    for (int32_t first = 0; first < ASC_SORT_GROUP; first += LANES_32) {
        const vi32 own = (vi32)v_load(keys + first);
        vi32 places = {0}, before = {0};
        for (int32_t lane = 0; lane < LANES_32; lane++)
            places[lane] = first + lane;
        /* A comparison gives -1, so an earlier key wins a tie by being one more. */
        for (int32_t other = 0; other < ASC_SORT_GROUP; other++)
            before -= keys[other] - (other < places) > own;
        v_store(positions + first, (vu32)before);
    }
}

const asc_sort_lanes ASC_SIMD_NAME(asc_sort_lanes_table) = {keys_of, positions_of};
