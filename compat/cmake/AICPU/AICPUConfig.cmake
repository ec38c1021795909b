# find_package(AICPU): the language AICPU, which the same driver compiles.
get_filename_component(asc_here "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${asc_here}/../ASC/ASCConfig.cmake")
if(PROJECT_NAME)
  enable_language(AICPU)
endif()
