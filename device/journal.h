/* How `asccpu run` learns what a program met: the file that it names in ASC_JOURNAL. */
#ifndef ASC_DEVICE_JOURNAL_H
#define ASC_DEVICE_JOURNAL_H

#include <asccpu/check.h>

void asc_journal_finding(const asc_finding *finding, bool is_in_kernel);

/* A launch at `site` failed, for the reason in asc_last_error(). */
void asc_journal_fault(asc_site site);

#endif
