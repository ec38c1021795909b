// What only the 950 has. kernel.h includes it for that chip.
#ifndef ASCCPU_COMPAT_950_950_H
#define ASCCPU_COMPAT_950_950_H

#include "../registers/raw_memory.h"
#include "../simt/bits.h"
#include "../simt/constants.h"
#include "../simt/functions.h"
#include "../simt/loops.h"
#include "../simt/together.h"
#include "limits.h"
#include "raw.h"
#include "tensors.h"

#endif
