python_package = \
  python/asccpu/__init__.py \
  python/asccpu/_distances.py \
  python/asccpu/_launch.py \
  python/asccpu/_native.pyi \
  python/asccpu/_operands.py \
  python/asccpu/_operators.py \
  python/asccpu/dask.py \
  python/asccpu/py.typed \
  python/asccpu/torch.py
EXTRA_DIST += $(python_package) perf/binding pyproject.toml setup.py

# The extension module holds the whole library. It is built on request, by setup.py or ./dev, for
# the interpreter that they name in PYTHON.
PYTHON = python3
EXTRA_LTLIBRARIES = python/_native.la
CLEANFILES += $(EXTRA_LTLIBRARIES)
python__native_la_SOURCES = \
  python/native/convert.c \
  python/native/convert.h \
  python/native/module.c \
  python/native/pieces.c \
  python/native/pieces.h
python__native_la_CPPFLAGS = $(AM_CPPFLAGS) \
  -isystem "$$('$(PYTHON)' -c 'import sysconfig; print(sysconfig.get_path("include"))')"
python__native_la_LIBADD = libinternal.la
python__native_la_LDFLAGS = -module -avoid-version -shared -rpath /nowhere -Wl,-z,nodelete \
  -Wl,-Bsymbolic-functions

# An importable package in python/staging, made of links, for the tests and the benchmark.
.PHONY: python-staging
python-staging: python/_native.la
	$(AM_V_GEN)rm -rf python/staging && $(MKDIR_P) python/staging/asccpu && \
	  for file in $(python_package); do \
	    $(LN_S) '$(abs_srcdir)'/$$file python/staging/asccpu || exit; \
	  done && $(LN_S) ../../.libs/_native.so python/staging/asccpu
