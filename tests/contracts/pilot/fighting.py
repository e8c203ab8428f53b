"""Watching guards, and felling them. A guard is named by its id."""

import math

from rig.game import Json, by_id
from rig.pose import Vector, vector

from .feet import Pace
from .geometry import Point, degrees_right, flat, unit, way_of
from .shooting import Shooter

# Seconds between markers, and for one to come back from a server.
MARKING = 0.34
# Metres.
STRIKING = 1.1


class Fighter(Shooter):
    def guard(self, guard: int) -> Json:
        return by_id(self.now["guards"], guard)

    def living(self, within: float = math.inf) -> list[Json]:
        """The nearest first."""
        ranged = [(math.dist(it["pos"], self.me["pos"]), it) for it in self.now["guards"]]
        ranged.sort(key=lambda pair: pair[0])
        return [it for far, it in ranged if far < within and it["state"] != "dead"]

    def guard_near(self, point: Point) -> int:
        return int(min(self.living(), key=lambda it: math.dist(it["pos"], point))["id"])

    def faces_away(self, guard: int, point: Point | None = None, degrees: float = 110) -> bool:
        """From the point, or else from the pilot, by at least that much."""
        it = self.guard(guard)
        way = flat(self.pos if point is None else point) - flat(it["pos"])
        return abs(degrees_right(way_of(it["heading"]), way)) > degrees

    def _mark_of(self, guard: int) -> Vector:
        it = self.guard(guard)
        return vector(it["bones"]["head"]) + [0, 0.04, 0] if it["bones"] else vector(it["pos"])

    def sees(self, guard: int) -> bool:
        """A snapshot has no walls, so it places a marker and looks where that went."""
        self.relax()
        self.point_at(self._mark_of(guard), self.main)
        self.step(0)
        self.tap("mark")
        self.step(MARKING)
        self.reaching.pop(self.main)
        return any(it["by"] == self.me["id"] and it["guard"] == guard for it in self.now["markers"])

    def _fire_at(self, guard: int) -> bool:
        if not self.gun["chambered"]:
            self.reload()
        before = self._mark_of(guard)
        self.aim(before)
        self.step(0)
        # The round leaves two frames from now.
        return self.fire(3 * self._mark_of(guard) - 2 * before) == guard

    def shoot(self, guard: int, seconds: float = 30) -> None:
        """Until it is dead, whenever it is in sight."""
        self.halt()
        for _ in self.trying(f"shooting guard {guard}", seconds):
            if self.guard(guard)["state"] == "dead":
                return self.rest(self.main)
            if self.sees(guard):
                self._keep_firing(guard)

    def _keep_firing(self, guard: int) -> None:
        misses = 0
        while misses < 2 and self.guard(guard)["state"] != "dead":
            misses += not self._fire_at(guard)

    def _attackers(self) -> list[int]:
        return [it["id"] for it in self.living() if it["activity"] in ("aiming", "firing")]

    def fight(self, within: float = 40, lull: float = 0) -> None:
        """Stands and shoots, until nobody within range has been in sight for `lull` seconds."""
        self.halt()
        quiet_since = self.time
        for _ in self.trying("fighting", 120 + lull):
            # Whoever is taking aim is in sight, however far off.
            for guard in [it["id"] for it in self.living(within)]:
                if self._attackers() or self.sees(guard):
                    target = next(iter(self._attackers()), guard)
                    break
            else:
                target = next(iter(self._attackers()), None)
            if target is not None:
                self._keep_firing(target)
                quiet_since = self.time
            elif self.time >= quiet_since + lull:
                return self.rest(self.main)
            else:
                self.step(MARKING)

    def raid(self, *points: Point, pace: Pace = "sprint", within: float = 40) -> None:
        """Goes to each point, and fights there and whenever a guard takes aim."""
        for point in points:
            while not self.go(point, pace=pace, unless=self._attackers):
                self.fight(within)
            self.fight(within)

    def take_down(self, guard: int, seconds: float = 40) -> None:
        """Creeps straight at it, so start behind it."""
        self.held = {"crouch"}
        for _ in self.trying(f"creeping up on guard {guard}", seconds):
            it = self.guard(guard)
            self.look_at(it["bones"]["neck"])
            if abs(self.to(it["pos"])) < STRIKING and self.faces_away(guard, degrees=120):
                break
            self.stick = unit(self.to(it["pos"]))
            self.step()
        self.relax()
        self.tap("strike")
        self.until(f"guard {guard} falls", lambda: self.guard(guard)["state"] == "dead", 2)
