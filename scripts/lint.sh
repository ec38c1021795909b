#!/usr/bin/env bash
# lint.sh BUILD_FOLDER [FILE...] runs every linter; lint.sh --rewrite [FILE...] the formatters.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=$1
shift

c_files=() c_units=() cpp_files=() simd_units=() shell_files=() python_files=() python_sources=()
while read -r file; do
    [[ -f $file ]] || continue
    case $file:$(head -n 1 "$file" | tr -d '\0') in
    */two_phase.c:* | */library/main.cpp:* | */test_*scaled_add.cpp:*) c_files+=("$file") ;; # their headers are generated
    *.c:*)
        c_files+=("$file")
        if grep -q 'ASC_SIMD_NAME' "$file" || [[ $file == *simd_*.c ]]; then
            simd_units+=("$file")
        else
            c_units+=("$file")
        fi
        ;;
    *.h:*) c_files+=("$file") ;;
    *.cpp:*)
        c_files+=("$file")
        cpp_files+=("$file")
        ;;
    *.sh:* | *:'#!'*bash) shell_files+=("$file") ;;
    *.py:* | *.pyi:* | *:'#!'*python3)
        python_files+=("$file")
        [[ $file == *tests/* ]] || python_sources+=("$file")
        ;;
    esac
done < <(git ls-files --cached --others --exclude-standard -- "$@")

# over TOOL... -- FILE... runs the tool unless there are no files.
over() {
    local command=()
    while [[ $1 != -- ]]; do
        command+=("$1")
        shift
    done
    shift
    (($# == 0)) || "${command[@]}" "$@"
}

if [[ $build == --rewrite ]]; then
    over clang-format -i -- "${c_files[@]}"
    over ruff format --quiet -- "${python_files[@]}"
    exit
fi

read -ra library_flags <<<"$(pkg-config --cflags hwloc check)"
python_headers=$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
# The analyzer's own budget for a function, 225000 steps, would take CI past its time.
budget="-Xclang -analyzer-config -Xclang max-nodes=${ASC_LINT_STEPS:-15000}"
# shellcheck disable=SC2206 # several words
library_flags+=(-isystem "$python_headers" $budget)
# tidy FLAG FILE...
tidy() {
    local flag=$1
    shift
    (($#)) || return 0
    # shellcheck disable=SC2086 # the flag is several words
    printf '%s\n' "$@" | xargs -P "$(nproc)" -I{} clang-tidy --quiet {} -- -std=c11 -D_GNU_SOURCE \
        -fopenmp -I. -Iinclude -I"$build" "${library_flags[@]}" $flag 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}

scripts/layers.sh "$build"
echo "clang-format, shellcheck, ruff, mypy..."
over clang-format --dry-run --Werror -- "${c_files[@]}"
over shellcheck --external-sources -- "${shell_files[@]}"
over ruff format --quiet --diff -- "${python_files[@]}"
over ruff check --quiet -- "${python_files[@]}"
over mypy --strict --scripts-are-modules --no-error-summary -- "${python_sources[@]}"

echo "clang-tidy..."
tidy "-DASC_COMPAT_HEADERS=__FILE__" "${c_units[@]}"
if [[ $(uname -m) == x86_64 ]]; then
    tidy "-DASC_SIMD_AVX2 -march=haswell" "${simd_units[@]}"
else
    tidy -DASC_SIMD_SCALAR "${simd_units[@]}"
fi

# The C++ is checked in a few units, since each takes long over the standard headers.
((${#cpp_files[@]})) || exit 0
cpp_units() {
    local file hosts=""
    for file in "${cpp_files[@]}"; do
        case $file in
        compat/* | */misfit_def.cpp) ;; # in export.cpp; clashes with its neighbour on purpose
        tests/compat/repository/*) ;; # only the loader can find their headers
        */recode/op_host/*) ;; # it takes a name of the C library on purpose
        */op_host/*) hosts+=" -include $file" ;;
        */scaled_add.cpp) echo "$file -Dasc_tiling_data=optiling::ScaledAddTiling -include kernel_operator.h" \
            "-include ${file%/*/*}/op_host/scaled_add_tiling.h" ;;
        tests/950/*) echo "$file -D__CCE_AICORE__=310 -D__NPU_ARCH__=3510 -DDTYPE_Y=float" ;;
        *) echo "$file" ;;
        esac
    done
    echo "compat/host/export.cpp -include compat/host/host.h -DASC_COMPAT_HOST_BUILD$hosts"
    echo "compat/kernel/cpu_debug.h -xc++"
}
# shellcheck disable=SC2016 # for the inner shell
cpp_units | sed "s/$/ $budget/" | xargs -P "$(nproc)" -L1 sh -c 'clang-tidy --quiet --config-file=compat/.clang-tidy "$1" -- -std=c++17 \
    -DDTYPE_X=float -I"$0" -I"$0/host" $(shift; echo "$@")' "$build/compat/include" 2>&1 |
    { grep -v 'warnings\? generated' || true; }
