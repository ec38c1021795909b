# Kernels in a library, and a host program in plain C++ that launches them:
#
#     cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/demo
cmake_minimum_required(VERSION 3.16)
find_package(ASC REQUIRED)
project(library LANGUAGES ASC CXX)

ascendc_library(kernels SHARED scale.cpp)
target_compile_options(kernels PRIVATE $<$<COMPILE_LANGUAGE:ASC>:--npu-arch=dav-2201>)

add_executable(demo main.cpp)
target_link_libraries(demo PRIVATE kernels ascendcl)
