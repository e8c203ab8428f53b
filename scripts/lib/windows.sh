# shellcheck shell=bash
# Builds for Windows on Linux, with MinGW. Source it from the project's root, after tools.sh.

windows_target=x86_64-pc-windows-gnu
# Apart from the Linux build, whose macros RUSTC_BOOTSTRAP would rebuild, and everything with them.
windows_builds=${CARGO_TARGET_DIR:-target}/windows

# cargo_for_windows COMMAND ARGUMENTS...
cargo_for_windows() (
    local mingw=x86_64-w64-mingw32 options=(--locked --target "$windows_target")
    export CARGO_TARGET_DIR=$windows_builds
    want_build_tools
    want_program g++-mingw-w64-x86-64-posix $mingw-g++-posix
    want_program cmake cmake
    install_missing
    # The OpenXR loader needs the threads that only this form of the compiler has.
    export CC_x86_64_pc_windows_gnu=$mingw-gcc-posix CXX_x86_64_pc_windows_gnu=$mingw-g++-posix
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=$mingw-gcc-posix
    if [[ ! -d $(rustc --print target-libdir --target $windows_target) ]]; then
        # Where rustup cannot download, conda-forge has the standard library's source.
        if command -v micromamba >/dev/null; then
            local version
            version=$(rustc --version | cut -d' ' -f2)
            local source=${cache:?}/rust-src-$version
            [[ -d $source/lib/rustlib/src ]] || micromamba create --quiet --yes --no-deps \
                --prefix "$source" --channel conda-forge "rust-src=$version" >&2
            export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source/lib/rustlib/src/rust/library
            options+=(-Zbuild-std)
        else
            rustup target add $windows_target >&2
        fi
    fi
    cargo "$1" "${options[@]}" "${@:2}"
)
