/* Inside a kernel: Ascend C's high-level calls. docs/library.md has their rules. */
#ifndef ASCCPU_LIBRARY_H
#define ASCCPU_LIBRARY_H

#include <asccpu/axes.h>
#include <asccpu/filter.h>
#include <asccpu/functions.h>
#include <asccpu/layouts.h>
#include <asccpu/norms.h>
#include <asccpu/philox.h>
#include <asccpu/quantize.h>
#include <asccpu/softmax.h>
#include <asccpu/temporary.h>

#endif
