# Built on request, by ./dev fuzz, in a tree that clang instruments.
EXTRA_PROGRAMS += tests/fuzz/npy tests/fuzz/text
EXTRA_DIST += tests/fuzz/run.sh tests/fuzz/npy.dict tests/fuzz/text.dict tests/fuzz/seeds

# Only the parts of the library that the readers call: instrumenting the rest takes many minutes.
tests_fuzz_text_SOURCES = \
  runtime/core/dtype.c \
  runtime/core/error.c \
  runtime/core/half.c \
  runtime/core/names.c \
  runtime/core/tensor.c \
  tests/fuzz/readers.c \
  tiling/rounding.c
tests_fuzz_text_CPPFLAGS = $(AM_CPPFLAGS)
tests_fuzz_text_LDADD = libcli.la -lm
tests_fuzz_text_LDFLAGS = -Wc,-fsanitize=fuzzer

tests_fuzz_npy_SOURCES = $(tests_fuzz_text_SOURCES)
tests_fuzz_npy_CPPFLAGS = $(AM_CPPFLAGS) -DFUZZ_NPY
tests_fuzz_npy_LDADD = $(tests_fuzz_text_LDADD)
tests_fuzz_npy_LDFLAGS = $(tests_fuzz_text_LDFLAGS)

EXTRA_PROGRAMS += tests/fuzz/rewriter
EXTRA_DIST += tests/fuzz/rewriter.dict
tests_fuzz_rewriter_SOURCES = $(rewriter_sources) tests/fuzz/rewriter.c
tests_fuzz_rewriter_CPPFLAGS = $(AM_CPPFLAGS)
tests_fuzz_rewriter_LDADD =
tests_fuzz_rewriter_LDFLAGS = $(tests_fuzz_text_LDFLAGS)
