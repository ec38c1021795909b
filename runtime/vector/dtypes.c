/* What a call takes: its number of sources, and the message for a dtype that it lacks. */
#include "runtime/vector/dtypes.h"

#include <asccpu/vector.h>

#include <stdio.h>

asc_dtype_names asc_dtype_list(uint32_t set)
{
    asc_dtype_names names = {" none"};
    for (size_t used = 0; set; set &= set - 1)
        used += (size_t)snprintf(names.text + used, sizeof names.text - used, " %s",
                                 asc_dtype_name((asc_dtype)__builtin_ctz(set)));
    return names;
}

void asc_refuse_dtype(asc_block *block, uint32_t dtype, uint32_t set)
{
    asc_operand_size(block, dtype, "an operand");
    asc_fault_as(block, ASC_ERR_DTYPE, ASC_FINDING_UNSUPPORTED,
                 "on platform %s this call has no %s; it has%s", block->launch->chip->name,
                 asc_dtype_name((asc_dtype)dtype), asc_dtype_list(set).text);
}

uint32_t asc_vector_op_sources(asc_vector_op op)
{
#define SOURCES(constant, value, name, sources, classic, wide) [constant] = (sources),
    static const uint8_t counts[] = {ASC_VECTOR_OP_TABLE(SOURCES)};
    return (unsigned)op < sizeof counts ? counts[op] : 0;
}
