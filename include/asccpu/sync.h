/* Inside a kernel: ordering between blocks, beyond the plain SyncAll of block.h.
 *
 * When every live block waits and nothing can wake one, the launch fails with ASC_ERR_DEADLOCK,
 * and asc_last_error() says what each waits for, and at which line. */
#ifndef ASCCPU_SYNC_H
#define ASCCPU_SYNC_H

#include <asccpu/event.h>
#include <asccpu/memory.h>

#define ASC_CROSS_CORE_IDS 16
#define ASC_MAX_PENDING_FLAGS 15 /* sets of one id that the device can count */

/* Who hears a cross-core flag. The values are Ascend C's modes. */
typedef enum asc_flag_mode {
    ASC_FLAG_SAME_KIND = 0,   /* all blocks of the caller's kind, once all have set it */
    ASC_FLAG_VECTOR_PAIR = 1, /* a group's vector cores, once both have */
    ASC_FLAG_GROUP = 2,       /* from the cube core to its vector cores, or from all those to it */
    ASC_FLAG_ONE_VECTOR = 4   /* the cube core and one vector core; it adds 16 for the second */
} asc_flag_mode;

/* CrossCoreSetFlag: the flag goes up when `pipe` has done its earlier work. Other pipes' work is
 * not handed over, unless `pipe` has waited for it. */
ASC_API void asc_cross_core_set_at(asc_site site, asc_flag_mode mode, asc_pipe pipe, uint32_t id);
#define asc_cross_core_set(...) asc_cross_core_set_at(ASC_HERE, __VA_ARGS__)

/* CrossCoreWaitFlag: holds back all later work until the flag is up, in any mode, and takes it. */
ASC_API void asc_cross_core_wait_at(asc_site site, uint32_t id);
#define asc_cross_core_wait(...) asc_cross_core_wait_at(ASC_HERE, __VA_ARGS__)

/* SyncAll<false>: waits for the blocks of both kinds. */
ASC_API void asc_sync_all_cores_at(asc_site site);
#define asc_sync_all_cores() asc_sync_all_cores_at(ASC_HERE)

/* The software SyncAll, among the first `blocks` vector blocks (0: all). `flags` has 32 bytes for
 * each, which the device needs to be zeros; they are left as they are. */
ASC_API void asc_soft_sync_all_at(asc_site site, asc_global flags, uint32_t blocks);
#define asc_soft_sync_all(...) asc_soft_sync_all_at(ASC_HERE, __VA_ARGS__)

/* On the device, that call and the next two overwrite 32 bytes of a buffer in UB for each of
 * `flags` (0: each vector block). Here they need none, and this has the checker see that it is
 * large enough. */
ASC_API void asc_sync_buffer_at(asc_site site, asc_local buffer, uint32_t flags);
#define asc_sync_buffer(...) asc_sync_buffer_at(ASC_HERE, __VA_ARGS__)

/* IBSet and IBWait: a mailbox with one slot, the 32 bytes of GM at `slot`, which start as zeros.
 * Both first drain all pipes. A set waits until the slot is empty, and a wait until it is full. */
ASC_API void asc_mailbox_set_at(asc_site site, asc_global slot);
ASC_API void asc_mailbox_wait_at(asc_site site, asc_global slot);
#define asc_mailbox_set(...) asc_mailbox_set_at(ASC_HERE, __VA_ARGS__)
#define asc_mailbox_wait(...) asc_mailbox_wait_at(ASC_HERE, __VA_ARGS__)

#endif
