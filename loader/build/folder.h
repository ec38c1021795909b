/* An operator's folder: which files to compile, and what a glance at their text tells. */
#ifndef ASC_LOADER_BUILD_FOLDER_H
#define ASC_LOADER_BUILD_FOLDER_H

#include "compat/common/chips.h"
#include "loader/memory.h"

typedef struct {
    const char *path;
    loader_list host_sources, host_headers;
    loader_list kernel_sources, kernel_headers;
    loader_list include_folders; /* its own, then those of the repository around it */
} loader_folder;

asc_status loader_folder_read(const char *path, asc_compat_chip chip, loader_folder *folder);

/* Whether they differ only as AddCustom and add_custom do. */
bool loader_same_name(const char *a, const char *b);

/* The header that declares the kernel's template parameters, or NULL. */
const char *loader_template_header(const loader_folder *folder);

/* Words that may be members of the tiling data. */
loader_list loader_member_names(const loader_folder *folder);

typedef struct {
    const char *file, *name;
    bool is_template;
} loader_entry;

/* `name` is the operator's, or its kernel file's. */
asc_status loader_entry_find(const loader_folder *folder, const char *name, loader_entry *entry);

#endif
