/* Guesses at the members of the tiling data, so that they can be shown by name. */
#ifndef ASC_LOADER_BUILD_MEMBERS_H
#define ASC_LOADER_BUILD_MEMBERS_H

#include "loader/build/folder.h"

/* What compat/host/fields.h leaves to us. */
const char *loader_members_source(const loader_folder *folder);

#endif
