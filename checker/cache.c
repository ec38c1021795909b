/* stale-cache: follows scalar accesses to GM through the core's cache. */
#include "checker/cache.h"

#include "checker/gm_access.h"
#include "checker/state.h"

#include <asccpu/tiling.h>

enum {
    LINE_BYTES = 64,
    LINES = 512,          /* 32 KiB, like the device's */
    STORES_CARRIED = 64,  /* the newest, from one phase to the next, so that time stays linear */
    STORES_SEARCHED = 256 /* the newest, for each copy */
};

typedef struct asc_cached_line {
    uint64_t address, epoch;
    uint64_t stored; /* a bit for each byte that the block itself has changed */
    asc_finding_place fetcher;
    uint64_t words[LINE_BYTES / sizeof(uint64_t)];
} asc_cached_line;

#define FIX_OF_A_LOAD "call DataCacheCleanAndInvalid on that line before each such load"

void asc_cache_reset(asc_cache *cache)
{
    cache->dirty.count = cache->flushed.count = cache->aged.count = 0;
    cache->epoch++;
    cache->suspected = (asc_site){0};
}

void asc_cache_free(asc_cache *cache)
{
    free(cache->dirty.items);
    free(cache->flushed.items);
    free(cache->aged.items);
    free(cache->lines);
}

static uint64_t line_of(uint64_t address)
{
    return address / LINE_BYTES * LINE_BYTES;
}

static asc_cached_line *slot_of(const asc_cache *cache, uint64_t address)
{
    return &cache->lines[address / LINE_BYTES % LINES];
}

static asc_cached_line *find_line(const asc_cache *cache, uint64_t address)
{
    asc_cached_line *line = cache->lines ? slot_of(cache, address) : NULL;
    return line && line->epoch == cache->epoch && line->address == line_of(address) ? line : NULL;
}

/* A line may reach past its buffer, though never into another page, and others may be writing it.
 */
__attribute__((no_sanitize("address", "thread"))) static void copy_line(asc_cached_line *line)
{
    const volatile uint64_t *words =
        (const uint64_t *)(uintptr_t)line->address; // NOLINT(performance-no-int-to-ptr)
    for (size_t i = 0; i < ASC_COUNT_OF(line->words); i++)
        line->words[i] = words[i];
}

static asc_cached_line *fetch_line(asc_block *block, uint64_t address)
{
    asc_cache *cache = &block->check->cache;
    if (!cache->lines && !(cache->lines = calloc(LINES, sizeof *cache->lines)))
        asc_check_out_of_memory();
    asc_cached_line *line = slot_of(cache, address);
    *line = (asc_cached_line){line_of(address), cache->epoch, 0, asc_place_of(block)};
    copy_line(line);
    return line;
}

/* A bit for each byte of the span's first line. */
static uint64_t bytes_in_line(const asc_span *span)
{
    return (span->bytes < LINE_BYTES ? (UINT64_C(1) << span->bytes) - 1 : UINT64_MAX)
           << span->start % LINE_BYTES;
}

static void store(asc_block *block, const asc_gm_record *access)
{
    asc_cache *cache = &block->check->cache;
    asc_cached_line *line = find_line(cache, access->span.start);
    (line ? line : fetch_line(block, access->span.start))->stored |= bytes_in_line(&access->span);

    const uint64_t end = asc_span_end(&access->span);
    if (!cache->dirty.count || access->span.start < cache->dirty_start)
        cache->dirty_start = access->span.start;
    if (!cache->dirty.count || end > cache->dirty_end)
        cache->dirty_end = end;
    asc_gm_record record = *access;
    record.access = ASC_UNFLUSHED;
    record.time = UINT64_MAX;
    record.last_phase = UINT32_MAX;
    asc_check_log(block, &cache->dirty, &record);
}

static void pass_by(asc_block *block, const asc_gm_record *copy, const asc_area *area)
{
    const asc_gm_log *dirty = &block->check->cache.dirty;
    for (size_t back = 1; back <= dirty->count && back <= STORES_SEARCHED; back++) {
        const asc_gm_record *stored = &dirty->items[dirty->count - back];
        asc_span common;
        if (!asc_spans_meet(&stored->span, &copy->span, &common))
            continue;
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_STALE_CACHE, .place = stored->place,
                                     .other = copy->place, .area = area, .bytes = common},
                         "the store is still in the scalar cache when a copy %s those bytes",
                         copy->access == ASC_READ ? "reads" : "writes");
        return;
    }
}

void asc_check_cache_access(asc_block *block, const asc_gm_record *access, const asc_area *area)
{
    const asc_cache *cache = &block->check->cache;
    if (access->pipe == ASC_PIPE_S) {
        if (access->access == ASC_WRITE && !block->modes.bypasses_cache)
            store(block, access);
    } else if (cache->dirty.count && access->span.start < cache->dirty_end &&
               asc_span_end(&access->span) > cache->dirty_start) {
        pass_by(block, access, area);
    }
}

static void suspect(asc_block *block, const asc_span *span, const asc_cached_line *line)
{
    asc_launch_check *check = block->launch->check;
    block->check->cache.suspected = block->site;
    pthread_mutex_lock(&check->lock);
    bool is_known = false;
    for (size_t i = 0; i < check->old_loads.count; i++) {
        const asc_finding_place *place = &check->old_loads.items[i].place;
        is_known |= place->block == block->idx && asc_same_site(place->site, block->site);
    }
    if (!is_known && asc_list_reserve(&check->old_loads, 1))
        check->old_loads.items[check->old_loads.count++] =
            (asc_old_load){*span, asc_place_of(block), line->fetcher};
    else if (!is_known)
        check->out_of_memory = true;
    pthread_mutex_unlock(&check->lock);
}

void asc_check_cached_load(asc_block *block, const asc_notice *load)
{
    const asc_span *span = load->span;
    const asc_cached_line *line = find_line(&block->check->cache, span->start);
    const asc_flag_reading reading = asc_check_flag_read(block, load, line != NULL);
    const uint64_t first = span->start % LINE_BYTES;
    if (!line) {
        fetch_line(block, span->start);
    } else if (reading == ASC_SPINS_ON_ITS_CACHE) {
        asc_note_finding(block, &(asc_note){ASC_FINDING_STALE_CACHE, .fix = FIX_OF_A_LOAD},
                         "the loop waits for another block's flag, but loads it from the scalar "
                         "cache, and so may never end");
    } else if (reading == ASC_NO_NEWS && !(line->stored & bytes_in_line(span)) &&
               memcmp((const char *)line->words + first, load->value,
                      asc_min_u64(span->bytes, LINE_BYTES - first)) != 0 &&
               !asc_same_site(block->check->cache.suspected, block->site)) {
        suspect(block, span, line);
    }
}

/* A flag that was stored as a scalar leaves the core only now. So the stores count as flushed
 * before any such flag, though after every other signal so far. */
static void write_back(asc_block *block, asc_gm_record stored, asc_span part)
{
    stored.span = part;
    stored.time = block->check->learner.flush_time;
    stored.last_phase = block->check->learner.phase;
    asc_check_log(block, &block->check->cache.flushed, &stored);
}

static void write_back_line(asc_block *block, asc_gm_log *dirty, uint64_t address)
{
    const asc_span line = asc_span_of(line_of(address), LINE_BYTES);
    for (size_t i = dirty->count; i-- > 0;) {
        asc_gm_record stored = dirty->items[i];
        const uint64_t start = stored.span.start, end = asc_span_end(&stored.span);
        asc_span part;
        if (!asc_spans_meet(&stored.span, &line, &part))
            continue;
        write_back(block, stored, part);
        dirty->items[i] = dirty->items[--dirty->count];
        const asc_span rest[] = {asc_span_of(start, part.start - start),
                                 asc_span_of(asc_span_end(&part), end - asc_span_end(&part))};
        for (size_t side = 0; side < ASC_COUNT_OF(rest); side++) {
            stored.span = rest[side];
            if (stored.span.bytes)
                asc_check_push(dirty, stored);
        }
    }
}

void asc_check_cache_flush(asc_block *block, const asc_span *in_line)
{
    asc_block_check *state = block->check;
    asc_cache *cache = &state->cache;
    if (in_line) {
        write_back_line(block, &cache->aged, in_line->start);
        write_back_line(block, &cache->dirty, in_line->start);
        if (find_line(cache, in_line->start))
            slot_of(cache, in_line->start)->epoch = 0;
    } else {
        for (size_t i = 0; i < cache->aged.count; i++)
            write_back(block, cache->aged.items[i], cache->aged.items[i].span);
        for (size_t i = 0; i < cache->dirty.count; i++)
            write_back(block, cache->dirty.items[i], cache->dirty.items[i].span);
        cache->dirty.count = cache->aged.count = 0;
        cache->epoch++;
    }
    state->learner.flush_time = state->order.now.of[ASC_PIPE_S];
}

static bool hand_in(asc_launch_check *check, const asc_gm_log *stores, bool are_flushed,
                    bool with_lines)
{
    bool whole = true;
    for (size_t i = 0; i < stores->count && whole; i++) {
        asc_gm_record record = stores->items[i];
        /* Who polls a flag waits for its flush, if there is one. */
        record.may_be_flag &= are_flushed;
        whole = asc_gm_log_add(&check->phase, &record);
        const uint64_t start = line_of(record.span.start);
        record.span =
            asc_span_of(start, asc_round_up_u64(asc_span_end(&record.span), LINE_BYTES) - start);
        record.access = ASC_DIRTY_LINE;
        record.may_be_flag = false;
        whole = whole && (!with_lines || asc_gm_log_add(&check->lines, &record));
    }
    return whole;
}

static bool age(asc_cache *cache)
{
    asc_gm_log *dirty = &cache->dirty;
    if (dirty->count <= STORES_CARRIED)
        return true;
    const asc_gm_log oldest = {dirty->items, dirty->count - STORES_CARRIED};
    const bool whole = asc_gm_log_append(&cache->aged, &oldest);
    memmove(dirty->items, dirty->items + oldest.count, STORES_CARRIED * sizeof *dirty->items);
    dirty->count = STORES_CARRIED;
    return whole;
}

bool asc_cache_hand_in(asc_block *block, bool has_ended)
{
    asc_launch_check *check = block->launch->check;
    asc_cache *cache = &block->check->cache;
    const bool whole = check->blocks == 1 ||
                       (hand_in(check, &cache->flushed, true, true) &&
                        hand_in(check, &cache->dirty, false, has_ended) &&
                        (has_ended ? hand_in(check, &cache->aged, false, true) : age(cache)));
    cache->flushed.count = 0;
    return whole;
}

/* The block's own store through a raw pointer changes the bytes too, but in the cache. */
static bool was_written_around(const asc_gm_log *writes, const asc_old_load *load)
{
    for (const asc_gm_record *w = writes->items; w < writes->items + writes->count; w++) {
        asc_span common;
        if ((w->pipe != ASC_PIPE_S || w->place.block != load->place.block) &&
            asc_spans_meet(&w->span, &load->span, &common))
            return true;
    }
    return false;
}

void asc_check_old_loads(const asc_launch_context *launch)
{
    asc_launch_check *check = launch->check;
    for (size_t i = 0; i < check->old_loads.count; i++) {
        const asc_old_load *load = &check->old_loads.items[i];
        const asc_gm_extent extent = asc_extents_find(&check->extents, launch, load->span.start);
        if (check->writes.count && was_written_around(&check->writes, load))
            asc_findings_add(&check->findings,
                             &(asc_note){ASC_FINDING_STALE_CACHE, .place = load->place,
                                         .other = load->fetcher, .area = &extent.area,
                                         .bytes = load->span, .fix = FIX_OF_A_LOAD},
                             "the load may get an old value: its bytes were written after the "
                             "scalar cache had fetched their line");
    }
}
