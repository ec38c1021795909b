asccmakedir = $(datadir)/cmake/ASC
dist_asccmake_DATA = \
  compat/cmake/ASCConfig.cmake \
  compat/cmake/AscLanguage.cmake \
  compat/cmake/CMakeAICPUInformation.cmake \
  compat/cmake/CMakeASCInformation.cmake \
  compat/cmake/CMakeDetermineAICPUCompiler.cmake \
  compat/cmake/CMakeDetermineASCCompiler.cmake \
  compat/cmake/CMakeTestAICPUCompiler.cmake \
  compat/cmake/CMakeTestASCCompiler.cmake \
  compat/cmake/ascendc.cmake

aicpucmakedir = $(datadir)/cmake/AICPU
dist_aicpucmake_DATA = compat/cmake/AICPUConfig.cmake
