"""The glider."""

import math

from rig.pose import Pose

from .body import BEAT
from .feet import Runner
from .geometry import Point, along, degrees_right, flat, show

# Degrees: the pitch that a full stick asks for, and the error that gets a full turn.
STEEPEST = 70.0
FULL_TURN = 18.0
# Metres a second, under which it will not climb.
STALLING = 10.0
# Metres over a landing at which the wings close.
FLARE = 2.5


class Flyer(Runner):
    def glide(
        self, *points: Point, edge: Point | None = None, land: Point | None = None
    ) -> list[float]:
        """Jumps from `edge`, unless it is flying already. Returns how far it missed each point."""
        if edge is not None:
            self.run_up(edge)
            self.take_off()
            self.hold("jump", False)
            for _ in self.trying("rising to open the wings", 3):
                if self.me["vel"][1] < 1:
                    break
                self.step()
        misses = [self._fly_to(point) for point in points]
        if land is not None:
            self._fly_to((land[0], land[1] + FLARE, land[2]), brakes=True)
            self.held = set()
            self.fall_to(land, hover=True)
        return misses

    def _fly_to(self, point: Point, brakes: bool = False) -> float:
        self.held, self.stick = {"glide"}, 0j
        course = self.to(point)
        for _ in self.trying(f"gliding to {show(point)}", 20 + abs(course) / 4):
            way, velocity = self.to(point), self.me["vel"]
            # A hover takes off speed in about half a second.
            if brakes and (abs(way) < 1 + 0.55 * self.speed or self.is_standing):
                break
            if along(way, course) < self.speed * BEAT:
                break
            if self.is_standing:
                self.fail("came down early")
            nose = Pose.of({"pos": self.pos, "rot": self.me["wings"] or [0, 0, 0, 1]})
            ahead = nose.rotate([0, 0, -1]) if self.me["wings"] else velocity
            self.face(flat(ahead))
            turn = degrees_right(flat(ahead), way) / FULL_TURN
            # The wing sinks below where its nose points.
            sink = _slope(ahead[1], flat(ahead)) - _slope(velocity[1], flat(velocity))
            pitch = _slope(point[1] - self.pos[1], max(abs(way), 4.0)) + min(max(sink, 0), 8)
            pitch = min(pitch, 6 * max(math.hypot(*velocity) - STALLING, 0))
            self.step(move=[max(-1, min(1, turn)), 0], pitch=max(-0.8, min(0.7, pitch / STEEPEST)))
        aside = along(self.to(point), flat(self.me["vel"]) * 1j)
        return math.hypot(aside, point[1] - self.pos[1])


def _slope(rise: float, run: complex) -> float:
    return math.degrees(math.atan2(rise, abs(run)))
