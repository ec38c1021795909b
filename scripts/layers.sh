#!/usr/bin/env bash
# layers.sh [BUILD_FOLDER] holds the sources to the table of folders in docs/architecture.md. With
# a build, it also fails if files of the library call each other in a cycle.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
status=0

complain() {
    echo "error: $*" >&2
    status=1
}

# only FOLDERS PATHSPEC...: a pattern for the folders that those files may include from.
only() {
    if git grep --untracked -nP "^#include \"(?!($1)/)[a-z]+/" -- "${@:2}"; then
        complain "$2 may include only from ${1//|/, }"
    fi
}

# folders_in CELL prints each `folder/` of a table's cell.
folders_in() {
    # shellcheck disable=SC2016 # they are Markdown's backquotes
    grep -oP '(?<=`)[a-z/]+(?=/`)' <<<"$1" || true
}

listed=()
while IFS='|' read -r _ cell _ uses _; do
    mapfile -t folders < <(folders_in "$cell")
    mapfile -t allowed < <(folders_in "$uses")
    for used in "${allowed[@]}"; do
        [[ " ${listed[*]} " =~ \ (${used%%/*}|$used)\  ]] ||
            complain "${folders[0]} uses $used, which is not above it in the table"
    done
    for folder in "${folders[@]}"; do
        [[ -d $folder ]] || complain "the table lists $folder, which does not exist"
        [[ $uses == *any* ]] || only "$(IFS='|' && echo "$folder|${allowed[*]}")" "$folder/*.[ch]"
        listed+=("$folder")
    done
done < <(sed -n '/^## Folders/,/^## [^F]/{/^| `/p}' docs/architecture.md)

unlisted=$(git ls-files --cached --others --exclude-standard -- '*.[ch]' "${listed[@]/#/:!}")
[[ -z $unlisted ]] || complain "the table has no folder for ${unlisted%%$'\n'*}"

# The staged operators are worked examples, on the public API alone.
only 'ops/(gcd|pdist|rsqrt|split)' 'ops/*/staged*'
only examples 'examples/*.c'

if (($#)); then
    nm -A -P -g "$1/.libs/libinternal.a" |
        awk '$3 == "U" { users[$2] = users[$2] " " $1 }
             $3 == "T" { home[$2] = $1 }
             END { for (name in home) for (i = split(users[name], user); i > 0; i--)
                       print user[i], home[name] }' |
        tsort >/dev/null || complain "those files call each other in a cycle"
fi
exit "$status"
