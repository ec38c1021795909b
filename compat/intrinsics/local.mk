compat_files += \
  compat/intrinsics/casts.h \
  compat/intrinsics/copies.h \
  compat/intrinsics/intrinsics.h \
  compat/intrinsics/moves.h \
  compat/intrinsics/sort.h \
  compat/intrinsics/state.h \
  compat/intrinsics/undocumented.h \
  compat/intrinsics/vector.h
