#include "loader/build/cache.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

asc_status loader_make_folders(const char *path)
{
    char *part = loader_format("%s/", path);
    for (char *slash = part; !loader_is_folder(path) && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(part, 0700) != 0 && errno != EEXIST)
            return asc_fail(ASC_ERR_BUILD,
                            "cannot make the cache folder %s: %s; XDG_CACHE_HOME moves it", part,
                            strerror(errno));
        *slash = '/';
    }
    return ASC_OK;
}

asc_status loader_cache_open(loader_cache *cache)
{
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!base || *base != '/') {
        if (!home || !*home)
            return asc_fail(ASC_ERR_BUILD,
                            "builds need a cache folder: set HOME or XDG_CACHE_HOME");
        base = loader_path(home, ".cache");
    }
    const char *folder = loader_path(base, "asccpu");
    ASC_TRY(loader_make_folders(folder));
    cache->folder = loader_real(folder);
    return cache->folder ? ASC_OK : asc_fail(ASC_ERR_BUILD, "%s: %s", folder, strerror(errno));
}

const char *loader_cache_path(const loader_cache *cache, const char *digest, const char *extension)
{
    return loader_format("%s/%s.%s", cache->folder, digest, extension);
}

asc_status loader_cache_note(const loader_cache *cache, const char *path, const char *text)
{
    const char *there = loader_digest_file(path), *digest = loader_digest(text);
    return there && loader_is(there, digest)
               ? ASC_OK
               : loader_write(path, loader_draft(loader_cache_path(cache, digest, "text")), text);
}

asc_status loader_cache_store(const loader_cache *cache, const char *text, const char *extension,
                              const char **path)
{
    *path = loader_cache_path(cache, loader_digest(text), extension);
    return loader_cache_note(cache, *path, text);
}

static const char *sum_of(const char *path)
{
    return loader_format("%s.sum", path);
}

asc_status loader_cache_publish(const loader_cache *cache, const char *draft, const char *path)
{
    const char *digest = loader_digest_file(draft);
    if (digest && loader_cache_holds(path)) { /* another process was faster, and may be using it */
        unlink(draft);
        return ASC_OK;
    }
    if (!digest || rename(draft, path) != 0)
        return asc_fail(ASC_ERR_BUILD, "cannot write %s: %s", path, strerror(errno));
    return loader_cache_note(cache, sum_of(path), digest);
}

bool loader_cache_holds(const char *path)
{
    const char *digest = loader_digest_file(path);
    return digest && loader_mentions(sum_of(path), digest);
}

static time_t touched(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? file.st_mtime : 0;
}

void loader_cache_trim(const loader_cache *cache, const char *extension, size_t keep)
{
    const loader_list files = loader_glob(cache->folder, loader_format("*.%s", extension));
    for (size_t i = 0; i < files.count; i++) {
        size_t newer = 0;
        for (size_t other = 0; other < files.count; other++)
            newer += touched(files.items[other]) > touched(files.items[i]);
        if (newer >= keep)
            unlink(files.items[i]);
    }
}

static const char *link_to(const loader_cache *cache, const char *target)
{
    const char *link = loader_cache_path(cache, loader_digest(target), "link");
    return symlink(target, link) == 0 || errno == EEXIST ? link : target;
}

/* A header's name ends at its line's end or its closing mark, and has no escapes. */
static bool is_plain(const char *name)
{
    return !strpbrk(name, "\n\r\\") && !(strchr(name, '"') && strchr(name, '>'));
}

const char *loader_cache_plain(const loader_cache *cache, const char *folder)
{
    return is_plain(folder) ? folder : link_to(cache, folder);
}

const char *loader_cache_include(const loader_cache *cache, const char *path)
{
    path = loader_path(loader_cache_plain(cache, loader_parent(path)), basename(path));
    path = loader_cache_plain(cache, path);
    return loader_format(strchr(path, '"') ? "#include <%s>\n" : "#include \"%s\"\n", path);
}
