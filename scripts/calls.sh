#!/usr/bin/env bash
# calls.sh HEADERS prints docs/calls.md from the staged compat headers, as in
#     scripts/calls.sh build/default/compat/include >docs/calls.md
set -euo pipefail
export LC_ALL=C
headers=$(realpath "${1:?the folder of the staged headers}")
read -ra cxx <<<"${CC:-cc} -E -dD -w -x c++ -std=c++17"

# names "FLAGS" HEADER... prints what those headers declare.
names() {
    local flags
    read -ra flags <<<"$1"
    shift
    printf '#include "%s"\n' "$@" | "${cxx[@]}" -I"$headers" "${flags[@]}" - |
        awk -v root="$headers" -f "$(dirname "${BASH_SOURCE[0]}")/calls.awk" | sort -u
}

# table TITLE makes a row of each header's names.
table() {
    printf '\n## %s\n\n| Header of compat/ | Names |\n|---|---|\n' "$1"
    awk '
        function end_class() { if (class != "") printf ")"; class = "" }
        $1 != header {
            end_class()
            printf "%s| %s |", header == "" ? "" : " |\n", $1
            header = $1
            comma = ""
        }
        split($2, part, "::") == 2 && part[1] == class { printf ", %s", part[2]; next }
        { end_class(); printf "%s `%s`", comma, part[1]; comma = "," }
        $2 ~ /::/ { class = part[1]; printf " (%s", part[2] }
        END { end_class(); print " |" }'
}

kernel=(kernel_operator.h lib/matmul_intf.h c_api/asc_simd.h tikicpulib.h)
common=$(names '' "${kernel[@]}")
cat <<'TEXT'
# Supported calls

These are the functions, classes and macros of Ascend C that asccpu has, with each class's methods
in brackets. Another name fails to compile. [constraints](constraints.md) and [library](library.md)
say what each chip allows. `scripts/calls.sh` prints this page.
TEXT
grep -v '^kernel/\(pointers\|refused\)' <<<"$common" | table 'In a kernel'
names '-D__NPU_ARCH__=3510 -D__CCE_AICORE__=310' "${kernel[@]}" |
    comm -23 - <(echo "$common") | table 'In a kernel for the 950, besides'
mapfile -t host < <(sed -nE 's,^\[((host|acl|aclnn)/.*)\]$,\1,p' "$(dirname "${BASH_SOURCE[0]}")/../compat/aliases.txt")
names '' host/host.h "${host[@]}" | comm -23 - <(echo "$common") | table 'On the host'
