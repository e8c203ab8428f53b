"""A suit as one closed mesh, with edge loops round every joint, and plates for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from field import Field, gradient
from figure import BONES, NECK_TOP, UPRIGHT, WRIST, arm, body, leg, trunk
from palette import FABRIC, Material
from scene import Mesh, both_sides, merged
from space import Array, apply, length, unit


@dataclass(frozen=True)
class Pattern:
    """How finely the suit is divided."""

    # Round half of the trunk.
    columns: int
    # The heights of the trunk's rings, and those between which the armhole is open.
    rows: Sequence[int]
    armhole: tuple[int, int]
    # The column at which the armhole starts. It ends as far from the spine.
    armhole_column: int
    # Where each limb's rings are, along its bones.
    stations: dict[str, Sequence[int]]
    # How many rings join an arm, and a leg, to the trunk.
    bridges: tuple[int, int]


FINE = Pattern(
    columns=20,
    rows=[
        *range(925, 1380, 30),
        *(1398, 1420, 1442, 1462, 1478, 1492, 1504, 1514, 1524, 1536, 1552, 1588),
    ],
    armhole=(1375, 1492),
    armhole_column=7,
    stations={
        "upper_arm_r": (70, 100, 135, 170, 205, 238, 262, 282),
        "forearm_r": (14, 32, 52, 75, 115, 160, 190, 212, 255),
        "thigh_r": (150, 190, 245, 300, 350, 385, 410, 432),
        "shin_r": (10, 32, 58, 92, 132, 185, 255, 325, 370, 405, 445),
    },
    bridges=(4, 3),
)
COARSE = Pattern(
    columns=10,
    rows=[925, 975, 1030, 1090, 1150, 1220, 1300, 1375, 1420, 1462, 1492, 1520, 1548, 1588],
    armhole=(1375, 1492),
    armhole_column=3,
    stations={
        "upper_arm_r": (80, 160, 235, 275),
        "forearm_r": (16, 50, 115, 205, 255),
        "thigh_r": (160, 260, 370, 420),
        "shin_r": (14, 58, 132, 255, 370),
    },
    bridges=(2, 2),
)

# A row of a plate runs from one (station, angle) to another.
Row = tuple[float, float, float, float]


def cast(field: Field, frame: Array, stations: Array, angles: Array) -> Array:
    """Where rays leave a shape from along a frame's Y axis: 0° is forward, and 90° is +X.

    Before station 0 they fan out from the origin, 1° to the millimetre, to cover a joint.
    """
    stations, turn = np.broadcast_arrays(stations, np.radians(angles))
    tilt = np.radians(np.minimum(stations, 0))
    outward = np.sign(frame[0, 0]) * np.sin(turn)
    rays = np.stack([outward * np.cos(tilt), np.sin(tilt), -np.cos(turn) * np.cos(tilt)], axis=1)
    rays = rays @ frame[:3, :3].T
    points = apply(frame, np.maximum(stations, 0)[:, None] * [0, 1, 0]) + rays * 10
    for _ in range(40):
        points -= rays * np.clip(field(points), -15, 15)[:, None] * 0.8
    return np.asarray(points)


def _quads(grid: Array) -> Array:
    corners = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    return np.stack(corners, axis=-1)


def _tube(rings: Sequence[Array]) -> Array:
    return _quads(np.array([np.r_[ring, ring[0]] for ring in rings])).reshape(-1, 4)


def _triangles(quads: Array) -> Array:
    return np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])


def _rim(grid: Array) -> Array:
    return np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])


class _Half:
    """The right half of the suit while it is stitched together."""

    def __init__(self, pattern: Pattern) -> None:
        self.stations = pattern.stations
        self.points = np.zeros((0, 3))
        self.triangles: list[Array] = []
        # The points round the shoulder and the hip, which find their own places.
        self.loose: list[int] = []

    def add(self, points: Array) -> Array:
        self.points = np.concatenate([self.points, points])
        return np.arange(len(self.points) - len(points), len(self.points))

    def limb(self, opening: Array, field: Field, bones: Sequence[str], bridges: int) -> Array:
        """Grows a limb from an opening, and returns its last ring."""
        angles = np.arange(len(opening)) * 360 / len(opening)
        rings = np.array(
            [cast(field, BONES[b], np.array(s), angles) for b in bones for s in self.stations[b]]
        )
        edge, around = self.points[opening], np.arange(len(opening))
        orders = [np.roll(around[::way], shift) for way in (1, -1) for shift in around]
        rings = rings[:, min(orders, key=lambda order: ((rings[0, order] - edge) ** 2).sum())]
        bridge = [self.add(ring) for ring in np.linspace(edge, rings[0], bridges + 2)[1:-1]]
        self.loose += [*opening, *np.concatenate(bridge)]
        loops = [opening, *bridge, *map(self.add, rings)]
        self.triangles.append(_triangles(_tube(loops)))
        return loops[-1]

    def close(self, edge: Array, tip: Array) -> None:
        (centre,) = self.add(tip[None])
        self.triangles.append(np.array([(a, centre, b) for a, b in pairwise(edge)]))


def _half(pattern: Pattern) -> _Half:
    half, angles = _Half(pattern), np.linspace(0, 180, pattern.columns + 1)
    rings = [cast(trunk, UPRIGHT, np.array(y), angles) for y in pattern.rows]
    centre = np.array([0, NECK_TOP, 87])
    rings += [
        centre + (rings[-1] - centre) * [share, 0, share] - (0, drop, 0)
        for share, drop in ((0.94, 3.5), (0.78, 0))
    ]
    grid = np.array([half.add(ring) for ring in rings])
    wall = np.ones((len(grid) - 1, pattern.columns), bool)
    low, high = map(pattern.rows.index, pattern.armhole)
    fore, back = pattern.armhole_column, pattern.columns - pattern.armhole_column
    wall[low:high, fore:back] = False
    half.triangles.append(_triangles(_quads(grid)[wall]))
    half.close(grid[-1], centre)
    armhole = _rim(grid[low : high + 1, fore : back + 1])
    cuff = half.limb(armhole, arm, ("upper_arm_r", "forearm_r"), pattern.bridges[0])
    half.close(np.r_[cuff, cuff[0]], WRIST)
    crotch = half.add(np.array([(0, 885, 165), (0, 862, 110), (0, 880, 55)]))
    hem = half.limb(np.r_[grid[0], crotch][::-1], leg, ("thigh_r", "shin_r"), pattern.bridges[1])
    half.close(np.r_[hem, hem[0]], half.points[hem].mean(axis=0))
    return half


def surface(pattern: Pattern) -> Mesh:
    half = _half(pattern)
    points, triangles = half.points, np.concatenate(half.triangles)
    seam = np.abs(points[:, 0]) < 1e-6
    used = np.unique(triangles)
    fitted = used[points[used, 1] < 1590]
    fitted = fitted[length(points[fitted] - WRIST) > 1]
    fitted = fitted[points[fitted, 1] > 100]
    loose = np.array(half.loose)[~seam[half.loose]]
    for _ in range(8):
        total = np.zeros_like(points)
        np.add.at(total, triangles, points[triangles].mean(axis=1, keepdims=True))
        points[loose] = total[loose] / np.bincount(triangles.ravel())[loose, None]
        for _ in range(3):
            near = points[fitted]
            points[fitted] = near - gradient(body, near) * body(near)[:, None]
    points[seam, 0] = 0
    normals = gradient(body, points, 7)
    normals[points[:, 1] > 1590, 1] += 1
    normals[points[:, 1] == NECK_TOP] = 0, 1, 0
    normals[length(points - WRIST) < 1] = BONES["forearm_r"][:3, 1]
    right = Mesh(FABRIC, points[used], unit(normals[used]), np.searchsorted(used, triangles))
    return merged(both_sides([right]))


def plate(
    frame: Array, rows: Sequence[Row], columns: int, height: float, material: Material
) -> Mesh:
    """A raised plate whose rolled edge sinks into the suit. See `cast` for the coordinates."""
    keys = np.array(rows, dtype=float)
    steps = [
        np.linspace(a, b, int(np.abs(b - a)[::2].max() / 32) + 1, endpoint=False)
        for a, b in pairwise(keys)
    ]
    ends = np.concatenate([*steps, keys[-1:]])
    stations, angles = np.linspace(ends[:, :2], ends[:, 2:], columns + 1, axis=1).reshape(-1, 2).T
    base = cast(body, frame, stations, angles)
    up = gradient(body, base, 9)
    grid = np.arange(len(base)).reshape(len(ends), -1)
    a, b, _, d = base[_quads(grid)[len(grid) // 2 - 1, columns // 2]]
    if np.cross(b - a, d - a) @ up[grid[len(grid) // 2, columns // 2]] < 0:
        grid = grid[:, ::-1]
    rim = _rim(grid)
    ahead = unit(np.roll(base[rim], -1, axis=0) - base[rim])
    out = unit(np.cross(up[rim], ahead + np.roll(ahead, 1, axis=0)))
    # Each loop of the edge: how far out and up it is, and how much its normal still points up.
    edge = [(2.2, height - 1.6, 0.6), (2.8, -7, 0)] if columns > 1 else [(1, -4, 0.3)]
    points = [base + up * height, *(base[rim] + out * o + up[rim] * h for o, h, _ in edge)]
    normals = [up, *(unit(out + up[rim] * lean) for _, _, lean in edge)]
    loops = [len(base) + len(rim) * i + np.arange(len(rim)) for i in range(len(edge))]
    quads = np.concatenate([_quads(grid).reshape(-1, 4), _tube([*loops[::-1], rim])])
    return Mesh(material, np.concatenate(points), np.concatenate(normals), _triangles(quads))
