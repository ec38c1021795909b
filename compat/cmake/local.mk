asccmakedir = $(datadir)/cmake/ASC
dist_asccmake_DATA = \
  compat/cmake/ASCConfig.cmake \
  compat/cmake/AscLanguage.cmake \
  compat/cmake/AscPaths.cmake \
  compat/cmake/CMakeAICPUInformation.cmake \
  compat/cmake/CMakeASCInformation.cmake \
  compat/cmake/CMakeDetermineAICPUCompiler.cmake \
  compat/cmake/CMakeDetermineASCCompiler.cmake \
  compat/cmake/CMakeTestAICPUCompiler.cmake \
  compat/cmake/CMakeTestASCCompiler.cmake \
  compat/cmake/ascendc.cmake

aicpucmakedir = $(datadir)/cmake/AICPU
dist_aicpucmake_DATA = compat/cmake/AICPUConfig.cmake

gtestcmakedir = $(asccmakedir)/gtest
dist_gtestcmake_DATA = compat/cmake/gtest/CMakeLists.txt compat/cmake/gtest/Cases.cmake

debugcmakedir = $(datadir)/cmake/tikicpulib
dist_debugcmake_DATA = compat/cmake/tikicpulib-config.cmake
