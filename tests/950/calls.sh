#!/usr/bin/env bash
# Builds the tests of the 950's calls against the staged headers, and runs them.
set -euo pipefail
read -ra cxx <<<"${CC:-cc} ${CFLAGS:-} -O0 -g0 -std=c++17 -Wall -Wextra -Werror -Wno-psabi"
mkdir -p tests/950
"${cxx[@]}" -D__CCE_AICORE__=310 -D__NPU_ARCH__=3510 -fno-strict-aliasing -Icompat/include \
    "${srcdir:?}/tests/950/main.cpp" -L.libs -lasccpu -lstdc++ -lm -o tests/950/calls
LD_LIBRARY_PATH=.libs tests/950/calls "$@"
