"""A courier's folding glider: a swept delta above the eyes, on a mast behind the shoulders."""

from itertools import pairwise

import numpy as np

from dye import Border, behind, between, dyed
from outline import oblong
from palette import ACCENT, CERAMIC, GRAPHITE, LAMP, SAIL, STEEL, Material
from scene import Mesh, Model, Node, both_sides, merged
from solid import Solid, finished, front, lathe, loft, rod, side
from space import Array, Point, facing, length, move, rx

NOSE = np.array([0, 450, -1270])
TAIL = np.array([0, 450, 260])
TIP = np.array([1690, 510, 390])
# Where the ribs divide the panels, as shares of the half span.
RIBS = [0, 0.2, 0.4, 0.6, 0.79]
HUB = np.array([0, 425, -330])


def _frame(span: float, chord: float) -> Array:
    """A point on the right wing's frame, from keel to tip and from leading to trailing edge."""
    leading = NOSE + (TIP - NOSE) * span
    trailing = TAIL + (TIP - TAIL) * span
    trailing[2] += 12 * span - 110 * np.sin(np.pi * span)
    point = leading + (trailing - leading) * chord
    point[1] += 60 * np.sin(np.pi * span) * np.sin(np.pi * chord**0.8)
    return np.asarray(point)


def _panel(inner: float, outer: float, material: Material) -> Solid:
    """Cloth that billows between two ribs. It has a thickness, so that both sides are drawn."""
    rings = []
    chords = np.linspace(0, 1, 7)
    for across in np.linspace(0, 1, 4):
        slack = np.sin(np.pi * across) * (1 - inner)
        points = np.array([_frame(inner + (outer - inner) * across, chord) for chord in chords])
        points[:, 1] += 34 * slack * np.sqrt(chords)
        points[:, 2] -= 55 * slack * chords**2
        rings.append(np.concatenate([points, points[::-1] + [0, 3, 0]]))
    return loft(rings, material)


def _spar(start: Point, end: Point, radii: tuple[float, float], material: Material) -> Solid:
    axis = np.subtract(end, start)
    tube = lathe([(0, radii[0]), (float(length(axis)), radii[1])], material, 8)
    return tube.at(facing(start, axis, np.cross(axis, (0, 1, 0))))


def _rib(span: float) -> Solid:
    section = np.array([(-7, 0, 0), (0, -9, 0), (7, 0, 0), (0, 10, 0)])
    return loft([section + _frame(span, chord) for chord in np.linspace(0, 1, 7)])


def _right_wing() -> list[Mesh]:
    elbow, wrist = _frame(RIBS[2], 0), _frame(RIBS[-1], 0)
    parts = [
        *(_panel(inner, outer, SAIL) for inner, outer in pairwise(RIBS)),
        _panel(RIBS[-1], 1, ACCENT),
        *(_rib(span) for span in RIBS[1:]),
        _spar(NOSE, elbow, (19, 19), GRAPHITE),
        _spar(elbow, wrist, (16, 14), GRAPHITE),
        _spar(wrist, TIP, (17, 9), ACCENT),
        _spar(_frame(0.37, 0), _frame(0.43, 0), (25, 25), CERAMIC),
        _spar(_frame(0.11, 0), _frame(0.15, 0), (22, 22), ACCENT),
        # The spreader, which folds the wing as the hub slides down the keel.
        _spar(HUB, elbow, (11, 9), GRAPHITE),
        _spar((45, -230, 300), _frame(RIBS[2], 0.93), (9, 7), GRAPHITE),
        side([(270, 500), (345, 610), (398, 625), (398, 500)], (1690, 1700), ACCENT),
    ]
    pin = rod(15, (-30, 30), STEEL, 8).at(move(*elbow) @ rx(90))
    return [mesh for part in (*parts, pin) for mesh in part.done(0)]


def _badges() -> list[Node]:
    """A pattern for each player, on both faces of the sail: spine, chevron, diamonds and bars."""

    def diamond(x: float, z: float, size: float) -> list[Border]:
        ends = (x - size, 0, z), (x + size, 0, z)
        return [*between((1, 0, 1), *ends), *between((1, 0, -1), *ends)]

    def bar(inner: int) -> list[Border]:
        return between(
            (1, 0, 0), (TIP[0] * RIBS[inner], 0, 0), (TIP[0] * RIBS[inner + 1] - 110, 0, 0)
        )

    patterns = [
        [[behind((0, 0, -1200), (1, 0, -0.4))]],
        [between((-0.98, 0, 1), (0, 0, -1080), (0, 0, -700))],
        [diamond(640, -170, 330)],
        [bar(1), bar(3)],
    ]
    sail = merged(finished(*(_panel(inner, outer, SAIL) for inner, outer in pairwise(RIBS))))
    # Far enough from the cloth not to flicker at a distance.
    sail.points[:, 1] += 4 * np.sign(sail.normals[:, 1])
    nodes = []
    for number, pattern in enumerate(patterns, 1):
        cut = dyed([sail], SAIL, *((ACCENT, borders) for borders in pattern))
        marks = [mesh for mesh in cut if mesh.material is ACCENT]
        nodes.append(Node(f"badge_{number}", meshes=both_sides(marks)))
    return nodes


def build() -> Model:
    arrow = [(0, -1300), (105, -1195), (105, -1140), (0, -1190), (-105, -1140), (-105, -1195)]
    lamp = lathe([(-1270, 3), (-1245, 13), (-1200, 13), (-1185, 5)], LAMP, 8)
    pack = front(oblong(190, 260, 45, -320, steps=1), (255, 335), CERAMIC, chamfer=14)
    parts = [
        _spar(NOSE, TAIL + [0, 0, 60], (17, 17), GRAPHITE),
        _spar((0, -220, 300), TAIL, (17, 14), GRAPHITE),
        front(oblong(64, 66, 16, 440, steps=1), (-390, -270), CERAMIC, chamfer=8),
        front(arrow, (-474, -426), ACCENT, chamfer=7).at(rx(90)),
        lamp.at(move(y=424)),
        pack,
        front(oblong(36, 180, 10, -320, steps=1), (330, 338), ACCENT),
    ]
    meshes = [mesh for part in parts for mesh in part.done(0)]
    return Model([Node("wings", meshes=meshes + both_sides(_right_wing()), children=_badges())])
