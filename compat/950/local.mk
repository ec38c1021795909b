compat_files += \
  compat/950/950.h \
  compat/950/modes.h \
  compat/kernel/minifloats.h \
  compat/registers/arithmetic.h \
  compat/registers/cast.h \
  compat/registers/masks.h \
  compat/registers/memory.h \
  compat/registers/reduce.h \
  compat/registers/shuffle.h \
  compat/registers/spelling.h \
  compat/registers/transfers.h \
  compat/registers/types.h \
  compat/simt/bits.h \
  compat/simt/constants.h \
  compat/simt/conversions.h \
  compat/simt/functions.h \
  compat/simt/instrumented.h \
  compat/simt/launch.h \
  compat/simt/math.h \
  compat/simt/together.h \
  compat/simt/vectors.h
