/* An operator's folder, and the repository around it. */
#ifndef ASC_LOADER_BUILD_FOLDER_H
#define ASC_LOADER_BUILD_FOLDER_H

#include "loader/build/recipe.h"

#include <asccpu/chip.h>

typedef struct {
    const char *path;
    const char *repository; /* the folder itself, if it stands alone */
    const asc_chip *chip;
    loader_recipe recipe;
    loader_list dependencies; /* the folders that it declares, and those that they do */
    loader_list includes;     /* the user's -I */
    loader_list checkouts;
} loader_folder;

/* Paths are absolute. */
loader_folder loader_folder_read(const char *path, const asc_chip *chip, loader_list includes,
                                 loader_list checkouts);

typedef enum { LOADER_HOST, LOADER_KERNEL } loader_side;
typedef enum { LOADER_ANY_CHIP, LOADER_THIS_CHIP, LOADER_OTHER_CHIP } loader_fit;

/* What the names on a file's path, such as arch35, say about it. */
loader_fit loader_folder_fit(const loader_folder *folder, const char *path);

/* The files under `path` with any of `extensions`, but for tests and a device runtime's wrappers.
 */
loader_list loader_files_under(const char *path, const char *extensions);

/* Likewise, of one side, for whichever chip. */
loader_list loader_folder_sources(const loader_folder *folder, loader_side side);

/* Those that are not for another chip. This chip's own come last, so that theirs is the last word.
 */
loader_list loader_folder_select(const loader_folder *folder, loader_list files);

/* Where its headers are sought after the user's folders and ours. */
loader_list loader_folder_search_path(const loader_folder *folder, loader_side side);

#endif
