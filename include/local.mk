asccpuincludedir = $(includedir)/asccpu
asccpuinclude_HEADERS = \
  include/asccpu/aclnn.h \
  include/asccpu/asccpu.h \
  include/asccpu/axes.h \
  include/asccpu/base.h \
  include/asccpu/block.h \
  include/asccpu/cast.h \
  include/asccpu/check.h \
  include/asccpu/chip.h \
  include/asccpu/compare.h \
  include/asccpu/compound.h \
  include/asccpu/copy.h \
  include/asccpu/distance.h \
  include/asccpu/dequant.h \
  include/asccpu/device.h \
  include/asccpu/dtype.h \
  include/asccpu/event.h \
  include/asccpu/extent.h \
  include/asccpu/filter.h \
  include/asccpu/functions.h \
  include/asccpu/global.h \
  include/asccpu/graph.h \
  include/asccpu/grid.h \
  include/asccpu/launch.h \
  include/asccpu/layouts.h \
  include/asccpu/library.h \
  include/asccpu/library_calls.h \
  include/asccpu/loader.h \
  include/asccpu/matmul.h \
  include/asccpu/matmul_tiling.h \
  include/asccpu/matrix.h \
  include/asccpu/matrix_copy.h \
  include/asccpu/memory.h \
  include/asccpu/multi_copy.h \
  include/asccpu/mutex.h \
  include/asccpu/narrow.h \
  include/asccpu/minifloat.h \
  include/asccpu/norms.h \
  include/asccpu/ops.h \
  include/asccpu/philox.h \
  include/asccpu/plan.h \
  include/asccpu/platform.h \
  include/asccpu/pool.h \
  include/asccpu/print.h \
  include/asccpu/quantize.h \
  include/asccpu/queue.h \
  include/asccpu/rearrange.h \
  include/asccpu/reduce.h \
  include/asccpu/reg.h \
  include/asccpu/ref.h \
  include/asccpu/registers.h \
  include/asccpu/scalar.h \
  include/asccpu/simt.h \
  include/asccpu/softmax.h \
  include/asccpu/sort.h \
  include/asccpu/sync.h \
  include/asccpu/special.h \
  include/asccpu/temporary.h \
  include/asccpu/tensor.h \
  include/asccpu/tensor_list.h \
  include/asccpu/threads.h \
  include/asccpu/tile.h \
  include/asccpu/tiling.h \
  include/asccpu/vector.h \
  include/asccpu/wide.h

regincludedir = $(asccpuincludedir)/reg
reginclude_HEADERS = \
  include/asccpu/reg/arithmetic.h \
  include/asccpu/reg/cast.h \
  include/asccpu/reg/chunk.h \
  include/asccpu/reg/floats.h \
  include/asccpu/reg/masks.h \
  include/asccpu/reg/memory.h \
  include/asccpu/reg/reduce.h \
  include/asccpu/reg/shuffle.h \
  include/asccpu/reg/types.h
