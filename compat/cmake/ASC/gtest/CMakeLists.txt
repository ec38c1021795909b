# Builds the kernel gtests of the operators' repositories, from each operator's own
# tests/ut/op_kernel/CMakeLists.txt. The tests look for their data four folders up:
#
#     cmake -S PREFIX/share/cmake/ASC/gtest -B build/tests/ut/op_kernel -DOPERATORS="norm/rms_norm"
#     cmake --build build/tests/ut/op_kernel && ctest --test-dir build/tests/ut/op_kernel
cmake_minimum_required(VERSION 3.16)
project(kernel_gtests LANGUAGES CXX)
enable_testing()

set(OPERATORS "" CACHE STRING "The operators' folders, from the repository's top")
set(REPOSITORY "${CMAKE_BINARY_DIR}/../../../.." CACHE PATH "The repository's top")
set(CHECKOUTS "" CACHE STRING "Other repositories that the operators' host side needs")
set(ASCEND_COMPUTE_UNIT ascend910b CACHE STRING "ascend910b or ascend950")
if(NOT OPERATORS)
  message(FATAL_ERROR "Name the operators' folders: -DOPERATORS=\"FOLDER;FOLDER...\"")
endif()

find_package(GTest REQUIRED)
find_package(tikicpulib REQUIRED HINTS "${CMAKE_CURRENT_LIST_DIR}/../../tikicpulib")
include(Cases.cmake)

# The repository's helpers for reading files and running scripts. Its main needs the toolkit.
file(GLOB helper_folders "${REPOSITORY}/tests/ut/op_kernel" "${REPOSITORY}/tests/ut/*/op_kernel")
set(helper_sources "")
foreach(folder IN LISTS helper_folders)
  file(GLOB found "${folder}/*.cpp")
  list(APPEND helper_sources ${found})
endforeach()
list(FILTER helper_sources EXCLUDE REGEX "_main\\.cpp$")
if(helper_sources)
  add_library(helpers STATIC ${helper_sources})
  target_include_directories(helpers PUBLIC ${helper_folders})
  target_link_libraries(helpers PUBLIC tikicpulib::${ASCEND_COMPUTE_UNIT} GTest::GTest)
endif()

# The repository's build puts each op_kernel/ side by side, so a kernel includes "../other/x.h".
set(STAGED "${CMAKE_BINARY_DIR}/kernels")
file(MAKE_DIRECTORY "${STAGED}/.operator/.arch")
file(GLOB kernel_folders "${REPOSITORY}/experimental/*/*/op_kernel" "${REPOSITORY}/*/*/op_kernel"
  "${REPOSITORY}/*/*/*/op_kernel")
foreach(folder IN LISTS kernel_folders)
  get_filename_component(name "${folder}/.." ABSOLUTE)
  get_filename_component(name "${name}" NAME)
  if(NOT EXISTS "${STAGED}/${name}" OR NOT folder MATCHES "/experimental/")
    file(CREATE_LINK "${folder}" "${STAGED}/${name}" SYMBOLIC)
  endif()
endforeach()

set(OP_KERNEL_UT ON)
foreach(folder IN LISTS OPERATORS)
  get_filename_component(OP_DIR "${folder}" ABSOLUTE BASE_DIR "${REPOSITORY}")
  get_filename_component(OP_NAME "${OP_DIR}" NAME)
  if(NOT IS_DIRECTORY "${OP_DIR}/tests/ut/op_kernel")
    message(FATAL_ERROR "${OP_DIR} has no tests/ut/op_kernel")
  elseif(EXISTS "${OP_DIR}/tests/ut/op_kernel/CMakeLists.txt")
    add_subdirectory("${OP_DIR}/tests/ut/op_kernel" "cases/${OP_NAME}")
  else()
    asc_add_cases("${OP_DIR}/tests/ut/op_kernel" "" "")
  endif()
  if(NOT TARGET test_${OP_NAME})
    message(WARNING "${folder} has no kernel test for ${ASCEND_COMPUTE_UNIT}")
  endif()
endforeach()
