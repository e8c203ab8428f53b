"""Machines on a bridge. This process is their router, and has no route to anywhere."""

import itertools
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

from rig.sandbox import isolate

ROUTER = "192.168.7.1"
PORT = 47800


def _run(command: str) -> None:
    subprocess.run(command.split(), check=True)


class Network:
    """Make one for the whole process."""

    def __init__(self) -> None:
        isolate()
        Path("/run/netns").mkdir(exist_ok=True)
        _run("mount -t tmpfs tmpfs /run/netns")
        _run("ip link add name lan type bridge mcast_snooping 0")
        _run(f"ip address add {ROUTER}/24 dev lan")
        _run("ip link set lan up")
        self._numbers = itertools.count(2)

    def add_machine(self, ipv4: bool, ipv6: bool) -> tuple[str, int]:
        """Gives its namespace, and the last part of its addresses."""
        number = next(self._numbers)
        name = f"machine{number}"
        _run(f"ip netns add {name}")
        _run(f"ip link add name {name} type veth peer name eth0 netns {name}")
        _run(f"ip link set {name} master lan up")
        steps = ["link set lo up", "link set eth0 up"]
        if ipv4:
            steps += [
                f"address add 192.168.7.{number}/24 dev eth0",
                f"route add default via {ROUTER}",
            ]
        if ipv6:
            steps += [f"address add fd07::{number}/64 dev eth0 nodad"]
        for step in steps:
            _run(f"ip -n {name} {step}")
        return name, number


class Computer(ExitStack):
    """Starts the game there. Closing it ends what it has started."""

    def __init__(
        self, game: Path, home: Path, namespace: str | None = None, number: int = 0
    ) -> None:
        super().__init__()
        self.number = number
        self._game, self._home = game, home
        self.prefix = ["ip", "netns", "exec", namespace] if namespace else []

    def start(self, *arguments: str | Path) -> tuple["subprocess.Popen[str]", Path]:
        """Also gives the file that holds its standard error."""
        log = self._home / f"{len(list(self._home.glob('*.log')))}-{arguments[0]}.log"
        with log.open("w") as file:
            process = subprocess.Popen(
                [*self.prefix, self._game, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=file,
                text=True,
                bufsize=1,
                env=os.environ | {"XDG_CONFIG_HOME": str(self._home / f"config-{self.number}")},
            )
        self.callback(process.wait)
        self.callback(process.kill)
        return process, log


class Server:
    def __init__(self, computer: Computer, *arguments: str | Path) -> None:
        self.process, self.log = computer.start("serve", *arguments)
        assert self.process.stdout
        line = self.process.stdout.readline()
        assert line.startswith("invite: "), self.log.read_text()
        self.invite = line.split()[-1]
