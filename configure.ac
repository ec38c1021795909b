AC_PREREQ([2.69])
AC_INIT([asccpu], [0.1.0])
AC_CONFIG_SRCDIR([include/asccpu/asccpu.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])
AM_MAINTAINER_MODE([enable])

AC_PROG_CC
AM_PROG_AR
LT_INIT

AS_CASE([$host_os], [linux*], [], [AC_MSG_ERROR([asccpu runs on Linux only])])

m4_ifndef([PKG_PROG_PKG_CONFIG],
  [m4_fatal([pkg-config is missing: install pkg-config, then run autoreconf again])])
m4_ifdef([PKG_PROG_PKG_CONFIG], [PKG_PROG_PKG_CONFIG([0.29], [:])])
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing: install pkg-config])])
PKG_INSTALLDIR

AC_OPENMP
AS_IF([test "x$enable_openmp" = xno || test "x$ac_cv_prog_c_openmp" = xunsupported],
  [AC_MSG_ERROR([$CC has no OpenMP: use gcc, or for clang install libomp-dev (Fedora: libomp-devel)])])

PKG_CHECK_MODULES([HWLOC], [hwloc >= 2.1], [],
  [AC_MSG_ERROR([hwloc 2.1 or later is missing: install libhwloc-dev (Fedora: hwloc-devel)])])

PKG_CHECK_MODULES([XXHASH], [libxxhash >= 0.8], [],
  [AC_MSG_ERROR([xxHash 0.8 or later is missing: install libxxhash-dev (Fedora: xxhash-devel)])])

AC_ARG_WITH([sleef],
  [AS_HELP_STRING([--without-sleef], [use libm alone for the vector calls' transcendental functions])])
AS_IF([test "x$with_sleef" != xno],
  [PKG_CHECK_MODULES([SLEEF], [sleef >= 3.5],
    [AC_DEFINE([HAVE_SLEEF], [1], [SLEEF's SIMD math functions are there.])],
    [AS_IF([test "x$with_sleef" = xyes], [AC_MSG_ERROR([SLEEF is missing: install libsleef-dev])])
     AC_MSG_NOTICE([without SLEEF (libsleef-dev), the transcendental vector calls are not SIMD])])])

PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CHECK_PROG([HELP2MAN], [help2man], [help2man])
AM_CONDITIONAL([HAVE_HELP2MAN], [test -n "$HELP2MAN" && test "$cross_compiling" = no])
AM_COND_IF([HAVE_HELP2MAN], [], [AC_MSG_NOTICE([without help2man, there is no manual page])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "x$enable_werror" = xyes], [AC_SUBST([WERROR_CFLAGS], [-Werror])])

AC_ARG_ENABLE([emulated-avx512],
  [AS_HELP_STRING([--enable-emulated-avx512],
    [for tests only: run the AVX-512 sources on an AVX2 CPU, through SIMDe])])
AS_IF([test "x$enable_emulated_avx512" = xyes],
  [AC_CHECK_HEADER([simde/simde-common.h], [],
     [AC_MSG_ERROR([SIMDe is missing: install libsimde-dev])])
   AC_DEFINE([ASC_EMULATED_AVX512], [1], [The AVX-512 sources are built for AVX2, through SIMDe.])])
AM_CONDITIONAL([EMULATED_AVX512], [test "x$enable_emulated_avx512" = xyes])
AM_CONDITIONAL([HOST_X86], [test "$host_cpu" = x86_64])
AM_CONDITIONAL([HOST_ARM], [test "$host_cpu" = aarch64])

AC_CONFIG_FILES([Makefile asccpu.pc asccpu-compat.pc:compat/asccpu-compat.pc.in])
AC_OUTPUT

AS_IF([test "$have_check" = no], [AC_MSG_WARN([
*******************************************************************************
  Check 0.15 or later is missing, so THE TEST SUITES ARE OFF.
  Install check (Fedora: check-devel) and configure again to run them.
*******************************************************************************])])
