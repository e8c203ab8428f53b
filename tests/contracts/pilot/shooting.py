"""Working the gun in the main hand."""

from rig.game import Json
from rig.pose import Pose

from .geometry import Point
from .hands import SETTLE, Handler

# Seconds for recoil to pass.
RECOVERY = 0.33


class Shooter(Handler):
    @property
    def gun(self) -> Json:
        gun = self.holding(self.main)
        return gun if gun and "chambered" in gun else self.fail("had no gun in the main hand")

    def _socket(self, name: str) -> Pose:
        return Pose.of(self.gun["sockets"][name])

    def aim(self, point: Point) -> None:
        self.look_at(point)
        eyes = Pose.at(*self.me["head"]["pos"]).facing(point)
        grip = self._socket("muzzle").inverse() @ self._socket("grip")
        muzzle = (eyes @ Pose.at(0, -0.04, -0.2 - grip.pos[2])).facing(point)
        self.reaching[self.main] = muzzle @ grip

    def fire(self, point: Point) -> int | None:
        """One round, after reloading if need be. Returns the id of what it hit."""
        if not self.gun["chambered"]:
            self.reload()
        self.aim(point)
        self.step(0)
        first = len(self.events)
        self.step(0, **{self.main: {"trigger": 1}})
        self.step(RECOVERY)
        shots = [it for it in self.events[first:] if it["type"] == "shot"]
        return next((it["saw_hit"] for it in shots if it.get("saw_hit") is not None), None)

    def reload(self) -> None:
        """With the off hand, which must be empty."""
        self.halt()
        for _ in self.trying("reloading", 10):
            if self.holding(self.off):
                self.fail("the off hand was full")
            self.pitch, aside = 0.0, 0.1 if self.main == "right" else -0.1
            eyes = Pose.at(*self.me["head"]["pos"]).turned(yaw=self.yaw)
            self.put(self.main, eyes @ Pose.at(aside, -0.25, -0.3).turned(pitch=68))
            if self.gun["magazine"] is not None:
                self.tap(f"eject_{self.main}")
                self.step(2 * SETTLE)
            self._load()
            if not self.gun["chambered"]:
                self._charge()
            self.reaching.clear()
            self.step()
            if self.gun["chambered"] and self.gun["rounds"]:
                return

    def _load(self) -> None:
        self.put(self.off, Pose.at(*self.me["pouch"]), grip=1)
        magazine = self.holding(self.off) or self.fail("the pouch gave nothing")
        hold = Pose.of(magazine).inverse() @ Pose.of(magazine["sockets"]["hold"])
        for socket, depth in [("well_mouth", -0.1), ("well_mouth", 0), ("well_seat", 0.01)]:
            self.put(self.off, self._socket(socket) @ Pose.at(0, depth, 0) @ hold)
        self.grips[self.off] = 0
        self.step()

    def _charge(self) -> None:
        handle = self._socket("handle")
        self.put(self.off, handle, grip=1)
        self.put(
            self.off, Pose(handle.pos + self._socket("muzzle").rotate([0, 0, 0.1]), handle.rot)
        )
        self.let_go(self.off)
