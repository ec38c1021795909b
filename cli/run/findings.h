/* The file of --report. */
#ifndef CLI_RUN_FINDINGS_H
#define CLI_RUN_FINDINGS_H

#include "cli/run/session.h"
#include "loader/memory.h"

/* Adds the result's findings as JSON objects, but for those that are there. */
void run_findings_add(loader_list *findings, const asc_call_result *result);

/* Writes a draft. `error` is NULL if the command succeeds. */
cli_status run_findings_write(const char *path, loader_list findings, cli_status status,
                              const char *error);

#endif
