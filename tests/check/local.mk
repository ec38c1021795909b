if HAVE_CHECK
check_PROGRAMS += tests/check/suite
TESTS += tests/check/suite
tests_check_suite_LDADD = $(suite_libraries)
tests_check_suite_SOURCES = \
  tests/check/blocks.c \
  tests/check/bounds.c \
  tests/check/cache.c \
  tests/check/case.c \
  tests/check/case.h \
  tests/check/chips.c \
  tests/check/hand_overs.c \
  tests/check/model.c \
  tests/check/library.c \
  tests/check/operators.c \
  tests/check/outputs.c \
  tests/check/overlap.c \
  tests/check/pipes.c \
  tests/check/programs.c \
  tests/check/programs.h \
  tests/check/queues.c \
  tests/check/report.c \
  tests/check/span.c \
  tests/check/trace.c \
  tests/check/undefined.c

# Only `./dev mutate` builds this one.
EXTRA_PROGRAMS += tests/check/mutation/run
tests_check_mutation_run_LDFLAGS = \
  -Wl,--wrap=asc_alloc_tensor_at \
  -Wl,--wrap=asc_binary_at \
  -Wl,--wrap=asc_binary_scalar_at \
  -Wl,--wrap=asc_cast_at \
  -Wl,--wrap=asc_copy_in_at \
  -Wl,--wrap=asc_copy_in_pad_at \
  -Wl,--wrap=asc_copy_out_at \
  -Wl,--wrap=asc_copy_out_pad_at \
  -Wl,--wrap=asc_deque_at \
  -Wl,--wrap=asc_duplicate_at \
  -Wl,--wrap=asc_enque_at \
  -Wl,--wrap=asc_free_tensor_at \
  -Wl,--wrap=asc_launch \
  -Wl,--wrap=asc_pipe_barrier_at \
  -Wl,--wrap=asc_reduce_at \
  -Wl,--wrap=asc_set_flag_at \
  -Wl,--wrap=asc_sync_all_at \
  -Wl,--wrap=asc_unary_at \
  -Wl,--wrap=asc_wait_flag_at
tests_check_mutation_run_LDADD = $(suite_libraries)
tests_check_mutation_run_SOURCES = \
  examples/vector_add_kernel.c \
  tests/check/mutation/calls.c \
  tests/check/mutation/example_graph.c \
  tests/check/mutation/example_softmax.c \
  tests/check/mutation/example_sum.c \
  tests/check/mutation/example_vector_add.c \
  tests/check/mutation/mutation.h \
  tests/check/mutation/run.c \
  tests/check/mutation/subjects.c
endif

TESTS += tests/check/relay.sh
EXTRA_DIST += tests/check/relay.sh tests/check/without_flag.c
