check_PROGRAMS += tests/docs/constraints tests/docs/findings
TESTS += tests/docs/manual.sh
EXTRA_DIST += tests/docs/kernels.awk tests/docs/manual.sh
CLEANFILES += tests/docs/kernels.c
tests_docs_constraints_CFLAGS = $(AM_CFLAGS)
tests_docs_constraints_SOURCES = runtime/vector/constraint_table.c tests/docs/constraints.c
tests_docs_findings_SOURCES = tests/docs/findings.c tests/docs/scene.h
nodist_tests_docs_findings_SOURCES = tests/docs/kernels.c

tests/docs/kernels.c: tests/docs/kernels.awk docs/checker.md
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	  $(AWK) -f $(srcdir)/tests/docs/kernels.awk $(srcdir)/docs/checker.md >$@.part && mv $@.part $@
