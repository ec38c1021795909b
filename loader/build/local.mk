loader_sources += \
  loader/build/compiler.c \
  loader/build/compiler.h \
  loader/build/folder.c \
  loader/build/folder.h \
  loader/build/operator.c \
  loader/build/operator.h
