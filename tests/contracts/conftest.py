import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import pytest
from pilot import Pilot
from pilot.drive import Drive
from rig.host import Host

ASSETS = ["--assets", folder] if (folder := os.environ.get("PARAPET_ASSETS")) else []


@pytest.fixture(scope="session")
def binary() -> Path:
    return Path(os.environ["PARAPET_BINARY"]).resolve()


@pytest.fixture
def play(binary: Path, tmp_path: Path) -> Iterator[Callable[..., Pilot]]:
    """Starts `drive` on a level, with any other flags. Each pilot has a home of its own."""
    homes = (tmp_path / f"home{nth}" for nth in count())
    with ExitStack() as drives:

        def start(level: str | None, *flags: str | Path, game_speed: float = 1) -> Pilot:
            command = [binary, "drive", *(["--level", level] if level else []), *ASSETS, *flags]
            return Pilot(drives.enter_context(closing(Drive(command, next(homes), game_speed))))

        yield start


@pytest.fixture
def serve(binary: Path, tmp_path: Path) -> Iterator[Callable[..., str]]:
    """Starts a server on a level, and gives its invite."""
    with Host(binary, tmp_path) as machine:

        def start(level: str, *flags: str) -> str:
            command = ["serve", "--bind", "127.0.0.1:0", "--level", level, *ASSETS, *flags]
            server = machine.start("server", binary, *command)
            return server.wait_for_line("invite: ").removeprefix("invite: ")

        yield start
