"""A machine on which the game is the Windows archive, run by Wine."""

import zipfile
from pathlib import Path

from .machine import Machine, Program
from .sandbox import Sandbox

# Debian's launcher looks for a 32-bit Wine first, and complains.
WINE = "/usr/lib/wine/wine64"
# Wine's own folder, which takes a while to make and so is shared.
PREFIX = "/var/cache/wine"


class Windows(Machine):
    """Its `game` is for Linux. `exe` is the Windows one, in a folder such as people use."""

    def __init__(self, sandbox: Sandbox, game: Path, archive: Path, home: Path) -> None:
        super().__init__(sandbox, game, home)
        with zipfile.ZipFile(archive) as contents:
            contents.extractall(home / "My jeux préférés")
        (self.exe,) = home.glob("My jeux préférés/*/parapet.exe")
        self.env |= {
            "LANG": "C.UTF-8",
            "WINEPREFIX": PREFIX,
            "WINEDEBUG": "-all",
            # Without these it would offer to download Mono and Gecko.
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
        }
        del self.env["XR_RUNTIME_JSON"]
        self.callback(self.shut_down)
        assert self.run("boot", "wineboot").finish() == 0

    def run(self, name: str, *command: str | Path, **env: str) -> Program:
        """A Windows program."""
        return self.start(name, WINE, *command, **env)

    def shut_down(self) -> None:
        """Wine takes up a new display only when it starts again."""
        for option in "-k", "-w":
            self.start("end", "/usr/lib/wine/wineserver", option).finish()

    @property
    def app_data(self) -> Path:
        """The game's folder under %APPDATA%, which every test shares."""
        return self.sandbox.root / PREFIX.lstrip("/") / "drive_c/users/root/AppData/Roaming/parapet"
