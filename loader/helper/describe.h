/* An operator's definition and a call's outcome, in the public structs. */
#ifndef ASC_LOADER_HELPER_DESCRIBE_H
#define ASC_LOADER_HELPER_DESCRIBE_H

#include "loader/helper/call.h"
#include "runtime/core/fault_log.h"

const asc_definition *loader_describe(const loader_operator *loaded, bool lists_keys);

void loader_describe_outputs(const asc_op *op, const asc_op_call *call, asc_call_result *result);

asc_status loader_describe_tiling(const loader_operator *loaded, const loader_signature *signature,
                                  const asc_op_tiling *tiling, asc_call_result *result);

/* After a launch that gave `status`. */
void loader_describe_findings(asc_status status, bool was_checked, const asc_fault_log *log,
                              asc_call_result *result);

/* The kernel calls the first before each InitBuffer; the second gives what block 0 took. */
void loader_note_buffer(asc_site site, const char *position, uint32_t count, uint64_t bytes);
const char *loader_describe_ub(uint64_t ub_bytes);

#endif
