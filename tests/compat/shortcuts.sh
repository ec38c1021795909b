#!/usr/bin/env bash
# Builds tests/compat/shortcuts.cpp as a heavy kernel is built, and runs it.
set -euo pipefail
read -ra cxx <<<"${CC:-cc} ${CFLAGS:-} -O1 -g0 -std=c++17 -Wall -Wextra -Werror"
[[ ${cxx[0]} != *clang* ]] || cxx+=(--driver-mode=g++) # for the sanitizers' C++ runtimes
[[ $(uname -m) != x86_64 ]] || cxx+=(-march=native)
"${cxx[@]}" -fno-strict-aliasing -ffp-contract=off -Icompat/include \
    "${srcdir:?}/tests/compat/shortcuts.cpp" -L.libs -lasccpu -lstdc++ -lm -o tests/compat/inline-calls
LD_LIBRARY_PATH=.libs tests/compat/inline-calls "$@"
