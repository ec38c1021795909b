/* Inside a kernel: the mutexes of 950 and host, by which a core's pipes take turns on a buffer. */
#ifndef ASCCPU_MUTEX_H
#define ASCCPU_MUTEX_H

#include <asccpu/event.h>

#define ASC_MUTEXES 32
#define ASC_USER_MUTEXES 28 /* the toolkit keeps the others */

/* What a pipe does after its lock comes after what any pipe did before an earlier unlock. The
 * checker reports a lock of a held mutex, and an unlock by a pipe that does not hold it. */
ASC_API void asc_mutex_lock_at(asc_site site, asc_pipe pipe, uint32_t id);
ASC_API void asc_mutex_unlock_at(asc_site site, asc_pipe pipe, uint32_t id);
#define asc_mutex_lock(...) asc_mutex_lock_at(ASC_HERE, __VA_ARGS__)
#define asc_mutex_unlock(...) asc_mutex_unlock_at(ASC_HERE, __VA_ARGS__)

/* AllocMutexID gives the lowest free id, and faults if there is none. */
ASC_API uint32_t asc_mutex_reserve_at(asc_site site);
ASC_API void asc_mutex_release_at(asc_site site, uint32_t id);
#define asc_mutex_reserve() asc_mutex_reserve_at(ASC_HERE)
#define asc_mutex_release(id) asc_mutex_release_at(ASC_HERE, id)

#endif
