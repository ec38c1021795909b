#!/usr/bin/env bash
# stage.sh FOLDER C_HEADERS lays out in FOLDER what an operator is compiled against: our C++ files,
# the toolkit's names for them, and a link to C_HEADERS, the library's own.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
folder=$1

umask 022
mkdir -p "$folder"
# What was precompiled is found again only if its headers are the same.
find "$folder" -mindepth 1 -maxdepth 1 ! -name precompiled -exec rm -rf {} +
mkdir "$folder/generated"
for part in "$here"/*/; do
    # A build in the source tree puts FOLDER among them.
    [[ $part == "$here/include/" ]] || cp -R "${part%/}" "$folder"
done
chmod -R u+w,go+rX "$folder"
ln -s "$2" "$folder/asccpu"

# Kernels test these in #if, so there they are macros; on the host they are enumerators.
rows() {
    sed -nE -e "s/^ +X\((\w+), ([0-9]+), [0-9]+, ASC_.*/${1/NAME/DT_}/p" \
        -e "s/^ +X\((\w+), ([0-9]+)\).*/${1/NAME/FORMAT_}/p" "$here/common/dtypes.h"
}
rows '#define NAME\1 \2' >"$folder/generated/define_dtypes.h"
echo '#define FORMAT_MAX 0xff' >>"$folder/generated/define_dtypes.h"
rows '#undef NAME\1' >"$folder/generated/undefine_dtypes.h"
echo '#undef FORMAT_MAX' >>"$folder/generated/undefine_dtypes.h"

while read -r line; do
    case $line in
    '' | '#'*) ;;
    '['*']') header=${line:1:-1} ;;
    *)
        names=()
        eval "names=($line)" # for its braces
        for name in "${names[@]}"; do
            [[ $name != */* || -d $folder/${name%/*} ]] || mkdir -p "$folder/${name%/*}"
            slashes=${name//[^\/]/}
            echo "#include \"${slashes//\//../}$header\"" >"$folder/$name"
        done
        ;;
    esac
done <"$here/aliases.txt"
