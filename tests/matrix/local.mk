if HAVE_CHECK
check_PROGRAMS += tests/matrix/suite
TESTS += tests/matrix/suite
tests_matrix_suite_LDADD = $(suite_libraries)
tests_matrix_suite_SOURCES = \
  tests/check/case.c \
  tests/matrix/examples.c \
  tests/matrix/findings.c \
  tests/matrix/matmul.c \
  tests/matrix/mmad.c \
  tests/matrix/model.c \
  tests/matrix/model.h \
  tests/matrix/moves.c \
  tests/matrix/tiling.c
endif
