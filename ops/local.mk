library_sources += \
  ops/common/elementwise.c \
  ops/common/elementwise.h \
  ops/common/entry.h \
  ops/common/tasks.c \
  ops/common/tasks.h \
  ops/gcd/fused.c \
  ops/gcd/fused.h \
  ops/gcd/gcd.c \
  ops/gcd/plan.c \
  ops/gcd/staged.c \
  ops/gcd/staged.h \
  ops/gcd/template/euclid.h \
  ops/gcd/template/stein.h \
  ops/pdist/formula.c \
  ops/pdist/formula.h \
  ops/pdist/fused.c \
  ops/pdist/fused.h \
  ops/pdist/layouts.c \
  ops/pdist/pdist.c \
  ops/pdist/staged.c \
  ops/pdist/staged.h \
  ops/pdist/staged_kernel.c \
  ops/pdist/template/centre.h \
  ops/pdist/template/dots.h \
  ops/pdist/template/finish.h \
  ops/pdist/template/kernels.h \
  ops/pdist/template/panels.h \
  ops/pdist/template/redo.h \
  ops/pdist/template/rescue.h \
  ops/pdist/template/rows.h \
  ops/pdist/template/scales.h \
  ops/pdist/template/squares.h \
  ops/pdist/template/strips.h \
  ops/pdist/template/terms.h \
  ops/pdist/template/tiles.h \
  ops/rsqrt/fused.c \
  ops/rsqrt/fused.h \
  ops/rsqrt/rsqrt.c \
  ops/rsqrt/staged.c \
  ops/rsqrt/staged.h \
  ops/rsqrt/template/groups.h \
  ops/split/forms.h \
  ops/split/fused.c \
  ops/split/runs.c \
  ops/split/runs.h \
  ops/split/split.c \
  ops/split/staged.c

simd_sources += \
  ops/gcd/simd_gcd.c \
  ops/pdist/simd_f32.c \
  ops/pdist/simd_f64.c \
  ops/rsqrt/simd_f32.c \
  ops/rsqrt/simd_f64.c
