/* Each element that a call touches has a cell, with its last writer and its first reader since the
 * last barrier. One reader is enough, because a thread runs on until it waits. Time moves on
 * whenever threads are ordered. */
#include "checker/threads.h"

#include "checker/state.h"
#include "runtime/simt/state.h"

#include <asccpu/tiling.h>

enum { PAGE_BYTES = 512, WIDEST_CELL = 8, MOST_PAGES = 1 << 17, WARP = ASC_WARP_THREADS };

typedef struct {
    uint32_t time;
    uint16_t thread, accessor; /* no accessor if there was no such access */
} visit;

typedef struct {
    visit write, read;
} cell;

typedef struct asc_page {
    struct asc_page *next; /* in its bucket */
    uint64_t start;
    uint32_t cell_bytes;
    cell *cells;
} page;

/* A plain store that races. It is harmless if it changes nothing, which shows only afterwards. */
typedef struct {
    visit own, other;
    uint64_t address, before;
    uint32_t bytes;
} suspect;

typedef struct asc_threads {
    ASC_LIST_OF(page *) pages;
    page **buckets;
    size_t bucket_count;
    uint32_t now, barrier;
    uint32_t met[ASC_MAX_LAUNCH_BOUND / WARP];
    uint32_t fenced[ASC_MAX_LAUNCH_BOUND], acquired[ASC_MAX_LAUNCH_BOUND];
    suspect suspect;
} asc_threads;

static void free_pages(void *state)
{
    asc_threads *threads = state;
    for (size_t i = 0; i < threads->pages.count; i++) {
        free(threads->pages.items[i]->cells);
        free(threads->pages.items[i]);
    }
    free((void *)threads->pages.items);
    free((void *)threads->buckets);
    memset(threads, 0, offsetof(asc_threads, now));
}

static asc_threads *threads_of(asc_block *block)
{
    if (!block->check->threads) {
        block->check->threads = asc_block_allocate(block, sizeof(asc_threads), free_pages);
        block->check->threads->now = 1;
    }
    return block->check->threads;
}

static void *zeros(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        asc_check_out_of_memory();
    return memory;
}

static page **bucket_of(const asc_threads *threads, uint64_t start)
{
    return &threads->buckets[(start * UINT64_C(0x9e3779b97f4a7c15) >> 40) &
                             (threads->bucket_count - 1)];
}

static void link_page(asc_threads *threads, page *added)
{
    added->next = *bucket_of(threads, added->start);
    *bucket_of(threads, added->start) = added;
}

static page *page_at(asc_threads *threads, uint64_t start)
{
    for (page *known = threads->buckets ? *bucket_of(threads, start) : NULL; known;
         known = known->next)
        if (known->start == start)
            return known;
    if (threads->pages.count >= threads->bucket_count) {
        page **wider =
            zeros(4 * threads->bucket_count + 64 * !threads->bucket_count, sizeof(page *));
        free((void *)threads->buckets);
        threads->buckets = wider;
        threads->bucket_count = 4 * threads->bucket_count + 64 * !threads->bucket_count;
        for (size_t i = 0; i < threads->pages.count; i++)
            link_page(threads, threads->pages.items[i]);
    }
    if (!asc_list_reserve(&threads->pages, 1))
        asc_check_out_of_memory();
    page *added = threads->pages.items[threads->pages.count++] = zeros(1, sizeof(page));
    *added = (page){.start = start, .cell_bytes = PAGE_BYTES};
    link_page(threads, added);
    return added;
}

/* A page's cells are as wide as the narrowest access to it. */
static void narrow_cells(page *of, uint32_t cell_bytes)
{
    cell *cells = zeros(PAGE_BYTES / cell_bytes, sizeof *cells);
    for (uint32_t at = 0; of->cells && at < PAGE_BYTES; at += cell_bytes)
        cells[at / cell_bytes] = of->cells[at / of->cell_bytes];
    free(of->cells);
    of->cells = cells;
    of->cell_bytes = cell_bytes;
}

/* A fence and then an atomic of the later thread is how a lock or a flag hands data over. */
static bool is_ordered(const asc_threads *threads, visit earlier, uint32_t thread)
{
    return !earlier.accessor || earlier.thread == thread || earlier.time <= threads->barrier ||
           (earlier.thread / WARP == thread / WARP &&
            earlier.time <= threads->met[thread / WARP]) ||
           (earlier.time <= threads->fenced[earlier.thread] &&
            earlier.time < threads->acquired[thread]);
}

static void report(asc_block *block, visit own, visit other, uint64_t address, uint32_t bytes)
{
    static const char *const verbs[] = {"reads", "writes", "updates", "updates"};
    const asc_accessor *now = asc_accessor_numbered(block, own.accessor);
    const asc_accessor *before = asc_accessor_numbered(block, other.accessor);
    asc_area area;
    asc_note note =
        asc_raw_note(block, ASC_FINDING_THREAD_RACE, address, asc_span_of(address, bytes), &area);
    note.place = now->place;
    note.other = before->place;
    asc_note_finding(block, &note, "thread %d %s what thread %d %s, with no barrier between them",
                     own.thread, verbs[now->kind], other.thread, verbs[before->kind]);
}

static uint64_t contents(uint64_t address, uint32_t bytes)
{
    uint64_t bits = 0;
    memcpy(&bits, (const void *)(uintptr_t)address, bytes); // NOLINT(performance-no-int-to-ptr)
    return bits;
}

static void settle_suspect(asc_block *block, asc_threads *threads)
{
    const suspect *store = &threads->suspect;
    if (store->bytes && contents(store->address, store->bytes) != store->before)
        report(block, store->own, store->other, store->address, store->bytes);
    threads->suspect.bytes = 0;
}

/* The read that starts a compare-and-swap loop is part of it. */
static bool conflict(asc_raw_kind a, asc_raw_kind b)
{
    return a == ASC_RAW_WRITE || b == ASC_RAW_WRITE ||
           (a != b && a != ASC_RAW_SWAP && b != ASC_RAW_SWAP);
}

static void visit_cell(asc_block *block, asc_threads *threads, cell *at, visit own,
                       asc_raw_kind kind, uint64_t address, uint32_t bytes)
{
    const visit *other = NULL;
    if (!is_ordered(threads, at->write, own.thread) &&
        conflict(kind, asc_accessor_numbered(block, at->write.accessor)->kind))
        other = &at->write;
    else if (conflict(kind, ASC_RAW_READ) && !is_ordered(threads, at->read, own.thread))
        other = &at->read;
    if (other && kind == ASC_RAW_WRITE)
        threads->suspect = (suspect){own, *other, address, contents(address, bytes), bytes};
    else if (other)
        report(block, own, *other, address, bytes);

    if (kind != ASC_RAW_READ)
        at->write = own;
    else if (is_ordered(threads, at->read, own.thread))
        at->read = own;
}

static int compare_pages(const void *left, const void *right)
{
    ASC_ORDER_BY((*(page *const *)left)->start, (*(page *const *)right)->start);
    return 0;
}

static void record_runs(asc_block *block, const asc_threads *threads, bool writes)
{
    uint64_t start = 0, end = 0;
    uint16_t running = 0;
    for (size_t i = 0; i < threads->pages.count; i++) {
        const page *in = threads->pages.items[i];
        const cell *at = in->cells;
        for (uint64_t address = in->start; at && address < in->start + PAGE_BYTES;
             address += in->cell_bytes, at++) {
            const uint16_t accessor = writes ? at->write.accessor : at->read.accessor;
            if (accessor != running || address != end) {
                if (running)
                    asc_accessor_record(block, asc_accessor_numbered(block, running), ASC_PIPE_V,
                                        start, end);
                running = accessor;
                start = address;
            }
            end = address + in->cell_bytes;
        }
    }
    if (running)
        asc_accessor_record(block, asc_accessor_numbered(block, running), ASC_PIPE_V, start, end);
}

bool asc_threads_end(asc_block *block)
{
    asc_threads *threads = block->check->threads;
    const bool saw_any = threads && threads->pages.count;
    if (saw_any) {
        settle_suspect(block, threads);
        asc_list_sort(&threads->pages, compare_pages);
        /* The one chip that has SIMT runs its vector work in order. */
        for (int writes = 0; writes < 2; writes++) {
            asc_check_pipe_barrier(block, ASC_PIPE_V);
            record_runs(block, threads, writes);
        }
        asc_check_pipe_barrier(block, ASC_PIPE_V);
        free_pages(threads);
    }
    asc_accessors_forget(block);
    return saw_any;
}

void asc_threads_access(asc_block *block, asc_accessor *accessor, const asc_span *span)
{
    asc_threads *threads = threads_of(block);
    settle_suspect(block, threads);
    if (threads->pages.count >= MOST_PAGES)
        asc_threads_end(block);
    const visit own = {threads->now, (uint16_t)asc_simt_running(block->simt), accessor->number};
    if (accessor->kind >= ASC_RAW_ATOMIC)
        threads->acquired[own.thread] = threads->now;

    const uint32_t widest = 1U << __builtin_ctzll(span->start | span->bytes | WIDEST_CELL);
    for (uint64_t address = span->start; address < span->start + span->bytes;) {
        page *in = accessor->page;
        if (!in || address - in->start >= PAGE_BYTES)
            in = accessor->page = page_at(threads, address / PAGE_BYTES * PAGE_BYTES);
        if (in->cell_bytes > widest)
            narrow_cells(in, widest);
        cell *at = &in->cells[(address - in->start) >> __builtin_ctz(in->cell_bytes)];
        visit_cell(block, threads, at, own, accessor->kind, address, in->cell_bytes);
        address += in->cell_bytes;
    }
}

void asc_threads_order(asc_block *block, const asc_notice *notice)
{
    asc_threads *threads = threads_of(block);
    settle_suspect(block, threads);
    if (notice->kind == ASC_THREAD_FENCED)
        threads->fenced[asc_simt_running(block->simt)] = threads->now++;
    else if (notice->kind == ASC_WARP_MET)
        threads->met[notice->index] = threads->now++;
    else
        threads->barrier = threads->now++;
}
