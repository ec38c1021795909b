library_sources += \
  device/allocations.c \
  device/allocations.h \
  device/arguments.c \
  device/arguments.h \
  device/context.c \
  device/findings.c \
  device/findings.h \
  device/journal.c \
  device/journal.h \
  device/launch.c \
  device/launch.h \
  device/pending.c \
  device/pending.h \
  device/signals.c \
  device/signals.h \
  device/state.c \
  device/state.h \
  device/stream.c \
  device/transfer.c
