"""Working the panel, by a controller or by the mouse."""

from collections.abc import Callable

from numpy.typing import ArrayLike

from .desk import Desk
from .game import HZ, Game, Json
from .pose import Pose, vector
from .wearer import Wearer

# A join takes real seconds, however quickly frames are drawn.
FRAMES_TO_JOIN = 60 * HZ


def button(game: Game, label: str) -> Json:
    def find(now: Json) -> Json:
        buttons = now["panel"]["buttons"] if now["panel"] else []
        alike = [each for each in buttons if each["label"].startswith(label)]
        return min(alike, key=lambda each: len(each["label"]), default={})

    game.until(f"{label} was offered", find, FRAMES_TO_JOIN)
    return find(game.wait(HZ // 3))


def point(wearer: Wearer, at: ArrayLike) -> None:
    hand = Pose.at(*wearer.head.point([0.2, -0.3, -0.3])).facing(at)
    wearer.reach(wearer.right, hand @ wearer.aim.inverse())


def open_by_wrist(wearer: Wearer) -> None:
    feet = Pose.at(*wearer.game.now["player"]["pos"]).turned(yaw=wearer.head.yaw_and_pitch()[0])
    ahead, resting = wearer.head, wearer.left.pose
    wearer.reach(wearer.left, feet @ Pose.at(0, 1.2, -0.3).turned(yaw=-80, pitch=68))
    wrist = vector(wearer.game.wait(5)["player"]["bones"]["wrist_l"])
    wearer.look_at(feet.point([0, 1.2, -0.3]))
    wearer.reach(wearer.right, Pose.at(*wrist + [0, 0.06, 0]))
    wearer.game.until("the menu opened", lambda now: now["panel"])
    wearer.look_from(ahead)
    wearer.left.pose = resting


def choose(player: Wearer | Desk, *labels: str, look: Callable[[str], None] | None = None) -> None:
    """`look` is called for each, while it is pointed at."""
    for label in labels:
        at = button(player.game, label)["pos"]
        if isinstance(player, Desk):
            player.look_at(at)
        else:
            point(player, at)
        if look:
            look(label)
        if isinstance(player, Desk):
            player.click()
        else:
            player.tap(player.right, "trigger", 1.0)
