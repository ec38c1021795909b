EXTRA_DIST += examples/operators tests/compat/misfit tests/compat/repository tests/compat/adapters.cpp
EXTRA_DIST += tests/compat/calls tests/compat/calls.sh
TESTS += tests/compat/calls.sh
CLEANFILES += tests/compat/kernel-calls

EXTRA_DIST += tests/compat/shortcuts.cpp tests/compat/shortcuts.sh
TESTS += tests/compat/shortcuts.sh
CLEANFILES += tests/compat/inline-calls

if HAVE_CHECK
check_PROGRAMS += tests/compat/suite
TESTS += tests/compat/suite
tests_compat_suite_LDADD = libcli.la $(suite_libraries)
EXTRA_tests_compat_suite_DEPENDENCIES = asccpu$(EXEEXT) $(noinst_DATA)
tests_compat_suite_SOURCES = \
  tests/cli/shell.c \
  tests/compat/builds.c \
  tests/compat/examples.c \
  tests/compat/flaws.c \
  tests/compat/operators.c \
  tests/compat/operators.h
endif
