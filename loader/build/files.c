#include "loader/build/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <xxhash.h>

bool loader_is_file(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

bool loader_is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

const char *loader_path(const char *folder, const char *name)
{
    return *name == '/' ? name : loader_format("%s/%s", folder, name);
}

const char *loader_parent(const char *path)
{
    const char *slash = strrchr(path, '/');
    return loader_format("%.*s", slash ? (int)(slash - path) : 0, path);
}

const char *loader_stem(const char *path)
{
    const char *name = basename(path);
    return loader_format("%.*s", (int)strcspn(name, "."), name);
}

const char *loader_real(const char *path)
{
    char whole[PATH_MAX];
    return realpath(path, whole) ? loader_format("%s", whole) : NULL;
}

const char *loader_below(const char *path, const char *folder)
{
    return loader_starts(path, folder) && path[strlen(folder)] == '/' ? path + strlen(folder) + 1
                                                                      : NULL;
}

loader_list loader_glob(const char *folder, const char *pattern)
{
    char *escaped = LOADER_NEW(char, 2 * strlen(folder) + 1), *to = escaped;
    for (; *folder; *to++ = *folder++)
        if (strchr("\\*?[]{},", *folder))
            *to++ = '\\';
    glob_t found = {0};
    loader_list paths = {0};
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): only with GLOB_TILDE */
    if (glob(loader_format("%s/%s", escaped, pattern), GLOB_BRACE, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            loader_add(&paths, loader_format("%s", found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

typedef struct {
    const char *bytes; /* NULL if they cannot be read */
    size_t size;
} view;

static view view_open(const char *path)
{
    view file = {0};
    struct stat about;
    const int handle = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (handle < 0)
        return file;
    if (fstat(handle, &about) == 0 && S_ISREG(about.st_mode)) {
        file.size = (size_t)about.st_size;
        file.bytes = file.size
                         ? mmap(NULL, file.size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, handle, 0)
                         : "";
    }
    close(handle);
    return file.bytes == MAP_FAILED ? (view){0} : file;
}

static void view_close(view file)
{
    if (file.size)
        munmap((void *)file.bytes, file.size);
}

bool loader_mentions(const char *path, const char *texts)
{
    const view file = view_open(path);
    bool found = false;
    for (size_t length; file.bytes && *texts && !found; texts += length + (texts[length] == ' ')) {
        length = strcspn(texts, " ");
        found = memmem(file.bytes, file.size, texts, length);
    }
    view_close(file);
    return found;
}

static const char *digest_bytes(const void *bytes, size_t size)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return loader_format("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

const char *loader_digest(const char *text)
{
    return digest_bytes(text, strlen(text));
}

const char *loader_digest_file(const char *path)
{
    const view file = view_open(path);
    const char *digest = file.bytes ? digest_bytes(file.bytes, file.size) : NULL;
    view_close(file);
    return digest;
}

const char *loader_draft(const char *path)
{
    return loader_format("%s.%d.tmp", path, getpid());
}

asc_status loader_write(const char *path, const char *draft, const char *text)
{
    FILE *file = fopen(draft, "we");
    const bool written = file && fputs(text, file) >= 0;
    if (file && fclose(file) == 0 && written && rename(draft, path) == 0)
        return ASC_OK;
    asc_set_error("cannot write %s: %s", path, strerror(errno));
    unlink(draft);
    return ASC_ERR_BUILD;
}
