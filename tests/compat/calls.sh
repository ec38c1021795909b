#!/usr/bin/env bash
# Builds tests/compat/calls against the staged headers, as an author's test program, and runs it.
set -euo pipefail
read -ra cxx <<<"${CC:-cc} ${CFLAGS:-} -O0 -g0 -std=c++17 -Wall -Wextra -Werror"
[[ ${cxx[0]} != *clang* ]] || cxx+=(--driver-mode=g++) # for the sanitizers' C++ runtimes
"${cxx[@]}" -Icompat/include "${srcdir:?}/tests/compat/calls/main.cpp" -L.libs -lasccpu -lstdc++ -lm \
    -o tests/compat/kernel-calls
LD_LIBRARY_PATH=.libs tests/compat/kernel-calls "$@"

# A whole program has the kernel's names and the host's in one unit.
printf '#include "%s"\n' kernel_operator.h tiling/tiling_api.h |
    "${cxx[@]}" -Icompat/include -fsyntax-only -x c++ -
