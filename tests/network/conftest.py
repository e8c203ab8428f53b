import os
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from lab.link import Link
from lab.network import Computer, Network


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--minutes", type=float, default=1.0, help="how long the soak lasts")


@pytest.fixture(scope="session", autouse=True)
def network() -> Network:
    return Network()


@pytest.fixture(scope="session")
def binary() -> Path:
    return Path(os.environ["PARAPET_BINARY"]).resolve()


@pytest.fixture
def here(binary: Path, tmp_path: Path) -> Iterator[Computer]:
    with Computer(binary, tmp_path) as computer:
        yield computer


@pytest.fixture
def new_computer(network: Network, binary: Path, tmp_path: Path):
    with ExitStack() as computers:
        yield lambda ipv4=True, ipv6=False: computers.enter_context(
            Computer(binary, tmp_path, *network.add_machine(ipv4, ipv6))
        )


@pytest.fixture
def link() -> Iterator[Link]:
    with closing(Link()) as link:
        yield link
