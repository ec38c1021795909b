# All but main(), for the tests to call.
noinst_LTLIBRARIES += libcli.la
libcli_la_SOURCES = \
  cli/run/memory.c \
  cli/array.c \
  cli/array.h \
  cli/columns.c \
  cli/columns.h \
  cli/commands/build.c \
  cli/commands/cdist.c \
  cli/commands/command.c \
  cli/commands/command.h \
  cli/commands/distances.c \
  cli/commands/distances.h \
  cli/commands/elementwise.c \
  cli/commands/elementwise.h \
  cli/commands/gcd.c \
  cli/commands/info.c \
  cli/commands/new.c \
  cli/commands/pdist.c \
  cli/commands/plan.c \
  cli/commands/plan_sheet.c \
  cli/commands/plan_sheet.h \
  cli/commands/precision.c \
  cli/commands/precision.h \
  cli/commands/rsqrt.c \
  cli/commands/run.c \
  cli/commands/split.c \
  cli/commands/test.c \
  cli/data.c \
  cli/data.h \
  cli/files/drafts.c \
  cli/files/drafts.h \
  cli/files/input.c \
  cli/files/input.h \
  cli/files/npy.c \
  cli/files/npy.h \
  cli/files/output.c \
  cli/files/output.h \
  cli/options.c \
  cli/options.h \
  cli/progress.c \
  cli/progress.h \
  cli/report.c \
  cli/report.h \
  cli/run/attributes.c \
  cli/run/attributes.h \
  cli/run/compare.c \
  cli/run/compare.h \
  cli/run/explain.c \
  cli/run/explain.h \
  cli/run/findings.c \
  cli/run/findings.h \
  cli/run/operands.c \
  cli/run/operands.h \
  cli/run/session.c \
  cli/run/session.h \
  cli/run/tensors.c \
  cli/run/tensors.h \
  cli/text/cells.c \
  cli/text/cells.h \
  cli/text/element.c \
  cli/text/element.h \
  cli/text/header.c \
  cli/text/header.h \
  cli/text/layout.c \
  cli/text/layout.h \
  cli/text/number.c \
  cli/text/number.h \
  cli/text/print.c \
  cli/text/print.h \
  cli/text/survey.c \
  cli/text/survey.h \
  cli/text/table.c \
  cli/text/table.h

template_files = \
  cli/template/op_host/NAME.cpp.in \
  cli/template/op_kernel/NAME.cpp.in \
  cli/template/op_kernel/NAME_tiling.h.in \
  cli/template/tests/assets/golden.py.in
nobase_dist_pkgdata_DATA = $(template_files) cli/gdb/printers.py $(python_testing)

# In a build folder the command finds those files through links.
all-local: share/asccpu/python/asccpu
share/asccpu/python/asccpu:
	$(AM_V_GEN)rm -rf share && $(MKDIR_P) share/asccpu/cli share/asccpu/python && \
	  $(LN_S) '$(abs_srcdir)/cli/template' '$(abs_srcdir)/cli/gdb' share/asccpu/cli && \
	  $(LN_S) '$(abs_srcdir)/python/asccpu' $@
CLEANFILES += share/asccpu/cli/template share/asccpu/cli/gdb share/asccpu/python/asccpu

bin_PROGRAMS += asccpu
asccpu_SOURCES = cli/main.c
# An installed tree still works when it has moved, as pip's has.
asccpu_LDFLAGS = -Wl,-rpath,'$$ORIGIN/../lib'
asccpu_LDADD = libcli.la libasccpu.la -lm

EXTRA_DIST += cli/asccpu.h2m
if HAVE_HELP2MAN
man_MANS = cli/asccpu.1
CLEANFILES += cli/asccpu.1
cli/asccpu.1: asccpu$(EXEEXT) cli/asccpu.h2m
	$(AM_V_GEN)$(HELP2MAN) --no-info --help-option='help all' --include=$(srcdir)/cli/asccpu.h2m \
	  --output=$@ ./asccpu$(EXEEXT)
endif
EXTRA_DIST += perf/command
