loader_sources += \
  loader/build/cache.c \
  loader/build/cache.h \
  loader/build/commands.c \
  loader/build/commands.h \
  loader/build/compiler.c \
  loader/build/compiler.h \
  loader/build/coverage.c \
  loader/build/coverage.h \
  loader/build/dialects.c \
  loader/build/dialects.h \
  loader/build/entry.c \
  loader/build/entry.h \
  loader/build/failure.c \
  loader/build/failure.h \
  loader/build/files.c \
  loader/build/files.h \
  loader/build/folder.c \
  loader/build/folder.h \
  loader/build/host.c \
  loader/build/host.h \
  loader/build/includes.c \
  loader/build/includes.h \
  loader/build/kernel.c \
  loader/build/kernel.h \
  loader/build/keys.c \
  loader/build/keys.h \
  loader/build/members.c \
  loader/build/members.h \
  loader/build/neighbours.c \
  loader/build/neighbours.h \
  loader/build/operator.c \
  loader/build/operator.h \
  loader/build/quirks.c \
  loader/build/quirks.h \
  loader/build/recipe.c \
  loader/build/recipe.h \
  loader/build/survey.c \
  loader/build/survey.h \
  loader/build/task.c \
  loader/build/task.h \
  loader/build/text.c \
  loader/build/text.h \
  loader/build/tools.c \
  loader/build/tools.h \
  loader/build/units.c \
  loader/build/units.h \
  loader/build/variants.c \
  loader/build/wrapper.c \
  loader/build/wrapper.h

noinst_PROGRAMS += loader/build/precompile
loader_build_precompile_LDADD = libinternal.la
