"""Parts that every gun shares. One grip and one trigger let one finger pose fit them all."""

from functools import cache

import numpy as np

from outline import Corners, inset, oblong, oval, symmetric
from palette import (
    ACCENT,
    BRASS,
    CERAMIC,
    COPPER,
    GLASS,
    GRAPHITE,
    LAMP,
    RECESS,
    RUBBER,
    SCREEN,
    STEEL,
    Material,
)
from scene import Mesh, Node, both_sides, placed
from solid import Solid, Span, box, front, hoop, lathe, loft, ring, rod, side, slab
from space import Array, move, rx, ry

# +Y runs up the grip.
RAKE = rx(-22)
TRIGGER_PIVOT = move(0, 45, -50)
TRIGGER_PULL = -18

# Sections up the grip: (z, y) on the front strap, (z, y) on the back strap, and width.
_GRIP_SECTIONS = [
    ((-7.1, -54.6), (44.0, -34.0), 33.0),
    ((-8.0, -52.3), (43.0, -31.7), 33.0),
    ((-7.7, -46.3), (40.0, -27.0), 30.0),
    ((-13.3, -32.4), (34.4, -13.1), 30.5),
    ((-22.7, -9.2), (23.2, 9.4), 30.5),
    ((-27.5, 4.0), (15.6, 21.4), 29.0),
    ((-31.0, 11.0), (13.2, 28.0), 27.5),
    ((-36.0, 18.0), (13.2, 34.0), 26.5),
    ((-38.0, 28.0), (16.0, 39.0), 26.0),
    ((-40.0, 38.0), (23.0, 43.5), 26.0),
    ((-41.0, 45.0), (32.0, 46.5), 26.0),
    ((-41.0, 49.0), (33.0, 49.5), 26.0),
]


def _grip_body(material: Material, swell: float = 0) -> Solid:
    rings = []
    for fore, back, width in _GRIP_SECTIONS:
        centre, depth = np.add(fore, back) / 2, np.subtract(back, fore)
        size = float(np.linalg.norm(depth))
        section = oval(width + 2 * swell, size + 2 * swell, 2.9, 16)
        zy = centre + section[:, 1:] * depth / size
        rings.append(np.column_stack([section[:, 0], zy[:, 1], zy[:, 0]]))
    return loft(rings, material)


@cache
def grip(magazine_well: bool = False) -> list[Mesh]:
    body = _grip_body(GRAPHITE)
    if magazine_well:
        body -= box(11.2, (-60, 20), (-17, 17), RECESS).at(RAKE)
    panel = side(
        [(-12, -39, 3), (15, -39, 3), (15, -2), (8, 12), (8, 22, 2), (-12, 22, 3)], 30, CERAMIC
    )
    panel = _grip_body(CERAMIC, 0.9) & panel.at(RAKE)
    panel -= (
        side([(-7, -26), (10, -22), (10, -20), (-7, -24)], (14.9, 20)).row(5, y=5).paired().at(RAKE)
    )
    ribs = box(9, (-39, -36.5), (-40, 40), RUBBER).row(8, y=6).at(RAKE)
    guard = side([(-27, 5), (-36, 11, 4), (-86, 11, 4), (-91, 44), (-27, 44)], 6.5)
    guard -= side([(-38, 15.5, 7), (-82, 15.5, 7), (-85, 41.5, 5), (-40, 41.5, 4)], 9)
    return [
        *body.done(0.6),
        *panel.done(0),
        *(_grip_body(RUBBER, 0.6) & ribs).done(0),
        *guard.done(1.2),
        *placed(screws(15.8, (1, -33), (-2, 12)), RAKE),
    ]


def trigger() -> Node:
    face = [(-54, 46), (-53.5, 35, 5), (-55, 25, 4), (-60, 18.5), (-58, 17.5)]
    blade = side([*face, (-50, 24, 5), (-47.5, 35, 4), (-46, 46)], 3.6, ACCENT)
    return Node("trigger", TRIGGER_PIVOT, blade.done(0.7))


@cache
def screw(radius: float = 2.3) -> list[Mesh]:
    """A socket head facing +Z."""
    head = [(-0.4, radius * 1.1), (0.7, radius * 0.85)]
    socket = rod(radius * 0.48, (0, 0.8), RECESS, 6)
    return lathe(head, STEEL, 10).done(0) + socket.done(0)


def screws(x: float, *spots: Span, radius: float = 2.3) -> list[Mesh]:
    """Screws at (z, y) on both flanks of a part whose half width is `x`."""
    return both_sides(placed(screw(radius), *(move(x, y, z) @ ry(90) for z, y in spots)))


def inlay(profile: Corners, x: float, material: Material = ACCENT) -> list[Mesh]:
    """A marking on both flanks."""
    return side(profile, (x - 0.5, x + 0.15), material).paired().done(0)


def slant(z: float, width: float, y: Span, lean: float) -> Corners:
    """A parallelogram whose top is `lean` further back than its bottom."""
    return [(z, y[0]), (z + width, y[0]), (z + width + lean, y[1]), (z + lean, y[1])]


def rail(y: float, z: Span) -> list[Mesh]:
    """An accessory rail that stands 6 mm above `y`."""
    start, end = sorted(z)
    tooth = front(symmetric([(8, 2), (10, 4), (8, 6)]), (start + 1, start + 6.2))
    teeth = tooth.row(int((end - start + 3) / 10), z=10)
    return placed(box(8, (-1, 3), (start, end)).done(0) + teeth.done(0), move(y=y))


def glass(outline: Array, pose: Array) -> Node:
    """UV (0, 0) is the top left as the shooter sees it."""
    count, size = len(outline), np.ptp(outline, axis=0)
    fan = np.array([(0, i, i + 1) for i in range(1, count - 1)])
    normals = np.tile([0.0, 0.0, 1.0], (count, 1))
    pane = Mesh(GLASS, ring(outline, 0), normals, fan, 0.5 + outline / size * [1, -1])
    return Node("glass", pose, [pane.at(pose)])


def counter(pose: Array, depth: float = 3) -> tuple[list[Mesh], Node]:
    """A screen and its bezel, just behind the node at which the game draws the digits."""
    bezel = slab(26, 17, 2.5, (-depth, 0.6)) - slab(23, 14, 0.8, (-0.3, 2), SCREEN)
    return placed(bezel.done(0.3), pose), Node("counter", pose)


def reflex_sight(
    pose: Array, width: float, height: float, depth: float
) -> tuple[list[Mesh], list[Node]]:
    """A hood round a clear window whose centre is `pose`."""
    window = oblong(width, height, 4.5)
    top, bottom = height / 2 + 4, -height / 2 - 5
    rake = [(depth * 0.45, bottom), (depth * 0.45, bottom + 7), (4, bottom + 13), (2, top)]
    rake += [(-depth * 0.3, top), (-depth * 0.3 - 4, bottom)]
    hood = front(oblong(width + 5.6, height + 7, 6.5, -0.7), (-depth, depth), CERAMIC)
    hood = (hood & side(rake, 40, GRAPHITE)) - front(inset(window, 0.1), (-60, 60))
    flank = width / 2 + 2.8
    dial = lathe([(0, 3.6), (1.8, 3.6), (2.4, 3)], ACCENT, 12) - box(0.5, (-5, 5), (1.5, 3), RECESS)
    meshes = [
        *hood.done(0.5),
        *dial.at(move(flank, -height / 2 + 5, -3) @ ry(90)).paired().done(0),
        *box(4, (top - 1.5, top - 0.9), (-depth * 0.3 + 1, 1), ACCENT).done(0),
    ]
    return placed(meshes, pose), [glass(window, pose), Node("sight", pose)]


def casing(radius: float = 4.9, size: float = 19, neck: float = 0) -> list[Mesh]:
    """An open case from z = 0 at its head to -size. A `neck` radius gives it a shoulder."""
    head = [(0, radius - 0.3), (-0.3, radius), (-1.2, radius), (-1.3, radius - 0.9)]
    head += [(-2.2, radius - 0.9), (-3, radius)]
    mouth = neck or radius - 0.1
    shoulder = [(-size * 0.78, radius - 0.2), (-size * 0.87, neck)] if neck else []
    wall = [(-size, mouth), (-size, mouth - 0.4), (-size * 0.8, mouth - 0.5)]
    primer = rod(radius * 0.42, (-0.2, 0.1), STEEL, 10)
    return lathe(head + shoulder + wall, BRASS, 14).done(0) + primer.done(0)


def cartridge(
    radius: float = 4.9, size: float = 19, neck: float = 0, nose: float = 10
) -> list[Mesh]:
    """A live round centred on the origin, its nose to -Z."""
    bore = (neck or radius) - 0.4
    ogive = [(0, 1), (0.3, 0.96), (0.6, 0.78), (0.85, 0.5), (1, 0.16)]
    bullet = lathe([(-size + 0.5 - nose * t, bore * r) for t, r in ogive], COPPER, 14)
    return placed(casing(radius, size, neck) + bullet.done(0), move(z=(size + nose) / 2))


def bore(radius: float, outer: float, z: Span, material: Material = STEEL) -> list[Mesh]:
    """A crowned barrel from z[0] to its muzzle at z[1], dark inside."""
    back, tip = z
    wall = [(back, outer), (tip + 0.8, outer), (tip, outer - 0.8), (tip, radius + 0.5)]
    wall += [(tip + 0.7, radius), (back, radius)]
    return hoop(wall, material, 20).done(0) + rod(radius + 0.1, (back, tip + 3), RECESS).done(0)


def lamp(x: float, y: float, z: float) -> list[Mesh]:
    return (
        box((x - 1, x + 0.3), (y - 0.7, y + 0.7), (z, z + 3), LAMP).row(3, z=4.5).paired().done(0)
    )
