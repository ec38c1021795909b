#!/usr/bin/env bash
# What the manual shows must be what the code says and does.
set -euo pipefail

# blocks LANGUAGE PAGE prints the page's code blocks in that language.
blocks() {
    awk -v fence="$1" '/^```/ { code = substr($0, 4) == fence; next } code' "${srcdir:?}/$2"
}

# quotes PAGE EXAMPLE...
quotes() {
    local page=$1
    shift
    if { blocks c "$page" && blocks cpp "$page"; } | grep -Fxv -f <(cd "$srcdir/examples" && cat "$@"); then
        echo "these lines of $page are not in the example" >&2
        return 1
    fi
}

quotes README.md neighbours.c
quotes docs/first-program.md programs/add.asc
quotes docs/tutorial.md vector_add.c vector_add_kernel.c vector_add_kernel.h
tests/docs/findings | diff -u <(blocks text docs/checker.md) -
tests/docs/constraints | diff -u "$srcdir/docs/constraints.md" -

for page in "$srcdir"/*.md "$srcdir"/docs/*.md; do
    while read -r link; do
        if [[ ! -e $(dirname "$page")/$link ]]; then
            echo "$page links to $link, which does not exist" >&2
            exit 1
        fi
    done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
done

if ! "$srcdir/scripts/calls.sh" compat/include | diff -u "$srcdir/docs/calls.md" -; then
    echo "docs/calls.md is out of date: run scripts/calls.sh $PWD/compat/include >docs/calls.md" >&2
    exit 1
fi
