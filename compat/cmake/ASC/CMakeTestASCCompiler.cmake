# Read by CMake to try the compiler, which ASCConfig.cmake has done.
set(CMAKE_ASC_COMPILER_WORKS 1)
