# find_package(AICPU): the language AICPU, which the same driver compiles.
include("${CMAKE_CURRENT_LIST_DIR}/../ASC/ASCConfig.cmake")
if(PROJECT_NAME)
  enable_language(AICPU)
endif()
