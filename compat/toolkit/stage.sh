#!/usr/bin/env bash
# stage.sh FOLDER COMMAND LIBRARY HEADERS CMAKE_FILES lays out in FOLDER what scripts and CMake
# files expect below ASCEND_HOME_PATH. Every link is relative, so the whole prefix can move.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
folder=$1 command=$2 library=$3 headers=$4 cmake_files=$5

link() {
    mkdir -p "$(dirname "$folder/$2")"
    ln -s "$(realpath -ms --relative-to="$(dirname "$folder/$2")" "$1")" "$folder/$2"
}

umask 022
rm -rf "$folder"
install -D -m 755 "$here/bisheng" "$folder/bin/bisheng"
install -m 644 "$here/set_env.sh" "$folder"
link "$folder/bin/bisheng" bin/ccec
link "$folder/set_env.sh" bin/setenv.bash
link "$command" bin/asccpu
link "$headers" include
link "$library" "lib64/$(basename "$library")"
# arguments.h has the list, for the driver.
for name in $(sed -n '/define CXX_TOOLKIT_LIBRARIES/,/^$/p' "$here/../../cli/cxx/arguments.h" |
    grep -o '".*"' | tr -d '"'); do
    link "$library" "lib64/lib$name.so"
done
for place in "$(uname -m)-linux" compiler tools; do
    link "$folder/bin" "$place/ccec_compiler/bin"
    link "$cmake_files/ASC" "$place/tikcpp/ascendc_kernel_cmake"
done
for part in include lib64; do
    link "$folder/$part" "$(uname -m)-linux/$part"
    link "$folder/$part" "runtime/$part"
done
link "$cmake_files" lib64/cmake
link "$cmake_files" share/cmake
link "$cmake_files/tikicpulib" tools/tikicpulib/lib/cmake
