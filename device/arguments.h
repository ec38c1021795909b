/* What the checker makes of a kernel's arguments, before and after its launch. */
#ifndef ASC_DEVICE_ARGUMENTS_H
#define ASC_DEVICE_ARGUMENTS_H

#include "device/findings.h"

/* Of the arguments that point into device memory. */
typedef struct {
    asc_gm_buffer *buffers; /* their allocations, by the arguments' names */
    struct asc_argument_note *notes;
    size_t count;
} asc_argument_notes;

/* These two need the lock. The first reports pointers to the host's memory and to freed memory. */
asc_device_status asc_arguments_check(const asc_device_kernel *kernel, asc_argument_notes *notes);
/* Makes what the kernel touched pending. */
void asc_arguments_note_accesses(asc_object *stream, const asc_device_kernel *kernel,
                                 const asc_argument_notes *notes);

void asc_argument_notes_free(asc_argument_notes *notes);

#endif
