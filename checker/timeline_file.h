/* The trace's file, in the Chrome trace format. It is whole JSON after every launch. */
#ifndef ASC_CHECKER_TIMELINE_FILE_H
#define ASC_CHECKER_TIMELINE_FILE_H

#include "checker/timeline.h"

/* Sets `file`, and `events_per_block` by the room that is left in it. */
asc_status asc_trace_file_open(asc_launch_trace *trace);

/* Adds the launch and closes the file. Gives 0, or an errno with the file left as it was. */
int asc_trace_file_close(const asc_launch_trace *trace, uint64_t *dropped);

asc_status asc_trace_file_fail(const asc_launch_trace *trace, int error);

#endif
