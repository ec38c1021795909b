/* What the checker finds in the host's calls. */
#ifndef ASC_DEVICE_FINDINGS_H
#define ASC_DEVICE_FINDINGS_H

#include "device/allocations.h"

bool asc_device_is_checked(void);

/* Prints it, unless its kind was found at these two places before. Needs the lock. */
__attribute__((format(printf, 2, 3))) void asc_device_report(asc_finding finding,
                                                             const char *description, ...);

void asc_device_warn(asc_finding finding, const char *description);

/* Counts those of a launch, which has printed them. */
void asc_device_count_findings(const asc_check_report *report);

/* A bit for each kind that ASC_ALLOW names. */
asc_status asc_device_allowed(uint32_t *kinds);

typedef struct {
    char text[256];
} asc_device_phrase;

/* Such as "the device memory from add.asc:12". */
asc_device_phrase asc_device_buffer_name(const asc_allocation *allocation);

#endif
