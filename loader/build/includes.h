/* Finding the headers that a source includes.
 *
 * A repository's own build adds many folders to the search path, and copies kernels into a flat
 * tree, where a neighbour's op_kernel/ is ../NAME/. So a header that the compiler would miss is
 * sought in the usual places, and the compiler gets a header of that name which leads there. */
#ifndef ASC_LOADER_BUILD_INCLUDES_H
#define ASC_LOADER_BUILD_INCLUDES_H

#include "loader/build/folder.h"
#include "loader/build/units.h"

/* Sets the unit's `folders` and `headers` for these sources. `reached` may be NULL, or gets them
 * and all that they include, under whichever #if, but for our headers and the system's. */
asc_status loader_find_includes(loader_build *build, const loader_folder *folder, loader_side side,
                                loader_list sources, loader_unit *unit, loader_list *reached);

#endif
