/* Allocating and freeing device memory and pinned memory. */
#include "device/allocations.h"

#include "device/findings.h"
#include "device/pending.h"

#include <asccpu/tiling.h>

#include <search.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum { MOST_FREED_KEPT = 1024 };

static void *tree;
static TAILQ_HEAD(, asc_allocation) freed = TAILQ_HEAD_INITIALIZER(freed);
static size_t freed_count;

/* Ranges that meet are equal, so a range of one byte finds its allocation. */
static int compare(const void *left, const void *right)
{
    const asc_allocation *a = left, *b = right;
    const uintptr_t first = (uintptr_t)a->data, second = (uintptr_t)b->data;
    return first + a->padded_bytes <= second ? -1 : second + b->padded_bytes <= first;
}

asc_allocation *asc_allocation_find(const void *address)
{
    const asc_allocation key = {.data = (unsigned char *)address, .padded_bytes = 1};
    asc_allocation **node = tfind(&key, &tree, compare);
    return node ? *node : NULL;
}

typedef struct {
    void (*visit)(asc_allocation *allocation, void *context);
    void *context;
} visitor;

static void visit_node(const void *node, VISIT order, void *erased)
{
    const visitor *given = erased;
    if (order == postorder || order == leaf)
        given->visit(*(asc_allocation *const *)node, given->context);
}

void asc_allocations_visit(void (*visit)(asc_allocation *allocation, void *context), void *context)
{
    twalk_r(tree, visit_node, &(visitor){visit, context});
}

static uint64_t page_bytes(void)
{
    return (uint64_t)sysconf(_SC_PAGESIZE);
}

/* The device adds a data block to each allocation. Pinned memory has pages to itself. */
static bool map(asc_allocation *made)
{
    if (made->kind == ASC_ON_DEVICE) {
        made->padded_bytes =
            asc_round_up_u64(made->bytes, ASC_DATA_BLOCK_BYTES) + ASC_DATA_BLOCK_BYTES;
        made->data = asc_gm_alloc_guarded(made->bytes);
        return made->data && (!asc_device_is_checked() ||
                              (made->ledger = asc_ledger_open(made->data, made->bytes)));
    }
    made->padded_bytes = asc_round_up_u64(made->bytes + 1, page_bytes());
    void *pages =
        mmap(NULL, made->padded_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return (made->data = pages == MAP_FAILED ? NULL : pages) != NULL;
}

static void release(asc_allocation *allocation)
{
    if (allocation->data)
        tdelete(allocation, &tree, compare);
    if (allocation->ledger)
        asc_ledger_close(allocation->data);
    if (allocation->kind == ASC_ON_DEVICE)
        asc_gm_free(allocation->data);
    else if (allocation->data)
        munmap(allocation->data, allocation->padded_bytes);
    free(allocation);
}

static asc_device_status allocate(asc_allocation wanted, void **memory)
{
    asc_object *context;
    ASC_DEVICE_TRY(asc_device_context_require(&context));
    asc_allocation *made = wanted.bytes <= INT64_MAX / 2 ? malloc(sizeof *made) : NULL;
    if (made) {
        *made = wanted;
        if (map(made) && tsearch(made, &tree, compare)) {
            *memory = made->data;
            return ASC_DEVICE_OK;
        }
        release(made);
    }
    return asc_fail(ASC_DEVICE_NO_MEMORY, "out of memory for %" PRIu64 " bytes", wanted.bytes);
}

asc_device_status asc_device_alloc(asc_site site, asc_device_memory kind, void **memory,
                                   uint64_t bytes)
{
    ASC_DEVICE_TRY(asc_device_require(memory, "the pointer's address"));
    if (bytes == 0 || (kind != ASC_ON_DEVICE && kind != ASC_PINNED))
        return asc_fail(ASC_DEVICE_BAD_ARGUMENT, bytes ? "no such memory" : "the size is 0");
    return ASC_LOCKED(
        allocate((asc_allocation){.kind = kind, .bytes = bytes, .made_at = site}, memory));
}

static const char *freeing_call(asc_device_memory kind)
{
    return kind == ASC_ON_DEVICE ? "aclrtFree" : "aclrtFreeHost";
}

bool asc_allocation_check_freed(const asc_allocation *allocation, asc_finding_place place,
                                const char *what)
{
    if (allocation->is_freed)
        asc_device_report(
            (asc_finding){.kind = ASC_FINDING_GM_BOUNDS,
                          .place = place,
                          .other = {allocation->freed_at, freeing_call(allocation->kind)},
                          .fix = "free the memory once, after its last use"},
            "use after free: %s points into %" PRIu64 " bytes that were freed", what,
            allocation->bytes);
    return allocation->is_freed;
}

/* Its pages go back to the system, and read as zeros. */
static void keep_freed(asc_allocation *allocation, asc_site site)
{
    allocation->is_freed = true;
    allocation->freed_at = site;
    const uint64_t skipped = -(uintptr_t)allocation->data % page_bytes();
    if (allocation->bytes > skipped)
        madvise(allocation->data + skipped,
                (allocation->bytes - skipped) / page_bytes() * page_bytes(), MADV_DONTNEED);
    if (allocation->ledger && !asc_device_running) {
        asc_ledger_close(allocation->data);
        allocation->ledger = NULL;
    }
    TAILQ_INSERT_TAIL(&freed, allocation, link);
    if (++freed_count > MOST_FREED_KEPT) {
        asc_allocation *oldest = TAILQ_FIRST(&freed);
        TAILQ_REMOVE(&freed, oldest, link);
        freed_count--;
        release(oldest);
    }
}

static asc_device_status give_back(asc_site site, asc_device_memory kind, void *memory)
{
    const asc_finding_place place = {site, freeing_call(kind)};
    asc_allocation *allocation = asc_allocation_find(memory);
    if (!allocation || asc_allocation_check_freed(allocation, place, "the argument") ||
        allocation->data != memory || allocation->kind != kind)
        return asc_fail(ASC_DEVICE_BAD_OBJECT, "%s: %p is not the start of live %s memory",
                        place.call, memory, kind == ASC_ON_DEVICE ? "device" : "pinned");
    if (!asc_device_is_checked()) {
        release(allocation);
        return ASC_DEVICE_OK;
    }
    asc_pending_access(NULL, &(asc_device_access){place, allocation, 0, allocation->bytes, true});
    asc_pending_forget(allocation);
    keep_freed(allocation, site);
    return ASC_DEVICE_OK;
}

asc_device_status asc_device_free(asc_site site, asc_device_memory kind, void *memory)
{
    ASC_DEVICE_TRY(asc_device_require(memory, "the pointer to free"));
    return ASC_LOCKED(give_back(site, kind, memory));
}

asc_device_status asc_device_capacity(size_t *available, size_t *total)
{
    ASC_DEVICE_TRY(asc_device_require(available, "the free size's address"));
    ASC_DEVICE_TRY(asc_device_require(total, "the total size's address"));
    *available = (size_t)get_avphys_pages() * page_bytes();
    *total = (size_t)get_phys_pages() * page_bytes();
    return ASC_DEVICE_OK;
}
