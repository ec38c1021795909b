/* Which instruction set this CPU runs best. */
#ifndef ASC_CORE_ISA_H
#define ASC_CORE_ISA_H

#include <asccpu/chip.h>

asc_isa asc_best_isa(void);

#endif
