/* Host code in other folders. A repository links all of its operators into one library, so any may
 * register another's functions or call another's helpers. Only what is needed is taken. */
#ifndef ASC_LOADER_BUILD_NEIGHBOURS_H
#define ASC_LOADER_BUILD_NEIGHBOURS_H

#include "loader/build/folder.h"

/* The sources, besides its `own`, that register functions for the operator. */
loader_list loader_registering_sources(const loader_folder *folder, loader_list own);

/* The sources that might define what it lacks, the likeliest first. `reached` are its headers. */
loader_list loader_candidate_sources(const loader_folder *folder, loader_list reached);

/* Whether a source seems to define the function, variable or class of this linker symbol. */
bool loader_source_defines(const char *path, const char *symbol);

/* The folder whose headers a source expects. */
loader_folder loader_folder_of_source(const loader_folder *folder, const char *path);

#endif
