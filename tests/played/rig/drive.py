"""A `parapet drive` process, and the lines that pass to and from it."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from numpy.typing import ArrayLike

from .game import Json
from .pose import Pose, vector

# Degrees from the way that a hand points to its grip pose's forward.
GRIP_PITCH = 68


class Drive:
    def __init__(self, command: Sequence[str | Path], home: Path) -> None:
        """The command ends with `drive` and its flags. The log goes in `home`."""
        home.mkdir(parents=True, exist_ok=True)
        self.log = home / "drive.log"
        own = {name: str(home) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | own,
                text=True,
                bufsize=1,
            )
        self.now: Json = {}
        self.send()

    def send(self, **line: object) -> Json:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(line), file=self._process.stdin)
        reply = self._process.stdout.readline()
        assert reply, f"the game has ended:\n{self.log.read_text()}"
        snapshot: Json = json.loads(reply)
        self.now = snapshot
        assert "error" not in self.now, f"{self.now['error']}: {line}"
        return snapshot

    def in_room(self, pose: Pose) -> Json:
        return (Pose.of(self.now["player"]["origin"]).inverse() @ pose).json()

    def pointing(self, at: ArrayLike) -> Json:
        """A hand under the chin that points there."""
        hand = Pose.at(*vector(self.now["player"]["head"]["pos"]) - [0, 0.3, 0])
        return self.in_room(hand.facing(at).turned(pitch=GRIP_PITCH))

    def button(self, label: str) -> Json | None:
        buttons: list[Json] = self.now["panel"]["buttons"] if self.now["panel"] else []
        return next((each for each in buttons if each["label"].startswith(label)), None)

    def press(self, label: str) -> None:
        """Opens the menu if need be, points at a button, and pulls the trigger."""
        if not self.now["panel"]:
            self.send(held=["menu"])
        self.send(held=[], frames=30)
        button = self.button(label)
        assert button, self.now["panel"]
        self.send(left=self.pointing(button["pos"]), frames=30)
        for pull in (1, 0):
            self.send(left={"trigger": pull}, frames=3)

    def close(self) -> None:
        try:
            self._process.communicate(timeout=30)
        finally:
            self._process.kill()
