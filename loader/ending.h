/* Saying why a helper gave no answer. */
#ifndef ASC_LOADER_ENDING_H
#define ASC_LOADER_ENDING_H

#include "loader/process.h"

/* The result, and what it points to. */
typedef struct {
    asc_call_result result;
    asc_call_finding finding;
    char message[ASC_MESSAGE_BYTES];
    loader_location seen;
} loader_ending;

/* Both stop the helper. */
void loader_end_by_crash(loader_process *process, loader_ending *ending);
void loader_end_by_timeout(loader_process *process, double seconds, loader_ending *ending);

#endif
