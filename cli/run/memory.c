/* The command has lists and memory of its own, apart from the library's. */
#include "loader/memory.c" // NOLINT(bugprone-suspicious-include)
