// How another build lists its kernels. Of its constructors, only those with a priority are kept.
// GCC loses a priority in a precompiled header, so this one follows the prelude.
#ifndef ASCCPU_COMPAT_PROGRAM_LISTED_H
#define ASCCPU_COMPAT_PROGRAM_LISTED_H

#include "launch.h"

template <asc_program::Purpose purpose, uint64_t UNIT, typename Own> struct asc_program::Listed {
    __attribute__((init_priority(101))) static inline OtherBuild build{purpose, UNIT, Own::name(),
                                                                       Own::run};
};

#endif
