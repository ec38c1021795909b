# Read by CMake to try the compiler, which ASCConfig.cmake has done.
set(CMAKE_AICPU_COMPILER_WORKS 1)
