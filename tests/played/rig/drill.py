"""Handling a gun on the firing range, for the tests and for the pictures."""

from .game import Json, held
from .headset import BETWEEN_EYES, EYE_HEIGHT
from .pose import Pose, Vector, vector
from .wearer import Wearer

# Each gun's metres from the eye to the glass.
EYE_RELIEF = {"pistol": 0.42, "smg": 0.22, "rifle": 0.22, "marksman": 0.09}
EYES = {"left": -BETWEEN_EYES / 2, "right": BETWEEN_EYES / 2}
STANDING = Pose.at(0, EYE_HEIGHT, 0)
CHEST_HEIGHT = 1.2


def chest_at(snapshot: Json, metres: float) -> Vector:
    """Of the target that is about so far down the range."""
    target = min(snapshot["targets"], key=lambda target: abs(target["pos"][2] + metres))
    return vector(target["pos"]) + vector([0, CHEST_HEIGHT, 0])


def take(wearer: Wearer, kind: str) -> None:
    """From the bench, into both hands."""
    wearer.pick_up(kind)
    wearer.hold_gun("muzzle", STANDING @ Pose.at(0.1, -0.2, -0.7))
    wearer.grab(wearer.left, wearer.socket("foregrip"))


def drop(wearer: Wearer) -> None:
    wearer.let_go(wearer.left)
    wearer.reach(wearer.right, Pose.at(0.7, 0.4, 0.5))
    wearer.act()
    wearer.let_go(wearer.right)


def raise_to(wearer: Wearer, point: Vector) -> None:
    """Lays the barrel on the point, with the sight at the height of the eyes."""
    sight = wearer.socket("muzzle").inverse() @ wearer.socket("sight")
    relief = EYE_RELIEF[held(wearer.game.now)["kind"]]
    wearer.aim_at(point, muzzle=STANDING.point(-sight.pos - [0, 0, relief]))


def put_eye_to_sight(wearer: Wearer, eye: str, off_axis: tuple[float, float] = (0, 0)) -> None:
    """The gun stays where it is, and the head moves."""
    right, up = off_axis
    relief = EYE_RELIEF[held(wearer.game.now)["kind"]]
    wearer.look_from(wearer.socket("sight") @ Pose.at(right - EYES[eye], up, relief))


def half_reload(wearer: Wearer) -> None:
    """Drops the magazine, and slides one from the pouch half way into the well."""
    game, left = wearer.game, wearer.left
    wearer.let_go(left)
    wearer.reach(left, Pose.at(*game.now["player"]["pouch"]))
    game.causes("magazine_out", lambda: wearer.tap(wearer.right, "b"))
    wearer.grab(left, Pose.at(*game.now["player"]["pouch"]))
    magazine = held(game.now, "left")
    hold = Pose.of(magazine).inverse() @ Pose.of(magazine["sockets"]["hold"])
    mouth, seat = wearer.socket("well_mouth"), wearer.socket("well_seat")
    wearer.place(left, mouth @ Pose.at(0, -0.1, 0) @ hold)
    game.causes("magazine_enter", lambda: wearer.place(left, mouth @ hold))
    wearer.place(left, Pose((mouth.pos + seat.pos) / 2, mouth.rot) @ hold)
    wearer.steady()
