EXTRA_DIST += tests/blockdim/unforked.sh tests/install/outside.sh
AM_TESTS_ENVIRONMENT = export CC='$(CC)' CFLAGS='$(CFLAGS)' MAKE='$(MAKE)';
TESTS += tests/install/outside.sh

TESTS += tests/install/abi.sh
EXTRA_DIST += tests/install/abi.sh tests/install/libasccpu.abi

check_PROGRAMS += tests/ops/large

# A suite for each folder. They link the library's objects, so they can reach its private parts.
if HAVE_CHECK
AM_CPPFLAGS += $(CHECK_CFLAGS)
check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = \
  tests/support/kernel.h \
  tests/support/test.c \
  tests/support/test.h \
  tests/support/values.c \
  tests/support/values.h
tests_libsupport_la_LIBADD = $(CHECK_LIBS)
suite_libraries = tests/libsupport.la libinternal.la

check_PROGRAMS += tests/runtime/suite
TESTS += tests/runtime/suite
tests_runtime_suite_LDADD = $(suite_libraries)
tests_runtime_suite_SOURCES = \
  tests/runtime/compound.c \
  tests/runtime/copy.c \
  tests/runtime/dtype.c \
  tests/runtime/event.c \
  tests/runtime/gemm.c \
  tests/runtime/graph.c \
  tests/runtime/memory.c \
  tests/runtime/queue.c \
  tests/runtime/registers.c \
  tests/runtime/settings.c \
  tests/runtime/simt.c \
  tests/runtime/sort.c \
  tests/runtime/tensor.c \
  tests/runtime/tile.c

check_PROGRAMS += tests/tiling/suite
TESTS += tests/tiling/suite
tests_tiling_suite_LDADD = $(suite_libraries)
tests_tiling_suite_SOURCES = \
  tests/tiling/graph.c \
  tests/tiling/grid.c \
  tests/tiling/plans.c \
  tests/tiling/rounding.c

check_PROGRAMS += tests/blockdim/suite
TESTS += tests/blockdim/suite
tests_blockdim_suite_LDADD = $(suite_libraries)
tests_blockdim_suite_SOURCES = \
  tests/blockdim/guest.c \
  tests/blockdim/kinds.c \
  tests/blockdim/launch.c \
  tests/blockdim/layouts.h \
  tests/blockdim/placement.c \
  tests/blockdim/quota.c \
  tests/blockdim/state.c \
  tests/blockdim/sync.c

TESTS += tests/blockdim/unforked.sh

check_PROGRAMS += tests/ops/exhaustive
tests_ops_exhaustive_LDADD = $(suite_libraries)
tests_ops_exhaustive_SOURCES = tests/ops/rsqrt_every_float.c tests/ops/rsqrt_reference.c

check_PROGRAMS += tests/ops/suite
TESTS += tests/ops/suite
tests_ops_suite_LDADD = $(suite_libraries)
tests_ops_suite_SOURCES = \
  tests/ops/distances.c \
  tests/ops/gcd_fused.c \
  tests/ops/gcd_reference.c \
  tests/ops/gcd_reference.h \
  tests/ops/gcd_staged.c \
  tests/ops/pdist_errors.c \
  tests/ops/pdist_fused.c \
  tests/ops/pdist_reference.c \
  tests/ops/pdist_reference.h \
  tests/ops/pdist_staged.c \
  tests/ops/rsqrt_fused.c \
  tests/ops/rsqrt_reference.c \
  tests/ops/rsqrt_reference.h \
  tests/ops/rsqrt_staged.c \
  tests/ops/split.c \
  tests/ops/staged_chips.h
endif
