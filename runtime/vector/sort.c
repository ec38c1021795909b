#include "runtime/vector/checks.h"
#include "runtime/vector/typed.h"

#include <asccpu/sort.h>

#include <math.h>
#include <stdlib.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, LISTS = 4, LONGEST_LIST = 4095 };

typedef struct {
    uint32_t score, index;
} record;

/* Negative if `a` comes first. */
static int compare_scores(const record *a, const record *b, uint32_t dtype)
{
    float x, y;
    memcpy(&x, &a->score, sizeof x);
    memcpy(&y, &b->score, sizeof y);
    if (dtype == ASC_FLOAT16) {
        x = asc_float16_to_float((uint16_t)a->score);
        y = asc_float16_to_float((uint16_t)b->score);
    }
    return isnan(x) || isnan(y) ? !isnan(x) - !isnan(y) : (x < y) - (x > y);
}

static int compare_records(const void *a, const void *b, void *dtype)
{
    const record *x = a, *y = b;
    const int order = compare_scores(x, y, *(const uint16_t *)dtype);
    return order ? order : (x->index > y->index) - (x->index < y->index);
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
    memcpy(&made.score, c.scores + place * c.size, c.size);
    return made;
}

void asc_sort_at(asc_site site, asc_local records, asc_local scores, asc_local indices,
                 int64_t repeats, bool whole)
{
    asc_block *block = enter(site, "asc_sort", records, repeats);
    if (!block)
        return;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const columns c = reach(block, records, scores, indices, repeats, true);
    /* Until they are in order, the records hold their places, which settles ties. */
    for (uint32_t i = 0; i < c.count; i++)
        c.records[i] = (record){record_of(c, i).score, i};
    const uint32_t run = whole ? c.count : ASC_SORT_GROUP;
    for (uint32_t first = 0; first < c.count; first += run)
        qsort_r(c.records + first, run, sizeof(record), compare_records, &scores.dtype);
    for (uint32_t i = 0; i < c.count; i++) {
        if (block->check)
            shadow_of(block, c).records[i] = record_of(shadow_of(block, c), c.records[i].index);
        c.records[i].index = c.indices[c.records[i].index];
    }
}

static void extract(columns c)
{
    for (uint32_t i = 0; i < c.count; i++) {
        const record each = c.records[i];
        memcpy(c.scores + i * c.size, &each.score, c.size);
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

/* The list whose next record comes first, or LISTS when the merge is over. */
static uint32_t next_list(const record *const from[LISTS], const asc_merge_params *params,
                          uint32_t dtype, const uint32_t taken[LISTS])
{
    uint32_t best = LISTS;
    for (uint32_t list = 0; list < params->lists; list++) {
        if (taken[list] == params->lengths[list] && params->stops)
            return LISTS;
        if (taken[list] < params->lengths[list] &&
            (best == LISTS ||
             compare_scores(from[list] + taken[list], from[best] + taken[best], dtype) < 0))
            best = list;
    }
    return best;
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
    uint64_t count = 0;
    for (uint32_t list; (list = next_list(from, params, dst.dtype, taken)) < LISTS; count++) {
        unsigned char *to =
            asc_ub_range(block, dst, (count + 1) * sizeof(record), sizeof(record), "dst") +
            count * sizeof(record);
        const void *next = from[list] + taken[list]++;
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
