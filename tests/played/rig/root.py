"""The Debian 13 file system in which the game runs beside Monado or Wine, whatever the host has."""

import os
import shutil
import subprocess
import zlib
from pathlib import Path

RELEASE = "trixie"
RUNTIME = ["monado-service", "libopenxr1-monado", "libopenxr-loader1", "mesa-vulkan-drivers"]
LINKED = ["libasound2t64", "libudev1", "libwayland-client0"]
OPENED_BY_WINIT = ["libx11-xcb1", "libxcursor1", "libxi6", "libxkbcommon-x11-0"]
SOUND_SERVER = ["pulseaudio", "libasound2-plugins"]
NULL_GPU = ["mesa-drm-shim"]
WITH_MONADO = RUNTIME + LINKED + OPENED_BY_WINIT + SOUND_SERVER + NULL_GPU
WITH_WINE = ["wine", "wine64", "fonts-wine", "mesa-vulkan-drivers", *LINKED, *OPENED_BY_WINIT]


def find_or_build(packages: list[str]) -> Path:
    """`PARAPET_ROOT` names the folder. One that exists is used as it is.

    The first package is a program of that name.
    """
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    # One that was cached with other packages would test another machine.
    name = f"{RELEASE}-{zlib.crc32(','.join(packages).encode()):08x}"
    root = Path(os.environ.get("PARAPET_ROOT") or cache / "parapet" / name).resolve()
    if not root.exists():
        _build(root, packages)
    if not os.path.lexists(root / "usr/bin" / packages[0]):
        raise RuntimeError(f"{root} has no {packages[0]}. Name a new folder to build one.")
    return root


def _build(root: Path, packages: list[str]) -> None:
    # Under another name until it is whole, so that an interrupted build is never used.
    unfinished = root.with_name(root.name + ".unfinished")
    if unfinished.exists():
        shutil.rmtree(unfinished)
    unfinished.mkdir(parents=True)
    options = ["--variant=minbase", f"--include={','.join(packages)}"]
    # The namespace takes debootstrap's mounts with it, however that ends.
    command = ["unshare", "--mount", "debootstrap", *options, RELEASE, str(unfinished)]
    subprocess.run(command + _debian_mirrors()[:1], check=True)
    shutil.rmtree(unfinished / "var/cache/apt/archives")
    unfinished.rename(root)


def _debian_mirrors() -> list[str]:
    """Those that this machine's apt uses. With none, debootstrap has a default."""
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    return subprocess.run(query, check=True, capture_output=True, text=True).stdout.split()


if __name__ == "__main__":
    print(find_or_build(WITH_MONADO))
