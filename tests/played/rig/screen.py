"""An X server with no monitor, whose pixels are read from its frame buffer."""

import contextlib
import struct
import subprocess

import numpy as np
from numpy.typing import NDArray

from .machine import Machine

# Rows, columns, RGB.
Picture = NDArray[np.uint8]


class Screen:
    def __init__(self, machine: Machine, name: str, width: int, height: int) -> None:
        folder = machine.home / name
        folder.mkdir()
        self.width, self.height = width, height
        self._buffer = folder / "Xvfb_screen0"
        # That leaves the abstract socket, which belongs to the network namespace.
        private = ["-nolisten", "tcp", "-nolisten", "unix"]
        options = ["-screen", "0", f"{width}x{height}x24", "-fbdir", str(folder), "-nocursor"]
        server = machine.start_on_host(
            name, "Xvfb", "-displayfd", "1", "-noreset", *private, *options
        )
        number = server.wait_for(
            "it had a display", lambda: next(filter(str.isdigit, server.output().split("\n")), None)
        )
        self.display = f":{number}"

    def xdotool(self, *arguments: object) -> str:
        command = ["env", f"DISPLAY={self.display}", "xdotool", *map(str, arguments)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def has_window(self, title: str) -> bool:
        with contextlib.suppress(subprocess.CalledProcessError):
            return bool(self.xdotool("search", "--onlyvisible", "--name", f"^{title}$"))
        return False

    def fill_with(self, title: str, share: float = 1) -> None:
        """What a window manager would do."""
        find = ["search", "--sync", "--onlyvisible", "--name", f"^{title}$"]
        size = (round(self.width * share), round(self.height * share))
        self.xdotool(*find, "windowmove", 0, 0, "windowsize", *size, "windowfocus")

    def picture(self) -> Picture:
        # An XWD file: a header, a colour map, then rows of BGRX.
        dump = self._buffer.read_bytes()
        header = struct.unpack_from(">20I", dump)
        start = header[0] + 12 * header[19]
        pixels = np.frombuffer(dump, np.uint8, self.width * self.height * 4, start)
        return pixels.reshape(self.height, self.width, 4)[..., 2::-1].copy()
