#!/usr/bin/env bash
# Installs under a temporary prefix, then builds and runs a user's program there through pkg-config.
set -euo pipefail
sources=$(realpath "${srcdir:?}")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

${MAKE:-make} -s install prefix="$stage/usr" DESTDIR= >/dev/null
cd "$stage"
cp -R "$sources"/{examples/neighbours.c,examples/operators/scaled_add,tests/compat/adapters.cpp} .
chmod -R u+w scaled_add
export PKG_CONFIG_PATH=$stage/usr/lib/pkgconfig LD_LIBRARY_PATH=$stage/usr/lib
flags() { pkg-config --define-variable=prefix="$stage/usr" "$@" asccpu; }
read -ra shared <<<"$(flags --cflags --libs)"
read -ra static <<<"$(flags --static --cflags --libs | sed 's/-lasccpu\b/-l:libasccpu.a/')"
read -ra cc <<<"${CC:-cc} ${CFLAGS:-} -std=c11 -Wall -Wextra -pedantic -Werror"

"${cc[@]}" neighbours.c "${shared[@]}" -o shared
"${cc[@]}" neighbours.c "${static[@]}" -o static
for program in shared static; do
    [[ $(ASC_CORES=5 "./$program" | tail -n 1) == 'block 4 read 0 from its neighbour' ]]
done

echo '#include <asccpu/asccpu.h>' |
    c++ -x c++ -std=c++11 -Wall -Wextra -pedantic -Werror -fsyntax-only -I"$stage/usr/include" -

read -ra compat <<<"$(pkg-config --define-variable=prefix="$stage/usr" --cflags --libs asccpu-compat)"
read -ra cxx <<<"${CC:-cc} ${CFLAGS:-} -O0 -std=c++17 -Wall -Wextra -Werror"
"${cxx[@]}" adapters.cpp "${compat[@]}" -lstdc++ -lm -o adapters
./adapters
[[ $(echo 4 | XDG_CACHE_HOME=$stage usr/bin/asccpu run scaled_add - --attr alpha=3) == 12 ]]

if nm -D --defined-only usr/lib/libasccpu.so | awk '$2 ~ /[TDBR]/ { print $3 }' | grep -v '^asc_'; then
    echo "these exported symbols lack the asc_ prefix" >&2
    exit 1
fi
