/* The checker as an observer: it passes each record and notice on to the families of findings. */
#ifndef ASC_CHECKER_OBSERVER_H
#define ASC_CHECKER_OBSERVER_H

#include "runtime/core/observer.h"

extern const asc_observer asc_checker;

/* Gives an open memory its shadow, all undefined. False if memory is out. */
bool asc_check_open_memory(asc_block *block, asc_memory memory);

#endif
