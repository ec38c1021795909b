noinst_PROGRAMS += perf/bench
perf_bench_LDADD = libinternal.la
perf_bench_SOURCES = \
  perf/benchmark/arrays.c \
  perf/benchmark/arrays.h \
  perf/benchmark/case.c \
  perf/benchmark/case.h \
  perf/benchmark/machine.c \
  perf/benchmark/machine.h \
  perf/benchmark/main.c \
  perf/benchmark/verify.c \
  perf/benchmark/verify.h \
  perf/benchmark/workload.c \
  perf/benchmark/workload.h

EXTRA_DIST += \
  perf/compare \
  perf/harness/__init__.py \
  perf/harness/cases.py \
  perf/harness/contenders.py \
  perf/harness/distances.py \
  perf/harness/embeddings.py \
  perf/harness/peers.py \
  perf/harness/report.py \
  perf/harness/results.py \
  perf/harness/suites.py \
  perf/sweep-cores \
  perf/update-page
EXTRA_DIST += perf/build-time
