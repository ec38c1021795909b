# The command links these too, for `asccpu c++`.
rewriter_sources = \
  loader/rewrite/addresses.c \
  loader/rewrite/arrays.c \
  loader/rewrite/builtins.c \
  loader/rewrite/choices.c \
  loader/rewrite/kernels.c \
  loader/rewrite/launchers.c \
  loader/rewrite/launches.c \
  loader/rewrite/loops.c \
  loader/rewrite/loops.h \
  loader/rewrite/rewrite.c \
  loader/rewrite/rewrite.h \
  loader/rewrite/swaps.c \
  loader/rewrite/tokens.c \
  loader/rewrite/tokens.h \
  loader/rewrite/uniform.c \
  loader/rewrite/waits.c

loader_sources += $(rewriter_sources)
