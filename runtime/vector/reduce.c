/* Reductions. Repeats are laid side by side as float32, with the inactive lanes neutral, so that
 * one pass over adjacent pairs is one level of all their trees. */
#include "runtime/vector/checks.h"
#include "runtime/vector/reduce_integers.h"
#include "runtime/vector/reduce_plain.h"

#include <asccpu/reduce.h>
#include <asccpu/shortcuts.h>

#include <math.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, BLOCKS = ASC_REPEAT_BYTES / BLOCK, BATCH = 1024 };

typedef struct {
    asc_vector_op op;
    asc_dtype dtype;
    uint32_t size;
    asc_schedule schedule;
    const unsigned char *src;
    const asc_cast_lanes *casts;
    const asc_reduce_lanes *trees;
    const asc_tree_lanes *in_registers; /* NULL unless the repeats are plain runs of floats */
} reduction;

/* False if there is nothing to do. */
static bool begin(asc_block *block, asc_basic_call call, asc_vector_op op, asc_local dst,
                  asc_local src, asc_extent extent, reduction *r)
{
    if (!block)
        return false;
    if (op != ASC_ADD && op != ASC_MAX && op != ASC_MIN)
        asc_fault(block, ASC_ERR_KERNEL, "a reduction takes ASC_ADD, ASC_MAX or ASC_MIN, not %d",
                  op);
    asc_require_dtype(block, src.dtype, ASC_SET_FLOATS, asc_call_table[call].on[ASC_ON_950].dtypes);
    if (block->check)
        asc_check_constraints(block, call, src.dtype, extent);
    asc_require_same_dtype(block, "dst", dst.dtype, "src", src.dtype);
    r->op = op;
    r->dtype = (asc_dtype)src.dtype;
    r->size = (uint32_t)asc_size_of(src.dtype);
    r->schedule = asc_schedule_make(block, extent, 8 * r->size,
                                    call <= ASC_BASIC_REDUCE_BEST ? INT32_MAX : ASC_MAX_REPEATS);
    r->casts = ASC_SIMD_SELECT(asc_cast_lanes_table, block->launch->isa);
    r->trees = ASC_SIMD_SELECT(asc_reduce_lanes_table, block->launch->isa);
    if (r->schedule.repeats == 0)
        return false;
    const uint64_t reach = asc_schedule_reach(&r->schedule, r->schedule.src0, 8 * r->size);
    r->src = asc_ub_range(block, src, reach, BLOCK, "src");
    const bool is_plain = ASC_SET_FLOATS >> src.dtype & 1 && r->schedule.src0.block == 1 &&
                          asc_mask_is_prefix(r->schedule.mask) &&
                          src.offset + reach + ASC_TREE_OVERREAD <= block->ub_bytes;
    r->in_registers = is_plain ? asc_tree_lanes_for(block, op, src.dtype) : NULL;
    return true;
}

static uint32_t tree_width(const reduction *r)
{
    return asc_tree_width(
        asc_mask_end(r->schedule.repeats > 1 ? r->schedule.mask : r->schedule.last_mask), r->size);
}

static void load_repeat(const reduction *r, uint64_t repeat, uint32_t width, float *to)
{
    asc_mask mask = asc_mask_of(&r->schedule, repeat);
    const asc_strides strides = r->schedule.src0;
    if (mask != asc_first_lanes(width)) {
        const float neutral = r->op == ASC_ADD ? 0 : r->op == ASC_MAX ? -INFINITY : INFINITY;
        for (uint32_t lane = 0; lane < width; lane += 8)
            for (int i = 0; i < 8; i++)
                to[lane + (uint32_t)i] = neutral;
    }
    for (uint32_t first, count; asc_mask_take_run(&mask, strides, 8 * r->size, &first, &count);)
        r->casts->widen(to + first, r->src + asc_lane_offset(strides, 8 * r->size, repeat, first),
                        r->dtype, count);
}

static float rounded(const reduction *r, float sum)
{
    return r->dtype == ASC_FLOAT16 ? asc_float16_to_float(asc_float16_from_double(sum)) : sum;
}

/* Reduces `count` repeats from `first`, `width` lanes of each, to one result for every `group`. */
static void reduce_batch(const reduction *r, uint64_t first, uint32_t count, uint32_t width,
                         uint32_t group, float *results)
{
    float loaded[BATCH], levels[2][BATCH / 2];
    const asc_schedule *s = &r->schedule;
    if (r->in_registers && (group == width || r->dtype == ASC_FLOAT32)) {
        const uint64_t pitch = (uint64_t)s->src0.repeat * BLOCK;
        for (uint64_t i = first; i < first + count; i++) {
            const uint32_t lanes = asc_mask_end(asc_mask_of(s, i));
            if (group == width)
                results[i - first] = r->in_registers->tree(r->src + i * pitch, lanes, width);
            else
                r->in_registers->blocks(results + (i - first) * BLOCKS, r->src + i * pitch, lanes);
        }
        return;
    }
    const float *from = loaded;
    for (uint32_t i = 0; i < count; i++)
        load_repeat(r, first + i, width, loaded + i * width);

    for (uint32_t left = count * width / 2, level = 0; from != results;
         group /= 2, left /= 2, level ^= 1) {
        float *to = group <= 2 ? results : levels[level];
        r->trees->pairs(r->op, to, from, left);
        if (r->op == ASC_ADD && r->dtype == ASC_FLOAT16) {
            uint16_t halves[BATCH / 2];
            r->casts->narrow(halves, to, ASC_FLOAT16, left);
            r->casts->widen(to, halves, ASC_FLOAT16, left);
        }
        from = to;
    }
}

/* Each repeat's result in turn, computed a batch at a time. */
typedef struct {
    uint64_t first, end;
    float results[BATCH / BLOCKS];
} result_cache;

static float result_of(const reduction *r, uint64_t repeat, result_cache *cache)
{
    if (repeat == cache->end) {
        const uint32_t width = tree_width(r);
        const uint32_t count = (uint32_t)asc_min_u64(BATCH / width, r->schedule.repeats - repeat);
        reduce_batch(r, repeat, count, width, width, cache->results);
        cache->first = repeat;
        cache->end = repeat + count;
    }
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): a batch has a result
    return cache->results[repeat - cache->first];
}

static uint32_t lane_holding(const reduction *r, uint64_t repeat, float value)
{
    if (r->in_registers)
        return r->in_registers->find(r->src + repeat * r->schedule.src0.repeat * BLOCK, value);
    float lanes[ASC_REPEAT_BYTES / 2];
    const asc_mask mask = asc_mask_of(&r->schedule, repeat);
    load_repeat(r, repeat, r->schedule.lanes, lanes);
    uint32_t lane = 0;
    while (!(mask >> lane & 1) || !(lanes[lane] == value || isnan(lanes[lane])))
        lane++;
    return lane;
}

static uint32_t result_bytes(asc_block *block, const reduction *r, asc_reduce_order *order)
{
    asc_require_range(block, "the order", *order, ASC_VALUE_INDEX, ASC_ONLY_INDEX);
    if (r->op == ASC_ADD)
        *order = ASC_ONLY_VALUE;
    return *order == ASC_ONLY_INDEX ? 4 : *order == ASC_ONLY_VALUE ? r->size : 2 * r->size;
}

static void store_value(const reduction *r, unsigned char *to, float value)
{
    if (r->dtype == ASC_FLOAT32)
        memcpy(to, &value, sizeof value);
    else
        memcpy(to, &(uint16_t){asc_float16_from_double(value)}, sizeof(uint16_t));
}

static void store_index(const reduction *r, unsigned char *to, asc_reduce_order order,
                        uint64_t index)
{
    memcpy(to + (order == ASC_VALUE_INDEX ? r->size : 0), &index,
           order == ASC_ONLY_INDEX ? 4 : r->size);
}

static void store_result(const reduction *r, unsigned char *to, asc_reduce_order order,
                         uint64_t repeat, uint64_t lanes_before, float value)
{
    if (order != ASC_ONLY_VALUE)
        store_index(r, to, order, lanes_before + lane_holding(r, repeat, value));
    if (order != ASC_ONLY_INDEX)
        store_value(r, to + (order == ASC_INDEX_VALUE ? r->size : 0), value);
}

/* One result from `count` repeats, each of which adds `pitch` to an index. */
static void reduce_integers(const asc_block *block, const reduction *r, unsigned char *to,
                            asc_reduce_order order, uint64_t first, uint64_t count, uint64_t pitch)
{
    const asc_integer_source src = {r->src, r->dtype, &r->schedule, first, first + count};
    const uint64_t bits = asc_reduce_integers(block, r->op, &src);
    if (order != ASC_ONLY_VALUE) {
        uint64_t repeat;
        const uint32_t lane = asc_find_integer(&src, bits, &repeat);
        store_index(r, to, order, repeat * pitch + lane);
    }
    if (order != ASC_ONLY_INDEX)
        memcpy(to + (order == ASC_INDEX_VALUE ? r->size : 0), &bits, r->size);
}

/* In a tree, a finished subtree of 2^k repeats waits in `pending[k]` for its right-hand twin. */
static float sum_repeats(const reduction *r, bool as_tree, result_cache *cache)
{
    float total = 0;
    for (uint64_t repeat = 0; !as_tree && repeat < r->schedule.repeats; repeat++)
        total = rounded(r, total + result_of(r, repeat, cache));
    if (!as_tree)
        return total;
    float pending[32] = {0};
    for (uint64_t repeat = 0; repeat < r->schedule.repeats; repeat++) {
        float sum = result_of(r, repeat, cache);
        int level = 0;
        for (; repeat >> level & 1; level++)
            sum = rounded(r, pending[level] + sum);
        pending[level] = sum;
    }
    for (int level = 0; r->schedule.repeats >> level; level++)
        if (r->schedule.repeats >> level & 1)
            total = rounded(r, pending[level] + total);
    return total;
}

static float best_of_repeats(const reduction *r, result_cache *cache, uint64_t *best_repeat)
{
    float best = result_of(r, 0, cache);
    for (uint64_t repeat = 1; repeat < r->schedule.repeats && !isnan(best); repeat++) {
        const float value = result_of(r, repeat, cache);
        if (isnan(value) || (r->op == ASC_MAX ? value > best : value < best)) {
            best = value;
            *best_repeat = repeat;
        }
    }
    return best;
}

/* Ascend C's calls for a sum, a maximum and a minimum start with `stem`. */
#define ENTER(site, call, op, stem)                                                                \
    enter(site, call, (op) == ASC_ADD ? stem "Sum" : (op) == ASC_MAX ? stem "Max" : stem "Min")

static asc_block *enter(asc_site site, const char *call, const char *in_ascend_c)
{
    asc_block *block = asc_vector_enter(site, call);
    if (block)
        asc_name_call(block, in_ascend_c);
    return block;
}

static __attribute__((noinline)) void reduce_all(asc_block *block, asc_vector_op op, asc_local dst,
                                                 asc_local src, asc_local scratch,
                                                 asc_reduce_order order, asc_extent extent)
{
    reduction r;
    if (!begin(block, op == ASC_ADD ? ASC_BASIC_REDUCE_SUM : ASC_BASIC_REDUCE_BEST, op, dst, src,
               extent, &r))
        return;
    const uint32_t bytes = result_bytes(block, &r, &order);
    unsigned char *to = asc_ub_range(block, dst, bytes, r.size, "dst");
    asc_ub_range(block, scratch, 0, BLOCK, "scratch");
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const bool by_count = extent.count > 0;
    if (block->check) {
        asc_check_reduction(block, dst, src, &r.schedule, ASC_RESULT_OF_ALL, bytes);
        asc_check_whole_reduction(block,
                                  &(asc_whole_reduction){dst, scratch, &r.schedule, op == ASC_ADD,
                                                         bytes > r.size, by_count});
    }

    const bool counts_gaps =
        order != ASC_ONLY_VALUE && asc_has_rule(block, ASC_BASIC_REDUCE_BEST, INDEX_COUNTS_GAPS);
    const uint64_t pitch =
        counts_gaps ? r.schedule.src0.repeat * (BLOCK / r.size) : r.schedule.lanes;
    if (r.dtype < ASC_FLOAT16) {
        reduce_integers(block, &r, to, order, 0, r.schedule.repeats, pitch);
        return;
    }
    const bool as_tree = !by_count || (block->launch->chip->features & ASC_QUIRK_TREE_SUM);
    result_cache cache;
    cache.end = 0;
    uint64_t repeat = 0;
    const float value =
        op == ASC_ADD ? sum_repeats(&r, as_tree, &cache) : best_of_repeats(&r, &cache, &repeat);
    store_result(&r, to, order, repeat, repeat * pitch, value);
    if (op == ASC_ADD) {
        block->modes.last_sum = 0;
        store_value(&r, (unsigned char *)&block->modes.last_sum, value);
    }
}

void asc_reduce_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src, asc_local scratch,
                   asc_reduce_order order, asc_extent extent)
{
    asc_block *block = ENTER(site, "asc_reduce", op, "Reduce");
    if (order != ASC_ONLY_VALUE || !asc_reduces_all_plainly(block, op, dst, src, scratch, extent))
        reduce_all(block, op, dst, src, scratch, order, extent);
}

static bool begin_with_repeat(asc_block *block, asc_basic_call call, asc_vector_op op,
                              asc_local dst, asc_local src, const asc_repeat *repeat, reduction *r)
{
    if (block && !repeat)
        asc_fault(block, ASC_ERR_KERNEL, "the repeat is NULL");
    return begin(block, call, op, dst, src, asc_extent_repeat(repeat), r);
}

static void keep_best(asc_block *block, const reduction *r, uint64_t repeat, float value)
{
    block->modes.last_best = 0;
    store_value(r, (unsigned char *)&block->modes.last_best, value);
    block->modes.last_best_index =
        (uint32_t)repeat * r->schedule.lanes + lane_holding(r, repeat, value);
}

static __attribute__((noinline)) void reduce_repeats(asc_block *block, asc_vector_op op,
                                                     asc_local dst, asc_local src,
                                                     asc_reduce_order order,
                                                     const asc_repeat *repeat)
{
    const bool values_alone =
        order == ASC_ONLY_VALUE || (op == ASC_ADD && (unsigned)order <= ASC_ONLY_INDEX);
    if (values_alone && asc_reduces_repeats_plainly(block, op, dst, src, repeat))
        return;
    reduction r;
    if (!begin_with_repeat(block, ASC_BASIC_REDUCE_REPEATS, op, dst, src, repeat, &r))
        return;
    const uint32_t bytes = result_bytes(block, &r, &order);
    const uint64_t pitch = (uint64_t)bytes * r.schedule.dst.repeat;
    unsigned char *to =
        asc_ub_range(block, dst, (r.schedule.repeats - 1) * pitch + bytes, bytes, "dst");
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    if (block->check)
        asc_check_reduction(block, dst, src, &r.schedule, ASC_RESULT_OF_REPEAT, bytes);

    result_cache cache;
    cache.end = 0;
    float best = 0;
    for (uint64_t i = 0; i < r.schedule.repeats; i++) {
        if (r.dtype < ASC_FLOAT16) {
            reduce_integers(block, &r, to + i * pitch, order, i, 1, 0);
            continue;
        }
        const float result = result_of(&r, i, &cache);
        if (op != ASC_ADD && (i == 0 || (op == ASC_MAX ? result > best : result < best)))
            keep_best(block, &r, i, best = result);
        store_result(&r, to + i * pitch, order, i, 0, result);
    }
}

void asc_reduce_repeats_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                           asc_reduce_order order, const asc_repeat *repeat)
{
    asc_block *block = ENTER(site, "asc_reduce_repeats", op, "WholeReduce");
    const uint32_t count = op == ASC_ADD ? asc_dense_floats(block, dst, src, repeat) : 0;
    if (count - 1 >= ASC_REPEAT_BYTES / sizeof(float) || (unsigned)order > ASC_ONLY_INDEX ||
        !asc_ub_holds(block, dst.offset, sizeof(float), sizeof(float)) ||
        (block->observed && !asc_check_dense_reduction(block, ASC_BASIC_REDUCE_REPEATS, &dst, &src,
                                                       count, 1, repeat))) {
        reduce_repeats(block, op, dst, src, order, repeat);
        return;
    }
    const asc_tree_lanes *loops = asc_tree_lanes_for(block, ASC_ADD, ASC_FLOAT32);
    if (!block->observed)
        asc_shortcuts.sum = loops->tree;
    const float sum = loops->tree(block->ub + src.offset, count, asc_tree_width(count, sizeof sum));
    memcpy(block->ub + dst.offset, &sum, sizeof sum);
}

static __attribute__((noinline)) void reduce_blocks(asc_block *block, asc_vector_op op,
                                                    asc_local dst, asc_local src,
                                                    const asc_repeat *repeat)
{
    if (asc_reduces_blocks_plainly(block, op, dst, src, repeat))
        return;
    reduction r;
    if (!begin_with_repeat(block, ASC_BASIC_REDUCE_BLOCKS, op, dst, src, repeat, &r))
        return;
    const uint32_t bytes = BLOCKS * r.size, lanes = r.schedule.lanes, per_block = lanes / BLOCKS;
    const uint64_t pitch = (uint64_t)bytes * r.schedule.dst.repeat;
    unsigned char *to =
        asc_ub_range(block, dst, (r.schedule.repeats - 1) * pitch + bytes, bytes, "dst");
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    if (block->check)
        asc_check_reduction(block, dst, src, &r.schedule, ASC_RESULT_OF_BLOCK, r.size);

    for (uint64_t first = 0; first < r.schedule.repeats; first += BATCH / lanes) {
        const uint32_t count = (uint32_t)asc_min_u64(BATCH / lanes, r.schedule.repeats - first);
        float results[BATCH / BLOCKS];
        reduce_batch(&r, first, count, lanes, per_block, results);
        for (uint32_t i = 0; i < count; i++) {
            asc_mask mask = asc_mask_of(&r.schedule, first + i);
            for (uint32_t each = 0; mask; each++, mask >>= per_block)
                if ((uint32_t)mask & ((1U << per_block) - 1))
                    store_value(&r, to + (first + i) * pitch + each * r.size,
                                results[i * BLOCKS + each]);
        }
    }
}

void asc_reduce_blocks_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                          const asc_repeat *repeat)
{
    asc_block *block = ENTER(site, "asc_reduce_blocks", op, "BlockReduce");
    const bool is_known = op == ASC_ADD || op == ASC_MAX || op == ASC_MIN;
    const uint32_t count = is_known ? asc_dense_floats(block, dst, src, repeat) : 0;
    if (!count || !asc_ub_holds(block, dst.offset, count + BLOCK, BLOCK) ||
        (block->observed && !asc_check_dense_reduction(block, ASC_BASIC_REDUCE_BLOCKS, &dst, &src,
                                                       count, (count + 7) / 8, repeat))) {
        reduce_blocks(block, op, dst, src, repeat);
        return;
    }
    const asc_tree_lanes *loops = asc_tree_lanes_for(block, op, ASC_FLOAT32);
    if (op == ASC_ADD && !block->observed)
        asc_shortcuts.block_sums = loops->blocks;
    loops->blocks(block->ub + dst.offset, block->ub + src.offset, count);
}

static void check_pair(asc_block *block, const reduction *r, asc_local dst, const unsigned char *to,
                       const unsigned char *pair, unsigned active)
{
    asc_observe_local(block, ASC_PIPE_V, ASC_WRITE, dst, asc_span_of(to - block->ub, r->size),
                      "dst");
    const bool defined = asc_shadow_is_defined(
        asc_shadow_at(block, pair + (active & 1 ? 0 : r->size)), (active == 3 ? 2 : 1) * r->size);
    memset(asc_shadow_at(block, to), defined ? 0 : UINT8_MAX, r->size);
}

void asc_reduce_pairs_at(asc_site site, asc_local dst, asc_local src, const asc_repeat *repeat)
{
    asc_block *block = asc_vector_enter(site, "asc_reduce_pairs");
    reduction r;
    if (!begin_with_repeat(block, ASC_BASIC_REDUCE_BLOCKS, ASC_ADD, dst, src, repeat, &r))
        return;
    const asc_schedule *s = &r.schedule;
    const uint64_t pitch = (uint64_t)ASC_REPEAT_BYTES / 2 * s->dst.repeat;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    if (block->check)
        asc_check_strided(block, s, ASC_READ, src, s->src0, "src");

    for (uint64_t i = 0; i < s->repeats; i++) {
        const asc_mask mask = asc_mask_of(s, i);
        const uint32_t pairs = asc_ceil_div_u32(asc_mask_end(mask), 2);
        unsigned char *to =
            asc_ub_range(block, dst, i * pitch + pairs * r.size, BLOCK, "dst") + i * pitch;
        float lanes[ASC_REPEAT_BYTES / 2] = {0};
        load_repeat(&r, i, s->lanes, lanes);
        for (uint32_t lane = 0; lane < 2 * pairs; lane += 2, to += r.size) {
            const unsigned active = mask >> lane & 3;
            if (active && block->check)
                check_pair(block, &r, dst, to,
                           r.src + asc_lane_offset(s->src0, 8 * r.size, i, lane), active);
            if (active)
                store_value(&r, to, lanes[lane] + lanes[lane + 1]);
        }
    }
}
