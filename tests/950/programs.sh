#!/usr/bin/env bash
# The 950's examples pass, checked and not. Each planted fault is reported at its lines, and its
# twin is clean.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
build() { ./asccpu c++ --npu-arch=dav-3510 -O1 "${srcdir:?}/$1" -o "$folder/program"; }
fail() {
    echo "$1:"
    cat "$folder/report"
    exit 1
}
expect_clean() {
    ASC_CHECK=1 "$folder/program" "$@" 2>"$folder/report" || fail "$* failed"
    ! grep -qE 'error:|warning:' "$folder/report" || fail "$* is not clean"
}

for program in examples/programs/{register_softmax,simt_histogram} tests/950/dialect; do
    build "$program.asc"
    "$folder/program"
    expect_clean
done

source=tests/950/faults.asc
build $source
planted=0
while read -r line name finding; do
    expect_clean "$name"
    ! ASC_CHECK=1 "$folder/program" "$name" faulty 2>"$folder/report" || fail "$name passed"
    grep -qF -- "$finding" "$folder/report" || fail "$name is no $finding"
    grep -qE "faults\.asc:$line\b" "$folder/report" || fail "$name is not reported at line $line"
    planted=$((planted + 1))
done < <(grep -nE '; // \w+: [a-z-]+$' "$srcdir/$source" | sed -E 's|:.*// (\w+):| \1|')
echo "$planted lines are reported"
((planted > 0))
