# Read by CMake for the rules of the language AICPU.
include(AscLanguage)
asc_describe_rules(AICPU aicpu)
