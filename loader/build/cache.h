/* The folder of things built. Each is named by a digest of what it was made from, and is written
 * under a draft's name first, so that processes can share the folder. */
#ifndef ASC_LOADER_BUILD_CACHE_H
#define ASC_LOADER_BUILD_CACHE_H

#include "loader/build/files.h"

typedef struct {
    const char *folder;
    const char *installed; /* what was built ahead of time, which is only read; or NULL */
} loader_cache;

/* Makes the user's folder if need be. */
asc_status loader_cache_open(loader_cache *cache);

const char *loader_cache_path(const loader_cache *cache, const char *digest, const char *extension);

/* Stores generated text, under a name that follows from it. */
asc_status loader_cache_store(const loader_cache *cache, const char *text, const char *extension,
                              const char **path);

/* Makes `path` hold `text`, unless it does. */
asc_status loader_cache_note(const loader_cache *cache, const char *path, const char *text);

/* Renames a finished draft, and records its digest beside it. */
asc_status loader_cache_publish(const loader_cache *cache, const char *draft, const char *path);

/* Whether it was published and is still whole. */
bool loader_cache_holds(const char *path);

/* Removes all but the `keep` files of this extension that were last touched. */
void loader_cache_trim(const loader_cache *cache, const char *extension, size_t keep);

asc_status loader_make_folders(const char *path);

/* `folder`, or a link to it if compilers cannot report its name faithfully. */
const char *loader_cache_plain(const loader_cache *cache, const char *folder);

/* The directive that includes a file of any name. */
const char *loader_cache_include(const loader_cache *cache, const char *path);

#endif
