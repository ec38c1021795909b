/* Taking a call as far as its goal: inference, tiling, and a launch of the kernel. */
#ifndef ASC_LOADER_HELPER_LAUNCH_H
#define ASC_LOADER_HELPER_LAUNCH_H

#include "loader/helper/call.h"

/* What is kept from one call to the next. */
typedef struct {
    loader_slots slots;
    struct loader_known_kernel *kernels;
    void **outputs; /* of the last launch */
    size_t output_count;
} loader_launcher;

asc_status loader_launch(loader_launcher *launcher, const loader_operator *loaded,
                         const asc_call *given, asc_call_result *result);

/* NULL if the last launch had no such output. */
const void *loader_output_data(const loader_launcher *launcher, uint64_t output);

void loader_launcher_free(loader_launcher *launcher);

#endif
