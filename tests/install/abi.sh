#!/usr/bin/env bash
# abi.sh [--accept], in a build folder: fails if the library differs from libasccpu.abi by more than
# additions, since programs built against a release depend on it. --accept rewrites that file.
set -euo pipefail
recorded=${srcdir:?}/tests/install/libasccpu.abi
library=.libs/libasccpu.so

# Without full debug information there are no types to compare.
command -v abidiff >/dev/null && [[ -f $library && " ${CFLAGS:--g} " == *" -g "* ]] || exit 77

now=$(mktemp)
trap 'rm -f "$now"' EXIT
abidw --headers-dir "$srcdir/include" --drop-private-types --drop-undefined-syms \
    --exported-interfaces-only --no-architecture --no-corpus-path --no-comp-dir-path --no-elf-needed \
    --no-show-locs --no-parameter-names --short-locs --type-id-style hash "$library" >"$now"

if ! abidiff --no-added-syms --leaf-changes-only "$recorded" "$now" && (($# == 0)); then
    echo "If built programs are safe, as when a struct only grows into its reserved words, run" \
        "./dev abi." >&2
    exit 1
fi
(($# == 0)) || cat "$now" >"$recorded"
