/* The staged pdist. staged.c is the host's side, and staged_kernel.c the device's. */
#ifndef ASC_OPS_PDIST_STAGED_H
#define ASC_OPS_PDIST_STAGED_H

#include <asccpu/launch.h>
#include <asccpu/plan.h>
#include <asccpu/tensor.h>

typedef struct asc_pdist_args {
    asc_pdist_plan plan;
    asc_tensor x; /* with packed rows */
    double p;
    uint64_t first_pair;
    asc_partition pairs; /* from that one on */
    void *out;           /* packed */
} asc_pdist_args;

void asc_pdist_kernel(void *arguments);

asc_status asc_pdist_staged(const asc_tensor *x, double p, uint64_t first, const asc_tensor *out,
                            const asc_launch_options *settings);

#endif
