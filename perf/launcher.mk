noinst_PROGRAMS += perf/crowding perf/demo perf/overheads perf/waits
perf_demo_LDADD = libcli.la libasccpu.la -lm
TESTS += perf/demo

noinst_PROGRAMS += perf/kernels
perf_kernels_SOURCES = perf/kernels.c examples/vector_add_kernel.c
EXTRA_DIST += perf/compare-builds perf/compare-kernels perf/compare-stand-ins perf/stand_ins
EXTRA_DIST += perf/950 perf/compare-950
EXTRA_DIST += perf/compare-kernels perf/compare-stand-ins perf/stand_ins

noinst_PROGRAMS += perf/matmul
perf_matmul_SOURCES = perf/matmul.c examples/matmul_kernel.c
EXTRA_DIST += perf/compare-matmul

noinst_PROGRAMS += perf/observers
