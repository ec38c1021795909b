/* Tiling keys, and the template arguments that they spell. */
#ifndef ASC_LOADER_BUILD_KEYS_H
#define ASC_LOADER_BUILD_KEYS_H

#include "loader/build/survey.h"

typedef struct {
    loader_list names, values; /* of the entry's template arguments */
    const char *kernel_type;   /* the number of an ASCENDC_TPL_* kind, or NULL */
    const char *tiling_struct; /* or NULL */
    bool is_left_out;          /* of ASCENDC_TPL_SEL, so that a device would have no such kernel */
} loader_choice;

asc_status loader_key_decode(const loader_survey *survey, const loader_variant *variant,
                             loader_choice *choice);

/* Adds the first `most` keys that the kernel knows for these dtypes, in decimal. */
asc_status loader_keys_list(const loader_survey *survey, const loader_variant *variant, size_t most,
                            loader_list *keys);

#endif
