/* What a block that uses registers keeps. */
#ifndef ASC_REGISTERS_UNIT_H
#define ASC_REGISTERS_UNIT_H

#include "runtime/core/block.h"

#include <asccpu/reg/types.h>

typedef struct asc_register_state {
    asc_reg_unit unit;
    uint64_t control;
    bool chose_overflow;          /* until the kernel does, a cast to a float does as it is asked */
    struct asc_store_log *stores; /* under the checker */
    unsigned char fetched[2 * ASC_REG_BYTES];
} asc_register_state;

asc_register_state *asc_registers_of(asc_block *block);

#endif
