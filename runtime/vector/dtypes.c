#include "runtime/vector/dtypes.h"

#include <stdio.h>

void asc_refuse_dtype(asc_block *block, uint32_t dtype, uint32_t set)
{
    char names[ASC_MESSAGE_BYTES / 4] = "";
    size_t used = 0;
    asc_operand_size(block, dtype, "an operand");
    for (; set; set &= set - 1)
        used += (size_t)snprintf(names + used, sizeof names - used, " %s",
                                 asc_dtype_name((asc_dtype)__builtin_ctz(set)));
    asc_fault(block, ASC_ERR_DTYPE, "on platform %s this call has no %s; it has%s",
              block->launch->chip->name, asc_dtype_name((asc_dtype)dtype), used ? names : " none");
}
