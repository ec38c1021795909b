#!/usr/bin/env bash
# The relay example, in C and in Ascend C, is right and clean, and needs each of its flag calls.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch LD_LIBRARY_PATH=$PWD/.libs ASC_CHECK=strict

in_c=${srcdir:?}/examples/relay.c in_ascend_c=$srcdir/examples/programs/relay.asc
read -ra cc <<<"${CC:-cc} ${CFLAGS:-} -I$srcdir/include"
wrapped=("$scratch/without.o" "-Wl,--wrap=asc_cross_core_set_at,--wrap=asc_cross_core_wait_at")
"${cc[@]}" -c "$srcdir/tests/check/without_flag.c" -o "${wrapped[0]}"
"${cc[@]}" "$in_c" "${wrapped[@]}" -L.libs -lasccpu -lm -o "$scratch/relay.c"
./asccpu c++ "$in_ascend_c" "${wrapped[@]}" -o "$scratch/relay.asc"

# line_of PATTERN [AFTER] is the number of the first such line of $source.
line_of() {
    awk -v pattern="$1" -v after="${2:-0}" 'NR > after && $0 ~ pattern { print NR; exit }' "$source"
}

# without LINE KIND BLAMED_LINE
without() {
    local log
    if log=$(WITHOUT_LINE=$1 "${program[@]}" 2>&1) ||
        [[ $log != *"error: $2"* || $log != *"${source##*/}:$3"* ]]; then
        printf 'without line %s of %s, no %s at line %s:\n%s\n' "$1" "$source" "$2" "$3" "$log" >&2
        exit 1
    fi
}

for source in "$in_c" "$in_ascend_c"; do
    for cores in 1 2 7 40; do
        program=("$scratch/${source##*/}" $(((cores + 1) / 2)))
        for threads in 1 3; do
            export ASC_CORES=$cores ASC_THREADS=$threads
            ASC_CHECK=0 "${program[@]}"
            "${program[@]}" 2>"$scratch/log"
            grep -v '^asccpu check: 0 errors, 0 warnings' "$scratch/log" && exit 1
            for flag in ROWS_ARE_THERE SUM_IS_THERE; do
                wait=$(line_of "(wait|WaitFlag)[(]$flag")
                without "$(line_of "(set|SetFlag)[(<].*$flag")" deadlock "$wait"
                without "$wait" gm-race "$(line_of 'global_get|GetValue|copy_in|DataCopy' "$wait")"
            done
        done
    done
done
