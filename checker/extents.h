/* Which buffer a GM address belongs to, as things stood when the launch began. */
#ifndef ASC_CHECKER_EXTENTS_H
#define ASC_CHECKER_EXTENTS_H

#include "checker/findings.h"
#include "checker/ledger.h"

#include <asccpu/launch.h>

typedef enum {
    ASC_GM_UNKNOWN,
    ASC_GM_BUFFER,
    ASC_GM_USER_WORKSPACE,
    ASC_GM_SYSTEM_WORKSPACE
} asc_gm_role;

typedef struct asc_gm_extent {
    asc_area area;
    uint64_t end, padded_end;
    asc_gm_role role;
    asc_gm_ledger *ledger; /* of its allocation, or NULL */
    bool must_be_written;
    asc_workspace_map *output; /* then, from asc_outputs_open on */
} asc_gm_extent;

typedef ASC_LIST_OF(asc_gm_extent) asc_extent_list;

/* Each list is in order of address, and its extents are apart. */
typedef struct asc_extents {
    asc_extent_list declared, allocated;
} asc_extents;

asc_status asc_extents_gather(asc_extents *extents, const asc_launch_options *settings);
void asc_extents_free(asc_extents *extents);

asc_gm_extent asc_extents_find(const asc_extents *extents, const asc_launch_context *launch,
                               uint64_t address);

#endif
