library_sources += \
  blockdim/cpus.c \
  blockdim/cpus.h \
  blockdim/fiber.c \
  blockdim/fiber.h \
  blockdim/fork.c \
  blockdim/fork.h \
  blockdim/groups.c \
  blockdim/groups.h \
  blockdim/launch.c \
  blockdim/pool.c \
  blockdim/pool.h \
  blockdim/quota.c \
  blockdim/quota.h \
  blockdim/run.c \
  blockdim/run.h \
  blockdim/signal.c \
  blockdim/signal.h \
  blockdim/stalls.c \
  blockdim/stalls.h \
  blockdim/sync_all.c \
  blockdim/sync_all.h \
  blockdim/team.c \
  blockdim/team.h \
  blockdim/topology.c \
  blockdim/topology.h \
  blockdim/worker.c \
  blockdim/worker.h
