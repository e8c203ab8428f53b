"""A machine whose programs run on this system as it is, for what needs no headset and no root."""

import os
from contextlib import ExitStack
from pathlib import Path

from .machine import Machine, Program


class Host(Machine):
    def __init__(self, game: Path, home: Path) -> None:
        ExitStack.__init__(self)
        self.home, self.game = home, str(game)
        self.env = {
            "PATH": os.defpath,
            "HOME": str(home),
            # The user's own, so that each shader is compiled once.
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"),
            "NO_COLOR": "1",
        }

    def start(self, name: str, *command: str | Path, **env: str) -> Program:
        return self.start_on_host(name, str(command[0]), *command[1:], **env)
