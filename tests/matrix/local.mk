if HAVE_CHECK
check_PROGRAMS += tests/matrix/suite
TESTS += tests/matrix/suite
tests_matrix_suite_LDADD = $(suite_libraries)
tests_matrix_suite_SOURCES = \
  tests/matrix/tiling.c
endif
