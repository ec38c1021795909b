/* PhiloxRandom: cuts rows into runs within which only the counter's low word changes. */
#include "runtime/library/frame.h"

#include <asccpu/philox.h>

enum { WORDS = 4 };

static void generate(const asc_frame *frame, const asc_philox_params *p, __uint128_t counter,
                     uint32_t *to, uint64_t counters)
{
    while (counters > 0) {
        uint32_t words[WORDS];
        memcpy(words, &counter, sizeof words);
        const uint64_t run = asc_min_u64(counters, (UINT64_C(1) << 32) - words[0]);
        frame->loops->philox(to, p->key, words, p->rounds, run);
        to += WORDS * run, counter += run, counters -= run;
    }
}

void asc_philox_at(asc_site site, asc_local dst, const asc_philox_params *params)
{
    asc_frame frame;
    if (!asc_frame_open(&frame, site, ASC_CALL_PHILOX, ASC_CALL_PHILOX, ASC_CALL_PHILOX, NULL))
        return;
    ASC_REQUIRE_PARAMS(frame.block, params);
    asc_frame_require_dtype(&frame, dst.dtype);
    const uint32_t columns = params->columns;
    if (params->rounds != 7 && params->rounds != 10)
        asc_fault(frame.block, ASC_ERR_KERNEL, "Rounds is %" PRIu32 ", not 7 or 10",
                  params->rounds);
    if (params->rows > 1 && ((columns | params->stride) % WORDS || params->stride < columns))
        asc_fault(frame.block, ASC_ERR_KERNEL,
                  "column and stride must be multiples of 4, and stride at least column");
    if (params->rows == 0 || columns == 0)
        return;
    const asc_plane *to = asc_frame_write(&frame, "dst", dst,
                                          (asc_plane_shape){params->rows, columns}, ASC_REACH_ALL);
    const uint64_t counters = asc_ceil_div_u64(columns, WORDS);
    asc_frame_begin(&frame, (asc_temporary_query){0}, WORDS * counters);
    uint32_t *bits = (uint32_t *)frame.work;
    __uint128_t counter;
    memcpy(&counter, params->counter, sizeof counter);
    for (uint32_t row = 0; row < params->rows; row++, counter += params->stride / WORDS) {
        generate(&frame, params, counter, bits, counters);
        if (dst.dtype != ASC_FLOAT32) {
            memcpy(asc_plane_at(to, row, 0), bits, columns * sizeof *bits);
            continue;
        }
        float *uniform = (float *)asc_plane_at(to, row, 0);
#pragma omp simd
        for (size_t i = 0; i < columns; i++)
            uniform[i] = (float)(int32_t)(bits[i] & 0x7fffff) * 0x1p-23F;
    }
    asc_frame_end(&frame);
}
