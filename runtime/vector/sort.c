/* Sorting and merging records of a score and an index. */
#include "runtime/vector/checks.h"
#include "runtime/vector/plain.h"
#include "runtime/vector/sort_keys.h"
#include "runtime/vector/typed.h"

#include <asccpu/sort.h>

#include <stdlib.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, LISTS = 4, LONGEST_LIST = 4095, FEW_RANKS = 1024 };

typedef struct {
    uint32_t score, index;
} record;

/* With a place or a list in its low word, which settles ties. The smallest comes first. */
static inline uint64_t rank_of(int32_t key, uint32_t place)
{
    return (uint64_t)((uint32_t)INT32_MAX - (uint32_t)key) << 32 | place;
}

static asc_block *enter(asc_site site, const char *call, asc_local records, int64_t repeats)
{
    asc_block *block = asc_vector_enter(site, call);
    if (!block)
        return NULL;
    if (block->launch->chip == asc_chip_of(ASC_PLATFORM_310P))
        asc_fault(block, ASC_ERR_UNSUPPORTED,
                  "platform 310p sorts region proposals, which asccpu does not have");
    asc_require_dtype(block, records.dtype, ASC_SET_FLOATS, ASC_SET_FLOATS);
    asc_require_fit(block, "repeats", repeats, ASC_MAX_REPEATS);
    return repeats ? block : NULL;
}

typedef struct {
    record *records;
    unsigned char *scores;
    uint32_t *indices;
    uint32_t count;
    size_t size;
} columns;

static columns reach(asc_block *block, asc_local records, asc_local scores, asc_local indices,
                     int64_t repeats, bool packs)
{
    asc_require_same_dtype(block, "records", records.dtype, "scores", scores.dtype);
    asc_require_same_dtype(block, "indices", indices.dtype, "an index", ASC_UINT32);
    columns c = {.count = (uint32_t)repeats * ASC_SORT_GROUP, .size = asc_size_of(scores.dtype)};
    const asc_access apart = packs ? ASC_READ : ASC_WRITE;
    c.scores = asc_ub_operand(block, apart, scores, c.count * c.size, "scores");
    c.indices =
        (void *)asc_ub_operand(block, apart, indices, c.count * sizeof(uint32_t), "indices");
    c.records = (void *)asc_ub_operand(block, packs ? ASC_WRITE : ASC_READ, records,
                                       c.count * sizeof(record), "records");
    return c;
}

/* The checker's record of which bits are undefined moves with the data. */
static columns shadow_of(const asc_block *block, columns c)
{
    c.records = (void *)asc_shadow_at(block, (void *)c.records);
    c.scores = asc_shadow_at(block, c.scores);
    c.indices = (void *)asc_shadow_at(block, (void *)c.indices);
    return c;
}

static record record_of(columns c, uint32_t place)
{
    record made = {0, c.indices[place]};
    if (c.size == sizeof made.score)
        made.score = ((const uint32_t *)c.scores)[place];
    else
        made.score = ((const uint16_t *)c.scores)[place];
    return made;
}

static void sort_groups(const asc_block *block, columns c, uint64_t *ranks)
{
    const asc_sort_lanes *lanes = ASC_SIMD_SELECT(asc_sort_lanes_table, block->launch->isa);
    for (uint32_t first = 0; first < c.count; first += ASC_SORT_GROUP) {
        int32_t keys[ASC_SORT_GROUP], positions[ASC_SORT_GROUP];
        lanes->keys(keys, c.scores + first * c.size, c.size == sizeof(uint16_t));
        lanes->positions(positions, keys);
        for (uint32_t i = 0; i < ASC_SORT_GROUP; i++)
            ranks[first + (uint32_t)positions[i]] = rank_of(keys[i], first + i);
    }
}

/* Merges sorted groups in pairs until one is left, and gives the array that it is in. */
static uint64_t *merge_groups(uint64_t *from, uint64_t *to, uint32_t count)
{
    for (uint32_t run = ASC_SORT_GROUP; run < count; run *= 2) {
        for (uint32_t at = 0; at < count;) {
            const uint32_t middle = asc_min_u32(at + run, count);
            const uint32_t end = asc_min_u32(middle + run, count);
            uint32_t left = at, right = middle;
            for (; left < middle && right < end; at++) {
                const bool takes_right = from[right] < from[left];
                to[at] = takes_right ? from[right] : from[left];
                right += takes_right;
                left += !takes_right;
            }
            memcpy(to + at, from + (left < middle ? left : right), (end - at) * sizeof *to);
            at = end;
        }
        uint64_t *spare = from;
        from = to;
        to = spare;
    }
    return from;
}

void asc_sort_at(asc_site site, asc_local records, asc_local scores, asc_local indices,
                 int64_t repeats, bool whole)
{
    asc_block *block = enter(site, "asc_sort", records, repeats);
    if (!block)
        return;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const columns c = reach(block, records, scores, indices, repeats, true);
    /* The ranks stay out of UB, where an operand that overlaps could change them. */
    uint64_t few[FEW_RANKS], *heap = NULL;
    if (2 * c.count > FEW_RANKS && !(heap = malloc(2 * sizeof *heap * c.count)))
        asc_fault(block, ASC_ERR_MEMORY, "out of memory for the sort");
    uint64_t *ranks = heap ? heap : few;
    sort_groups(block, c, ranks);
    if (whole)
        ranks = merge_groups(ranks, ranks + c.count, c.count);
    for (uint32_t i = 0; i < c.count; i++)
        c.records[i] = record_of(c, (uint32_t)ranks[i]);
    for (uint32_t i = 0; block->check && i < c.count; i++)
        shadow_of(block, c).records[i] = record_of(shadow_of(block, c), (uint32_t)ranks[i]);
    free(heap);
}

static void extract(columns c)
{
    for (uint32_t i = 0; i < c.count; i++) {
        const record each = c.records[i];
        asc_move_element(c.scores + i * c.size, &each.score, c.size);
        c.indices[i] = each.index;
    }
}

void asc_sort_extract_at(asc_site site, asc_local scores, asc_local indices, asc_local records,
                         int64_t repeats)
{
    asc_block *block = enter(site, "asc_sort_extract", records, repeats);
    if (!block)
        return;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const columns c = reach(block, records, scores, indices, repeats, false);
    extract(c);
    if (block->check)
        extract(shadow_of(block, c));
}

/* The rank of a list's next record; UINT64_MAX after its last. */
static inline uint64_t head_of(const record *from, uint32_t taken, uint32_t length, uint32_t list,
                               bool is_half)
{
    return taken < length ? rank_of(asc_sort_key(from[taken].score, is_half), list) : UINT64_MAX;
}

static void check_records(asc_block *block, asc_access access, asc_local tensor, uint64_t count,
                          const char *operand)
{
    if (block->check && count)
        asc_observe_local(block, ASC_PIPE_V, access, tensor,
                          asc_span_of(tensor.offset, count * sizeof(record)), operand);
}

/* `skipped` elements of each operand belong to earlier repeats. */
static void merge(asc_block *block, asc_local dst, const asc_local lists[LISTS], int64_t skipped,
                  const asc_merge_params *params, uint32_t taken[LISTS])
{
    const record *from[LISTS] = {0};
    for (uint32_t list = 0; list < params->lists; list++) {
        const asc_local part = asc_local_slice(lists[list], skipped);
        from[list] = (void *)asc_ub_range(block, part, params->lengths[list] * sizeof(record),
                                          sizeof(record), "a list");
        check_records(block, ASC_READ, part, params->lengths[list], "a list");
    }
    dst = asc_local_slice(dst, skipped);
    memset(taken, 0, LISTS * sizeof *taken);
    const bool is_half = dst.dtype == ASC_FLOAT16, stops = params->stops;
    uint32_t lengths[LISTS] = {0};
    uint64_t heads[LISTS], seconds[LISTS], left = 0, count = 0;
    bool is_over = false;
    for (uint32_t list = 0; list < LISTS; list++) {
        lengths[list] = list < params->lists ? (uint32_t)params->lengths[list] : 0;
        heads[list] = head_of(from[list], 0, lengths[list], list, is_half);
        seconds[list] = head_of(from[list], 1, lengths[list], list, is_half);
        is_over |= stops && list < params->lists && lengths[list] == 0;
        left += lengths[list];
    }
    const uint64_t room = asc_ub_holds(block, dst.offset, 0, sizeof(record))
                              ? (block->ub_bytes - dst.offset) / sizeof(record)
                              : 0;
    /* Each list's second rank is ready early, so the next choice does not wait for a load. */
    uint64_t a = heads[0], b = heads[1], c = heads[2], d = heads[3];
    for (; count < left && !is_over; count++) {
        if (count == room)
            asc_ub_refuse(block, dst, (count + 1) * sizeof(record), sizeof(record), "dst");
        const uint64_t best = asc_min_u64(asc_min_u64(a, b), asc_min_u64(c, d));
        const uint32_t list = best % LISTS;
        const uint64_t change = best ^ seconds[list];
        a ^= change & -(uint64_t)(list == 0);
        b ^= change & -(uint64_t)(list == 1);
        c ^= change & -(uint64_t)(list == 2);
        d ^= change & -(uint64_t)(list == 3);
        unsigned char *to = block->ub + dst.offset + count * sizeof(record);
        const void *next = from[list] + taken[list]++;
        seconds[list] = head_of(from[list], taken[list] + 1, lengths[list], list, is_half);
        is_over = stops && taken[list] == lengths[list];
        memmove(to, next, sizeof(record));
        if (block->check)
            memmove(asc_shadow_at(block, to), asc_shadow_at(block, next), sizeof(record));
    }
    check_records(block, ASC_WRITE, dst, count, "dst");
}

void asc_sort_merge_at(asc_site site, asc_local dst, const asc_local lists[4],
                       const asc_merge_params *params, uint32_t taken[4])
{
    asc_block *block = enter(site, "asc_sort_merge", dst, params ? (int64_t)params->repeats : 1);
    if (!block)
        return;
    ASC_REQUIRE_PARAMS(block, params);
    asc_require_range(block, "the number of lists", lists ? params->lists : 0, 2, LISTS);
    uint64_t total = 0;
    for (uint32_t list = 0; list < params->lists; list++) {
        asc_require_same_dtype(block, "dst", dst.dtype, "a list", lists[list].dtype);
        asc_require_fit(block, "a list's length", params->lengths[list], LONGEST_LIST);
        total += params->lengths[list];
    }
    asc_ub_range(block, dst, 0, BLOCK, "dst");

    const int64_t step = (int64_t)(total * sizeof(record) / asc_size_of(dst.dtype));
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    for (int64_t repeat = 0; repeat < (int64_t)params->repeats; repeat++)
        merge(block, dst, lists, repeat * step, params, block->modes.last_merged);
    if (taken)
        memcpy(taken, block->modes.last_merged, sizeof block->modes.last_merged);
}
