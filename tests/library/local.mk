if HAVE_CHECK
check_PROGRAMS += tests/library/suite
TESTS += tests/library/suite
tests_library_suite_LDADD = $(suite_libraries)
tests_library_suite_SOURCES = \
  tests/library/axes.c \
  tests/library/filter.c \
  tests/library/functions.c \
  tests/library/layouts.c \
  tests/library/norms.c \
  tests/library/operand.c \
  tests/library/operand.h \
  tests/library/philox.c \
  tests/library/quantize.c \
  tests/library/sizes.c \
  tests/library/softmax.c
endif
