# find_package(ASC): the language ASC, compiled by `asccpu c++`, and the toolkit's library names.
include("${CMAKE_CURRENT_LIST_DIR}/AscPaths.cmake")
if(asc_problem)
  set(ASC_FOUND FALSE)
  set(ASC_NOT_FOUND_MESSAGE "${asc_problem}")
  return()
endif()

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
if(PROJECT_NAME)
  enable_language(ASC)
endif()

# For plain C++ targets too.
include_directories(SYSTEM "${ASC_INCLUDE_DIR}")
add_link_options("-L${asc_stand_ins}")
link_libraries("${ASC_LIBRARY}")

include("${CMAKE_CURRENT_LIST_DIR}/ascendc.cmake")
