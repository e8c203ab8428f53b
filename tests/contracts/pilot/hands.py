"""Taking things, the belt, consoles and the panel."""

import math

from rig.game import Json, held
from rig.pose import Pose, vector

from .body import SIDES
from .feet import Runner
from .geometry import Point, show

# Degrees from the way that a hand points to its grip pose's forward.
GRIP_PITCH = 68
# Metres from the eyes, which allows for stooping to the floor.
REACH = 2.0
# Seconds for a hand to be still, and for a thing to settle in it.
SETTLE = 0.2


class Handler(Runner):
    def holding(self, side: str) -> Json | None:
        return held(self.now, side) if self.me[side]["holding"] is not None else None

    def free_hand(self) -> str:
        free = [side for side in SIDES if not self.holding(side)]
        return free[0] if free else self.fail("had no hand free")

    def put(self, side: str, pose: Pose, grip: float | None = None) -> None:
        """The hand gets there, and only then opens or closes."""
        if math.dist(pose.pos, self.me["head"]["pos"]) > REACH:
            self.fail(f"{show(pose.pos)} was out of reach")
        self.reaching[side] = pose
        self.step(SETTLE if grip is not None else SETTLE / 2)
        if grip is not None:
            self.grips[side] = grip
            self.step(SETTLE)

    def rest(self, side: str) -> None:
        self.reaching.pop(side, None)
        self.step()

    def point_at(self, point: Point, side: str) -> None:
        self.look_at(point)
        eyes = Pose.at(*self.me["head"]["pos"]).facing(point)
        hand = (eyes @ Pose.at(0, -0.1, -0.25)).facing(point)
        self.reaching[side] = hand.turned(pitch=GRIP_PITCH)

    def take(self, kind: str, side: str = "") -> None:
        """The nearest gun of that name, or `core`, which must be within reach."""
        side = side or self.main
        self.halt()
        for _ in self.trying(f"taking the {kind}", 4):
            if (thing := self.holding(side)) and thing["kind"] == kind:
                return self.rest(side)
            things = [it for it in self.now["items"] if it["kind"] == kind]
            if not things:
                self.fail("there was none")
            thing = min(things, key=lambda it: math.dist(it["pos"], self.me["head"]["pos"]))
            self.look_at(thing["pos"])
            self.grips[side] = 0
            self.put(side, Pose.at(*vector(thing["pos"]) + [0, 0.06, 0]), grip=1)

    def let_go(self, side: str = "") -> None:
        self.grips[side or self.main] = 0
        self.step(SETTLE)

    def holster(self, side: str = "", nth: int = 0) -> None:
        """The holsters are the main hip, the other, and behind each shoulder."""
        self._use_holster(side or self.main, nth, grip=0)

    def draw(self, side: str = "", nth: int = 0) -> None:
        side = side or self.main
        self._use_holster(side, nth, grip=1)
        if not self.holding(side):
            self.fail(f"holster {nth} was empty")

    def _use_holster(self, side: str, nth: int, grip: float) -> None:
        self.halt()
        # The belt comes round after the head and the hands.
        for squeeze in (None, None, None, grip):
            self.put(side, Pose.at(*self.me["holsters"][nth]), squeeze)
        self.rest(side)

    def work(self, seconds: float = 30) -> None:
        """Rests a free hand on the nearest console until it is done."""
        self.halt()
        side, objective = self.free_hand(), self.mission["number"]

        def nearest() -> Json:
            consoles: list[Json] = self.mission["consoles"]
            return min(consoles, key=lambda it: math.dist(it["pos"], self.me["head"]["pos"]))

        def is_done() -> bool:
            is_over = self.mission["number"] != objective or self.mission["state"] != "running"
            return bool(is_over or nearest()["progress"] >= 1)

        if not self.mission["consoles"]:
            self.fail("there was no console to work")
        pad = vector(nearest()["pos"])
        self.look_at(pad)
        self.put(side, Pose.at(*pad + [0, 0.06, 0]))
        self.until(f"the console at {show(pad)} is done", is_done, seconds)
        self.rest(side)

    def button(self, label: str) -> Json | None:
        buttons: list[Json] = self.now["panel"]["buttons"] if self.now["panel"] else []
        return next((it for it in buttons if it["label"].startswith(label)), None)

    def press(self, label: str) -> None:
        """The panel's row that starts so. It opens the menu if no panel is showing."""
        if not self.now["paused"]:
            self.halt()
        if not self.now["panel"]:
            self.tap("menu")
        side = self.free_hand()
        for _ in self.trying(f"pointing at {label!r}", 3):
            self.step(SETTLE)
            button = self.button(label) or self.fail(f"the panel was {self.now['panel']}")
            if button["pointed_at"] and side in self.reaching:
                break
            self.point_at(button["pos"], side)
        self.step(0, **{side: {"trigger": 1}})
        self.rest(side)
