loader_sources = \
  loader/differences.c \
  loader/ending.c \
  loader/ending.h \
  loader/handle.c \
  loader/handle.h \
  loader/handover.c \
  loader/handover.h \
  loader/helper/arguments.c \
  loader/helper/arguments.h \
  loader/helper/call.c \
  loader/helper/call.h \
  loader/helper/describe.c \
  loader/helper/describe.h \
  loader/helper/launch.c \
  loader/helper/launch.h \
  loader/helper/sanitizer.c \
  loader/helper/sanitizer.h \
  loader/helper/serve.c \
  loader/helper/server.c \
  loader/helper/server.h \
  loader/helper/slots.c \
  loader/helper/slots.h \
  loader/helper/watch.c \
  loader/helper/watch.h \
  loader/job.c \
  loader/memory.c \
  loader/memory.h \
  loader/messages.c \
  loader/messages.h \
  loader/process.c \
  loader/process.h \
  loader/protocol.c \
  loader/protocol.h \
  loader/request.h \
  loader/wire.c \
  loader/wire.h

include loader/build/local.mk
include loader/rewrite/local.mk

library_sources += $(loader_sources)
