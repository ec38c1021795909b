# Each example verifies its own result, so `make check` runs them all.
examples = \
  examples/attention \
  examples/graph \
  examples/matmul \
  examples/neighbours \
  examples/relay \
  examples/softmax \
  examples/sum \
  examples/vector_add
check_PROGRAMS += $(examples)
TESTS += $(examples) tests/examples.sh
EXTRA_DIST += examples/example.h tests/examples.sh
examples_attention_SOURCES = examples/attention.c examples/matmul_kernel.c
examples_matmul_SOURCES = examples/matmul.c examples/matmul_kernel.c examples/matmul_kernel.h
examples_vector_add_SOURCES = \
  examples/vector_add.c \
  examples/vector_add_kernel.c \
  examples/vector_add_kernel.h

EXTRA_DIST += examples/programs
