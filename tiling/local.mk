library_sources += \
  tiling/budget.h \
  tiling/graph.h \
  tiling/graph_declare.c \
  tiling/graph_plan.c \
  tiling/grid.c \
  tiling/grid_walk.c \
  tiling/matmul.c \
  tiling/matmul.h \
  tiling/matmul_check.c \
  tiling/pairs.c \
  tiling/partition.c \
  tiling/pdist.c \
  tiling/rounding.c \
  tiling/rsqrt.c \
  tiling/split.c
