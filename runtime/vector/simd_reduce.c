/* The trees of reductions: one level of any, or all levels in registers. */
#include "runtime/vector/template/loops.h"

static void pairs(asc_vector_op op, float *to, const float *from, size_t count)
{
    if (op == ASC_ADD) {
        EACH_LANE(i, count)
            to[i] = from[2 * i] + from[2 * i + 1];
    } else if (op == ASC_MAX) {
        EACH_LANE(i, count)
            to[i] = larger_or_nan(from[2 * i], from[2 * i + 1]);
    } else {
        EACH_LANE(i, count)
            to[i] = smaller_or_nan(from[2 * i], from[2 * i + 1]);
    }
}

ALWAYS_INLINE vf32 combine(asc_vector_op op, bool is_half, vf32 x, vf32 y)
{
    if (op != ASC_ADD) {
        const vi32 wins = (op == ASC_MAX ? x > y : x < y) | (x != x); // NOLINT: true for NaN
        return (vf32)vi32_select(wins, (vi32)x, (vi32)y);
    }
    if (!is_half)
        return x + y;
    uint16_t rounded[LANES_32];
    vf32_store_f16(rounded, x + y);
    return vf32_load_f16(rounded);
}

/* Defines `name`, whose lane number `lane` is lane `source` of a and b laid end to end. */
#define SHUFFLE(name, source)                                                                      \
    ALWAYS_INLINE vf32 name(vf32 a, vf32 b, __attribute__((unused)) int n)                         \
    {                                                                                              \
        vi32 from = {0};                                                                           \
        UNROLLED for (int lane = 0; lane < LANES_32; lane++) from[lane] = (source);                \
        return (vf32)vi32_shuffle((vi32)a, (vi32)b, from);                                         \
    }
SHUFFLE(every_second, 2 * lane + n)
/* Within each 128 bits, where every ISA has a cheap shuffle: two from a, then two from b. */
SHUFFLE(every_second_nearby, lane / 4 * 4 + lane % 2 * 2 + n + lane / 2 % 2 * LANES_32)
/* Puts the results of two such steps in order. */
SHUFFLE(sorted_quads, lane % (LANES_32 / 4) * 4 + lane / (LANES_32 / 4))
SHUFFLE(neighbours_at, lane ^ n)

typedef struct {
    asc_vector_op op;
    bool is_half;
    const void *from;
    uint32_t count;
} leaves;

/* Vector number `index`, with the lanes from `count` on neutral. */
ALWAYS_INLINE vf32 load_leaves(leaves l, uint32_t index)
{
    const float neutral = l.op == ASC_ADD ? 0 : l.op == ASC_MAX ? -INFINITY : INFINITY;
    const uint32_t first = index * LANES_32;
    const vf32 values = l.is_half ? vf32_load_f16((const uint16_t *)l.from + first)
                                  : (vf32)v_load((const float *)l.from + first);
    if (first + LANES_32 <= l.count)
        return values;
    vi32 lanes = {0};
    UNROLLED for (int lane = 0; lane < LANES_32; lane++) lanes[lane] = lane;
    return (vf32)vi32_select(lanes < (int32_t)(l.count - first), (vi32)values,
                             (vi32)(neutral - (vf32){0}));
}

#define PAIR_UP(l, shuffle, a, b) combine((l).op, (l).is_half, shuffle(a, b, 0), shuffle(a, b, 1))

/* Two levels at once, over the four vectors from `index`. */
ALWAYS_INLINE vf32 fold_four(leaves l, uint32_t index)
{
    const vf32 a = load_leaves(l, index), b = load_leaves(l, index + 1);
    const vf32 c = load_leaves(l, index + 2), d = load_leaves(l, index + 3);
    const vf32 left = PAIR_UP(l, every_second_nearby, a, b);
    const vf32 right = PAIR_UP(l, every_second_nearby, c, d);
    const vf32 quads = PAIR_UP(l, every_second_nearby, left, right);
    return sorted_quads(quads, quads, 0);
}

/* Pairs up the first `width` leaves until `results` are left, in the first lanes. */
ALWAYS_INLINE vf32 fold(leaves l, uint32_t width, uint32_t results)
{
    vf32 level[ASC_REPEAT_BYTES / sizeof(uint16_t) / LANES_32];
    const uint32_t least = results > LANES_32 ? results : LANES_32;
    const bool by_fours = width >= 4 * LANES_32;
    width /= by_fours ? 4 : 1;
#pragma GCC unroll 8
    for (uint32_t i = 0; i * LANES_32 < width; i++)
        level[i] = by_fours ? fold_four(l, 4 * i) : load_leaves(l, i);
#pragma GCC unroll 8
    for (; width > least; width /= 2) {
#pragma GCC unroll 4
        for (uint32_t i = 0; i < width / LANES_32 / 2; i++)
            level[i] = PAIR_UP(l, every_second, level[2 * i], level[2 * i + 1]);
    }
    vf32 last = level[0];
    if (results > 1)
        return width > results ? PAIR_UP(l, every_second, last, last) : last;
    last = combine(l.op, l.is_half, last, neighbours_at(last, last, 1));
    last = combine(l.op, l.is_half, last, neighbours_at(last, last, 2));
    if (LANES_32 > 4 && width > 4)
        last = combine(l.op, l.is_half, last, neighbours_at(last, last, 4));
    if (LANES_32 > 8 && width > 8)
        last = combine(l.op, l.is_half, last, neighbours_at(last, last, 8));
    return last;
}

ALWAYS_INLINE float tree_of(leaves l, uint32_t width)
{
    if (width == 8 && !l.is_half)
        return fold(l, 8, 1)[0];
    if (width == 16)
        return fold(l, 16, 1)[0];
    if (width == 32)
        return fold(l, 32, 1)[0];
    return width == 64 || !l.is_half ? fold(l, 64, 1)[0] : fold(l, 128, 1)[0];
}

/* Two repeats at a time where a vector holds the results of both. */
ALWAYS_INLINE void blocks_of(leaves l, unsigned char *to)
{
    const uint32_t size = l.is_half ? sizeof(uint16_t) : sizeof(float);
    const uint32_t per_block = ASC_DATA_BLOCK_BYTES / size;
    const uint32_t results = l.is_half && LANES_32 > 8 ? 8 : LANES_32, step = results * per_block;
    for (uint32_t left = l.count; left > 0; left -= l.count, to += results * size) {
        uint16_t halves[LANES_32];
        vf32 floats;
        if (left >= step) {
            l.count = step;
            floats = fold(l, step, results);
        } else {
            l.count = left;
            floats = fold(l, step, results);
        }
        if (l.is_half)
            vf32_store_f16(halves, floats);
        const void *made = l.is_half ? (void *)halves : &floats;
        if (left >= step)
            memcpy(to, made, results * size);
        else
            memcpy(to, made, asc_ceil_div_u32(left, per_block) * size);
        l.from = (const unsigned char *)l.from + step * size;
    }
}

/* Once each repeat is down to a vector, the levels that are left serve them all at once. */
ALWAYS_INLINE uint32_t sums_of(float *to, leaves l, uint64_t pitch, uint32_t repeats,
                               uint32_t width)
{
    if (width < LANES_32)
        return 0;
    for (uint32_t done = 0; done + LANES_32 <= repeats; done += LANES_32) {
        vf32 level[LANES_32];
        UNROLLED for (int i = 0; i < LANES_32; i++)
        {
            level[i] = fold(l, width, LANES_32);
            l.from = (const unsigned char *)l.from + pitch;
        }
        UNROLLED for (int round = 1; round <= __builtin_ctz(LANES_32); round++)
        {
            UNROLLED for (int i = 0; i < LANES_32 >> round; i++)
            {
                level[i] = PAIR_UP(l, every_second, level[2 * i], level[2 * i + 1]);
            }
        }
        v_store(to + done, (vu32)level[0]);
    }
    return repeats - repeats % LANES_32;
}

static uint32_t sums(void *to, const void *from, uint64_t pitch, uint32_t repeats, uint32_t count,
                     uint32_t width)
{
    const leaves l = {ASC_ADD, false, from, count};
    if (count == 64)
        return sums_of(to, (leaves){ASC_ADD, false, from, 64}, pitch, repeats, 64);
    return width == 32   ? sums_of(to, l, pitch, repeats, 32)
           : width == 16 ? sums_of(to, l, pitch, repeats, 16)
                         : 0;
}

ALWAYS_INLINE uint32_t find_in(leaves l, float value)
{
    vi32 first = INT32_MAX + (vi32){0}, lanes = {0};
    UNROLLED for (int lane = 0; lane < LANES_32; lane++) lanes[lane] = lane;
    for (uint32_t i = l.count / LANES_32; i-- > 0;) {
        const vf32 x = load_leaves(l, i);
        const vi32 found = (x == value) | (x != x); // NOLINT: true for NaN
        first = vi32_select(found, lanes + (int32_t)(i * LANES_32), first);
    }
    int32_t least = INT32_MAX;
    for (int lane = 0; lane < LANES_32; lane++)
        least = first[lane] < least ? first[lane] : least;
    return (uint32_t)least;
}

static uint32_t find(const void *from, float value)
{
    return find_in((leaves){ASC_MAX, false, from, ASC_REPEAT_BYTES / sizeof(float)}, value);
}

static uint32_t half_find(const void *from, float value)
{
    return find_in((leaves){ASC_MAX, true, from, ASC_REPEAT_BYTES / sizeof(uint16_t)}, value);
}

#define TREE_LOOPS(name, op, is_half)                                                              \
    static float name##_tree(const void *from, uint32_t count, uint32_t width)                     \
    {                                                                                              \
        return tree_of((leaves){op, is_half, from, count}, width);                                 \
    }                                                                                              \
    static void name##_blocks(void *to, const void *from, uint32_t count)                          \
    {                                                                                              \
        blocks_of((leaves){op, is_half, from, count}, to);                                         \
    }
TREE_LOOPS(sum, ASC_ADD, false)
TREE_LOOPS(max, ASC_MAX, false)
TREE_LOOPS(min, ASC_MIN, false)
TREE_LOOPS(half_sum, ASC_ADD, true)
TREE_LOOPS(half_max, ASC_MAX, true)
TREE_LOOPS(half_min, ASC_MIN, true)

#define TREE_ROW(op, name)                                                                         \
    [op] = {{name##_tree, name##_blocks, find},                                                    \
            {half_##name##_tree, half_##name##_blocks, half_find}}
const asc_reduce_lanes ASC_SIMD_NAME(asc_reduce_lanes_table) = {
    pairs, {TREE_ROW(ASC_ADD, sum), TREE_ROW(ASC_MAX, max), TREE_ROW(ASC_MIN, min)}, sums};
