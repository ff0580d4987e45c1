# shellcheck shell=bash
# Finds a toolchain and builds with it. Sourced by ./tracecmp, tests/run and .ci/run, which first
# set $source_dir. Everything is made in the cache, so the checkout may be read-only.
#
# TRACECMP_TOOLCHAIN=pinned skips the machine's own compiler; =system never installs one.

: "${source_dir:?}"
cache=${TRACECMP_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tracecmp}
[[ $cache == /* ]] || cache=$PWD/$cache
export TRACECMP_CACHE=$cache
builds=$cache/build/$(printf '%s' "$source_dir" | cksum | cut -d' ' -f1)

fail() {
    printf 'tracecmp: %s\n' "$1" >&2
    exit 2
}

# One build at a time per checkout. The lock goes with the process, so a kill leaves none behind.
lock_builds() {
    mkdir -p "$builds" || fail "cannot make $builds; TRACECMP_CACHE can name another folder"
    exec 9>"$builds/lock"
    if type -P flock >/dev/null; then flock 9; fi
}

unlock_builds() { exec 9>&-; }

conda_env() { bash "$source_dir/tools/setup/conda-env" "$1" "$source_dir/$2"; }

is_gcc_14() { printf '#if __GNUC__ < 14\n#error\n#endif\n' | "$1" -E -x c++ - &>/dev/null; }

find_gcc_14() {
    local name
    if [[ -n ${CXX:-} ]] && ! is_gcc_14 "$CXX"; then
        echo "tracecmp: CXX is '$CXX', which is not GCC 14 or later, so it is not used" >&2
    fi
    for name in "${CXX:-}" g++ g++-16 g++-15 g++-14; do
        name=$(type -P "$name") || continue
        is_gcc_14 "$name" || continue
        printf '%s\n' "$name"
        return 0
    done
    return 1
}

# configure CMAKE FOLDER ARGUMENT...: sets $cmake and $build_dir. A folder without the marker was
# interrupted, or lacked something, and is started afresh.
configure() {
    cmake=$1
    build_dir=$2
    shift 2
    [[ $(cat "$build_dir/.configured" 2>/dev/null) != "$cmake $*" ]] || return 0
    rm -rf "$build_dir"
    mkdir -p "$build_dir"
    "$cmake" -S "$source_dir" -B "$build_dir" "$@" &>"$build_dir/configure.log" || return 1
    printf '%s\n' "$cmake $*" >"$build_dir/.configured"
}

configure_with_system() {
    local compiler system_cmake generator=()
    compiler=$(find_gcc_14) && system_cmake=$(type -P cmake) || return 1
    if type -P ninja >/dev/null; then generator=(-G Ninja); fi
    configure "$system_cmake" "$builds/system" "${generator[@]}" "-DCMAKE_CXX_COMPILER=$compiler"
}

explain_what_to_install() {
    cat >&2 <<'TEXT'
tracecmp: found no toolchain to build with. Either way will do:
  1. Put micromamba, mamba or conda on PATH. tracecmp then installs all it needs
     from conda-forge into its cache, and changes nothing else.
  2. Install GCC 14 or later, CMake 3.25 or later, CLI11, fmt 10 or later,
     nlohmann/json, oneTBB, FTXUI 5 or 6, libdw, utf8proc, yaml-cpp 0.8 and
     cmark-gfm; Catch2 3 for the tests; and for `serve`, cpp-httplib 0.18 or
     later, npm and bubblewrap.
     On Debian 13: apt install g++ cmake ninja-build libcli11-dev libfmt-dev
       nlohmann-json3-dev libtbb-dev libftxui-dev libdw-dev libutf8proc-dev
       libyaml-cpp-dev libcmark-gfm-dev libcmark-gfm-extensions-dev libcatch2-dev
       libcpp-httplib-dev npm bubblewrap
TEXT
    if [[ -e $builds/system/configure.log ]]; then
        echo "What CMake missed on this machine is in $builds/system/configure.log" >&2
    fi
    exit 2
}

# configure_pinned NAME ARGUMENT...
configure_pinned() {
    local name=$1 prefix status=0
    shift
    conda_env create environment.yml || status=$?
    ((status != 3)) || explain_what_to_install
    ((status == 0)) || fail "could not install the toolchain; the installer's messages are above"
    prefix=$(conda_env find environment.yml)

    # The pinned compiler's warnings are known, so there they are errors.
    configure "$prefix/bin/cmake" "$builds/$name" -G Ninja "-DCMAKE_MAKE_PROGRAM=$prefix/bin/ninja" \
        "-DCMAKE_CXX_COMPILER=$prefix/bin/g++" "-DCMAKE_PREFIX_PATH=$prefix" \
        -DCMAKE_COMPILE_WARNING_AS_ERROR=ON "$@" && return 0
    cat "$build_dir/configure.log" >&2
    fail "CMake could not configure the build"
}

# has_libraries_for program|server|tests: whether the configured build can make that.
has_libraries_for() {
    [[ $1 != tests || -d $build_dir/tests ]] || return 1
    [[ $1 == program ]] || grep -qx TRACECMP_HAS_SERVER:INTERNAL=ON "$build_dir/CMakeCache.txt"
}

# choose_toolchain program|server|tests
choose_toolchain() {
    if [[ ${TRACECMP_TOOLCHAIN:-} != pinned ]] && configure_with_system; then
        ! has_libraries_for "$1" || return 0
        # One of them may have been installed since.
        "$cmake" "$build_dir" &>"$build_dir/configure.log" && has_libraries_for "$1" && return 0
    fi
    [[ ${TRACECMP_TOOLCHAIN:-} != system ]] || explain_what_to_install
    configure_pinned pinned
}

# build TARGET...: progress goes to stderr.
build() {
    "$cmake" --build "$build_dir" --parallel "$(nproc)" --target "$@" >&2 ||
        fail "the build failed; the compiler's messages are above"
}
