# Read by CMake for the rules of the language ASC.
include(AscLanguage)
asc_describe_rules(ASC asc)
