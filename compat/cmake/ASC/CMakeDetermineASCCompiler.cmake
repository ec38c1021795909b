# Read by CMake when a project first enables the language ASC.
include(AscLanguage)
asc_determine_compiler(ASC asc 40)
