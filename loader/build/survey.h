/* What a kernel tells its compiler through macros: its tiling keys, template parameters, tiling
 * data and kinds of core. They are read from its preprocessed text, in which those macros stand as
 * they were written. */
#ifndef ASC_LOADER_BUILD_SURVEY_H
#define ASC_LOADER_BUILD_SURVEY_H

#include "loader/build/operator.h"

/* One compilation of the kernel. */
typedef struct {
    const loader_operator *loaded;
    const loader_signature *signature;
    uint64_t key;
} loader_variant;

typedef struct {
    const char *text;
    loader_list tokens;
    loader_list files; /* the author's, that it may include */
    loader_entry entry;
    const char *digest; /* of all that it was made from */
    loader_unit unit;   /* has the folders to search */
} loader_survey;

/* The flags and the prelude of a kernel's source. */
loader_unit loader_kernel_unit(const loader_request *request, const asc_chip *chip, asc_core core);

/* The macros for its dtypes, formats and key. */
const char *loader_variant_macros(const loader_variant *variant);

asc_status loader_survey_take(loader_build *build, const loader_variant *variant, asc_core core,
                              loader_survey *survey);

/* The arguments of the next use of `macro` from `*at` on, or NULL. */
const loader_list *loader_survey_next(const loader_survey *survey, const char *macro, size_t *at);

/* Whether one of its files has any of `texts`. */
bool loader_survey_mentions(const loader_survey *survey, const char *texts);

/* Whether the tokens are a number, a bool, or the name of a dtype or format, or arithmetic on
 * those. */
bool loader_evaluate(loader_list tokens, uint64_t *value);

#endif
