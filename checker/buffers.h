/* A core's memories as the pipe divides them: ub-bounds, queue-misuse, and the events that a queue
 * stands for. */
#ifndef ASC_CHECKER_BUFFERS_H
#define ASC_CHECKER_BUFFERS_H

#include "checker/history.h"

typedef struct asc_buffer_notes {
    const char *name;
    bool in_queue;
    bool has_pointer;    /* a raw one, since it last changed hands */
    bool was_enqueued;   /* in its latest loan */
    uint32_t bare_lease; /* of that loan, if it was of a queue's only buffer and never enqueued */
    asc_site made_at;
    asc_finding_place last_move; /* the latest AllocTensor, EnQue, DeQue or FreeTensor */
    asc_buffer_state state;      /* as that left it */
    asc_clock signal;            /* what whoever takes it next waits for */
    asc_verdict verdicts[2];     /* on the vector pipe's reads, and its writes */
    asc_event event;             /* see queue_ids.h */
    uint8_t id_bit;
} asc_buffer_notes;

/* `queue` is NULL for a scratch buffer, and `given` unless the kernel named the tensor. */
void asc_check_new_buffer(asc_block *block, unsigned index, const asc_queue *queue);
void asc_check_hand_over(asc_block *block, unsigned index, const asc_queue *queue,
                         const asc_local *given);
void asc_check_free_events(asc_block *block, const asc_queue *queue);
void asc_check_pipe_reset(asc_block *block);

/* Reports the queues' buffers that were never given back. */
void asc_check_leaks(asc_block *block);

asc_area asc_check_area_of(const asc_block *block, asc_local tensor);
void asc_check_local(asc_block *block, asc_pipe pipe, const asc_operand *operand);
void asc_check_local_pointer(asc_block *block, asc_local tensor);

/* It is taken to read each input queue's buffer that it has a pointer to, and to write each output
 * queue's. */
void asc_check_simt_call(asc_block *block);

#endif
