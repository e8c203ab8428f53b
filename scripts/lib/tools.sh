# shellcheck shell=bash
# Sets up the Python tools and the rig in tests/played. Source it from the project's root.

source scripts/lib/system.sh

cache=${XDG_CACHE_HOME:-$HOME/.cache}/parapet

# Puts the tools that pyproject.toml lists on the PATH.
use_python_tools() {
    local venv=$cache/python
    want python3-venv "Python 3.11 or later, with venv" python3 -c 'import ensurepip'
    install_missing
    if ! cmp -s pyproject.toml "$venv/pyproject.toml"; then
        python3 -m venv --clear "$venv"
        "$venv/bin/pip" install --quiet 'pip>=25.1'
        "$venv/bin/pip" install --quiet --group dev
        cp pyproject.toml "$venv/"
    fi
    PATH=$venv/bin:$PATH
}

want_debian_root() {
    want_program debootstrap /usr/sbin/debootstrap
    want debian-archive-keyring "Debian's archive keys" \
        test -e /usr/share/keyrings/debian-archive-keyring.gpg
}

use_rig() {
    want_debian_root
    want_library libopenxr-loader1 libopenxr_loader.so.1
    want_program iproute2 ip
    want_program xclip xclip
    want_program xdotool xdotool
    want_program xvfb Xvfb
    use_game
}

# Builds the game too, unless PARAPET_BINARY names one.
use_game() {
    want_build_tools
    use_python_tools
    if [[ -z ${PARAPET_BINARY:-} ]]; then
        cargo build --locked
        export PARAPET_BINARY=${CARGO_TARGET_DIR:-target}/debug/parapet
    fi
}

# Only the rig needs root, for its namespaces. The build stays the user's.
run_rig() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo "--preserve-env=PARAPET_BINARY,PARAPET_LAYER,PARAPET_ROOT,PARAPET_WINDOWS")
    "${as_root[@]}" "$cache/python/bin/python" -B "$@"
}
