ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include $(HWLOC_CFLAGS) $(XXHASH_CFLAGS) $(SLEEF_CFLAGS)
# Compilers fuse multiply and add differently, so the sources spell out each FMA.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-math-errno -fno-trapping-math \
  -fvisibility=hidden \
  -fstack-clash-protection $(OPENMP_CFLAGS) $(WERROR_CFLAGS) -Wall -Wextra -Wshadow -Wvla \
  -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wno-missing-field-initializers

# Each file is compiled once, and the static library is made of the same objects.
AM_LIBTOOLFLAGS = --tag=disable-static

LDADD = libasccpu.la -lm

# Each folder's local.mk adds to these. simd_sources are compiled once for each ISA.
library_sources =
simd_sources =
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
noinst_LTLIBRARIES =
TESTS =
EXTRA_PROGRAMS =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = LICENSE README.md CONTRIBUTING.md dev docs scripts

include include/local.mk
include runtime/local.mk
include runtime/registers/local.mk
include runtime/simt/local.mk
include runtime/library/local.mk
include runtime/matrix/local.mk
include tiling/local.mk
include checker/local.mk
include blockdim/local.mk
include ops/local.mk
include device/local.mk
include loader/local.mk
include aclnn/local.mk
include cli/local.mk
include cli/cxx/local.mk
include python/local.mk
include compat/local.mk
include compat/cmake/local.mk
include compat/toolkit/local.mk
include compat/950/local.mk
include compat/intrinsics/local.mk
include examples/local.mk
include perf/local.mk
include perf/launcher.mk
include tests/local.mk
include tests/hosts/local.mk
include tests/vector/local.mk
include tests/library/local.mk
include tests/matrix/local.mk
include tests/check/local.mk
include tests/cli/local.mk
include tests/compat/local.mk
include tests/docs/local.mk
include tests/fuzz/local.mk
include tests/programs/local.mk
include tests/950/local.mk
include tests/python/local.mk

noinst_LTLIBRARIES += libscalar.la
libscalar_la_SOURCES = $(simd_sources)
libscalar_la_CFLAGS = $(AM_CFLAGS) -DASC_SIMD_SCALAR
isa_libraries = libscalar.la

if HOST_X86
avx2_flags = -mavx2 -mfma -mf16c -mbmi -mbmi2
if EMULATED_AVX512
avx512_flags = $(avx2_flags) -Wno-psabi
else
avx512_flags = $(avx2_flags) -mavx512f -mavx512bw -mavx512cd -mavx512dq -mavx512vl
endif
noinst_LTLIBRARIES += libavx2.la libavx512.la
libavx2_la_SOURCES = $(simd_sources)
libavx2_la_CFLAGS = $(AM_CFLAGS) -DASC_SIMD_AVX2 $(avx2_flags)
libavx512_la_SOURCES = $(simd_sources)
libavx512_la_CFLAGS = $(AM_CFLAGS) -DASC_SIMD_AVX512 $(avx512_flags)
isa_libraries += libavx2.la libavx512.la
endif

if HOST_ARM
noinst_LTLIBRARIES += libneon.la
libneon_la_SOURCES = $(simd_sources)
libneon_la_CFLAGS = $(AM_CFLAGS) -DASC_SIMD_NEON
isa_libraries += libneon.la
endif

# The whole library with its private symbols still visible, for the tests.
noinst_LTLIBRARIES += libinternal.la
libinternal_la_SOURCES = $(library_sources)
libinternal_la_LIBADD = $(isa_libraries) $(HWLOC_LIBS) $(XXHASH_LIBS) $(SLEEF_LIBS) -lm

lib_LTLIBRARIES = libasccpu.la
libasccpu_la_SOURCES =
libasccpu_la_LIBTOOLFLAGS =
libasccpu_la_LIBADD = libinternal.la
# OpenMP's workers and our fork handlers outlive dlclose, so the code must stay mapped.
libasccpu_la_LDFLAGS = -version-info 0:0:0 -no-undefined -Wl,-z,nodelete -Wl,-Bsymbolic-functions

pkgconfig_DATA = asccpu.pc asccpu-compat.pc
