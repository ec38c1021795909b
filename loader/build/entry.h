/* Which file, and which function in it, is the kernel's entry. */
#ifndef ASC_LOADER_BUILD_ENTRY_H
#define ASC_LOADER_BUILD_ENTRY_H

#include "loader/build/folder.h"

typedef struct {
    const char *file, *name;
    bool is_template;
    size_t parameter_count;
    loader_list qualifiers; /* the tokens before its name */
} loader_entry;

/* From a glance at the text. `file_name` is the one that the definition asks for, or NULL. */
asc_status loader_entry_find(const loader_folder *folder, const char *op_name,
                             const char *file_name, loader_entry *entry);

/* Reads it again from its file's preprocessed tokens, in which #if has chosen. */
asc_status loader_entry_confirm(loader_list tokens, const char *op_name, loader_entry *entry);

#endif
