/* Inside a kernel: the pipe (TPipe), which divides a core's memories into queues (TQue) and scratch
 * (TBuf).
 *
 * Each block has one pipe, so no call names it. Buffer sizes round up to 32 bytes, and fresh
 * contents are undefined. */
#ifndef ASCCPU_QUEUE_H
#define ASCCPU_QUEUE_H

#include <asccpu/memory.h>

#define ASC_MAX_BUFFERS 64         /* in a kernel, queues and scratch together */
#define ASC_MAX_POSITION_BUFFERS 8 /* of one position that can be enqueued, or freed, at once */

/* Which pipe fills a queue's buffers and which drains them. */
typedef enum asc_position {
    ASC_VECIN = 1,        /* copy in, then compute */
    ASC_VECOUT = 2,       /* compute, then copy out */
    ASC_VECIN_VECOUT = 3, /* copy in, then copy out: TQueBind<VECIN, VECOUT> */
    ASC_A1 = 4,           /* these four are in L1: copy in, then load */
    ASC_B1 = 5,
    ASC_C1 = 6,
    ASC_TSCM = 7,
    ASC_A2 = 8, /* L0A, L0B and the bias table: load, then multiply */
    ASC_B2 = 9,
    ASC_C2 = 10,
    ASC_CO1 = 11,      /* L0C: multiply, then Fixpipe */
    ASC_C2PIPE2GM = 12 /* the fixpipe buffer */
} asc_position;

/* Belongs to the block that made it, until that ends or resets its pipe. */
typedef struct asc_queue asc_queue;

/* InitBuffer for a queue: `buffers` buffers of `bytes` each, of which at most `depth` are enqueued
 * at once (0: no bound but their number). Faults past the end of UB or ASC_MAX_BUFFERS. */
ASC_API asc_queue *asc_queue_init_at(asc_site site, asc_position position, uint32_t depth,
                                     uint32_t buffers, uint64_t bytes);
#define asc_queue_init(...) asc_queue_init_at(ASC_HERE, __VA_ARGS__)

/* InitBuffer and Get for a TBuf: one buffer, with no synchronisation of its own. */
ASC_API asc_local asc_scratch_init_at(asc_site site, asc_dtype dtype, uint64_t bytes);
#define asc_scratch_init(...) asc_scratch_init_at(ASC_HERE, __VA_ARGS__)

/* Likewise, in any memory. */
ASC_API asc_local asc_scratch_init_in_at(asc_site site, asc_memory memory, asc_dtype dtype,
                                         uint64_t bytes);
#define asc_scratch_init_in(...) asc_scratch_init_in_at(ASC_HERE, __VA_ARGS__)

/* The offset of a tensor from a TBuf that had no InitBuffer. Only its use is a fault. */
#define ASC_NO_BUFFER_OFFSET (UINT32_C(1) << 30)

/* AllocTensor: the next free buffer. Faults if there is none, where the device would spin. */
ASC_API asc_local asc_alloc_tensor_at(asc_site site, asc_queue *queue, asc_dtype dtype);
#define asc_alloc_tensor(...) asc_alloc_tensor_at(ASC_HERE, __VA_ARGS__)

/* EnQue. Faults unless the kernel holds this buffer of this queue and the depth has room. */
ASC_API void asc_enque_at(asc_site site, asc_queue *queue, asc_local tensor);
#define asc_enque(...) asc_enque_at(ASC_HERE, __VA_ARGS__)

/* DeQue: the oldest buffer, with the dtype it was enqueued with. Faults if there is none. */
ASC_API asc_local asc_deque_at(asc_site site, asc_queue *queue);
#define asc_deque(...) asc_deque_at(ASC_HERE, __VA_ARGS__)

/* DeQue of a queue of depth 0: this tensor, however many were enqueued before it. */
ASC_API void asc_deque_tensor_at(asc_site site, asc_queue *queue, asc_local tensor);
#define asc_deque_tensor(...) asc_deque_tensor_at(ASC_HERE, __VA_ARGS__)

/* FreeAllEvent: waits for the last uses of the free buffers, which gives back their event ids. */
ASC_API void asc_queue_free_events_at(asc_site site, asc_queue *queue);
#define asc_queue_free_events(...) asc_queue_free_events_at(ASC_HERE, __VA_ARGS__)

/* FreeTensor. Faults if the buffer is free already or is another queue's. */
ASC_API void asc_free_tensor_at(asc_site site, asc_queue *queue, asc_local tensor);
#define asc_free_tensor(...) asc_free_tensor_at(ASC_HERE, __VA_ARGS__)

/* GetTensorCountInQue, and the number of buffers that AllocTensor could still give. */
ASC_API uint32_t asc_queue_length_at(asc_site site, asc_queue *queue);
ASC_API uint32_t asc_queue_idle_at(asc_site site, asc_queue *queue);
#define asc_queue_length(...) asc_queue_length_at(ASC_HERE, __VA_ARGS__)
#define asc_queue_idle(...) asc_queue_idle_at(ASC_HERE, __VA_ARGS__)

/* GetPosition: that of the queue whose buffer the tensor lies in, or 0. */
ASC_API asc_position asc_local_position(asc_local tensor);

/* SetUserTag and GetUserTag: a number that stays with the tensor's buffer. Never NULL. */
ASC_API int32_t *asc_buffer_tag_at(asc_site site, asc_local tensor);
#define asc_buffer_tag(...) asc_buffer_tag_at(ASC_HERE, __VA_ARGS__)

/* PopStackBuffer: the UB that no buffer has taken, as uint8. It is not taken by this either. */
ASC_API asc_local asc_ub_rest_at(asc_site site);
#define asc_ub_rest() asc_ub_rest_at(ASC_HERE)

/* TPipe::Reset: gives back all the memories, and ends every queue and event id. */
ASC_API void asc_pipe_reset_at(asc_site site);
#define asc_pipe_reset() asc_pipe_reset_at(ASC_HERE)

#endif
