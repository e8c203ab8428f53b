"""Stages exact moments with `drive`, then draws its recording and keeps those frames.

The player is the camera. For a picture it is put at the viewpoint for a single frame, which is
too short for a guard to turn after it.
"""

import json
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from numpy.typing import ArrayLike

from .game import Game, Json, held
from .machine import Machine
from .pose import Pose, Vector, vector
from .screen import Picture, Screen

# Powers of two, so that the recording's clock and the window's agree exactly.
HZ = 64
BEAT = 8
EYES = Pose.at(0, 1.7, 0)
AT_HIP = (0.2, 1.0, 0.1)
# Seconds, in which the notice that there is no sound goes away.
WARM_UP = 8


class Studio:
    """One frame in each `BEAT` is drawn, so only those can be pictures."""

    def __init__(self, machine: Machine, level: str | Path, assets: Path) -> None:
        self._machine, self._assets = machine, assets
        self._recording = machine.home / "recording.jsonl"
        options: list[str | Path] = ["--level", level, "--assets", assets, "--hz", str(HZ)]
        self._game = Game(machine, "drive", *options, "--record", self._recording, name="drive")
        self._pictures: dict[int, str] = {}
        self._frames = 0
        self._do(left=Pose.at(-0.2, 0.9, 0.1).json(), right=Pose.at(*AT_HIP).json())
        self.wait(WARM_UP)

    @property
    def now(self) -> Json:
        return self._game.frames[-1]

    def _do(self, frames: int = 1, **controls: object) -> None:
        self._frames += frames
        program = self._game.program
        program.tell(json.dumps({"frames": frames, **controls}))
        program.wait_for(f"it ran {controls}", lambda: len(self._game.frames) >= self._frames)

    def _run_to_frame_of_beat(self, nth: int) -> None:
        if frames := (nth - self._frames) % BEAT:
            self._do(frames)

    def get_ready(self) -> None:
        """Runs on to where a picture can be taken in the very next frame."""
        self._run_to_frame_of_beat(BEAT - 1)

    def set_up(self, **setup: object) -> None:
        self._do(setup=setup)

    def direct(self, courier: int, **controls: object) -> None:
        """Sets another courier's controls."""
        self._do(1, player=courier, **controls)
        self._do()

    def wait(self, seconds: float) -> None:
        self._do(round(seconds * HZ))

    def until(self, what: str, holds: Callable[[Json], object], seconds: float = 40) -> None:
        self.get_ready()
        for _ in range(round(seconds * HZ / BEAT)):
            if holds(self.now):
                return
            self._do(BEAT)
        raise AssertionError(f"{seconds} s passed before {what}: {self.now['guards']}")

    def stand(self, feet: ArrayLike, facing: ArrayLike) -> None:
        eyes = (Pose.at(*vector(feet)) @ EYES).facing(facing)
        self._do(setup={"place": vector(feet).tolist()}, head={"rot": eyes.rot.tolist()})

    def keep(self, *buttons: str) -> None:
        """From now on."""
        self._do(held=buttons)

    def hold(self, *buttons: str) -> None:
        """For the first frame of a beat, so that the next picture shows what came of it."""
        self._run_to_frame_of_beat(0)
        self._do(held=buttons)
        self._do(held=[])

    def shoot(self, point: Callable[[], Vector]) -> None:
        """From the hip, with the gun in the right hand."""
        for _ in range(2):
            gun = held(self.now)
            grip, muzzle = (Pose.of(gun["sockets"][name]) for name in ("grip", "muzzle"))
            origin = Pose.of(self.now["player"]["origin"])
            aim = Pose.at(*origin.point(AT_HIP)).facing(point())
            self._do(BEAT, right=(origin.inverse() @ aim @ muzzle.inverse() @ grip).json())
        self._run_to_frame_of_beat(0)
        self._do(right={"trigger": 1})
        self._do(right={"trigger": 0})

    def snap(self, name: str, eyes: ArrayLike | None = None, facing: ArrayLike = (0, 0, 0)) -> None:
        """At the end of this beat, from there or else as the player stands."""
        self.get_ready()
        self._pictures[self._frames + 1] = name
        if eyes is None:
            return self._do()
        player = self.now["player"]
        self.stand(vector(eyes) - EYES.pos, facing)
        self._do(setup={"place": player["pos"]}, head={"rot": player["head"]["rot"]})

    def develop(
        self, size: tuple[int, int], field_of_view: float, *looks: str
    ) -> Iterator[tuple[str, Picture]]:
        """A replay that waits for its next line leaves its last frame on the screen."""
        self._do(BEAT)
        self._game.program.finish()
        first, *lines = self._recording.read_text().splitlines(keepends=True)
        header = json.loads(first)
        header["settings"]["field_of_view"] = field_of_view

        screen = Screen(self._machine, "monitor", *size)
        self._machine.env["DISPLAY"] = screen.display
        pipe = self._machine.home / "tape"
        os.mkfifo(pipe)
        pace = ["--hz", str(HZ // BEAT), "--assets", str(self._assets)]
        replay = Game(self._machine, "replay", pipe, *pace, *looks)
        with pipe.open("w", buffering=1) as tape:
            tape.write(json.dumps(header) + "\n")

            def play_past(frame: int) -> None:
                """The frame after it starts only once that one has been drawn."""
                tape.writelines(lines[len(replay.frames) : frame + 1])
                replay.program.wait_for(f"frame {frame}", lambda: len(replay.frames) > frame)

            # A tiny window draws the warm-up quickly.
            play_past(0)
            screen.fill_with("Parapet", share=0.1)
            play_past(min(self._pictures) - 2 * BEAT)
            screen.fill_with("Parapet")
            for frame, name in self._pictures.items():
                play_past(frame)
                yield name, _once_still(screen)
        assert not replay.complaints()


def _once_still(screen: Screen) -> Picture:
    """The driver may still be drawing when the game has moved on."""
    picture = screen.picture()
    while True:
        time.sleep(0.25)
        earlier, picture = picture, screen.picture()
        if (earlier == picture).all():
            return picture
