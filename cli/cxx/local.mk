libcli_la_SOURCES += \
  $(rewriter_sources) \
  cli/aclnn/aclnn.h \
  cli/aclnn/by_hand.c \
  cli/aclnn/library.c \
  cli/aclnn/signature.c \
  cli/commands/cxx.c \
  cli/cxx/arguments.c \
  cli/cxx/arguments.h \
  cli/cxx/compile.c \
  cli/cxx/compile.h \
  cli/cxx/driver.c \
  cli/cxx/merge.c \
  cli/cxx/process.c \
  cli/cxx/process.h \
  cli/cxx/toolchain.c \
  cli/cxx/toolchain.h \
  cli/run/program.c \
  cli/run/program.h
