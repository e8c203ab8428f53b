"""The grapple."""

import math

from .body import BEAT
from .feet import Runner
from .geometry import Point, along, flat, seconds_to_fall, show, unit


class Swinger(Runner):
    def hook(self, node: Point) -> None:
        """As soon as the node within a metre of the point is the one on offer."""
        self.hold("grapple", False)
        for _ in self.trying(f"looking for a node at {show(node)}", 3):
            self.look_at(node)
            self.step(0)
            if self.me["node"] and math.dist(self.me["node"], node) < 1:
                break
        self.hold("grapple")
        self.step(0)
        if not self.me["rope"]:
            self.fail("the hook missed")

    def swing(
        self,
        *nodes: Point,
        land: Point,
        edge: Point | None = None,
        rope: float = math.inf,
        stop: bool = True,
    ) -> None:
        """Jumps from `edge`, and swings under each node, reeling in to `rope` metres."""
        if edge is not None:
            self.run_up(edge)
            self.take_off()
            self.hold("jump", False)
        for nth, node in enumerate(nodes, 1):
            self.hook(node)
            is_last = nth == len(nodes)
            onward = land if is_last else nodes[nth]
            course = self.to(onward)
            for _ in self.trying(f"swinging from {show(node)} to {show(onward)}", 20):
                is_past = along(self.to(node), course) < 0
                is_rising = self.me["vel"][1] > 0.5 * self.speed
                if self._would_reach(land) if is_last else is_past and is_rising:
                    break
                self.face(self.to(onward))
                self.stick = unit(self.to(onward))
                self.step(0 if is_past else BEAT, rope=int(self.me["rope"]["length"] > rope))
        self.hold("grapple", False)
        self.step(0)
        self.fall_to(land, stop)

    def _would_reach(self, land: Point) -> bool:
        way, velocity = self.to(land), self.me["vel"]
        seconds = seconds_to_fall(self.pos[1] - land[1], velocity[1])
        return bool(seconds and along(flat(velocity), way) * seconds >= abs(way))

    def reel(self, node: Point, land: Point, edge: Point | None = None) -> None:
        """Winds right in to a node, and comes down on a floor just under it."""
        if edge is not None:
            self.run_up(edge)
            self.take_off()
        self.hook(node)
        self.hold("sprint", False)
        for _ in self.trying(f"reeling in to {show(node)}", 20):
            is_over = self.pos[1] > land[1] + 0.3 and abs(self.to(node)) < 2.5
            if is_over and math.hypot(*self.me["vel"]) < 9:
                break
            self.face(self.to(land))
            self.stick = unit(self.to(land))
            self.step(rope=1)
        self.hold("grapple", False)
        self.step(0)
        self.fall_to(land, hover=True)
