/* What the launcher tells the checker.
 *
 * In a checked launch each block runs as far as it can, whatever befalls the others, and races are
 * judged only when all have come to one barrier, or to their ends. So the findings do not depend on
 * how many threads there are, or on which of them was first. */
#ifndef ASC_CHECKER_CHECKER_H
#define ASC_CHECKER_CHECKER_H

#include "runtime/core/record.h"

#include <asccpu/launch.h>

/* Sets `launch->check`. The user workspace must be mapped, if it has any bytes. */
asc_status asc_check_begin_launch(asc_launch_context *launch, const asc_launch_options *settings);

/* Publishes the findings, frees the checker and gives the launch's status, so far `status`. */
asc_status asc_check_end_launch(asc_launch_context *launch, const asc_launch_options *settings,
                                uint32_t block_dim, asc_status status);

/* Called once, when every block waits in one barrier. False if memory is out. */
bool asc_check_end_phase(asc_launch_context *launch);

/* False if memory is out. */
bool asc_check_begin_block(asc_block *block);
void asc_check_end_block(asc_block *block);

void asc_check_return(asc_block *block);
void asc_check_fault(asc_block *block, const asc_block_fault *fault);

/* A finding of the launcher's own, about blocks that wait. */
__attribute__((format(printf, 3, 4))) void
asc_check_report_wait(asc_launch_context *launch, const asc_note *note, const char *format, ...);

/* Blocks that disagree on SyncAll are not in one phase, so their last accesses say nothing. */
void asc_check_discard_phase(asc_launch_context *launch);

#endif
