# shellcheck shell=bash
# What the checks in this folder share. It moves to the root of the checkout.
source_dir=$(dirname -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")")
cd "$source_dir" || exit
# shellcheck source=tools/setup/build.sh
source tools/setup/build.sh

# environment SPEC.yml: prints its folder, after installing it if need be.
environment() {
    conda_env create "$1" || fail "could not install $1 from conda-forge"
    conda_env find "$1"
}

# files_to_lint PATTERN...: the files that match, apart from those that a release wrote or had.
files_to_lint() {
    git ls-files -- "$@" | { grep -v '^tests/released/' | grep -vxFf .ci/unlinted || true; }
}

# translation_units BUILD_DIR: a line for each compilation of that build, with its source files
# parted by spaces. Files that are generated, or that a release wrote, are left out.
translation_units() {
    local file
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$1/compile_commands.json" | while read -r file; do
        if [[ $file == */Unity/* ]]; then
            sed -n 's/^#include "\(.*\)"$/\1/p' "$file"
        else
            echo "$file"
        fi | while read -r file; do
            git ls-files -- "${file#"$source_dir"/}" 2>/dev/null || true
        done | paste -sd' '
    done | grep -vE '^(tests/released/|$)' | sort -u | awk '
        # The build compiles each effect alone, to keep what GCC makes of it apart. A check need
        # not, but for Interrupt, whose spin() would clash with that of Combo.
        /^coroutines\/[a-z]+\/effects\/[a-z_]+\.cpp$/ && !/interrupt/ {
            split($0, part, "/")
            effects[part[2]] = effects[part[2]] " " $0
            next
        }
        { print }
        END { for (variant in effects) print substr(effects[variant], 2) }'
}

# source_flags BUILD_DIR: sets $flags to what any of those files needs, whatever the compiler.
# shellcheck disable=SC2034
source_flags() {
    flags=(-std=c++23 "-I$source_dir" "-I$1/tools/toolchain" -isystem "$(environment environment.yml)/include"
        -DFMT_SHARED '-DTRACECMP_'{BUILT_WITH,VERSION,PROGRAM,SOURCE_DIR,CMAKE}'=""')
}

# each_unit COMMAND...: for each line of source files on stdin, runs COMMAND with the first file as
# one more argument. The other files reach it through -include, as in a unity build.
each_unit() {
    sed -E 's/ / -include /g' | xargs --max-lines=1 --max-procs="$(nproc)" "$@"
}

stage() { printf '\n==== %s (%d s in)\n' "$1" "$SECONDS"; }
