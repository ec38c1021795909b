loader_sources = \
  loader/memory.c \
  loader/memory.h \
  loader/messages.c \
  loader/messages.h \
  loader/request.h

include loader/build/local.mk
