/* Paths and files. */
#ifndef ASC_LOADER_BUILD_FILES_H
#define ASC_LOADER_BUILD_FILES_H

#include "loader/build/text.h"

bool loader_is_file(const char *path);
bool loader_is_folder(const char *path);

const char *loader_path(const char *folder, const char *name);

/* "" above the top. */
const char *loader_parent(const char *path);

/* A file's name without its folder and its extension. */
const char *loader_stem(const char *path);

/* Absolute and without links, or NULL with errno set. */
const char *loader_real(const char *path);

/* What follows `folder` and a slash in `path`, or NULL if it lies elsewhere. */
const char *loader_below(const char *path, const char *folder);

/* The paths that match, in order. Only the pattern is special, and it may have {a,b}. */
loader_list loader_glob(const char *folder, const char *pattern);

/* Whether the file has any of `texts`, which spaces separate. It allocates nothing that lasts. */
bool loader_mentions(const char *path, const char *texts);

/* 128 bits in hexadecimal. The second is of a file's bytes, or NULL if they cannot be read. */
const char *loader_digest(const char *text);
const char *loader_digest_file(const char *path);

/* Where to write what is then renamed to `path`. */
const char *loader_draft(const char *path);

/* Whole or not at all. `draft` is on the same file system. */
asc_status loader_write(const char *path, const char *draft, const char *text);

#endif
