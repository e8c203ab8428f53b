"""A headset and two controllers, served to the game by Monado."""

import json
import math
import socket
from dataclasses import dataclass

from numpy.typing import ArrayLike

from . import remote
from .machine import Machine
from .pose import Pose, Vector, vector
from .remote import Controller
from .screen import Picture, Screen

PORT = 4242
EYE_HEIGHT = 1.65
# These three are built into the remote driver.
EYE_SIZE = (960, 1080)
DEGREES_ACROSS = 85.0
BETWEEN_EYES = 0.063
# The compositor draws in software too, and any faster would take the processor from the game.
REFRESH_RATE = 15


@dataclass(frozen=True)
class Eye:
    """What one eye was shown, and where in the world it was."""

    picture: Picture
    pose: Pose

    @property
    def pixels_per_tangent(self) -> float:
        width: int = self.picture.shape[1]
        return width / 2 / math.tan(math.radians(DEGREES_ACROSS / 2))

    def pixel_of(self, point: ArrayLike) -> Vector:
        """The column and row at which a point in the world belongs."""
        x, y, z = self.pose.inverse().point(point)
        middle = vector(self.picture.shape[1::-1]) / 2 - 0.5
        return vector(middle + vector([x, -y]) / -z * self.pixels_per_tangent)


class Headset:
    """Set `head`, `left` and `right`, which are in the play space, and then `send`."""

    def __init__(self, machine: Machine, percent: int, eyes: float = EYE_HEIGHT) -> None:
        """Each eye is drawn, and shown, at that share of `EYE_SIZE`."""
        self.head = Pose.at(0, eyes, 0)
        self.left = Controller(Pose.at(-0.2, 1.2, -0.3))
        self.right = Controller(Pose.at(0.2, 1.2, -0.3))

        config = machine.home / ".config/monado/config_v0.json"
        config.parent.mkdir(parents=True)
        driver = {"version": 0, "port": PORT, "view_count": 2}
        config.write_text(json.dumps({"active": "remote", "remote": driver}))
        width, height = (pixels * percent // 100 for pixels in EYE_SIZE)
        self._lenses = Screen(machine, "lenses", 2 * width, height)
        self._machine, self._percent = machine, percent
        self.start_runtime()

    def start_runtime(self) -> None:
        machine, percent = self._machine, self._percent
        # One that was killed leaves its socket behind.
        (machine.sandbox.root / "run/monado_comp_ipc").unlink(missing_ok=True)
        self.runtime = machine.start(
            "monado",
            "monado-service",
            DISPLAY=self._lenses.display,
            XRT_NO_STDIN="true",
            XRT_COMPOSITOR_FORCE_XCB="true",
            XRT_COMPOSITOR_COMPUTE="false",
            XRT_COMPOSITOR_DEFAULT_FRAMERATE=str(REFRESH_RATE),
            XRT_COMPOSITOR_SCALE_PERCENTAGE=str(percent),
        )
        self.runtime.wait_for_line("service has started")
        self._link = machine.enter_context(self.runtime.wait_for("it listened", _connect))
        self.send()

    def send(self) -> None:
        self._link.sendall(remote.packet(self.head, self.left, self.right))

    def fill_screen(self) -> None:
        """The compositor's window, once a game has made it open, is of a size of its own."""
        size = self._lenses.width, self._lenses.height
        self._lenses.xdotool("search", "--sync", "--name", "Monado", "windowsize", *size)

    def eyes(self, head: Pose) -> tuple[Eye, Eye]:
        """Left and right. `head` is in the world."""
        both, width = self._lenses.picture(), self._lenses.width // 2
        return (
            Eye(both[:, :width], head @ Pose.at(-BETWEEN_EYES / 2)),
            Eye(both[:, width:], head @ Pose.at(BETWEEN_EYES / 2)),
        )


def _connect() -> socket.socket | None:
    try:
        link = socket.create_connection(("127.0.0.1", PORT))
    except ConnectionRefusedError:
        return None
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return link
