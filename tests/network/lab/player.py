"""A player in a process of its own, worked through `drive`."""

import json
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from numpy.typing import ArrayLike
from rig.game import Json
from rig.pose import Pose, distance, vector

from .network import Computer

# Seconds that only a fault takes.
PATIENCE = 40.0
# Degrees from the way that a hand points to its grip pose's forward.
GRIP_PITCH = 68


class Player:
    def __init__(self, computer: Computer, *arguments: str | Path, hz: int = 30) -> None:
        self.process, self.log = computer.start("drive", "--hz", str(hz), *arguments)
        self.events: list[Json] = []
        self.now: Json = {}
        self.send()

    def send(self, **line: object) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(line), file=self.process.stdin)
        reply = self.process.stdout.readline()
        assert reply, self.log.read_text()
        snapshot: Json = json.loads(reply)
        self.now = snapshot
        assert "error" not in self.now, self.now
        self.events += [
            each for each in self.now["events"] if each["type"] not in ("sound", "pulse")
        ]
        return snapshot

    @property
    def me(self) -> Json:
        me: Json = self.now["player"]
        return me

    def of_type(self, kind: str) -> list[Json]:
        return [event for event in self.events if event["type"] == kind]

    def in_room(self, pose: Pose) -> Json:
        return (Pose.of(self.me["origin"]).inverse() @ pose).json()

    def leave(self) -> None:
        self.process.communicate()
        assert self.process.returncode == 0

    def button(self, label: str) -> Json | None:
        buttons = self.now["panel"]["buttons"] if self.now["panel"] else []
        return next((each for each in buttons if each["label"].startswith(label)), None)

    def reads(self, words: str) -> bool:
        return bool(self.now["panel"]) and words in self.now["panel"]["text"]

    def press(self, label: str) -> None:
        """Opens the panel if need be, points at a button, and pulls the trigger."""
        if not self.now["panel"]:
            self.send(held=["menu"])
        self.send(held=[], frames=9)
        if not self.button(label) and self.button("Play together"):
            self.press("Play together")
            self.send(frames=9)
        button = self.button(label)
        assert button, self.now["panel"]
        hand = pointing(vector(self.me["head"]["pos"]) - [0, 0.4, 0], button["pos"])
        self.send(left=self.in_room(hand))
        for pull in (1, 0):
            self.send(left={"trigger": pull})


def pointing(start: ArrayLike, at: ArrayLike) -> Pose:
    return Pose.at(*vector(start)).facing(at).turned(pitch=GRIP_PITCH)


def together(players: Sequence[Player], act: Callable[[Player], object]) -> None:
    with ThreadPoolExecutor(len(players)) as threads:
        list(threads.map(act, players))


def until(players: Sequence[Player], what: str, is_so: Callable[[], object]) -> None:
    """Everyone plays on meanwhile."""
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, f"it never came about that {what}"
        together(players, lambda player: player.send(frames=2))


def until_all_meet(players: Sequence[Player]) -> None:
    def has_met(player: Player) -> bool:
        return len(player.now["players"]) == len(players) - 1 and bool(player.me["reserve"])

    until(players, "everyone sees everyone", lambda: all(map(has_met, players)))


def agree_on_items(players: Sequence[Player]) -> bool:
    def is_same(a: Json, b: Json) -> bool:
        fields = ("id", "kind", "rounds", "chambered", "magazine")
        return all(a.get(it) == b.get(it) for it in fields) and distance(a["pos"], b["pos"]) < 0.03

    first, *others = (player.now["items"] for player in players)
    return all(len(first) == len(other) and all(map(is_same, first, other)) for other in others)
