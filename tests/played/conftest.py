import os
from collections.abc import Iterator
from pathlib import Path

import pytest
from rig.machine import Machine
from rig.sandbox import Sandbox

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def binary() -> Path:
    target = Path(os.environ.get("CARGO_TARGET_DIR") or PROJECT / "target")
    path = Path(os.environ.get("PARAPET_BINARY") or target / "debug/parapet")
    assert path.is_file(), f"{path} is missing: run scripts/test-played, which builds it"
    return path


@pytest.fixture(scope="session")
def sandbox() -> Sandbox:
    return Sandbox()


@pytest.fixture
def machine(sandbox: Sandbox, binary: Path, tmp_path: Path) -> Iterator[Machine]:
    """Its logs, traces and pictures stay in pytest's temporary folder."""
    with Machine(sandbox, binary, tmp_path) as machine:
        yield machine
