# Nothing here is compiled by make: `asccpu run` and pkg-config hand it to the user's compiler.
compat_files = \
  compat/acl/acl.h \
  compat/acl/base.h \
  compat/acl/descriptions.h \
  compat/acl/launcher.h \
  compat/acl/memory.h \
  compat/acl/nn.h \
  compat/acl/nn_library.h \
  compat/acl/profiling.h \
  compat/aliases.txt \
  compat/c_api/cache.h \
  compat/c_api/cube.h \
  compat/c_api/operands.h \
  compat/c_api/scalar.h \
  compat/c_api/simd.h \
  compat/c_api/vector.h \
  compat/common/arithmetic.h \
  compat/common/between_chips.h \
  compat/common/chips.h \
  compat/common/cube_tiling.h \
  compat/common/descriptor.h \
  compat/common/dtypes.h \
  compat/common/either_side.h \
  compat/common/hints.h \
  compat/common/library_options.h \
  compat/common/library_tilings.h \
  compat/common/secure.h \
  compat/common/template_arguments.h \
  compat/common/tiling_structs.h \
  compat/host/attributes.h \
  compat/host/contexts.h \
  compat/host/current_platform.h \
  compat/host/definition.cpp \
  compat/host/definition.h \
  compat/host/description.cpp \
  compat/host/description.h \
  compat/host/export.cpp \
  compat/host/fields.h \
  compat/host/graph.h \
  compat/host/halves.h \
  compat/host/host.h \
  compat/host/log.cpp \
  compat/host/log.h \
  compat/host/platform.h \
  compat/host/platform_manager.h \
  compat/host/prototype.h \
  compat/host/registry.h \
  compat/host/settings.h \
  compat/host/shape_helpers.cpp \
  compat/host/shape_helpers.h \
  compat/host/support.h \
  compat/host/template_arguments.cpp \
  compat/host/template_arguments.h \
  compat/host/tensor.h \
  compat/host/tiling_api.h \
  compat/host/tiling_class.h \
  compat/host/tiling_data.cpp \
  compat/host/tiling_data.h \
  compat/host/tiling_helpers.h \
  compat/host/tuning.cpp \
  compat/host/types.h \
  compat/host/with_ge.h \
  compat/kernel/address.h \
  compat/kernel/arrays.h \
  compat/kernel/compare.h \
  compat/kernel/constants.h \
  compat/kernel/copy.h \
  compat/kernel/cpu_debug.h \
  compat/kernel/debug.h \
  compat/kernel/dequant.h \
  compat/kernel/elementwise.h \
  compat/kernel/exports.h \
  compat/kernel/extent.h \
  compat/kernel/groups.h \
  compat/kernel/kernel.h \
  compat/kernel/language.h \
  compat/kernel/layout.h \
  compat/kernel/narrow.h \
  compat/kernel/numbers.h \
  compat/kernel/operands.h \
  compat/kernel/operators.h \
  compat/kernel/pipe.h \
  compat/kernel/pointers.h \
  compat/kernel/pools.h \
  compat/kernel/rearrange.h \
  compat/kernel/reduce.h \
  compat/kernel/refused.h \
  compat/kernel/scalar.h \
  compat/kernel/shape_info.h \
  compat/kernel/slices.h \
  compat/kernel/shortcuts.h \
  compat/kernel/sort.h \
  compat/kernel/spill.h \
  compat/kernel/static_tensors.h \
  compat/kernel/std.h \
  compat/kernel/sync.h \
  compat/kernel/tensor.h \
  compat/kernel/tensor_list.h \
  compat/kernel/tensor_trait.h \
  compat/kernel/tiling.h \
  compat/kernel/tuning.h \
  compat/kernel/turns.h \
  compat/library/axes.h \
  compat/library/filter.h \
  compat/library/functions.h \
  compat/library/functions_950.h \
  compat/library/host_needs.h \
  compat/library/host_sizes.h \
  compat/library/host_tilings.h \
  compat/library/layouts.h \
  compat/library/library.h \
  compat/library/norms.h \
  compat/library/operands.h \
  compat/library/quantize.h \
  compat/library/quantize_950.h \
  compat/library/softmax.h \
  compat/library/welford.h \
  compat/matrix/config.h \
  compat/matrix/fixpipe.h \
  compat/matrix/host_tiling.h \
  compat/matrix/host_types.h \
  compat/matrix/interface.h \
  compat/matrix/intrinsics.h \
  compat/matrix/intrinsics_950.h \
  compat/matrix/load.h \
  compat/matrix/matmul.h \
  compat/matrix/matrix.h \
  compat/matrix/mmad.h \
  compat/matrix/params.h \
  compat/matrix/pointers.h \
  compat/matrix/ref.h \
  compat/matrix/types.h \
  compat/program/launch.h \
  compat/program/launchers.h \
  compat/program/listed.h \
  compat/program/prelude.h \
  compat/stage.sh \
  compat/system/assert.h
EXTRA_DIST += $(compat_files)

compatdir = $(includedir)/asccpu-compat
AM_CPPFLAGS += -DASC_COMPAT_HEADERS='"$(compatdir)"'

noinst_DATA = compat/include/kernel_operator.h
compat/include/kernel_operator.h: $(compat_files)
	$(AM_V_GEN)$(srcdir)/compat/stage.sh compat/include '$(abs_srcdir)/include/asccpu'

install-data-local:
	$(srcdir)/compat/stage.sh '$(DESTDIR)$(compatdir)' ../asccpu

# This needs every header in place. Without a C++ compiler, nothing is lost but time.
install-precompiled: loader/build/precompile$(EXEEXT)
	-loader/build/precompile$(EXEEXT) '$(DESTDIR)$(compatdir)'

uninstall-local:
	rm -rf '$(DESTDIR)$(compatdir)'

mostlyclean-local:
	rm -rf compat/include tests/compat/asccpu tests/compat/counting-c++
