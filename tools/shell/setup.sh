# shellcheck shell=bash
# Installing and building, for the scripts in tools/. The caller sets $root. All that is said goes to stderr.
: "${root:?}"

processors=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

say() { printf 'markvm: %s\n' "$*" >&2; }

die() {
    say "$@"
    exit 1
}

# Shows a command's output only if it fails, and keeps it away from the program's input.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    printf '%s\n' "$output" >&2
    die "this failed: $*"
}

has_command() { command -v "$1" >/dev/null; }
has_library() { pkg-config --exists "$1" 2>/dev/null; }
has_header() { "${CC:-cc}" -E -include "$1" -x c /dev/null >/dev/null 2>&1; }
has_file() { [[ -e $1 ]]; }

apt_get() {
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    quietly "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -y --no-install-recommends "$@"
}

# prepare_to_install WHAT: returns only where apt can be used.
prepare_to_install() {
    has_command apt-get || die "please install $1 (as Debian names it), then try again"
    ((EUID == 0)) || has_command sudo || die "please install $1 as root, with apt-get, then try again"
    say "installing $1"
    apt_get update
}

# require KIND:THING:PACKAGE...: installs each PACKAGE for which `has_KIND THING` fails.
require() {
    local need kind thing package missing=()
    for need; do
        IFS=: read -r kind thing package <<<"$need"
        "has_$kind" "$thing" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    prepare_to_install "${missing[*]}"
    apt_get install "${missing[@]}"
}

product_needs=("command:${CC:-cc}:gcc" header:stdio.h:libc6-dev command:cmake:cmake command:make:make
    command:pkg-config:pkg-config library:libffi:libffi-dev library:libutf8proc:libutf8proc-dev
    library:zlib:zlib1g-dev library:minizip:libminizip-dev library:libedit:libedit-dev library:json-c:libjson-c-dev
    library:libisal:libisal-dev)

# For the JavaScript checks and the report's tests. npm leaves its own copy of the lock file when it has finished.
require_node_packages() {
    require command:node:nodejs command:npm:npm
    node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' ||
        die "this needs Node 18 or later, and the PATH has $(node --version)"
    [[ $root/tools/node/node_modules/.package-lock.json -nt $root/tools/node/package-lock.json ]] && return
    say "installing the packages in tools/node/package.json"
    quietly npm ci --prefix "$root/tools/node" --ignore-scripts
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
    quietly cmake -S "$root" -B "$1" "${@:3}"
    quietly cmake --build "$1" --parallel "$processors" --target "$2"
}

# The stamp dates from the start of the last build. Folders count too, for a deleted file shows only there.
product_is_fresh() {
    [[ -x $root/build/markvm && -e $root/build/built.stamp ]] &&
        [[ -z $(find "$root"/{CMakeLists.txt,runtime,gc,interpreter,vm,tools} \
            -name node_modules -prune -o -newer "$root/build/built.stamp" -print -quit) ]]
}

build_product_if_stale() {
    product_is_fresh && return
    mkdir -p "$root/build"
    {
        ! has_command flock || flock 9 # Several runs may start at once.
        product_is_fresh && return
        require "${product_needs[@]}"
        say "building build/markvm"
        touch "$root/build/building.stamp"
        build "$root/build" all
        mv "$root/build/building.stamp" "$root/build/built.stamp"
    } 9>"$root/build/build.lock"
}
