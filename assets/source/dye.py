"""Crisp panels of colour, cut into a finished mesh without changing its shape."""

from collections.abc import Callable, Sequence

import numpy as np

from palette import Material
from scene import Mesh
from space import Array, Point, unit

# A border is negative on the inner side. A panel is what lies inside all of its borders.
Border = Callable[[Array], Array]
Panel = tuple[Material, Sequence[Border]]


def behind(origin: Point, normal: Point) -> Border:
    return lambda points: np.asarray((points - np.asarray(origin)) @ unit(normal))


def between(normal: Point, start: Point, end: Point) -> list[Border]:
    """A slab, from the plane through `start` along `normal` to the one through `end`."""
    return [behind(start, -np.asarray(normal)), behind(end, normal)]


def mirrored(*borders: Border) -> list[Border]:
    """Borders drawn on the right, repeated on the left."""

    def fold(border: Border) -> Border:
        return lambda points: border(np.column_stack([np.abs(points[:, 0]), points[:, 1:]]))

    return [fold(border) for border in borders]


class _Cloth:
    """A mesh while it is cut. A row is a point, its normal and its value of each border."""

    def __init__(self, mesh: Mesh) -> None:
        self.rows = np.column_stack([mesh.points, mesh.normals])
        self.triangles = mesh.triangles
        self.paints = [mesh.material] * len(mesh.triangles)

    def dye(self, material: Material, borders: Sequence[Border]) -> None:
        self.rows = np.column_stack([self.rows[:, :6], *(b(self.rows[:, :3]) for b in borders)])
        for column in range(6, self.rows.shape[1]):
            self._cut(column)
        inside = (self.rows[self.triangles, 6:].mean(axis=1) < 0).all(axis=1)
        self.paints = [material if i else old for i, old in zip(inside, self.paints, strict=True)]

    def _cut(self, column: int) -> None:
        values = self.rows[:, column]
        near = (self.rows[self.triangles, 6:].min(axis=1) < -1e-6).all(axis=1)
        edges = np.sort(self.triangles[near][:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2))
        edges = edges[(values[edges].min(axis=1) < -1e-6) & (values[edges].max(axis=1) > 1e-6)]
        if not len(edges):
            return
        low, high = np.unique(edges, axis=0).T
        share = (values[low] / (values[low] - values[high]))[:, None]
        middles = {edge: len(values) + i for i, edge in enumerate(zip(low, high, strict=True))}
        self.rows = np.concatenate(
            [self.rows, self.rows[low] * (1 - share) + self.rows[high] * share]
        )

        # Neighbours outside the panel are split too, or a skinned mesh would crack between them.
        def split(a: int, b: int, c: int) -> list[tuple[int, int, int]]:
            for p, q, r in (a, b, c), (b, c, a), (c, a, b):
                if (middle := middles.get((min(p, q), max(p, q)))) is not None:
                    return split(p, middle, r) + split(middle, q, r)
            return [(a, b, c)]

        pieces = [split(*triangle) for triangle in self.triangles.tolist()]
        self.paints = [paint for paint, each in zip(self.paints, pieces, strict=True) for _ in each]
        self.triangles = np.array([triangle for each in pieces for triangle in each])

    def meshes(self) -> list[Mesh]:
        meshes = []
        for material in dict.fromkeys(self.paints):
            chosen = self.triangles[[paint is material for paint in self.paints]]
            used, indices = np.unique(chosen, return_inverse=True)
            rows = self.rows[used]
            meshes.append(Mesh(material, rows[:, :3], unit(rows[:, 3:6]), indices.reshape(-1, 3)))
        return meshes


def dyed(meshes: Sequence[Mesh], ground: Material, *panels: Panel) -> list[Mesh]:
    """The meshes, with panels laid in turn over those made of `ground`. Skin them afterwards."""
    result = []
    for mesh in meshes:
        if mesh.material is not ground:
            result.append(mesh)
            continue
        cloth = _Cloth(mesh)
        for panel in panels:
            cloth.dye(*panel)
        result += cloth.meshes()
    return result
