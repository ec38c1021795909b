#!/usr/bin/env bash
# Each function of loops.asc is rewritten as its comment says, and gives the right values.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
source=${srcdir:?}/tests/950/loops.asc

./asccpu c++ --npu-arch=dav-3510 -E "$source" |
    awk '/^ *void [a-z_]+\(int \*y, const int/ { if (n++) print way; way = "nothing" }
         n && match($0, /asc_compat::in_[a-z]+/) { way = substr($0, RSTART + 12, RLENGTH - 12) }
         END { print way }' >"$folder/ways"
sed -n 's|^__simt_vf__ .* // ||p' "$source" | diff - "$folder/ways"
./asccpu c++ --npu-arch=dav-3510 -E "$source" | grep -c asc_swaps | grep -qx 3

./asccpu c++ --npu-arch=dav-3510 "$source" -o "$folder/program"
"$folder/program"
ASC_CHECK=1 "$folder/program"
