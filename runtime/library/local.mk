library_sources += \
  runtime/library/announce.c \
  runtime/library/filter.c \
  runtime/library/frame.c \
  runtime/library/frame.h \
  runtime/library/functions.c \
  runtime/library/layouts.c \
  runtime/library/loops.h \
  runtime/library/norms.c \
  runtime/library/philox.c \
  runtime/library/quantize.c \
  runtime/library/reductions.c \
  runtime/library/rules.c \
  runtime/library/rules.h \
  runtime/library/shadow.c \
  runtime/library/sizes.c \
  runtime/library/softmax.c \
  runtime/library/top_k.c \
  runtime/library/welford.c

simd_sources += runtime/library/simd_loops.c
