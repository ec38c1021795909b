/* What --explain prints. */
#ifndef CLI_RUN_EXPLAIN_H
#define CLI_RUN_EXPLAIN_H

#include "cli/run/session.h"

void run_explain_debugger(FILE *report, const asc_definition *op);

void run_explain_tiling(FILE *report, const asc_definition *op, const asc_call *call,
                        const asc_call_result *tiled);

#endif
