# find_package(ASC): the language ASC, compiled by `asccpu c++`, and the toolkit's library names.
find_program(ASC_COMMAND asccpu HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin"
  DOC "The asccpu command")
if(NOT ASC_COMMAND)
  set(ASC_FOUND FALSE)
  set(ASC_NOT_FOUND_MESSAGE "The asccpu command is missing: set ASC_COMMAND to its path.")
  return()
endif()

execute_process(COMMAND "${ASC_COMMAND}" c++ --print-paths
  OUTPUT_VARIABLE asc_paths ERROR_VARIABLE asc_error RESULT_VARIABLE asc_status)
if(NOT asc_status EQUAL 0)
  set(ASC_FOUND FALSE)
  set(ASC_NOT_FOUND_MESSAGE "${ASC_COMMAND} c++ does not work: ${asc_error}")
  return()
endif()
string(REGEX MATCHALL "[^\n]+" asc_paths "${asc_paths}")
list(GET asc_paths 0 ASC_INCLUDE_DIR)
list(GET asc_paths 1 ASC_LIBRARY)
list(GET asc_paths 2 asc_toolkit_libraries)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
if(PROJECT_NAME)
  enable_language(ASC)
endif()

# Projects take the toolkit's headers and libraries for granted, in plain C++ targets too. Our
# library stands for them all, so each of their names is an empty archive.
set(asc_stand_ins "${CMAKE_BINARY_DIR}/CMakeFiles/asccpu")
separate_arguments(asc_toolkit_libraries)
foreach(asc_name IN LISTS asc_toolkit_libraries)
  file(WRITE "${asc_stand_ins}/lib${asc_name}.a" "!<arch>\n")
endforeach()
include_directories(SYSTEM "${ASC_INCLUDE_DIR}")
add_link_options("-L${asc_stand_ins}")
link_libraries("${ASC_LIBRARY}")

include("${CMAKE_CURRENT_LIST_DIR}/ascendc.cmake")
