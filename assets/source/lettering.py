"""The chamfered typeface that is printed on guns, armour and cars."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from mathutils.bvhtree import BVHTree

from palette import Material
from scene import Mesh, merged, placed
from space import Array, apply, length, move, ry, unit

# Strokes on a grid 4 wide and 6 high. A point is two digits, x then y.
_GLYPHS = {
    "0": ["20 30 41 45 36 16 05 01 10 20"],
    "1": ["15 26 20", "10 30"],
    "2": ["05 16 36 45 44 01 00 40"],
    "3": ["06 36 45 44 33 13", "33 42 41 30 00"],
    "4": ["16 02 42", "35 30"],
    "5": ["46 06 03 33 42 41 30 00"],
    "A": ["00 05 16 36 45 40", "02 42"],
    "C": ["46 16 05 01 10 40"],
    "D": ["00 06 26 44 42 20 00"],
    "E": ["46 06 00 40", "03 33"],
    "I": ["20 26"],
    "L": ["06 00 40"],
    "M": ["00 06 23 46 40"],
    "P": ["00 06 36 45 43 32 02"],
    "R": ["00 06 36 45 44 33 03", "23 41 40"],
    "S": ["46 16 05 04 13 33 42 41 30 00"],
    "T": ["06 46", "26 20"],
    "X": ["00 46", "06 40"],
    # An M for large signs, where the sharp mitres of the other would pinch its strokes.
    "m": ["00 05 16 36 45 40", "26 22"],
}
ADVANCE = 6.2


def _ribbon(path: Array, half: float, spacing: float) -> Array:
    """The (left, right) edge points along a stroke, which has square ends and mitred corners."""
    ahead = unit(np.diff(path, axis=0))
    path = np.concatenate([path[:1] - ahead[0] * half, path[1:-1], path[-1:] + ahead[-1] * half])
    left = ahead[:, ::-1] * [-1, 1]
    before, after = np.concatenate([left[:1], left]), np.concatenate([left, left[-1:]])
    mitre = (before + after) / np.maximum(1 + (before * after).sum(axis=1), 0.7)[:, None] * half
    rungs = np.stack([path + mitre, path - mitre], axis=1)
    steps = [
        np.linspace(a, b, 1 + int(length(b[0] - a[0]) / spacing), endpoint=False)
        for a, b in pairwise(rungs)
    ]
    return np.concatenate([*steps, rungs[-1:]])


def text(
    words: str, height: float, material: Material, weight: float = 1.1, spacing: float = np.inf
) -> Mesh:
    """Flat, centred on the origin and facing +Z. Strokes are divided every `spacing`."""
    size, strokes = height / (6 + weight), []
    for place, letter in enumerate(words):
        for stroke in _GLYPHS[letter]:
            path = np.array([(int(x) - 2.0, int(y) - 3.0) for x, y in map(list, stroke.split())])
            path[:, 0] += (place - (len(words) - 1) / 2) * ADVANCE
            flat = _ribbon(path * size, weight * size / 2, spacing).reshape(-1, 2)
            rungs = np.arange(0, len(flat) - 2, 2)[:, None, None]
            triangles = (rungs + [(0, 1, 3), (0, 3, 2)]).reshape(-1, 3)
            points = np.pad(flat, ((0, 0), (0, 1)))
            strokes.append(Mesh(material, points, np.tile([0.0, 0, 1], (len(flat), 1)), triangles))
    return merged(strokes)


def on_flanks(mesh: Mesh, x: float, y: float, z: float) -> list[Mesh]:
    """On both sides of a part whose half width is `x`, and not mirrored."""
    return placed([mesh], move(x + 0.12, y, z) @ ry(90), move(-x - 0.12, y, z) @ ry(-90))


def printed(mesh: Mesh, pose: Array, onto: Sequence[Mesh], lift: float = 1) -> Mesh:
    """Thrown from `pose` along its -Z onto a curved surface."""
    surface = merged(list(onto))
    tree = BVHTree.FromPolygons(surface.points.tolist(), surface.triangles.tolist())
    points, normals = [], []
    for start in apply(pose, mesh.points).tolist():
        point, normal, _, _ = tree.ray_cast(start, (-pose[:3, 2]).tolist())
        if point is None:
            raise ValueError(f"lettering misses its surface from {start}")
        points.append(np.array(point) + pose[:3, 2] * lift)
        normals.append(np.array(normal))
    return replace(mesh, points=np.array(points), normals=np.array(normals))
