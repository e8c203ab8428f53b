# shellcheck shell=bash
# Finds what the system lacks. On Debian and Ubuntu it installs that, and elsewhere it names it.

missing_packages=()
missing_things=()

# want DEBIAN_PACKAGE WHAT_IT_IS COMMAND...: the command succeeds if it is there.
want() {
    if ! "${@:3}" >/dev/null 2>&1; then
        missing_packages+=("$1")
        missing_things+=("$2")
    fi
}

want_program() {
    want "$1" "the program $2" command -v "$2"
}

want_headers() {
    want "$1" "the development files of $2" pkg-config --exists "$2"
}

# These are opened while the game runs, so the linker never asks for them.
want_library() {
    want "$1" "the library $2" has_library "$2"
}

has_library() {
    grep -qF "$1 (" <<<"$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p)"
}

has_vulkan_driver() {
    compgen -G '/usr/share/vulkan/icd.d/*.json' || compgen -G '/etc/vulkan/icd.d/*.json'
}

want_build_tools() {
    if ! command -v cargo >/dev/null; then
        echo "Rust is not installed. Install it with rustup, and run this again." >&2
        exit 1
    fi
    want_program build-essential cc
    want_program pkg-config pkg-config
    want_headers libasound2-dev alsa
}

want_play_libraries() {
    want_library libopenxr-dev libopenxr_loader.so
    want_library libvulkan1 libvulkan.so.1
    want_library libx11-xcb1 libX11-xcb.so.1
    want_library libxcursor1 libXcursor.so.1
    want_library libxi6 libXi.so.6
    want_library libxkbcommon-x11-0 libxkbcommon-x11.so.0
    want mesa-vulkan-drivers "a Vulkan driver for your GPU" has_vulkan_driver
}

install_missing() {
    ((${#missing_packages[@]})) || return 0
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    if ! grep -qsE '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release; then
        # It goes on, since they may be somewhere that was not searched.
        echo "These were not found. Install them with your package manager:" >&2
        printf '  %s\n' "${missing_things[@]}" >&2
    elif ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "As root, run: apt-get update && apt-get install ${missing_packages[*]}" >&2
        exit 1
    else
        echo "Installing ${missing_packages[*]}" >&2
        # One broken source fails the update, though the others may have everything.
        "${as_root[@]}" apt-get update -qq >&2 || true
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${missing_packages[@]}" >&2
    fi
    missing_packages=()
    missing_things=()
}
