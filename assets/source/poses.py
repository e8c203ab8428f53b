"""The finger poses. Tip positions are in the skeleton's frame unless a pose converts them."""

import numpy as np

import glove
import hold_poses
import pistol
import rifle
import smg
from fittings import TRIGGER_PIVOT, TRIGGER_PULL
from grasp import Aim, Grasp
from scene import Mesh, Node, placed
from skeleton import INDEX, LITTLE, MIDDLE, RING, THUMB, Digit, Pose
from space import GRIP, MIRROR, Array, apply, inverse, rx

OPEN: Pose = {
    THUMB: (34, 10, 8, 8),
    INDEX: (6, 8, 12, 6),
    MIDDLE: (-3, 10, 15, 8),
    RING: (-11, 12, 17, 9),
    LITTLE: (-22, 13, 18, 10),
}
CLENCHED: Pose = {
    INDEX: (-12, 76, 100, 52),
    MIDDLE: (-13, 82, 100, 52),
    RING: (-15, 84, 100, 52),
    LITTLE: (-18, 84, 98, 52),
}


def _to_hand(root: Node, socket: str) -> Array:
    return np.asarray(GRIP @ inverse(root.find(socket).pose))


def _around(root: Node, socket: str, *extra: Mesh) -> Grasp:
    return Grasp(placed([*root.all_meshes(), *extra], _to_hand(root, socket)))


def _wrap(spread: float = -21, bend: float = 45) -> dict[Digit, Aim]:
    fingers = INDEX, MIDDLE, RING, LITTLE
    return {finger: Aim((spread, bend, 70, 38)) for finger in fingers}


def _gun_grip(gun: Node) -> list[Pose]:
    """The index finger follows the trigger's face through its swing."""
    aims = {**_wrap(), THUMB: Aim((8, 40, 18, 5), (-22, 35, -31))}
    del aims[INDEX]
    held = Grasp(gun.meshes).close(aims)
    keys = []
    for pull in 0, 0.5, 1:
        swing = TRIGGER_PIVOT @ rx(TRIGGER_PULL * pull) @ inverse(TRIGGER_PIVOT)
        grasp = Grasp(gun.meshes + placed(gun.find("trigger").meshes, swing))
        aim = Aim((0, 8, 62 + 8 * pull, 30), apply(swing, (-4, 28.5, -63)))
        keys.append(grasp.close({INDEX: aim}, held))
    return keys


def _pistol_support(gun: Node, grip: Pose) -> Pose:
    other = glove.posed(grip).at(MIRROR)
    thumb = Aim((12, 10, 0, 0), apply(_to_hand(gun, "foregrip"), (26, 25, -50)))
    return _around(gun, "foregrip", other).close({**_wrap(bend=40), THUMB: thumb})


def _pistol_slide(gun: Node) -> Pose:
    to_hand = _to_hand(gun, "handle")
    aims = {
        finger: Aim((-18, 35, 80, 45), apply(to_hand, (-21, 63, z)))
        for finger, z in ((INDEX, 16), (MIDDLE, -4), (RING, -23), (LITTLE, -41))
    }
    aims[THUMB] = Aim((25, 40, 15, 15), apply(to_hand, (23, 64, 30)))
    return _around(gun, "handle").close(aims)


def _pistol_magazine(magazine: Node) -> Pose:
    aims = {**_wrap(bend=58), THUMB: Aim((12, 40, 15, 20), (-23, 28, -20))}
    aims[INDEX] = Aim((-15, 35, 65, 35))
    for finger in MIDDLE, RING, LITTLE:
        aims[finger] = Aim((-20, 66, 84, 40), finger.frames((-20, 66, 84, 40))[3][:3, 3])
    return _around(magazine, "hold").close(aims)


def _charge_handle(gun: Node) -> Pose:
    aims = {
        INDEX: Aim((-24, 56, 88, 48), (-13, 29, -14)),
        MIDDLE: Aim((-22, 60, 90, 48), (-14, 10, -2)),
        THUMB: Aim((0, 45, 20, 25), (-32, 16, -14)),
    }
    return _around(gun, "handle").close(aims, {RING: (-20, 66, 92, 48), LITTLE: (-22, 70, 92, 48)})


def _long_magazine(magazine: Node) -> Pose:
    flank = apply(rifle.ARC.along(80), (-21, 0.3, 4))
    thumb = Aim((10, 58, 30, 25), apply(_to_hand(magazine, "hold"), flank))
    return _around(magazine, "hold").close({**_wrap(bend=40), THUMB: thumb})


def solve() -> dict[str, list[Pose]]:
    """Each pose's keys, from trigger released to trigger pulled."""
    sidearm, clip = pistol.build().scenes
    long_gun, magazine = rifle.build().scenes
    grip = _gun_grip(sidearm)
    fist = Grasp([]).close({THUMB: Aim((12, 36, 35, 40), (-24, 13, -14))}, CLENCHED)
    still = {
        "open": OPEN,
        "fist": fist,
        "pistol_support": _pistol_support(sidearm, grip[0]),
        "pistol_slide": _pistol_slide(sidearm),
        "pistol_magazine": _pistol_magazine(clip),
        "foregrip_vertical": _around(smg.build().scenes[0], "foregrip").close(
            {**_wrap(bend=52), THUMB: Aim((10, 42, 20, 25), (-25, 25, -22))}
        ),
        "handguard": _around(long_gun, "foregrip").close(
            {**_wrap(-24, 35), THUMB: Aim((22, 45, 10, 10))}
        ),
        "charge_handle": _charge_handle(long_gun),
        "long_magazine": _long_magazine(magazine),
        **hold_poses.solve(),
    }
    return {"gun_grip": grip, **{name: [pose, pose] for name, pose in still.items()}}
