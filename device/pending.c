/* Each access of a task is pending until the host waits for it. Vector clocks order the streams. */
#include "device/pending.h"

#include "device/findings.h"

#include <asccpu/tiling.h>

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct pending {
    LIST_ENTRY(pending) link;
    asc_device_access access;
    size_t slot;
    uint64_t task;
} pending;

static LIST_HEAD(, pending) accesses;
static uint64_t last_task;

static uint64_t later(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static asc_device_status widen(asc_stream_clock *clock, size_t slots)
{
    if (slots <= clock->slots)
        return ASC_DEVICE_OK;
    uint64_t *tasks = reallocarray(clock->tasks, slots, sizeof *tasks);
    if (!tasks)
        return asc_fail(ASC_DEVICE_NO_MEMORY, "out of memory");
    memset(tasks + clock->slots, 0, (slots - clock->slots) * sizeof *tasks);
    *clock = (asc_stream_clock){tasks, slots};
    return ASC_DEVICE_OK;
}

asc_device_status asc_stream_clock_join(asc_stream_clock *clock, const asc_stream_clock *other)
{
    ASC_DEVICE_TRY(widen(clock, other->slots));
    for (size_t slot = 0; slot < other->slots; slot++)
        clock->tasks[slot] = later(clock->tasks[slot], other->tasks[slot]);
    return ASC_DEVICE_OK;
}

static bool covers(const asc_stream_clock *clock, const pending *earlier)
{
    return earlier->slot < clock->slots && clock->tasks[earlier->slot] >= earlier->task;
}

/* Only pages that hold nothing else: a system call on a protected page fails. */
static void protect_pages(const asc_device_access *access, int protection)
{
    const asc_allocation *allocation = access->allocation;
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t first = asc_round_up_u64(access->first, page);
    const uint64_t end =
        access->end >= allocation->bytes ? allocation->padded_bytes : access->end / page * page;
    if (first < end)
        mprotect(allocation->data + first, end - first, protection);
}

void asc_pending_protect(const asc_allocation *allocation, bool is_on)
{
    if (!allocation || allocation->kind != ASC_PINNED || !asc_device_is_checked())
        return;
    mprotect(allocation->data, allocation->padded_bytes, PROT_READ | PROT_WRITE);
    if (!is_on)
        return;
    for (int writes = 0; writes <= 1; writes++)
        for (const pending *p = LIST_FIRST(&accesses); p; p = LIST_NEXT(p, link))
            if (p->access.allocation == allocation && p->access.is_write == writes)
                protect_pages(&p->access, writes ? PROT_NONE : PROT_READ);
}

static void drop(pending *entry)
{
    const asc_allocation *allocation = entry->access.allocation;
    LIST_REMOVE(entry, link);
    free(entry);
    asc_pending_protect(allocation, true);
}

static const char *verb(const asc_device_access *access)
{
    return access->is_write ? "writing" : "reading";
}

static void report_conflict(const asc_object *stream, const asc_device_access *access,
                            const asc_device_access *earlier)
{
    asc_device_report(
        (asc_finding){.kind = ASC_FINDING_HOST_SYNC,
                      .place = access->place,
                      .other = earlier->place,
                      .buffer = asc_device_buffer_name(access->allocation).text,
                      .first_byte = (int64_t)later(access->first, earlier->first),
                      .end_byte = (int64_t)asc_min_u64(access->end, earlier->end),
                      .fix = stream
                                 ? "record an event in that stream, and make this one wait for it"
                                 : "call aclrtSynchronizeStream first"},
        "%s %s memory that %s stream may still be %s", access->place.call,
        access->is_write ? "changes" : "reads", stream ? "another" : "a", verb(earlier));
}

void asc_pending_access(asc_object *stream, const asc_device_access *access)
{
    if (access->first >= access->end)
        return;
    pending *same = NULL;
    for (pending *p = LIST_FIRST(&accesses); p; p = LIST_NEXT(p, link)) {
        const asc_device_access *earlier = &p->access;
        if (earlier->allocation != access->allocation || earlier->first >= access->end ||
            access->first >= earlier->end)
            continue;
        if ((access->is_write || earlier->is_write) && !(stream && covers(&stream->clock, p)))
            report_conflict(stream, access, earlier);
        if (stream && p->slot == stream->slot && earlier->first == access->first &&
            earlier->end == access->end && earlier->is_write == access->is_write)
            same = p;
    }
    if (!stream)
        return;
    if (widen(&stream->clock, stream->slot + 1) != ASC_DEVICE_OK)
        return;
    if (!same && (same = malloc(sizeof *same)))
        LIST_INSERT_HEAD(&accesses, same, link);
    if (same) {
        same->access = *access;
        same->slot = stream->slot;
        same->task = stream->clock.tasks[stream->slot] = ++last_task;
    }
}

void asc_pending_retire(const asc_stream_clock *clock)
{
    for (pending *p = LIST_FIRST(&accesses), *next; p; p = next) {
        next = LIST_NEXT(p, link);
        if (covers(clock, p))
            drop(p);
    }
}

void asc_pending_forget(const asc_allocation *allocation)
{
    for (pending *p = LIST_FIRST(&accesses), *next; p; p = next) {
        next = LIST_NEXT(p, link);
        if (p->access.allocation == allocation)
            drop(p);
    }
}

bool asc_pending_explain(const asc_allocation *allocation, const void *address)
{
    if (!allocation || allocation->kind != ASC_PINNED)
        return false;
    const uint64_t byte = (uint64_t)((const unsigned char *)address - allocation->data);
    const asc_device_access *found = NULL;
    for (const pending *p = LIST_FIRST(&accesses); p; p = LIST_NEXT(p, link))
        if (p->access.allocation == allocation && p->access.first <= byte && byte < p->access.end &&
            (!found || p->access.is_write))
            found = &p->access;
    if (found)
        asc_device_report((asc_finding){.kind = ASC_FINDING_HOST_SYNC,
                                        .place = found->place,
                                        .buffer = asc_device_buffer_name(allocation).text,
                                        .first_byte = (int64_t)byte,
                                        .end_byte = (int64_t)byte + 1,
                                        .fix = "call aclrtSynchronizeStream before the host does"},
                          "the host %s memory that this copy may still be %s",
                          found->is_write ? "touches" : "changes", verb(found));
    asc_pending_protect(allocation, false);
    return true;
}
