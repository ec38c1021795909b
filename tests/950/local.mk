TESTS += tests/950/calls.sh tests/950/loops.sh tests/950/programs.sh
EXTRA_DIST += tests/950
CLEANFILES += tests/950/calls
