# shellcheck shell=bash
# Installs what ./dev needs. The caller sets `root` and `build`.
: "${root:?}" "${build:?}"

# shellcheck disable=SC2034 # read by ./dev
build_packages=(gcc g++ libc6-dev make autoconf automake libtool pkg-config libhwloc-dev libsleef-dev
    libxxhash-dev nlohmann-json3-dev check cmake libgtest-dev help2man)

# quietly DOING COMMAND... shows the command's output only if it fails or warns.
quietly() {
    local log status=0
    echo "$1..." >&2
    shift
    log=$(mktemp)
    "$@" >"$log" 2>&1 || status=$?
    if ((status != 0)); then
        cat "$log" >&2
    else
        grep -iF 'warning:' "$log" >&2 || true
    fi
    rm -f "$log"
    return "$status"
}

# Takes a Debian package's name, on any distribution.
has_package() {
    if command -v dpkg-query >/dev/null; then
        dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
        return
    fi
    case $1 in
    check) pkg-config --exists check 2>/dev/null ;;
    libhwloc-dev) pkg-config --exists hwloc 2>/dev/null ;;
    libtool) command -v libtoolize >/dev/null ;;
    python3-venv) python3 -c 'import ensurepip' 2>/dev/null ;;
    qemu-user) command -v qemu-aarch64 >/dev/null ;;
    *-dev) ;; # headers alone: the compiler names a missing one
    *) command -v "$1" >/dev/null ;;
    esac
}

need_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    if ! command -v apt-get >/dev/null || { ((EUID != 0)) && ! command -v sudo >/dev/null; }; then
        echo "Install these packages (Debian's names), then try again: ${missing[*]}" >&2
        return 1
    fi
    quietly "Updating the package lists" "${as_root[@]}" apt-get update
    quietly "Installing ${missing[*]}" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# need_python_packages NAME installs scripts/requirements-NAME.txt in build/venv-NAME.
need_python_packages() {
    local wanted=$root/scripts/requirements-$1.txt venv=$build/venv-$1
    cmp -s "$wanted" "$venv/installed.txt" && return
    need_packages python3 python3-venv
    python3 -m venv --clear "$venv"
    quietly "Installing $(paste -sd' ' "$wanted") in ${venv#"$root"/}" \
        "$venv/bin/pip" install --disable-pip-version-check --requirement "$wanted"
    cp "$wanted" "$venv/installed.txt"
}
