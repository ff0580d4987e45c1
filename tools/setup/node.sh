# shellcheck shell=bash
# Finds Node.js, and installs npm packages into the cache. Source tools/setup/build.sh first.

: "${cache:?}"

# Puts Node.js on PATH: conda-forge's, or the machine's if nothing may or can install that.
use_node() {
    local status=3
    if [[ ${TRACECMP_TOOLCHAIN:-} != system ]]; then
        conda_env create tools/setup/node.yml && status=0 || status=$?
    fi
    if ((status == 0)); then
        PATH=$(conda_env find tools/setup/node.yml)/bin:$PATH
    elif ((status != 3)); then
        fail "could not install Node.js from conda-forge; the installer's messages are above"
    elif ! type -P node >/dev/null || ! type -P npm >/dev/null; then
        fail "the page of \`tracecmp serve\` is built with Node.js and npm, which are not on PATH.
Install them (on Debian: apt install nodejs npm), or put micromamba, mamba or conda on PATH
and leave TRACECMP_TOOLCHAIN unset."
    fi
}

# npm_packages FOLDER: installs what FOLDER/package-lock.json pins, and prints the folder that has
# the node_modules. It is named after the lock file, and no package's own script is run.
npm_packages() (
    folder=$cache/js/$(cksum <"$1/package-lock.json" | cut -d' ' -f1)
    if [[ ! -e $folder/.complete ]]; then
        mkdir -p "$folder" || fail "cannot make $folder; TRACECMP_CACHE can name another folder"
        exec 8>"$folder/lock"
        if type -P flock >/dev/null; then flock 8; fi
    fi
    if [[ ! -e $folder/.complete ]]; then
        echo "tracecmp: installing the npm packages of $1 into $folder" >&2
        install -m 644 "$1/package.json" "$1/package-lock.json" "$folder"
        npm ci --prefix "$folder" --cache "$folder/downloads" --include=dev --include=optional \
            --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error >&2 ||
            fail "could not install the npm packages, which needs the network once; npm's messages are above"
        rm -rf "$folder/downloads"
        touch "$folder/.complete"
    fi
    printf '%s\n' "$folder"
)
