/* unwritten-output. An output is filled with the loud pattern, which shows what raw pointers wrote.
 * Bytes that keep it become zeros before a call reads them, and when the launch ends, as they are
 * in an unchecked run. */
#ifndef ASC_CHECKER_OUTPUTS_H
#define ASC_CHECKER_OUTPUTS_H

#include "checker/state.h"

/* False if memory is out. */
bool asc_outputs_open(asc_extents *extents);

/* Before a read or an atomic. */
void asc_output_settle(asc_block *block, asc_workspace_map *output, const asc_span *rows);

void asc_outputs_close(asc_launch_check *check, bool reports);

#endif
