/* A caller's operands and attributes, checked against the definition and put in its terms. */
#ifndef ASC_LOADER_HELPER_ARGUMENTS_H
#define ASC_LOADER_HELPER_ARGUMENTS_H

#include "compat/common/descriptor.h"
#include "loader/helper/slots.h"

/* The format of a tensor that the caller gave none for, until a column is chosen. */
enum { LOADER_ANY_FORMAT = -1 };

/* Fills in all of `call` but its launch. The inputs are the first of `slots`. */
asc_status loader_arguments_take(const asc_op *op, const asc_call *given, loader_slots *slots,
                                 asc_op_call *call);

/* Such as "ND"; NULL for an unknown code. */
const char *loader_format_name(int32_t code);

#endif
