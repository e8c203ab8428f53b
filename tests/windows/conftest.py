import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from rig import root
from rig.sandbox import Sandbox
from rig.wine import Windows


@pytest.fixture(scope="session")
def built() -> list[Path]:
    """The archive, and the Rust tests `game` and `contracts`."""
    assert "PARAPET_WINDOWS" in os.environ, "run scripts/test-windows, which builds them"
    return [Path(path).resolve() for path in os.environ["PARAPET_WINDOWS"].split(":")]


@pytest.fixture(scope="session")
def sandbox() -> Sandbox:
    return Sandbox(root.WITH_WINE)


@pytest.fixture
def windows(sandbox: Sandbox, built: list[Path], tmp_path: Path) -> Iterator[Windows]:
    for_linux = Path(os.environ["PARAPET_BINARY"]).resolve()
    with Windows(sandbox, for_linux, built[0], tmp_path) as machine:
        shutil.rmtree(machine.app_data, ignore_errors=True)
        yield machine
