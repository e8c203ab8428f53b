"""The controls, the clock, and what counts as a mishap."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import NoReturn

from rig.game import Json
from rig.pose import Pose, Vector, vector

from .drive import Drive
from .geometry import Point, clamped, flat, show, way_of, yaw_of

SIDES = ("left", "right")
EYE_HEIGHT = 1.7
# Seconds between looks at the game, where timing is not fine.
BEAT = 1 / 15
# Metres in a step, beyond what speed explains, that mean being put somewhere else.
BLINK = 4.0
# Clear of the belt, and pointing at the floor so that it is not taken for the hand that marks.
AT_REST = {
    "left": Pose.at(-0.25, 1.25, -0.3).turned(pitch=10),
    "right": Pose.at(0.25, 1.25, -0.3).turned(pitch=10),
}


class Lost(AssertionError):
    pass


class Body:
    def __init__(self, drive: Drive) -> None:
        self.drive = drive
        self.now = drive.send({})
        self.events: list[Json] = list(self.now["events"])
        # For the record: metres, and the seconds spent in each mode.
        self.travelled = 0.0
        self.modes: dict[str, float] = defaultdict(float)
        # Whether to fail on being seen, and on falling or going down.
        self.must_hide = False
        self.must_survive = True

        # The gun hand and the other, and metres by which a chair lowers the head and the hands.
        self.main, self.off = "right", "left"
        self.sunk = 0.0

        self.held: set[str] = set()
        self.stick = 0j
        self.yaw, self.pitch = float(Pose.of(self.me["head"]).yaw_and_pitch()[0]), 0.0
        self.grips = dict.fromkeys(SIDES, 0.0)
        # In the world. A hand that is not listed rests.
        self.reaching: dict[str, Pose] = {}
        self._posed: object = None
        self._doing = "starting"
        self._trail: deque[str] = deque(maxlen=12)

    @property
    def me(self) -> Json:
        me: Json = self.now["player"]
        return me

    @property
    def mission(self) -> Json:
        mission: Json = self.now["mission"]
        return mission

    @property
    def pos(self) -> Vector:
        return vector(self.me["pos"])

    @property
    def time(self) -> float:
        return float(self.now["time"])

    @property
    def speed(self) -> float:
        return abs(flat(self.me["vel"]))

    @property
    def is_standing(self) -> bool:
        return self.me["mode"] in ("ground", "slide")

    def to(self, point: Point) -> complex:
        return flat(point) - flat(self.me["pos"])

    def of_type(self, kind: str) -> list[Json]:
        return [event for event in self.events if event["type"] == kind]

    def face(self, way: complex) -> None:
        if abs(way) > 0.05:
            self.yaw, self.pitch = yaw_of(way), 0.0

    def look_at(self, point: Point) -> None:
        way = vector(point) - self.me["head"]["pos"]
        self.face(flat(way))
        self.pitch = math.degrees(math.atan2(way[1], abs(flat(way))))

    def hold(self, button: str, is_down: object = True) -> None:
        (self.held.add if is_down else self.held.discard)(button)

    def tap(self, button: str) -> None:
        for is_down in (True, False):
            self.hold(button, is_down)
            self.step(0)

    def step(self, seconds: float = BEAT, **controls: Json | float | str | list[float]) -> None:
        """At least one frame. The controls are those of `drive`, and override the pilot's own."""
        assert "setup" not in controls, "a pilot has only the controls"
        # Forward becomes the imaginary axis's negative, as -Z is.
        stick = clamped(self.stick) / way_of(self.yaw) * -1j
        line: Json = self._poses() | {
            "frames": max(1, round(seconds * self.drive.hz)),
            "held": sorted(self.held),
            "move": [round(stick.real, 4), round(-stick.imag, 4)],
            "pitch": 0,
            "rope": 0,
        }
        for side in SIDES:
            line[side] = line.get(side, {}) | {"grip": self.grips[side], "trigger": 0}
        for name, value in controls.items():
            line[name] = line[name] | value if name in SIDES else value
        before, self.now = self.now, self.drive.send(line)
        self._take_stock(before)

    def _poses(self) -> Json:
        posture = (round(self.yaw, 1), round(self.pitch, 1), self.sunk, self.me["origin"]["rot"])
        if posture == self._posed and not self.reaching:
            return {}
        self._posed = None if self.reaching else posture
        room = Pose.of(self.me["origin"]).inverse()
        trunk = Pose(vector([0, -self.sunk, 0]), room.rot).turned(yaw=self.yaw)
        poses = {"head": (trunk @ Pose.at(0, EYE_HEIGHT, 0).turned(pitch=self.pitch)).json()}
        for side in SIDES:
            hand = self.reaching.get(side)
            poses[side] = (room @ hand if hand else trunk @ AT_REST[side]).json()
        return poses

    def _take_stock(self, before: Json) -> None:
        self.events += [it for it in self.now["events"] if it["type"] not in ("sound", "pulse")]
        was, seconds = before["player"], self.time - before["time"]
        moved = math.dist(was["pos"], self.me["pos"])
        fastest = max(math.hypot(*each["vel"]) for each in (was, self.me))
        has_blinked = moved > fastest * seconds + BLINK
        if before.get("level") != self.now.get("level"):
            return
        if self.must_survive and has_blinked:
            self.fail(f"fell from {show(was['pos'])}, and was put back")
        self.travelled += 0 if has_blinked else moved
        self.modes[self.me["mode"]] += seconds
        if int(self.time * 4) != int(before["time"] * 4):
            self._trail.append(f"{show(self.pos)} {self.me['mode']}")
        if self.must_survive and self.me["mode"] == "down":
            self.fail("went down")
        if self.must_hide and any(it["state"] == "fighting" for it in self.now["guards"]):
            self.fail("was seen")

    def fail(self, why: str) -> NoReturn:
        roused = [
            f"{it['kind']} {it['id']} at {show(it['pos'])} is {it['state']}"
            for it in self.now["guards"]
            if it["state"] not in ("calm", "dead")
        ]
        raise Lost(
            f"{why} while {self._doing}\n"
            f"at {show(self.pos)} after {self.time:.1f} s: {self.me['mode']}, "
            f"velocity {show(self.me['vel'])}, health {self.me['health']:.0f}\n"
            f"by way of {', '.join(self._trail)}\n"
            f"last events: {' '.join(it['type'] for it in self.events[-8:])}\n"
            f"guards: {'; '.join(roused) or 'none roused'}\n"
            f"mission: {self.now['mission']}"
        )

    def trying(self, what: str, seconds: float) -> Iterator[None]:
        """For a loop that steps, and breaks when it has succeeded."""
        # Time stands still in a pause.
        deadline = self.now["frame"] + seconds * self.drive.hz
        while True:
            self._doing = what
            if self.now["frame"] > deadline:
                self.fail(f"{seconds:.0f} s ran out")
            yield

    def relax(self) -> None:
        """Lets go of the stick and the buttons, but stays crouched."""
        self.stick = 0j
        self.held &= {"crouch"}

    def until(self, what: str, is_so: Callable[[], object], seconds: float = 90) -> None:
        self.relax()
        for _ in self.trying(f"waiting until {what}", seconds):
            if is_so():
                return
            self.step(2 * BEAT)

    def wait(self, seconds: float) -> None:
        end = self.time + seconds
        self.until(f"{seconds} s have passed", lambda: self.time >= end, seconds + 1)
