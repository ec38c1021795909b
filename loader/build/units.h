/* Compiling and linking through the cache. */
#ifndef ASC_LOADER_BUILD_UNITS_H
#define ASC_LOADER_BUILD_UNITS_H

#include "loader/build/compiler.h"

#include <time.h>

/* One build's view of the files, so that it reads each only once. */
typedef struct {
    const loader_compiler *compiler;
    struct timespec started;
    bool is_quiet; /* about what does not compile */
    loader_map digests, includes;
} loader_build;

loader_build loader_build_start(const loader_compiler *compiler);

/* As loader_digest_file. */
const char *loader_build_digest(loader_build *build, const char *path);

typedef enum {
    LOADER_OBJECT,
    LOADER_PREPROCESSED, /* the author's text alone */
    LOADER_EXPANDED,     /* all of it, with its line markers */
    LOADER_PRECOMPILED
} loader_product;

typedef struct {
    const char *source;
    loader_product product;
    const char *prelude;  /* a header of ours that comes first, and is worth precompiling */
    loader_list flags;    /* which the prelude sees too */
    loader_list folders;  /* searched for headers */
    const char *headers;  /* changes when a new header hides one that was found before */
    bool may_fail;        /* others are compiled all the same */
    bool is_only_a_trial; /* its first error ends it */

    const char *output; /* NULL unless it compiled */
    const char *errors; /* NULL unless it failed */
    loader_list files;  /* those that it read */
} loader_unit;

/* Preprocessed text is kept from this word on, and without the system's headers. */
#define LOADER_START_MARK "asc_start_of_the_authors_text"

/* Without the output, and with the prelude as plain source. */
loader_list loader_unit_command(const loader_compiler *compiler, const loader_unit *unit);

/* If so, it gets its output. */
bool loader_unit_is_cached(loader_build *build, loader_unit *unit);

/* Compiles those that have no output yet, side by side, until one has errors. That is no failure
 * here. */
asc_status loader_compile(loader_build *build, loader_unit *units, size_t count);

/* The unit that precompiles another's prelude. */
loader_unit loader_prelude_of(const loader_compiler *compiler, const loader_unit *unit);

/* Where the notes for gcov are, if an object was compiled with --coverage. */
const char *loader_notes_of(const char *object);

/* `inputs` are objects and flags. */
asc_status loader_link(const loader_compiler *compiler, loader_list inputs, const char **library);

/* What a library or an object uses but does not define. */
asc_status loader_undefined(const loader_compiler *compiler, const char *path, bool demangled,
                            loader_list *symbols);

#endif
