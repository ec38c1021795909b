# Read by CMake when a project first enables the language AICPU.
include(AscLanguage)
asc_determine_compiler(AICPU aicpu 35)
