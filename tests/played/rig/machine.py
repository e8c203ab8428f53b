"""One player's computer: a home folder, an environment, and the programs running there."""

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from .sandbox import DEVELOPMENT_LIBRARIES, Sandbox

T = TypeVar("T")

# Seconds before a wait counts as a hang. Nothing waits this long when all is well.
PATIENCE = 240.0
POLL = 0.01
USUAL_LOG = "warn,parapet_net=info,wgpu=error,lightyear=off"


class Program:
    """A child process, with everything that it prints kept in a file."""

    def __init__(self, command: Sequence[str], env: dict[str, str], log: Path) -> None:
        self.log = log
        with log.open("wb") as file:
            self.process = subprocess.Popen(
                command, env=env, stdin=subprocess.PIPE, stdout=file, stderr=file, bufsize=0
            )

    def output(self) -> str:
        return self.log.read_text(errors="replace")

    def tell(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{line}\n".encode())

    def wait_for(self, what: str, find: Callable[[], T | None]) -> T:
        """Polls until `find` gives something true. Fails at once if the program ends first."""
        deadline = time.monotonic() + PATIENCE
        while True:
            status = self.process.poll()
            if found := find():
                return found
            if status is not None or time.monotonic() > deadline:
                state = "hung" if status is None else f"ended with status {status}"
                raise AssertionError(f"{self.log.stem} {state} before {what}:\n{self.output()}")
            time.sleep(POLL)

    def wait_for_line(self, containing: str) -> str:
        def find() -> str | None:
            whole_lines = self.output().split("\n")[:-1]
            return next((line for line in whole_lines if containing in line), None)

        return self.wait_for(f"it printed {containing!r}", find)

    def finish(self) -> int:
        """Ends its input, and gives its exit status."""
        self.process.communicate(timeout=PATIENCE)
        return self.process.returncode

    def interrupt(self) -> int:
        """As Ctrl-C does."""
        self.process.send_signal(signal.SIGINT)
        return self.finish()

    def kill(self) -> None:
        self.process.kill()
        self.finish()


class Machine(ExitStack):
    """It starts with no display, sound device or OpenXR runtime. Closing it ends its programs."""

    def __init__(self, sandbox: Sandbox, game: Path, home: Path) -> None:
        super().__init__()
        self.sandbox = sandbox
        self.home = home
        sandbox.share(home)
        self.game = sandbox.install(game)
        self.env = {
            "PATH": os.defpath,
            "LD_LIBRARY_PATH": DEVELOPMENT_LIBRARIES,
            "HOME": str(home),
            # Short, since a socket's path is limited.
            "XDG_RUNTIME_DIR": "/run",
            # Shared by all machines, so that each shader is compiled once.
            "XDG_CACHE_HOME": "/var/cache",
            "VK_DRIVER_FILES": "/usr/share/vulkan/icd.d/lvp_icd.json",
            "XR_RUNTIME_JSON": "/usr/share/openxr/1/openxr_monado.json",
            "NO_COLOR": "1",
            "RUST_LOG": f"{USUAL_LOG},parapet_graphics::loading=debug",
        }
        # With none, the game would ask a new player's questions.
        self.set_up_game()

    @property
    def settings(self) -> Path:
        return self.home / ".config/parapet/settings.ron"

    def log(self) -> str:
        """The game's own log file."""
        return (self.home / ".local/share/parapet/parapet.log").read_text()

    def set_up_game(self, settings: str = "") -> None:
        self.settings.parent.mkdir(parents=True, exist_ok=True)
        self.settings.write_text(f"(version: 1, {settings})")

    def start(self, name: str, *command: str | Path, **env: str) -> Program:
        """Runs a program of the Debian root."""
        return self.start_on_host(name, "chroot", self.sandbox.root, *command, **env)

    def start_on_host(self, name: str, tool: str, *arguments: str | Path, **env: str) -> Program:
        path = shutil.which(tool)
        if path is None:
            raise FileNotFoundError(f"{tool} is not installed")
        program = Program([path, *map(str, arguments)], self.env | env, self.home / f"{name}.log")
        self.callback(program.kill)
        return program
