/* Where the faults of a launch were, for a process that runs one launch at a time. */
#ifndef ASC_CORE_FAULT_LOG_H
#define ASC_CORE_FAULT_LOG_H

#include "runtime/core/block.h"

typedef struct {
    bool has_ended_a_block, has_overflowed_ub;
    /* Of the lowest block whose fault is not also a finding. The message is "" if there is none. */
    uint32_t serial, block;
    asc_site site;
    char message[ASC_MESSAGE_BYTES];
} asc_fault_log;

/* Faults go to `log` from now on, or nowhere if it is NULL. */
void asc_fault_log_set(asc_fault_log *log);

void asc_fault_log_add(const asc_block *block, const asc_block_fault *fault);
void asc_fault_log_ub_overflow(void);

#endif
