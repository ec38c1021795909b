/* What the launcher needs of the cross-core flags. */
#ifndef ASC_SYNC_CROSS_CORE_H
#define ASC_SYNC_CROSS_CORE_H

#include "runtime/core/block.h"

/* For a block whose whole group has returned: tells the checker of flags that it never took. */
void asc_cross_core_report_leftovers(asc_block *block);

#endif
