/* What the chips before the 950 do around a reduction of everything: they keep each round's results
 * in the work buffer, and finish on the scalar pipe. */
#include "runtime/vector/checks.h"
#include "runtime/vector/constraints.h"

enum { BLOCK = ASC_DATA_BLOCK_BYTES };

/* A maximum keeps a value and an index for each repeat. To trace the index back, each round keeps
 * its results apart from those of the round before. */
static uint64_t work_bytes(const asc_whole_reduction *r, uint64_t repeats, bool has_tail)
{
    const uint64_t size = asc_size_of(r->dst.dtype), pair = 2 * size;
    if (r->is_sum)
        return (repeats + (has_tail && repeats == 1)) * size;
    if (!r->with_index)
        return repeats * pair;
    if (repeats == 1)
        return has_tail ? pair : 0;
    uint64_t start = 0;
    for (; repeats > 1; repeats = asc_ceil_div_u64(repeats * pair, ASC_REPEAT_BYTES))
        start += asc_round_up_u64(repeats * pair, BLOCK);
    return start + pair;
}

static void use_work(asc_block *block, const asc_whole_reduction *r, uint64_t bytes)
{
    const asc_local work = r->work;
    const uint64_t room = work.buffer || work.bytes ? work.bytes : block->ub_bytes - work.offset;
    if (bytes > room || bytes > block->ub_bytes - work.offset) {
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_SCRATCH, .tensor = &work,
                                     .bytes = asc_span_of(work.offset, bytes),
                                     .fix = "make the work buffer that large"},
                         "the work buffer needs %" PRIu64 " bytes, and has %" PRIu64, bytes, room);
        return;
    }
    /* dst may lie in it, and is written last. */
    unsigned char result[2 * sizeof(uint64_t)], *shadow = asc_shadow_of(block, r->dst.offset);
    const size_t result_bytes = asc_size_of(r->dst.dtype) << r->with_index;
    memcpy(result, shadow, result_bytes);
    ASC_RECORD(block, ASC_PIPE_V, ASC_FLOW_OWN,
               asc_local_rows("the work buffer", ASC_SPOIL, work, bytes, 1, 0));
    memcpy(shadow, result, result_bytes);
}

void asc_check_whole_reduction(asc_block *block, const asc_whole_reduction *r)
{
    const asc_schedule *s = r->schedule;
    const uint32_t rules =
        asc_rules_of(block, r->is_sum ? ASC_BASIC_REDUCE_SUM : ASC_BASIC_REDUCE_BEST);
    /* The count form takes a partial last repeat by itself. */
    const bool has_tail = r->by_count && s->repeats > 1 && s->last_mask != s->mask;
    const uint64_t repeats = s->repeats - has_tail, bytes = work_bytes(r, repeats, has_tail);
    const bool needs_work =
        rules & ASC_RULE(NEEDS_WORK) || (rules & ASC_RULE(REPEATS_NEED_WORK) && !r->by_count);
    if (needs_work && bytes && r->work.dtype)
        use_work(block, r, bytes);

    const bool ends_on_vector_pipe =
        r->is_sum ? !r->by_count && repeats > s->lanes : r->with_index && s->repeats == 1;
    if (rules & ASC_RULE(ENDS_ON_SCALAR_PIPE) && !ends_on_vector_pipe)
        asc_observe_order(block, ASC_PIPE_V, ASC_PIPE_S);
}
