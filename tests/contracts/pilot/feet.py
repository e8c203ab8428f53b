"""Getting about by the legs. A point is where the feet go."""

import math
from collections.abc import Callable
from typing import Literal

from .body import BEAT, Body
from .geometry import Point, along, clamped, flat, seconds_to_fall, show, unit

Pace = Literal["sprint", "walk", "sneak"]

# Metres.
ARRIVED = 0.2
SAME_FLOOR = 1.0
# Metres a second squared, with the stick let go.
BRAKING = 28.0
# Metres a second of fall that are worth a roll.
HARD_LANDING = 8.0
# Seconds without getting nearer.
STUCK = 3.0


class Runner(Body):
    def go(
        self,
        *points: Point,
        pace: Pace = "sprint",
        stop: bool = True,
        unless: Callable[[], object] = lambda: False,
    ) -> bool:
        """In straight lines. Returns False if it gave up because of `unless`."""
        self.held = {"crouch"} if pace == "sneak" else set()
        for nth, point in enumerate(points, 1):
            if not self._leg(point, pace, stop and nth == len(points), unless):
                self.relax()
                return False
        return True

    def walk(self, *points: Point) -> None:
        self.go(*points, pace="walk")

    def sneak(self, *points: Point) -> None:
        self.go(*points, pace="sneak")

    def _leg(self, point: Point, pace: Pace, stop: bool, unless: Callable[[], object]) -> bool:
        nearest, since = math.inf, self.time
        for _ in self.trying(f"going to {show(point)}", 10 + 2 * abs(self.to(point))):
            way = self.to(point)
            if unless():
                return False
            if abs(way) < ARRIVED + (0 if stop else self.speed * BEAT):
                if not stop or self.speed < 1.2 and self.is_standing:
                    break
            elif abs(way) < nearest - 0.05:
                nearest, since = abs(way), self.time
            elif self.time > since + STUCK:
                self.fail("got stuck")
            braking = self.speed**2 / (2 * BRAKING) + self.speed * BEAT
            self.hold("sprint", pace == "sprint" and not (stop and abs(way) < braking + 0.6))
            if abs(way) > 0.5:
                self.face(way)
            self.stick = clamped(way * 2.5) if stop else unit(way)
            if stop and self.speed > 2.5 and abs(way) < braking:
                self.stick = 0j
            self.step()
        if stop:
            self.relax()
            self.step()
        if self.is_standing and abs(self.pos[1] - point[1]) > SAME_FLOOR:
            self.fail("arrived on another floor")
        return True

    def run_up(self, edge: Point, pace: Pace = "sprint") -> None:
        """To the very frame before it would pass the point."""
        course = self.to(edge)
        self.held = {"sprint": {"sprint"}, "walk": set(), "sneak": {"crouch"}}[pace]
        for _ in self.trying(f"running up to {show(edge)}", 5 + 1.5 * abs(course)):
            left = along(self.to(edge), course)
            if left <= self.speed / self.drive.hz + 0.02:
                return
            way = self.to(edge) if left > 1 else course
            self.face(way)
            self.stick = unit(way)
            self.step(BEAT if left > 2 * BEAT * self.speed + 0.2 else 0)

    def take_off(self) -> None:
        self.hold("jump")
        self.step(0)
        self.step(0)

    def jump(self, edge: Point, land: Point, pace: Pace = "sprint", stop: bool = True) -> None:
        """It pulls up if it falls short, and rolls if it falls far."""
        self.run_up(edge, pace)
        self.take_off()
        self.fall_to(land, stop)

    def drop(self, edge: Point, land: Point, pace: Pace = "walk", stop: bool = True) -> None:
        self.run_up(edge, pace)
        self.leave_floor(self.to(land))
        self.fall_to(land, stop)

    def leave_floor(self, way: complex) -> None:
        self.stick = unit(way)
        for _ in self.trying("stepping off an edge", 3):
            if not self.is_standing:
                return
            self.step(0)

    def fall_to(self, land: Point, stop: bool = True, hover: bool = False) -> None:
        """With `hover`, it does so until it is over the point."""
        for _ in self.trying(f"coming down on {show(land)}", 40):
            if self.is_standing:
                break
            way, rising, height = self.to(land), self.me["vel"][1], self.pos[1] - land[1]
            self.hold("hover", hover and abs(way) > 0.6)
            seconds = seconds_to_fall(height, rising) or 0.0
            if self.me["mass"] == "light" or "hover" in self.held:
                seconds = 0.7
            if abs(way) > 0.5:
                self.face(way)
            self.stick = clamped(way / max(seconds, 0.25) - flat(self.me["vel"]))
            is_short = height < -0.2 and rising < 2
            if is_short:
                self.stick = unit(way)
            # Kept down from the take-off, since a fresh press would kick off the wall.
            self.hold("jump", "jump" in self.held and not hover)
            self.hold("crouch", rising < 1 - HARD_LANDING and seconds < 0.3 and not is_short)
            self.step(BEAT if seconds > 0.3 else 0)
        self.held -= {"jump", "hover", "crouch"}
        if self.pos[1] < land[1] - SAME_FLOOR:
            self.fail("landed too low")
        if stop:
            self.halt()
            self.walk(land)

    def halt(self) -> None:
        self.relax()
        for _ in self.trying("coming to rest", 5):
            if self.speed < 0.5:
                return
            # Ultra-light mass has no friction.
            self.stick = -clamped(flat(self.me["vel"])) if self.me["mass"] == "light" else 0j
            self.step()

    def climb(self, top: Point, hover: bool = False) -> None:
        """Walks up to the wall under the point, jumps, and pulls up."""
        self.held = set()
        if hover:
            self.until("the power is back", lambda: self.me["power"] > 0.99)
        self.face(self.to(top))
        self.stick, start = unit(self.to(top)), self.time
        for _ in self.trying(f"walking to the wall under {show(top)}", 5 + abs(self.to(top))):
            before = self.pos
            self.step()
            if self.time > start + 0.2 and abs(self.to(before)) < 0.5 * BEAT:
                break
        self.take_off()
        self.hold("hover", hover)
        for _ in self.trying(f"climbing to {show(top)}", 12):
            if self.is_standing or self.pos[1] > top[1] and abs(self.to(before)) > 0.3:
                break
            self.step()
        self.hold("hover", False)
        self.fall_to(top)

    def wall_run(
        self,
        edge: Point,
        wall: tuple[Point, Point],
        land: Point,
        kick: bool = False,
        stop: bool = True,
    ) -> None:
        """The wall is two points on its face. At the second, `kick` jumps off it."""
        first, last = wall
        course = unit(flat(last) - flat(first))
        inward = course * 1j * math.copysign(1, along(flat(first) - flat(edge), course * 1j))
        self.run_up(edge)
        self.take_off()
        self.hold("jump", False)
        self.face(course)
        for _ in self.trying(f"running along the wall to {show(last)}", 15):
            if along(self.to(last), course) < self.speed * BEAT or self.is_standing:
                break
            gap, closing = along(self.to(first), inward), along(flat(self.me["vel"]), inward)
            lean = 0.2 if self.me["mode"] == "wall" else min(2 * gap, 2.5) - closing
            self.stick = unit(course + inward * max(-1.0, min(1.0, lean)))
            self.step()
        if kick:
            self.take_off()
        self.fall_to(land, stop)

    def slide(self, start: Point, end: Point) -> None:
        """Sprints to the first point, and stays down until the second."""
        self.run_up(start)
        course = self.to(end)
        self.held = {"crouch"}
        for _ in self.trying(f"sliding to {show(end)}", 5 + abs(course)):
            if along(self.to(end), course) < 0.3 + self.speed * BEAT:
                break
            self.face(self.to(end))
            self.stick = unit(self.to(end))
            self.step()
        self.held = set()

    def set_mass(self, mass: Literal["default", "light", "heavy"]) -> None:
        for _ in self.trying(f"changing to {mass} mass", 2):
            if self.me["mass"] == mass:
                return
            self.tap("mass")

    def float_to(self, land: Point) -> None:
        """A jump at ultra-light mass, which is high and lands quietly."""
        self.set_mass("light")
        self.take_off()
        self.hold("jump", False)
        for _ in self.trying(f"floating to {show(land)}", 20):
            if abs(self.to(land)) < 0.5 and self.pos[1] > land[1]:
                break
            self.stick = unit(self.to(land)) if self.pos[1] > land[1] + 1.2 else 0j
            self.step()
        self.fall_to(land)
        self.set_mass("default")
