library_sources += \
  runtime/registers/compute.c \
  runtime/registers/masks.c \
  runtime/registers/memory.c \
  runtime/registers/minifloat.c \
  runtime/registers/storage.c \
  runtime/registers/unit.c \
  runtime/registers/unit.h \
  runtime/registers/watch.c \
  runtime/registers/watch.h \
  runtime/registers/wide.c \
  runtime/registers/wide_cast.c
