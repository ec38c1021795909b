/* What Ascend C calls the functions and parameters of the C API, for reports to its authors. */
#ifndef ASC_CORE_VOCABULARY_H
#define ASC_CORE_VOCABULARY_H

#include <asccpu/event.h>

typedef struct asc_call_text {
    char text[64];
} asc_call_text;

/* The call as its author wrote it. A name that is not the C API's stays as it is. */
asc_call_text asc_call_in_words(const char *call, bool is_ascend_c);
const char *asc_parameter_in_words(const char *parameter, bool is_ascend_c);

/* Such as "SetFlag<HardEvent::MTE2_V>". */
const char *asc_flag_call_name(asc_event event, bool is_set);

#endif
