#!/usr/bin/env bash
# run.sh FUZZ_BUILD ASCCPU SECONDS READER fuzzes the npy or text reader, or the rewriter. The corpus stays in
# FUZZ_BUILD, so each run goes on from the last.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
build=$1 asccpu=$2 seconds=$3 reader=$4
corpus=$build/corpus-$reader
mkdir -p "$corpus"

if [[ $reader == text ]]; then
    cp "$here"/seeds/* "$corpus"
    iconv -f UTF-8 -t UTF-16 "$here/seeds/spreadsheet.csv" >"$corpus/utf16.csv"
elif [[ $reader == rewriter ]]; then
    cp "$here"/../{programs,950}/*.asc "$corpus"
    { echo by_bytes; cat "$here/../950/dialect.asc"; } >"$corpus/choices" # as after our headers
else
    for dtype in int8 uint16 int32 uint64 float16 float32 float64; do
        "$asccpu" split "$here/seeds/counts.csv" --indices 0,1 --dtype "$dtype" -o "$corpus/$dtype-"
    done
fi

log=$build/$reader.log
echo "Fuzzing $reader for $seconds s..." >&2
if ! "$build/tests/fuzz/$reader" "$corpus" -dict="$here/$reader.dict" -max_total_time="$seconds" \
    -max_len=2048 -timeout=10 -artifact_prefix="$build/$reader-" >"$log" 2>&1; then
    tail -n 60 "$log" >&2
    exit 1
fi
echo "$(tail -n 1 "$log"): nothing found"
