/* gm-race and shared-line: two blocks' accesses that meet, conflict, and that nothing orders. */
#ifndef ASC_CHECKER_RACES_H
#define ASC_CHECKER_RACES_H

#include "checker/state.h"

/* Reports those in `log`, which it reorders. The verdict does not depend on the schedule. */
void asc_check_races(const asc_launch_context *launch, asc_gm_log *log);

#endif
