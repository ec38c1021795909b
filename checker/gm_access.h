/* One block's accesses to GM: gm-bounds, and the logs in which races are sought. */
#ifndef ASC_CHECKER_GM_ACCESS_H
#define ASC_CHECKER_GM_ACCESS_H

#include "checker/extents.h"
#include "checker/gm_log.h"

asc_gm_extent asc_check_extent_of(const asc_block *block, asc_global tensor);

/* False, after reporting it, if the access is out of bounds. */
bool asc_check_gm(asc_block *block, asc_pipe pipe, const asc_operand *operand,
                  const asc_gm_extent *extent);

bool asc_check_coarsen(const asc_block *block, asc_gm_log *log, bool goes_on);

/* Adds to one of the block's own logs. */
void asc_check_log(const asc_block *block, asc_gm_log *log, const asc_gm_record *record);

/* Hands the launch what the block did in this phase, and if it has ended its cache lines too. */
void asc_check_hand_in(asc_block *block, bool has_ended);

#endif
