/* Inside a kernel: the 256-byte vector registers of 950 and host.
 *
 * A call on a register is a few instructions, so these calls are inline code on the compiler's
 * vector types, as wide as its flags allow: build with -O2 -march=native, and a register loop
 * becomes a SIMD loop. That is also why asccpu.h leaves this header out.
 *
 * Operations, lane types and widths should be constants. Any operand may also be the result. */
#ifndef ASCCPU_REG_H
#define ASCCPU_REG_H

#include <asccpu/reg/arithmetic.h>
#include <asccpu/reg/cast.h>
#include <asccpu/reg/masks.h>
#include <asccpu/reg/memory.h>
#include <asccpu/reg/reduce.h>
#include <asccpu/reg/shuffle.h>

#endif
