import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import pytest
from pilot import Pilot
from pilot.drive import Drive


@pytest.fixture(scope="session")
def binary() -> Path:
    return Path(os.environ["PARAPET_BINARY"]).resolve()


@pytest.fixture
def play(binary: Path, tmp_path: Path) -> Iterator[Callable[..., Pilot]]:
    """Starts `drive` on a level, with any other flags. Each pilot has a home of its own."""
    assets = ["--assets", folder] if (folder := os.environ.get("PARAPET_ASSETS")) else []
    homes = (tmp_path / f"home{nth}" for nth in count())
    with ExitStack() as drives:

        def start(level: str | Path, *flags: str | Path, hz: int = 45) -> Pilot:
            command = [binary, "drive", "--level", level, *assets, *flags]
            return Pilot(drives.enter_context(closing(Drive(command, next(homes), hz))))

        yield start
