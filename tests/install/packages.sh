#!/usr/bin/env bash
# packages.sh BUILD_FOLDER [ROUTE...] installs by each route in a new place outside the checkout,
# and runs pdist and a new operator there. The git route takes the last commit; the archives get no autotools.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$(realpath "$1")
shift
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$stage"
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

mkdir no-autotools
for tool in aclocal autoconf autoheader autom4te automake autoreconf libtoolize m4; do
    ln -s /bin/false "no-autotools/$tool"
done
for tool in "$(dirname "$(command -v automake)")"/{aclocal,automake}-*; do
    ln -s /bin/false "no-autotools/${tool##*/}"
done
without_autotools=(env "PATH=$stage/no-autotools:$PATH")

new_environment() {
    python3 -m venv --clear venv
}

check_package() {
    venv/bin/python - <<'END'
import importlib.metadata
import asccpu

assert asccpu.pdist([[0, 0], [3, 4], [6, 8]]).tolist() == [5, 10, 5]
assert asccpu.__version__ == importlib.metadata.version("asccpu")
files = [file.name for file in importlib.metadata.files("asccpu")]
assert {"py.typed", "_native.pyi", "kernel_operator.h"} <= set(files), files
assert not any("omp" in name and ".so" in name for name in files), files
END
    ldd venv/lib/python*/site-packages/asccpu/_native*.so | grep -E 'libg?omp\.so' >/dev/null
    rm -rf demo
    venv/bin/asccpu new demo
    XDG_CACHE_HOME=$stage/cache venv/bin/asccpu test demo --cases 8
}

route_checkout() {
    new_environment
    quietly "Installing from the checkout" venv/bin/pip install "$root"
    check_package
}

route_git() {
    new_environment
    quietly "Installing from a git URL" venv/bin/pip install "git+file://$root"
    check_package
}

route_sdist() {
    new_environment
    quietly "Installing build" venv/bin/pip install build
    quietly "Making an sdist" venv/bin/python -m build --sdist --outdir sdist "$root"
    quietly "Installing from it" "${without_autotools[@]}" venv/bin/pip install sdist/*.tar.gz
    check_package
}

route_tarball() {
    quietly "Making a release tarball" make -C "$build" dist distdir=release
    mv "$build/release.tar.gz" .
    tar -xzf release.tar.gz
    (cd release && quietly "Building it" "${without_autotools[@]}" \
        sh -c "./configure --disable-static --prefix='$stage/usr' && make -j$(nproc) install")
    [[ $(printf '0,0\n3,4\n' | usr/bin/asccpu pdist -) == 5 ]]
    new_environment
    quietly "Installing from it" "${without_autotools[@]}" venv/bin/pip install ./release
    check_package
}

(($#)) || set -- checkout git sdist tarball
for route in "$@"; do
    "route_$route"
done
echo "$# passed"
