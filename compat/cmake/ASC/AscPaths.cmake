# Finds ASC_COMMAND, and asks it for ASC_INCLUDE_DIR and ASC_LIBRARY. asc_problem says what failed.
get_filename_component(asc_here "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
find_program(ASC_COMMAND asccpu HINTS "${asc_here}/../../../bin" DOC "The asccpu command")
set(asc_problem "")
if(NOT ASC_COMMAND)
  set(asc_problem "The asccpu command is missing: set ASC_COMMAND to its path.")
  return()
endif()

execute_process(COMMAND "${ASC_COMMAND}" c++ --print-paths
  OUTPUT_VARIABLE asc_paths ERROR_VARIABLE asc_error RESULT_VARIABLE asc_status)
if(NOT asc_status EQUAL 0)
  set(asc_problem "${ASC_COMMAND} c++ does not work: ${asc_error}")
  return()
endif()
string(REGEX MATCHALL "[^\n]+" asc_paths "${asc_paths}")
list(GET asc_paths 0 ASC_INCLUDE_DIR)
list(GET asc_paths 1 ASC_LIBRARY)
list(GET asc_paths 2 asc_toolkit_libraries)

# Projects take the toolkit's libraries for granted. Ours stands for them all, so each of their
# names is an empty archive.
set(asc_stand_ins "${CMAKE_BINARY_DIR}/CMakeFiles/asccpu")
separate_arguments(asc_toolkit_libraries)
foreach(asc_name IN LISTS asc_toolkit_libraries)
  file(WRITE "${asc_stand_ins}/lib${asc_name}.a" "!<arch>\n")
endforeach()
