compat_files += \
  compat/intrinsics/address_lists.h \
  compat/intrinsics/bits.h \
  compat/intrinsics/casts.h \
  compat/intrinsics/copies.h \
  compat/intrinsics/intrinsics.h \
  compat/intrinsics/moves.h \
  compat/intrinsics/sort.h \
  compat/intrinsics/state.h \
  compat/intrinsics/tiles.h \
  compat/intrinsics/undocumented.h \
  compat/intrinsics/vector.h
