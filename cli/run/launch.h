/* Tiling a call for some number of cores, and launching its kernel on fresh global memory. */
#ifndef CLI_RUN_LAUNCH_H
#define CLI_RUN_LAUNCH_H

#include "cli/run/call.h"

typedef struct {
    uint32_t cores;
    bool has_launched, was_checked;
    asc_tensor *outputs; /* NULL unless the kernel ran to its end */
} run_result;

/* `report`, unless it is NULL, takes what --explain says. */
cli_status run_launch(const loader_operator *loaded, const run_call *prepared,
                      asc_launch_options options, FILE *report, run_result *result);

#endif
