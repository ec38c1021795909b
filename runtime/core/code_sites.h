/* Sites that are known only as an address of code. Finding their line is slow, so that waits until
 * one has to be shown. */
#ifndef ASC_CORE_CODE_SITES_H
#define ASC_CORE_CODE_SITES_H

#include <asccpu/block.h>

/* Of the call that returns to `code`. It is unknown if no loaded file holds that. */
asc_site asc_site_of_code(const void *code);

/* Any other site is returned as it is, as is one whose line addr2line cannot tell. */
asc_site asc_site_resolve(asc_site site);

#endif
