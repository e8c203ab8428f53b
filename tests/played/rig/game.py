"""A running game, watched through its `--trace`. Every wait is counted in its frames."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .machine import Machine

Json = dict[str, Any]

# With --hz, a frame is the same length of game time however slowly it is drawn.
HZ = 30


def cheaply(hz: int = HZ) -> tuple[str, ...]:
    return ("--graphics", "minimal", "--hz", str(hz))


class Game:
    def __init__(
        self,
        machine: Machine,
        *arguments: str | Path,
        name: str = "game",
        under: tuple[str | Path, ...] = (),
    ) -> None:
        """`under` is a command that stands for the machine's own game."""
        path = machine.home / f"{name}.jsonl"
        path.touch()
        self._trace = machine.enter_context(path.open("rb"))
        self._partial_line = b""
        self._frames: list[Json] = []
        # The hideout's city is too slow to draw in software for every test.
        level = () if "--level" in arguments or "join" in arguments else ("--level", "rooftop")
        self.program = machine.start(
            name, *(under or [machine.game]), *arguments, *level, "--trace", path
        )

    @property
    def frames(self) -> list[Json]:
        """Every snapshot so far."""
        *lines, self._partial_line = (self._partial_line + self._trace.read()).split(b"\n")
        self._frames.extend(map(json.loads, lines))
        return self._frames

    @property
    def now(self) -> Json:
        return self._frame(max(len(self.frames) - 1, 0))

    def _frame(self, index: int) -> Json:
        self.program.wait_for(f"frame {index}", lambda: len(self.frames) > index)
        return self._frames[index]

    def wait(self, frames: int) -> Json:
        return self._frame(len(self.frames) + frames - 1)

    def until(self, what: str, holds: Callable[[Json], object], frames: int = 4 * HZ) -> Json:
        """The first snapshot from now on of which it holds."""
        first = max(len(self.frames) - 1, 0)
        for index in range(first, first + frames):
            if holds(snapshot := self._frame(index)):
                return snapshot
        raise AssertionError(f"{frames} frames passed before {what}: {snapshot['player']}")

    def events(self, kind: str) -> list[Json]:
        return [each for frame in self.frames for each in frame["events"] if each["type"] == kind]

    def causes(self, kind: str, act: Callable[[], object]) -> Json:
        """Acts, and gives the event of that kind that follows."""
        before = len(self.events(kind))
        act()
        self.until(f"a {kind} event", lambda _: len(self.events(kind)) > before)
        return self.events(kind)[before]

    def invite(self) -> str:
        return self.program.wait_for_line("invite: ").split()[-1]

    def complaints(self) -> list[str]:
        """Such as a shader that is faulty or late, or bindings that the runtime will not take."""
        signs = (" ERROR ", " WARN parapet", "panicked", "refused the bindings", "compiled in play")
        lines = self.program.output().splitlines()
        return [line for line in lines if any(sign in line for sign in signs)]


def by_id(things: list[Json], wanted: int) -> Json:
    return next(thing for thing in things if thing["id"] == wanted)


def first_item(snapshot: Json, kind: str) -> Json:
    items: list[Json] = snapshot["items"]
    return next(item for item in items if item["kind"] == kind)


def held(snapshot: Json, side: str = "right") -> Json:
    return by_id(snapshot["items"], snapshot["player"][side]["holding"])
