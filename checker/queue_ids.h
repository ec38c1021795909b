/* The event ids that Ascend C's queues take. A buffer holds one, with its flag set, from EnQue to
 * DeQue, and one of the opposite event from FreeTensor to its next AllocTensor. */
#ifndef ASC_CHECKER_QUEUE_IDS_H
#define ASC_CHECKER_QUEUE_IDS_H

#include "checker/findings.h"

/* A bit for each. */
uint32_t asc_queue_ids_held(const asc_block *block, asc_event event);

/* The buffer takes the lowest free id. */
void asc_queue_id_take(asc_block *block, unsigned buffer, asc_event event);

/* Reports a SetFlag of an id that a buffer holds. */
void asc_queue_id_check_set(asc_block *block, asc_event event, uint32_t id);

#endif
