"""The right glove's surface, armour, cuff and skin weights, in the skeleton's frame."""

from dataclasses import replace
from functools import cache

import numpy as np

from dye import behind, between, dyed
from field import blend, capsule, gradient, patch, surface
from fittings import screw
from outline import oblong, oval
from palette import ACCENT, CERAMIC, FABRIC, GRAPHITE, RUBBER, SCREEN, SUEDE, Material
from scene import Mesh, placed
from skeleton import DIGITS, INDEX, REST, THUMB, Digit, Pose, bone_frames
from solid import box, front, loft, ring, slab
from space import Array, apply, facing, inverse, move, rz, smoothstep, unit

FINGERS = DIGITS[1:]
# Upright for a wearer who holds the forearm across the chest.
WATCH = facing((48.5, 8, 103), z=(1, 0, 0), x=(0, 0, 1))


def _joints(digit: Digit) -> list[Array]:
    return [frame[:3, 3] for frame in digit.frames(digit.rest)]


def _digit(points: Array, digit: Digit) -> Array:
    joints, radii = _joints(digit), digit.radii
    a, b, c = (capsule(points, joints[i], joints[i + 1], radii[i], radii[i + 1]) for i in range(3))
    return blend(blend(a, b, 1.2), c, 1.2)


def _palm(points: Array) -> Array:
    squashed = (points - [19, 8, 0]) * [1, 0.72, 1]
    palm = capsule(squashed, (0.5, 0, 72), (0, 0, 100), 18.5, 19.5)
    for finger in FINGERS:
        x, y, z = finger.root
        bone = capsule(points, (23, 4 + y * 0.45, 62), (x, y, z + 2), 11.5, finger.radii[0])
        palm = blend(palm, bone, 7)
    heel = capsule(points, (14, -6, 62), (22, -25, 24), 13, 9.5)
    pads = capsule(points, (24, 24, -19), (21.5, -24, 1), 7.5, 7)
    return blend(blend(palm, heel, 8), pads, 5)


def _hand(points: Array) -> Array:
    palm, knuckle = _palm(points), _joints(THUMB)[1]
    ball = capsule(points, (9, 12, 60), knuckle + [2, -8, 8], 14, 10)
    web = capsule(points, knuckle + [3, -3, 2], (26, 28, 20), 7.5, 9)
    body = blend(blend(palm, blend(ball, web, 9), 8), _digit(points, THUMB), 7)
    # Fingers blend into the palm but never into each other.
    fingers = np.min([_digit(points, finger) for finger in FINGERS], axis=0)
    return blend(body, fingers, 3.5)


def _past(points: Array, digit: Digit, joint: int, reach: float) -> Array:
    """How far each point has crossed a joint, from 0 to 1."""
    joints = _joints(digit)
    across = unit(joints[joint + 1] - joints[joint])
    if joint:
        across = unit(across + unit(joints[joint] - joints[joint - 1]))
    return smoothstep(-reach, reach, (points - joints[joint]) @ across)


def _weights(points: Array) -> Array:
    gaps = np.array([_digit(points, digit) for digit in DIGITS])
    palm = _palm(points)
    thumb = smoothstep(-15, 13, np.minimum(palm, gaps[1:].min(axis=0)) - gaps[0])
    thumb *= smoothstep(76, 52, points[:, 2])
    # Neighbours share the webs between them, and nothing beyond those.
    softness = 0.35 + 2.2 * smoothstep(9, 0, palm)
    shares = np.exp((gaps[1:].min(axis=0) - gaps[1:]) / softness)
    shares *= (1 - thumb) / shares.sum(axis=0)
    columns = []
    for digit, share in zip(DIGITS, [thumb, *shares]):
        first = share if digit is THUMB else share * _past(points, digit, 0, 11)
        second = first * _past(points, digit, 1, 9 if digit is THUMB else 7)
        third = second * _past(points, digit, 2, 6)
        columns += [first - second, second - third, third]
    return np.stack([np.maximum(1 - np.sum(columns, axis=0), 0), *columns], axis=1)


def _digit_armour(digit: Digit) -> list[Mesh]:
    frames = digit.frames(digit.rest)

    def plate(bone: int, z: tuple[float, float], half: float, material: Material) -> list[Mesh]:
        near, far = -z[0], -z[1]
        outline = [(near, -half, 2.5), (near, half, 2.5), (far, half - 1, 3), (far, 1 - half, 3)]
        return patch(_hand, frames[bone], outline, 1.5, material, wrap=digit.radii[bone + 1])

    first, second, third = digit.lengths
    half = digit.radii[1] * 0.72
    meshes = plate(0, (15, first - 7), half, CERAMIC)
    meshes += plate(1, (6, second - 5), half - 0.6, CERAMIC)
    meshes += plate(2, (5, third + 2), half - 1.2, ACCENT if digit in (INDEX, THUMB) else GRAPHITE)
    if digit is not THUMB:
        meshes += plate(0, (-7, 8), half + 0.5, GRAPHITE)
    return meshes


def _palm_armour() -> list[Mesh]:
    back = move(26)
    upper = [(0, 31, 4), (2, 10, 2), (66, 10, 2), (64, 21, 5), (34, 28)]
    lower = [(4, 2.5, 2), (20, -26, 4), (42, -19), (65, -7, 5), (66, 2.5, 2)]
    spine = [(8, 8.6), (8, 3.9), (70, 3.9), (70, 8.6)]
    meshes = patch(_hand, back, upper, 2.4, CERAMIC) + patch(_hand, back, lower, 2.4, CERAMIC)
    meshes += patch(_hand, back, spine, 1.8, ACCENT)
    for z in 20, 26, 32:
        vent = [(z, -4), (z + 2.6, -4), (z + 7.6, -14), (z + 5, -14)]
        meshes += patch(_hand, back, vent, 2.8, GRAPHITE)
    return meshes


def _palm_side(points: Array) -> Array:
    """Negative where the surface faces the way that its bones close."""
    backs = np.array([frame[:3, 0] for frame in bone_frames(REST)])
    return np.asarray((gradient(_hand, points, 5) * (_weights(points) @ backs)).sum(axis=1) + 0.3)


@cache
def _skin() -> Mesh:
    return surface(_hand, (-60, -85, -125), (52, 95, 132), 4.2, FABRIC)


def _cloth() -> list[Mesh]:
    """A suede palm, and a dark wrist beyond a line of piping."""
    lean = (0, 0.3, 1)
    return dyed(
        [_skin()],
        FABRIC,
        (SUEDE, [_palm_side, behind((0, 8, 62), lean)]),
        (RUBBER, [behind((0, 8, 66), np.negative(lean))]),
        (ACCENT, between(lean, (0, 8, 62), (0, 8, 66))),
    )


def _cuff() -> list[Mesh]:
    def band(material: Material, *steps: tuple[float, float]) -> list[Mesh]:
        rings = [ring(oval(40 + 2 * out, 55 + 2 * out, 2.25, 32), z) for z, out in steps]
        return loft(rings, material).at(move(19, 8)).done(0)

    case = front(oblong(53, 40, 7), (-11, 0.8), CERAMIC, chamfer=1.4)
    case -= slab(46.5, 33.5, 2, (-0.3, 2), SCREEN)
    button = box(6, (19, 21.2), (-6, -3), ACCENT).at(rz(0), rz(180))
    rivets = placed(screw(1.8), *(facing((19, y, 102), (0, y, 0)) for y in (39.2, -23.2)))
    return [
        *band(RUBBER, (80, -3), (82, 1), (85, 2), (122, 2.5), (126, 1), (126, -3), (123, -4)),
        *band(CERAMIC, (88, 1), (90, 3.6), (112.5, 3.8), (114.5, 1)),
        *band(ACCENT, (116, 1), (116.5, 3.4), (120.5, 3.4), (121, 1)),
        *placed(case.done(0.4) + button.done(), WATCH),
        *rivets,
    ]


@cache
def meshes() -> list[Mesh]:
    armour = [mesh for digit in DIGITS for mesh in _digit_armour(digit)]
    parts = [*_cloth(), *armour, *_palm_armour(), *_cuff()]
    return [replace(mesh, weights=_weights(mesh.points)) for mesh in parts]


def posed(pose: Pose) -> Mesh:
    """The bare glove in a pose, for the other hand to close on. Its normals are not updated."""
    skin = _skin()
    moves = [now @ inverse(rest) for now, rest in zip(bone_frames(pose), bone_frames(REST))]
    points = np.array([apply(each, skin.points) for each in moves])
    return replace(skin, points=np.einsum("vb,bvi->vi", _weights(skin.points), points))
