# What `asccpu test` runs. It needs no extension module, and is installed with the command.
python_testing = \
  python/asccpu/_abi.py \
  python/asccpu/_definition.py \
  python/asccpu/_dtypes.py \
  python/asccpu/_handle.py \
  python/asccpu/_loading.py \
  python/asccpu/_operands.py \
  python/asccpu/_options.py \
  python/asccpu/testing/__init__.py \
  python/asccpu/testing/_arrays.py \
  python/asccpu/testing/_case.py \
  python/asccpu/testing/_choices.py \
  python/asccpu/testing/_command.py \
  python/asccpu/testing/_compare.py \
  python/asccpu/testing/_generator.py \
  python/asccpu/testing/_judge.py \
  python/asccpu/testing/_kit.py \
  python/asccpu/testing/_layout.py \
  python/asccpu/testing/_maker.py \
  python/asccpu/testing/_recipes.py \
  python/asccpu/testing/_reference.py \
  python/asccpu/testing/_repeat.py \
  python/asccpu/testing/_report.py \
  python/asccpu/testing/_session.py \
  python/asccpu/testing/_sheets.py \
  python/asccpu/testing/_shipped.py \
  python/asccpu/testing/_start.py \
  python/asccpu/testing/_tables.py

python_package = \
  $(python_testing) \
  python/asccpu/__init__.py \
  python/asccpu/_distances.py \
  python/asccpu/_launch.py \
  python/asccpu/_native.pyi \
  python/asccpu/_operators.py \
  python/asccpu/dask.py \
  python/asccpu/py.typed \
  python/asccpu/torch.py
EXTRA_DIST += $(python_package) python/_asccpu_command.py perf/binding perf/loading pyproject.toml setup.py

# The extension module is built on request, by setup.py or ./dev, for the interpreter that they
# name in PYTHON.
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
python__native_la_LIBADD = libasccpu.la -lm
python__native_la_LDFLAGS = -module -avoid-version -shared -rpath /module \
  -Wl,-rpath,'$$ORIGIN/toolkit/lib'

# For setup.py, which sets DESTDIR.
.PHONY: install-for-python
install-for-python: python/_native.la install-exec install-data
	$(MKDIR_P) '$(DESTDIR)/module'
	$(LIBTOOL) --mode=install $(INSTALL) python/_native.la '$(DESTDIR)/module'

# An importable package in python/staging, made of links, for the tests and the benchmark.
.PHONY: python-staging
python-staging: python/_native.la asccpu$(EXEEXT) share/asccpu/python/asccpu $(noinst_DATA)
	$(AM_V_GEN)rm -rf python/staging && $(MKDIR_P) python/staging/asccpu/testing && \
	  for file in $(python_package); do \
	    $(LN_S) '$(abs_srcdir)'/$$file python/staging/$${file#python/} || exit; \
	  done && $(LN_S) ../../.libs/_native.so python/staging/asccpu
