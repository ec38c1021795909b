EXTRA_DIST += tests/programs/cube.asc
EXTRA_DIST += tests/programs/launches.asc tests/programs/ramp tests/programs/two_phase.c

if HAVE_CHECK
check_PROGRAMS += tests/programs/suite
TESTS += tests/programs/suite
tests_programs_suite_CPPFLAGS = $(AM_CPPFLAGS) -DASC_KEEP_EXIT_STATUS
tests_programs_suite_LDADD = libcli.la $(suite_libraries)
EXTRA_tests_programs_suite_DEPENDENCIES = asccpu$(EXEEXT) $(noinst_DATA)
tests_programs_suite_SOURCES = \
  tests/cli/shell.c \
  tests/compat/operators.c \
  tests/programs/acl.c \
  tests/programs/builds.c \
  tests/programs/findings.c
endif
