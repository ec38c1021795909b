/* An allocation's ledger hangs on its entry in the registry, where each launch finds it. */
#include "checker/ledger.h"

#include "runtime/core/gm_registry.h"
#include "runtime/core/lock.h"

#include <stdlib.h>

static asc_gm_ledger *exchange(void *data, asc_gm_ledger *ledger)
{
    asc_lock();
    asc_gm_entry *entry = asc_gm_allocated.next;
    while (entry != &asc_gm_allocated && entry->start != (uintptr_t)data)
        entry = entry->next;
    asc_gm_ledger *old = entry->ledger;
    entry->ledger = ledger;
    asc_unlock();
    return old;
}

asc_gm_ledger *asc_ledger_open(void *data, uint64_t bytes)
{
    asc_gm_ledger *ledger = calloc(1, sizeof *ledger);
    if (!ledger ||
        !asc_workspace_map_create(&ledger->map, &(asc_workspace){.memory = data, .bytes = bytes})) {
        free(ledger);
        return NULL;
    }
    ledger->touched[0].first = ledger->touched[1].first = UINT64_MAX;
    exchange(data, ledger);
    return ledger;
}

void asc_ledger_close(void *data)
{
    asc_gm_ledger *ledger = exchange(data, NULL);
    if (ledger)
        asc_workspace_map_free(&ledger->map);
    free(ledger);
}

void asc_ledger_touch(asc_gm_ledger *ledger, bool is_write, const asc_span *span)
{
    asc_hull *hull = &ledger->touched[is_write];
    const uint64_t end = asc_span_end(span);
    for (uint64_t old = hull->first; span->start < old;)
        if (atomic_compare_exchange_weak(&hull->first, &old, span->start))
            break;
    for (uint64_t old = hull->end; end > old;)
        if (atomic_compare_exchange_weak(&hull->end, &old, end))
            break;
}

asc_span asc_ledger_take(asc_gm_ledger *ledger, bool is_write)
{
    const uint64_t first = atomic_exchange(&ledger->touched[is_write].first, UINT64_MAX);
    const uint64_t end = atomic_exchange(&ledger->touched[is_write].end, 0);
    return asc_span_of(first, first < end ? end - first : 0);
}
