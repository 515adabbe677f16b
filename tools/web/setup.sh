# shellcheck shell=bash
# Installing what the playground is built with. It needs tools/shell/setup.sh.
# All but Debian's packages goes into one folder of the user's cache, which may be deleted at any time.

web_cache=${XDG_CACHE_HOME:-$HOME/.cache}/markvm-web
library_sources=$web_cache/sources
emscripten_version=4.0.9

has_emscripten() { [[ $(emcc --version 2>/dev/null) =~ \)\ ([0-9]+)\. ]] && ((BASH_REMATCH[1] >= 4)); }

# Sets $emscripten_path, a PATH with Emscripten on it. Debian's is too old: its threads never finish the JDK's boot.
# shellcheck disable=SC2034
require_emscripten() {
    local home=$web_cache/emscripten
    emscripten_path=$PATH
    ! has_emscripten || return 0
    emscripten_path=$home/bin:$PATH
    [[ ! -e $home/complete ]] || return 0
    has_command micromamba ||
        die "the playground needs Emscripten 4 or later, and Debian's is older. Install micromamba, which fetches it" \
            "(see https://mamba.readthedocs.io), or put emsdk's emcc on the PATH (see https://emscripten.org)"
    say "installing Emscripten $emscripten_version from conda-forge, in $home"
    rm -rf "$home"
    quietly micromamba create --yes --prefix "$home" --override-channels --channel conda-forge \
        "emscripten=$emscripten_version"
    touch "$home/complete"
}

# The system's own lines for apt, but for source packages.
source_repositories() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
        sed -nE 's/^(Debian|Ubuntu) (deb-src )/\2/p' | sort -u
}

# apt gets lists of its own, so this needs no root and leaves the system's settings alone.
require_library_sources() {
    local name names=(zlib utf8proc json-c) work=$web_cache/download
    [[ ! -d $library_sources ]] || return 0
    has_command apt-get || die "please unpack the sources of ${names[*]} into folders of those names in $library_sources"
    require command:dpkg-source:dpkg-dev
    [[ -n $(source_repositories) ]] || prepare_to_install "apt's lists of packages"
    say "fetching the source packages of ${names[*]}"
    rm -rf "$work"
    mkdir -p "$work"/{lists/partial,cache,sources}
    source_repositories >"$work/sources.list"
    local apt=(apt-get -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache")
    quietly "${apt[@]}" update
    (cd "$work" && quietly "${apt[@]}" source "${names[@]}")
    for name in "${names[@]}"; do
        mv "$work/$name"-*/ "$work/sources/$name"
    done
    mv "$work/sources" "$library_sources"
    rm -rf "$work"
}
