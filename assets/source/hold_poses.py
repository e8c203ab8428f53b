"""The finger poses for plain shapes: cylinders, an edge and a thin sheet."""

import numpy as np

from grasp import Aim, Grasp
from holds import PINCH, SHEET, axis
from skeleton import INDEX, LITTLE, MIDDLE, RING, THUMB, Pose
from solid import Solid, box, rod
from space import GRIP, Array, apply

FINGERS = INDEX, MIDDLE, RING, LITTLE
# For each diameter: how far the fingers fan out, the bends they would like, and the thumb's aim.
# Its tip is in the grip frame.
CYLINDERS = {
    20: (0, (62, 92, 55), (30, 34, 22, 25), (-18, 2, -50)),
    40: (0, (48, 74, 42), (32, 46, 22, 28), (-30, 10, -50)),
    70: (2, (32, 52, 30), (26, 62, 8, 30), (-54, 27, -42)),
    120: (5, (20, 36, 20), (35, 62, 5, 15), None),
    250: (8, (10, 18, 10), (45, 0, 0, 5), None),
}
# Set by eye to `holds.EDGE`: a fit would splay the fingers to bring their joints level.
LEDGE: Pose = {
    THUMB: (20, -16, 4, 8),
    INDEX: (-11, 1, 86, 8),
    MIDDLE: (-12, 4, 96, 10),
    RING: (-13, 2, 93, 10),
    LITTLE: (-16, -4, 80, 22),
}


def _around(shape: Solid, pose: Array) -> Grasp:
    return Grasp(shape.at(GRIP @ pose).done(0))


def _wrap(diameter: int) -> Pose:
    fan, bends, thumb, tip = CYLINDERS[diameter]
    spreads = -21 + fan * np.array([1.5, 0.5, -0.5, -1.5])
    aims = {finger: Aim((spread, *bends)) for finger, spread in zip(FINGERS, spreads)}
    aims[THUMB] = Aim(thumb, None if tip is None else apply(GRIP, tip))
    return _around(rod(diameter / 2, (-200, 200), sides=64), axis(diameter)).close(aims)


def _pinch() -> Pose:
    """As a key is held: under the thumb, on the side of the curled index finger."""
    curled: Pose = {
        INDEX: (1, 52, 82, 42),
        MIDDLE: (-1, 62, 90, 46),
        RING: (-5, 68, 92, 48),
        LITTLE: (-10, 72, 92, 48),
    }
    tip = apply(GRIP @ PINCH, (-3, SHEET / 2 + THUMB.radii[3] - 1, 2))
    sheet = box(30, (-SHEET / 2, SHEET / 2), (-60, 18))
    return _around(sheet, PINCH).close({THUMB: Aim((28, 10, 12, 8), tip)}, curled)


def solve() -> dict[str, Pose]:
    wraps = {f"wrap_{diameter}": _wrap(diameter) for diameter in CYLINDERS}
    return {**wraps, "ledge": LEDGE, "pinch": _pinch()}
