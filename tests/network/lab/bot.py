"""Fights by what its own screen shows: it strafes, fires a rifle in bursts and reloads by hand."""

import math
import random
import time

from rig.game import Json, by_id, held
from rig.pose import Pose, distance, vector

from .player import Player

# It spares this many guards, so that the fight never ends but by a return to the start.
SPARED = 26
# Metres.
ARMS_REACH = 6.0
STRAFE = 2.5


class Bot:
    def __init__(self, player: Player, seed: int) -> None:
        self.player, self.dice = player, random.Random(seed)
        self._way = 1.0
        self.guards_alive: list[int] = []

    def fight(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            now = self.player.now
            alive = [guard for guard in now["guards"] if guard["health"] > 0]
            self.guards_alive.append(len(alive))
            if self.player.me["right"]["socket"] != "grip":
                self._fetch_rifle()
            elif not held(now)["chambered"]:
                self._reload()
            elif self.dice.random() < 0.03:
                self._act(4, right={"grip": 0})
            elif len(alive) > SPARED and self.player.me["mode"] != "down":
                nearest = sorted(alive, key=lambda it: distance(it["pos"], self.player.me["pos"]))
                self._fire_at(self.dice.choice(nearest[:6])["id"])
            else:
                self._act(6)
        self.player.send(move=[0, 0], right={"trigger": 0})

    def _act(self, frames: int, **controls: object) -> None:
        x, _, z = self.player.me["pos"]
        if abs(x) > STRAFE:
            self._way = -math.copysign(1, x)
        sway = math.sin(time.monotonic() * 2)
        head = Pose.at(0.05 * sway, 1.65 + 0.03 * sway, 0).turned(yaw=15 * sway)
        move = [0.6 * self._way, max(-1.0, min(1.0, z))]
        self.player.send(frames=frames, head=head.json(), move=move, **controls)

    def _put(self, side: str, pose: Pose, frames: int = 3, **controls: float) -> None:
        self._act(frames, **{side: self.player.in_room(pose) | controls})

    def _socket(self, name: str) -> Pose:
        return Pose.of(held(self.player.now)["sockets"][name])

    def _fetch_rifle(self) -> None:
        """One that lies on the floor, which another may be reaching for too."""
        self._act(2, right={"grip": 0})
        now = self.player.now
        taken = [each["right"]["holding"] for each in now["players"]]
        rifles = [it for it in now["items"] if it["kind"] == "rifle" and it["id"] not in taken]
        near = [it for it in rifles if distance(it["pos"], self.player.me["pos"]) < ARMS_REACH]
        if near:
            self._put(
                "right", Pose.at(*vector(self.dice.choice(near)["pos"]) + [0, 0.06, 0]), 2, grip=1
            )
            self._act(5, right=Pose.at(0.2, 1.3, -0.3).turned(pitch=68).json())

    def _fire_at(self, guard: int) -> None:
        for frames, trigger in [(3, 0), (2, 1), (2, 1), (2, 1), (2, 1), (7, 0)]:
            if self.player.me["right"]["socket"] != "grip":
                break
            target: Json = by_id(self.player.now["guards"], guard)
            muzzle = Pose.at(*vector(self.player.me["head"]["pos"]) + [0.1, -0.2, -0.7])
            grip = self._socket("muzzle").inverse() @ self._socket("grip")
            self._put(
                "right",
                muzzle.facing(target["bones"].get("chest", target["pos"])) @ grip,
                frames,
                trigger=trigger,
            )

    def _reload(self) -> None:
        self._act(8, right={"trigger": 0}, held=[] if self._has_rounds() else ["eject_right"])
        self._act(6, held=[])
        if self.player.me["right"]["socket"] == "grip" and not self._has_rounds():
            self._put("left", Pose.at(*self.player.me["pouch"]), grip=0)
            self._act(4, left={"grip": 1})
            for socket, depth in [("well_mouth", -0.1), ("well_mouth", 0), ("well_seat", 0.01)]:
                if (
                    self.player.me["left"]["socket"] == "hold"
                    and self.player.me["right"]["holding"]
                ):
                    seated = held(self.player.now)["magazine"] == self.player.me["left"]["holding"]
                    if not seated:
                        magazine = held(self.player.now, "left")
                        hold = Pose.of(magazine).inverse() @ Pose.of(magazine["sockets"]["hold"])
                        self._put("left", self._socket(socket) @ Pose.at(0, depth, 0) @ hold)
        for back, grip in [(0, 0), (0, 1), (0.1, 1), (0, 0)]:
            if self.player.me["right"]["socket"] == "grip":
                handle = self._socket("handle")
                pulled = Pose(handle.pos + self._socket("muzzle").rotate([0, 0, back]), handle.rot)
                self._put("left", pulled, grip=grip)

    def _has_rounds(self) -> bool:
        return bool(held(self.player.now)["rounds"])
