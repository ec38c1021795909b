/* What a block keeps once it uses the 950's registers, the special ones included. */
#ifndef ASC_REGISTERS_UNIT_H
#define ASC_REGISTERS_UNIT_H

#include "runtime/core/block.h"

#include <asccpu/multi_copy.h>
#include <asccpu/reg/types.h>

typedef struct asc_register_state {
    asc_reg_unit unit;
    uint64_t control;
    bool chose_overflow;          /* until the kernel does, a cast to a float does as it is asked */
    struct asc_store_log *stores; /* under the checker */
    struct asc_mutex *mutexes;    /* likewise */
    uint32_t reserved_mutexes;
    asc_copy_loop loops[2][2]; /* by direction and level */
    bool loops_run[2];
    asc_axis_registers axes;
    unsigned char *sources; /* room for a copy of two tensors */
    unsigned char fetched[2 * ASC_REG_BYTES];
} asc_register_state;

asc_register_state *asc_registers_of(asc_block *block);

#endif
