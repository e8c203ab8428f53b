"""The bones that couriers and guards share, the shape of a body, and its skin weights."""

from dataclasses import replace

import numpy as np

from field import blend, capsule
from scene import Mesh, Model, Node
from space import Array, facing, length, move, rx, smoothstep, unit

SHOULDER, ELBOW, WRIST = np.array([(190, 1460, 100), (380, 1230, 120), (510, 1070, -40)], float)
HIP, KNEE, ANKLE = np.array([(95, 960, 100), (105, 520, 60), (115, 80, 110)], float)
NECK_TOP = 1600

# Each bone's head and tail.
_SPINE = {
    "pelvis": [(0, 960, 100), (0, 1100, 100)],
    "waist": [(0, 1100, 100), (0, 1280, 100)],
    "chest": [(0, 1280, 100), (0, 1500, 100)],
    "neck": [(0, 1500, 100), (0, 1630, 90)],
}
_LIMBS = {
    "collar": np.array([(20, 1460, 100), SHOULDER]),
    "upper_arm": np.array([SHOULDER, ELBOW]),
    "forearm": np.array([ELBOW, WRIST]),
    "thigh": np.array([HIP, KNEE]),
    "shin": np.array([KNEE, ANKLE]),
    "foot": np.array([ANKLE, (115, 20, -80)]),
}
_SIDES = {"r": 1, "l": -1}


def _frame(ends: Array) -> Array:
    """+Y runs to the tail, and +Z is as close to the figure's +Z as that allows."""
    axis = ends[1] - ends[0]
    return np.asarray(facing(ends[0], axis, np.cross(axis, (0, 0, 1))) @ rx(90))


BONES = {name: _frame(np.array(ends)) for name, ends in _SPINE.items()} | {
    f"{name}_{side}": _frame(ends * [sign, 1, 1])
    for side, sign in _SIDES.items()
    for name, ends in _LIMBS.items()
}
# The trunk's axis, measured from the floor.
UPRIGHT = move(z=100)

# Level sections of the trunk from crotch to neck: y, half width, front z and back z.
_SECTIONS = [
    (840, 50, 70, 150),
    (890, 115, 36, 190),
    (950, 152, 14, 208),
    (1010, 152, 10, 200),
    (1070, 138, 9, 184),
    (1130, 128, 9, 178),
    (1200, 135, 2, 186),
    (1280, 151, -10, 201),
    (1360, 163, -22, 210),
    (1420, 165, -12, 208),
    (1465, 160, 14, 194),
    (1495, 150, 34, 177),
    (1520, 92, 41, 160),
    (1544, 49, 41, 141),
    (1600, 46, 39, 135),
    (1700, 46, 39, 135),
]
_LEVELS = np.arange(780, 1700.0)
_WINDOW = np.hanning(45) / np.hanning(45).sum()
_PROFILES = [
    np.convolve(np.interp(_LEVELS, [s[0] for s in _SECTIONS], column), _WINDOW, "same")
    for column in np.array(_SECTIONS).T[1:]
]


def _outside(points: Array) -> Array:
    """Zero on the trunk's wall, but no true distance where the wall slopes."""
    x, y, z = points.T
    half, fore, back = (np.interp(np.clip(y, 830, 1650), _LEVELS, each) for each in _PROFILES)
    power, depth = np.interp(y, (1460, 1540), (2.45, 2)), (back - fore) / 2
    reach = np.abs(x / half) ** power + np.abs((z - fore - depth) / depth) ** power
    return np.asarray((reach ** (1 / power) - 1) * depth)


def trunk(points: Array) -> Array:
    slope = np.stack([_outside(points + d) - _outside(points - d) for d in np.eye(3)], axis=1) / 2
    wall = _outside(points) / np.maximum(length(slope), 0.6)
    return -blend(-wall, points[:, 1] - 862, 40)


def _between(a: Array, b: Array, share: float, z: float = 0) -> Array:
    return np.asarray(a + (b - a) * share + (0, 0, z))


def arm(points: Array) -> Array:
    deltoid = capsule(points, SHOULDER - (14, 14, 0), _between(SHOULDER, ELBOW, 0.24), 52, 48)
    biceps = _between(SHOULDER, ELBOW, 0.55, -2)
    upper = np.minimum(
        capsule(points, SHOULDER, biceps, 32, 45), capsule(points, biceps, ELBOW, 45, 35)
    )
    belly, cuff = _between(ELBOW, WRIST, 0.27), _between(ELBOW, WRIST, 0.81)
    fore = np.minimum(capsule(points, ELBOW, belly, 34, 39), capsule(points, belly, cuff, 39, 20))
    # The last 50 mm are inside the glove's cuff, however the hand is rolled.
    fore = np.minimum(fore, capsule(points, cuff, WRIST, 19, 17.5))
    return blend(blend(deltoid, upper, 10), fore, 6)


def leg(points: Array) -> Array:
    quads, calf = _between(HIP, KNEE, 0.36, -2), _between(KNEE, ANKLE, 0.3, 12)
    thigh = np.minimum(
        capsule(points, HIP + (-10, -16, 8), quads, 82, 78), capsule(points, quads, KNEE, 78, 53)
    )
    slim = _between(KNEE, ANKLE, 0.84)
    shin = np.minimum(capsule(points, KNEE, calf, 51, 57), capsule(points, calf, slim, 57, 33))
    return blend(thigh, np.minimum(shin, capsule(points, slim, ANKLE, 33, 31)), 8)


def _folded(points: Array) -> Array:
    return np.column_stack([np.abs(points[:, 0]), points[:, 1:]])


def body(points: Array) -> Array:
    right = _folded(points)
    return blend(blend(trunk(right), leg(right), 20), arm(right), 22)


def _past(points: Array, before: Array, joint: Array, after: Array, reach: float) -> Array:
    """How far each point has crossed a joint, from 0 to 1."""
    across = unit(unit(joint - before) + unit(after - joint))
    # A short blend inside the bend folds there, where a long one would thin the limb.
    inside = (points - joint) @ unit(unit(before - joint) + unit(after - joint))
    return smoothstep(-1, 1, (points - joint) @ across / np.interp(inside, (-30, 40), (reach, 30)))


def weights(points: Array) -> Array:
    """One column for each of BONES."""
    right = _folded(points)
    x, y, z = right.T
    # Nearness keeps the ribs from following the arm that hangs beside them.
    upper = smoothstep(-45, 40, trunk(right) - arm(right))
    upper += (1 - upper) * smoothstep(1410, 1480, y)
    upper *= smoothstep(-75, 55, (right - SHOULDER) @ (0.9, -0.42, 0))
    fore = upper * _past(right, SHOULDER, ELBOW, WRIST, 48)
    collar = (1 - upper) * smoothstep(40, 170, x) * smoothstep(1330, 1470, y)
    # The hip folds along the groin in front, and stretches over the whole seat behind.
    below = HIP[1] - y + 0.4 * (np.minimum(x, 130) - HIP[0])
    thigh = (1 - upper) * smoothstep(-1, 1, (below - 25) / np.interp(z, (40, 190), (70, 105)))
    shin = thigh * _past(right, HIP, KNEE, ANKLE, 62)
    foot = shin * smoothstep(150, 85, y)
    rest = 1 - upper - collar - thigh
    waist, chest = rest * smoothstep(1040, 1170, y), rest * smoothstep(1190, 1350, y)
    neck = rest * smoothstep(1505, 1585, y)
    limbs = [collar, upper - fore, fore, thigh - shin, shin - foot, foot]
    # The legs share the crotch, and nothing below it.
    share = smoothstep(-1, 1, points[:, 0] / np.interp(y, (820, 900), (4, 40)))
    columns = [rest - waist, waist - chest, chest - neck, neck]
    columns += [limb * side for side in (share, 1 - share) for limb in limbs]
    return np.asarray(np.maximum(np.stack(columns, axis=1), 0))


def skinned(meshes: list[Mesh]) -> list[Mesh]:
    """The meshes, bending with the body beneath them."""
    return [replace(mesh, weights=weights(mesh.points)) for mesh in meshes]


def rigid(meshes: list[Mesh], bone: str) -> list[Mesh]:
    row: Array = np.eye(len(BONES))[list(BONES).index(bone)]
    return [replace(mesh, weights=np.tile(row, (len(mesh.points), 1))) for mesh in meshes]


def rigged(name: str, meshes: list[Mesh], *parts: Node) -> Model:
    bones = [Node(bone, frame) for bone, frame in BONES.items()]
    return Model([Node(name, children=[*bones, Node("suit", meshes=meshes), *parts])], list(BONES))
