#!/usr/bin/env bash
# Fails if a file includes one from a folder that it must not depend on: see docs/architecture.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
status=0

# only FILES FOLDERS: a pathspec, and a pattern for the folders that those may include from.
only() {
    if git grep --untracked -nP "^#include \"(?!($2)/)[a-z]+/" -- "$1"; then
        echo "error: $1 may include only from $2" >&2
        status=1
    fi
}

only include asccpu
only runtime/core runtime/core
only tiling 'runtime/core|tiling'
only runtime 'runtime|tiling'
only checker 'runtime/core|checker'
only blockdim 'runtime|checker|blockdim'
only ops 'runtime|ops'
only 'ops/*/staged*' 'ops/(gcd|pdist|rsqrt|split)'
only device 'runtime/core|checker|device'
only compat compat
only loader 'runtime|blockdim|compat/common|loader'
only aclnn 'runtime|compat/common|device|loader|aclnn'
only cli 'compat/common|loader|cli'
only python python
only 'examples/*.c' examples
exit "$status"
