"""Someone at a window, who sees the trace and acts through X key and mouse events alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from numpy.typing import ArrayLike

from .game import Game, cheaply
from .machine import Machine
from .pose import Pose, Vector
from .screen import Picture, Screen

SIZE = (640, 360)
LEFT_BUTTON, RIGHT_BUTTON = 1, 3


class Desk:
    def __init__(self, machine: Machine, *arguments: str | Path, is_shown: bool = True) -> None:
        """A game that starts in a headset hides its window."""
        self.screen = Screen(machine, "monitor", *SIZE)
        machine.env["DISPLAY"] = self.screen.display
        self.game = Game(machine, *arguments, *cheaply())
        if is_shown:
            self.show()

    def show(self) -> None:
        self.game.wait(1)
        self.screen.fill_with("Parapet")
        self.game.wait(3)
        self._do("mousemove", SIZE[0] // 2, SIZE[1] // 2)

    def _do(self, *command: object) -> None:
        self.screen.xdotool(*command)
        self.game.wait(3)

    def press(self, key: str) -> None:
        self._do("key", key)

    def click(self) -> None:
        self._do("click", LEFT_BUTTON)

    @contextmanager
    def holding(self, control: str | int) -> Iterator[None]:
        """A key by name, or a mouse button by number."""
        device = "key" if isinstance(control, str) else "mouse"
        self.screen.xdotool(f"{device}down", control)
        yield
        self._do(f"{device}up", control)

    def take_mouse(self) -> None:
        """Clicks, and measures the mouse."""
        self.click()
        counts = 50
        yaw, pitch = self._move_mouse(counts, counts)
        assert yaw < 0 and pitch < 0, "right and down should turn the view right and down"
        self.degrees_per_count = -yaw / counts

    def _move_mouse(self, right: int, down: int) -> Vector:
        before = self._head().yaw_and_pitch()
        self._do("mousemove_relative", "--", right, down)
        return self._head().yaw_and_pitch() - before

    def _head(self) -> Pose:
        return Pose.of(self.game.now["player"]["head"])

    def look_at(self, point: ArrayLike) -> None:
        wanted = self._head().facing(point)
        turn = wanted.yaw_and_pitch() - self._head().yaw_and_pitch()
        self._move_mouse(*map(round, -turn / self.degrees_per_count))
        assert self._head().degrees_from(wanted) < self.degrees_per_count

    def see(self) -> Picture:
        self.game.wait(3)
        return self.screen.picture()
