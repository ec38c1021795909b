# The folders are as they are installed, since the files name each other.
asccmakedir = $(datadir)/cmake/ASC
dist_asccmake_DATA = \
  compat/cmake/ASC/ASCConfig.cmake \
  compat/cmake/ASC/AscLanguage.cmake \
  compat/cmake/ASC/AscPaths.cmake \
  compat/cmake/ASC/CMakeAICPUInformation.cmake \
  compat/cmake/ASC/CMakeASCInformation.cmake \
  compat/cmake/ASC/CMakeDetermineAICPUCompiler.cmake \
  compat/cmake/ASC/CMakeDetermineASCCompiler.cmake \
  compat/cmake/ASC/CMakeTestAICPUCompiler.cmake \
  compat/cmake/ASC/CMakeTestASCCompiler.cmake \
  compat/cmake/ASC/ascendc.cmake

gtestcmakedir = $(asccmakedir)/gtest
dist_gtestcmake_DATA = compat/cmake/ASC/gtest/CMakeLists.txt compat/cmake/ASC/gtest/Cases.cmake

aicpucmakedir = $(datadir)/cmake/AICPU
dist_aicpucmake_DATA = compat/cmake/AICPU/AICPUConfig.cmake

debugcmakedir = $(datadir)/cmake/tikicpulib
dist_debugcmake_DATA = compat/cmake/tikicpulib/tikicpulib-config.cmake
