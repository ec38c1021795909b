library_sources += \
  runtime/simt/atomics.c \
  runtime/simt/loops.c \
  runtime/simt/loops.h \
  runtime/simt/raw.c \
  runtime/simt/scheduler.c \
  runtime/simt/scheduler.h \
  runtime/simt/simt.c \
  runtime/simt/special.c \
  runtime/simt/state.c \
  runtime/simt/state.h \
  runtime/simt/update.c \
  runtime/simt/update.h \
  runtime/simt/warp.c \
  runtime/simt/watch.h
