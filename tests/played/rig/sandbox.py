"""Moves this process into mount and network namespaces of its own.

Monado's remote driver listens on every interface and asks for no password, so the only
interface here is loopback. Ports and X displays cannot clash with anyone else's either.
"""

import ctypes
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import root

CLONE_NEWNS = 0x0002_0000
CLONE_NEWNET = 0x4000_0000
PR_CAPBSET_DROP = 24
CAP_SYS_NICE = 23
# Has the one link that libopenxr-dev would add, so that a test can do without it.
DEVELOPMENT_LIBRARIES = "/run/development"


def isolate() -> None:
    """There is no way back out."""
    _call("unshare", CLONE_NEWNS | CLONE_NEWNET)
    _run("mount", "--make-rprivate", "/")
    _run("ip", "link", "set", "lo", "up")


class Sandbox:
    """Make one for the whole process."""

    def __init__(self, packages: list[str] = root.WITH_MONADO) -> None:
        if os.geteuid() != 0:
            raise PermissionError("making namespaces needs root")
        self.root = root.find_or_build(packages)
        isolate()
        # Given the chance, Monado runs at real-time priority and starves a software renderer.
        _call("prctl", PR_CAPBSET_DROP, CAP_SYS_NICE)
        for folder in ("tmp", "run"):
            _run("mount", "-t", "tmpfs", "tmpfs", self.root / folder)
        for folder in ("dev", "proc", "sys"):
            _run("mount", "--rbind", f"/{folder}", self.root / folder)
        if (self.root / "dev/snd").exists():
            _run("mount", "-t", "tmpfs", "tmpfs", self.root / "dev/snd")
        for loader in self.root.glob("usr/lib/*/libopenxr_loader.so.1"):
            link = self.root / DEVELOPMENT_LIBRARIES.lstrip("/") / "libopenxr_loader.so"
            link.parent.mkdir()
            link.symlink_to("/" / loader.relative_to(self.root))

    def share(self, folder: Path) -> None:
        """Makes one of the host's folders appear at the same path inside."""
        inside = self.root / folder.relative_to("/")
        inside.mkdir(parents=True, exist_ok=True)
        _run("mount", "--bind", folder, inside)

    def install(self, program: Path) -> str:
        """Puts a program inside with nothing beside it, and gives its path there."""
        inside = self.root / "run" / program.name
        inside.touch()
        _run("mount", "--bind", program, inside)
        return f"/run/{program.name}"

    @contextmanager
    def without(self, library: str) -> Iterator[None]:
        """For a while, a shared library cannot be loaded."""
        (path,) = self.root.glob(f"usr/lib/*/{library}")
        _run("mount", "--bind", os.devnull, path.resolve())
        try:
            yield
        finally:
            _run("umount", "--lazy", path.resolve())


def _call(function: str, *arguments: int) -> None:
    libc = ctypes.CDLL(None, use_errno=True)
    if libc[function](*map(ctypes.c_ulong, arguments)) != 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{function}: {os.strerror(code)}")


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
