/* Each thread's last report. */
#ifndef ASC_CHECKER_REPORT_H
#define ASC_CHECKER_REPORT_H

#include "checker/state.h"

/* Makes the calling thread's report from `check`, whose findings and writes it takes over. */
const asc_check_report *asc_check_publish(asc_launch_check *check, uint32_t block_dim);

#endif
