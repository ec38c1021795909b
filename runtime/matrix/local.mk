library_sources += \
  runtime/matrix/address.c \
  runtime/matrix/copy.c \
  runtime/matrix/fixpipe.c \
  runtime/matrix/image.c \
  runtime/matrix/lines.h \
  runtime/matrix/load.c \
  runtime/matrix/matmul.c \
  runtime/matrix/matmul.h \
  runtime/matrix/matmul_batch.c \
  runtime/matrix/matmul_job.c \
  runtime/matrix/matmul_tile.c \
  runtime/matrix/mmad.c \
  runtime/matrix/operand.c \
  runtime/matrix/operand.h \
  runtime/matrix/product.c \
  runtime/matrix/product.h \
  runtime/matrix/result.c \
  runtime/matrix/result.h \
  runtime/matrix/route.c \
  runtime/matrix/route.h \
  runtime/matrix/spoiled.c \
  runtime/matrix/state.c \
  runtime/matrix/state.h \
  runtime/matrix/view.h
simd_sources += runtime/matrix/simd_lines.c
