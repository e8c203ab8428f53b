"""The game's process, and the lines that pass to and from it."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from rig.game import Json


class Drive:
    def __init__(self, command: Sequence[str | Path], home: Path, game_speed: float = 1) -> None:
        """The command ends with `drive` and its flags. Saves and the log go in `home`."""
        home.mkdir(parents=True, exist_ok=True)
        # Frames in a second of the game's own time.
        self.hz, self.log = 45, home / "drive.log"
        own = {name: str(home) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                [*command, "--hz", str(round(self.hz * game_speed))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | own,
                text=True,
                bufsize=1,
            )

    def send(self, line: Json) -> Json:
        assert self._process.stdin and self._process.stdout
        assert self._process.poll() is None, f"the game has ended:\n{self.log.read_text()}"
        print(json.dumps(line), file=self._process.stdin)
        reply = self._process.stdout.readline()
        assert reply, f"the game has ended:\n{self.log.read_text()}"
        snapshot: Json = json.loads(reply)
        assert "error" not in snapshot, f"{snapshot['error']}: {line}"
        return snapshot

    def close(self) -> None:
        try:
            self._process.communicate(timeout=30)
        finally:
            self._process.kill()
