/* What --explain prints. */
#ifndef CLI_RUN_EXPLAIN_H
#define CLI_RUN_EXPLAIN_H

#include "cli/run/call.h"

void run_explain_debugger(FILE *report, const loader_operator *loaded);

cli_status run_explain_tiling(FILE *report, const loader_operator *loaded,
                              const loader_signature *signature, const asc_op_call *call,
                              const asc_op_tiling *tiling, uint64_t workspace_bytes);

/* The kernel calls the first before each InitBuffer; the second prints what block 0 took. */
void run_explain_buffer(asc_site site, const char *position, uint32_t count, uint64_t bytes);
void run_explain_ub(FILE *report, uint64_t ub_bytes);

#endif
