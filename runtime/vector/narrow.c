/* Cutting values down to the width of Ascend C's parameters. */
#include "runtime/core/record.h"
#include "runtime/memory/operands.h"

#include <asccpu/narrow.h>

enum { REPEATS_BITS = 8, COPY_BITS = 16 };

static uint32_t narrow(asc_block *block, const char *name, int64_t value, uint32_t bits,
                       bool matters)
{
    asc_require_range(block, "the number of bits", bits, 1, 32);
    const uint32_t kept = (uint32_t)((uint64_t)value & ((UINT64_C(1) << bits) - 1));
    if (matters && kept != value)
        asc_note_finding(block, &(asc_note){ASC_FINDING_NARROWED},
                         "%s is %" PRId64 ", but has only %" PRIu32
                         " bits, and so becomes %" PRIu32,
                         name, value, bits, kept);
    return kept;
}

uint32_t asc_narrow_at(asc_site site, const char *name, int64_t value, uint32_t bits)
{
    asc_block *block = asc_block_enter(site, "asc_narrow");
    return block ? narrow(block, name, value, bits, true) : 0;
}

void asc_narrow_repeat_at(asc_site site, asc_repeat *repeat, uint32_t block_bits,
                          uint32_t repeat_bits)
{
    static const char *const names[][2] = {{"dst's block stride", "dst's repeat stride"},
                                           {"src0's block stride", "src0's repeat stride"},
                                           {"src1's block stride", "src1's repeat stride"}};
    asc_block *block = asc_block_enter(site, "asc_narrow_repeat");
    if (!block)
        return;
    ASC_REQUIRE_PARAMS(block, repeat);
    const bool counts = block->modes.counter_mode;
    repeat->repeats = narrow(block, "repeatTime", (int64_t)repeat->repeats, REPEATS_BITS, !counts);
    asc_strides *operands[] = {&repeat->dst, &repeat->src0, &repeat->src1};
    for (size_t i = 0; i < ASC_COUNT_OF(operands); i++) {
        asc_strides *s = operands[i];
        s->block = narrow(block, names[i][0], (int32_t)s->block, block_bits,
                          counts || repeat->repeats > 0);
        s->repeat = narrow(block, names[i][1], (int32_t)s->repeat, repeat_bits,
                           counts || repeat->repeats > 1);
    }
}

void asc_narrow_copy_at(asc_site site, asc_copy_params *params, bool extended)
{
    asc_block *block = asc_block_enter(site, "asc_narrow_copy");
    if (!block)
        return;
    ASC_REQUIRE_PARAMS(block, params);
    params->rows = narrow(block, "blockCount", params->rows, COPY_BITS, params->length != 0);
    if (extended)
        return;
    params->length = narrow(block, "blockLen", params->length, COPY_BITS, params->rows > 0);
    params->src_gap = narrow(block, "srcStride", params->src_gap, COPY_BITS, params->rows > 1);
    params->dst_gap = narrow(block, "dstStride", params->dst_gap, COPY_BITS, params->rows > 1);
}
