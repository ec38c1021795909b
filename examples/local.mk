# Each example verifies its own result, so `make check` runs them all.
examples = \
  examples/graph \
  examples/neighbours \
  examples/relay \
  examples/softmax \
  examples/sum \
  examples/vector_add
check_PROGRAMS += $(examples)
TESTS += $(examples) tests/examples.sh
EXTRA_DIST += examples/example.h tests/examples.sh
examples_vector_add_SOURCES = \
  examples/vector_add.c \
  examples/vector_add_kernel.c \
  examples/vector_add_kernel.h

EXTRA_DIST += examples/programs
