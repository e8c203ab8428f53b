"""Hard-surface modelling: closed solids that Blender cuts, bevels and shades."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bmesh
import bpy
import numpy as np

from outline import Corners, inset, oblong, rounded
from palette import GLASS, GRAPHITE, GRAPHITE_EDGE, RED, Material
from scene import Mesh
from space import IDENTITY, MIRROR, Array, Point, apply, facing, move, ry, unit

MATERIALS = list(Material)
# Marks the faces that a bevel adds. No solid is made of glass.
UNPAINTED = MATERIALS.index(GLASS)
CREASE = np.radians(33)
Span = tuple[float, float]


@dataclass
class Solid:
    points: Array
    faces: list[list[int]]
    # Each face's index into MATERIALS. A cut takes the material of its cutter.
    paints: list[int]

    def at(self, *poses: Array) -> Solid:
        """One copy at each pose. Copies must not overlap if they are to cut or be cut."""
        count = len(self.points)
        faces = [
            [index + count * i for index in face[:: -1 if np.linalg.det(pose) < 0 else 1]]
            for i, pose in enumerate(poses)
            for face in self.faces
        ]
        points = np.concatenate([apply(pose, self.points) for pose in poses])
        return Solid(points, faces, self.paints * len(poses))

    def paired(self) -> Solid:
        return self.at(IDENTITY, MIRROR)

    def row(self, count: int, x: float = 0, y: float = 0, z: float = 0) -> Solid:
        return self.at(*(move(x * i, y * i, z * i) for i in range(count)))

    def painted(self, material: Material, *planes: tuple[Point, Point]) -> Solid:
        """Paints what is behind every (origin, normal) plane, in fewer triangles than dye takes."""
        work = bmesh.new()
        work.from_mesh(self._object().data)
        _clear()

        def behind(count: int) -> list[Any]:
            return [
                face
                for face in work.faces
                if all(np.subtract(face.calc_center_median(), o) @ n < 0 for o, n in planes[:count])
            ]

        for count, (origin, normal) in enumerate(planes):
            faces = behind(count)
            edges = dict.fromkeys(edge for face in faces for edge in face.edges)
            bmesh.ops.bisect_plane(
                work, geom=[*edges, *faces], dist=0.01, plane_co=origin, plane_no=normal
            )
        for face in behind(len(planes)):
            face.material_index = MATERIALS.index(material)
        return _from_bmesh(work)

    def slashed(self, normal: Point, start: Point, width: float) -> Solid:
        """Paints the couriers' mark: a broad band from `start`, then a thin dark one."""
        along, solid = unit(normal), self
        for paint, near, far in (RED, 0, 1), (GRAPHITE, 1.15, 1.3):
            back, ahead = (start + along * width * share for share in (near, far))
            solid = solid.painted(paint, (back, -along), (ahead, along))
        return solid

    def __sub__(self, other: Solid) -> Solid:
        return self._boolean(other, "DIFFERENCE")

    def __and__(self, other: Solid) -> Solid:
        return self._boolean(other, "INTERSECT")

    def __or__(self, other: Solid) -> Solid:
        return self._boolean(other, "UNION")

    def done(self, bevel: float = 0.45, segments: int = 1) -> list[Mesh]:
        """Bevels the creases, and weights normals by area so that flat faces shade flat."""
        subject = self._object()
        if bevel:
            modifier = subject.modifiers.new("", "BEVEL")
            modifier.width, modifier.segments, modifier.angle_limit = bevel, segments, CREASE
            modifier.use_clamp_overlap, modifier.material = False, UNPAINTED
        data = _evaluate(subject)
        data.calc_loop_triangles()
        meshes = _shade(data, np.radians(52 if bevel else 36))
        _clear()
        return meshes

    def _object(self) -> Any:
        data = bpy.data.meshes.new("")
        data.from_pydata(self.points.tolist(), [], self.faces)
        for material in MATERIALS:
            name = material.name
            data.materials.append(bpy.data.materials.get(name) or bpy.data.materials.new(name))
        data.polygons.foreach_set("material_index", self.paints)
        subject = bpy.data.objects.new("", data)
        bpy.context.scene.collection.objects.link(subject)
        return subject

    def _boolean(self, other: Solid, operation: str) -> Solid:
        subject = self._object()
        modifier = subject.modifiers.new("", "BOOLEAN")
        modifier.operation, modifier.object = operation, other._object()
        work = bmesh.new()
        work.from_mesh(_evaluate(subject))
        # Slivers left by a cut would turn inside out under the bevel.
        bmesh.ops.remove_doubles(work, verts=work.verts, dist=0.05)
        _clear()
        return _from_bmesh(work)


def _evaluate(subject: Any) -> Any:
    return subject.evaluated_get(bpy.context.evaluated_depsgraph_get()).data


def _clear() -> None:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes])


def _from_bmesh(work: Any) -> Solid:
    work.verts.index_update()
    return Solid(
        np.array([vertex.co for vertex in work.verts]),
        [[vertex.index for vertex in face.verts] for face in work.faces],
        [face.material_index for face in work.faces],
    )


def _paints(data: Any, around: list[list[int]]) -> list[int]:
    """Gives each bevel the first of its neighbours' materials; Blender's own choice is ragged."""
    paints = [face.material_index for face in data.polygons]
    chosen = list(paints)
    for face in data.polygons:
        if paints[face.index] == UNPAINTED:
            shared = Counter(i for v in face.vertices for i in around[v] if paints[i] != UNPAINTED)
            nearest = max(shared, key=lambda i: (shared[i], -paints[i]), default=None)
            chosen[face.index] = min(paints) if nearest is None else paints[nearest]
            if MATERIALS[chosen[face.index]] is GRAPHITE:
                # A lighter edge draws the form of a part that is too dark to shade.
                chosen[face.index] = MATERIALS.index(GRAPHITE_EDGE)
    return chosen


def _shade(data: Any, crease: float) -> list[Mesh]:
    points = np.array([vertex.co for vertex in data.vertices])
    normals = np.array([face.normal for face in data.polygons])
    # A bevel has next to no say in a normal, or a long one would warp the flat face beside it.
    areas = np.array(
        [f.area * (1e-3 if f.material_index == UNPAINTED else 1) for f in data.polygons]
    )
    around: list[list[int]] = [[] for _ in points]
    for face in data.polygons:
        for vertex in face.vertices:
            around[vertex].append(face.index)
    paints = _paints(data, around)
    corners: dict[int, list[Array]] = {}
    for triangle in data.loop_triangles:
        if triangle.area < 1e-5:
            continue
        for vertex in triangle.vertices:
            near = np.array(around[vertex])
            near = near[normals[near] @ normals[triangle.polygon_index] > np.cos(crease)]
            normal = unit(areas[near] @ normals[near])
            corners.setdefault(paints[triangle.polygon_index], []).append(
                np.r_[points[vertex], normal]
            )
    meshes = []
    for paint, rows in corners.items():
        welded, indices = np.unique(np.round(rows, 4), axis=0, return_inverse=True)
        meshes.append(Mesh(MATERIALS[paint], welded[:, :3], welded[:, 3:], indices.reshape(-1, 3)))
    return meshes


def loft(rings: Sequence[Array], material: Material = GRAPHITE, closed: bool = False) -> Solid:
    """Skins rings of equal length. Caps both ends, or joins them if `closed`."""
    work = bmesh.new()
    grid = [[work.verts.new(point) for point in ring] for ring in rings]
    for a, b in zip(grid, grid[1:] + grid[:1] if closed else grid[1:]):
        for i in range(len(a)):
            work.faces.new([a[i - 1], a[i], b[i], b[i - 1]])
    if not closed:
        work.faces.new(grid[0])
        work.faces.new(grid[-1])
    bmesh.ops.recalc_face_normals(work, faces=work.faces)
    for face in work.faces:
        face.material_index = MATERIALS.index(material)
    return _from_bmesh(work)


def ring(points: Array, z: float) -> Array:
    return np.column_stack([points, np.full(len(points), z)])


def front(section: Corners, z: Span, material: Material = GRAPHITE, chamfer: float = 0) -> Solid:
    """An (x, y) section extruded along Z, its two ends chamfered."""
    points, (low, high) = rounded(section), sorted(z)
    rings = [ring(points, low + chamfer), ring(points, high - chamfer)]
    if chamfer:
        end = inset(points, chamfer)
        rings = [ring(end, low), *rings, ring(end, high)]
    return loft(rings, material)


def side(
    profile: Corners, x: float | Span, material: Material = GRAPHITE, chamfer: float = 0
) -> Solid:
    """A (z, y) profile extruded along X, over a span or a half width."""
    low, high = x if isinstance(x, tuple) else (-x, x)
    return front(profile, (-high, -low), material, chamfer).at(ry(-90))


def box(x: float | Span, y: Span, z: Span, material: Material = GRAPHITE) -> Solid:
    return side([(z[0], y[0]), (z[1], y[0]), (z[1], y[1]), (z[0], y[1])], x, material)


def slab(
    width: float, height: float, radius: float, z: Span, material: Material = GRAPHITE
) -> Solid:
    return front(oblong(width, height, radius), z, material)


def _circles(profile: Sequence[Span], sides: int) -> list[Array]:
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return [ring(circle * radius, z) for z, radius in profile]


def lathe(profile: Sequence[Span], material: Material = GRAPHITE, sides: int = 20) -> Solid:
    """A (z, radius) profile turned about Z, with both ends capped."""
    return loft(_circles(profile, sides), material)


def hoop(profile: Sequence[Span], material: Material = GRAPHITE, sides: int = 24) -> Solid:
    """A closed (z, radius) profile turned about Z."""
    return loft(_circles(profile, sides), material, closed=True)


def rod(radius: float, z: Span, material: Material = GRAPHITE, sides: int = 16) -> Solid:
    return lathe([(z[0], radius), (z[1], radius)], material, sides)


def tube(path: Sequence[Point], radii: Sequence[float], material: Material, sides: int) -> Solid:
    """A round section carried along a path, which must not start along X."""
    points, rings = np.array(path, dtype=float), []
    across: Point = (1, 0, 0)
    for point, ahead, radius in zip(points, np.gradient(points, axis=0), radii):
        pose = facing(point, ahead, across)
        across = pose[:3, 0]
        rings.append(apply(pose, _circles([(0, radius)], sides)[0]))
    return loft(rings, material)


def finished(*parts: Solid) -> list[Mesh]:
    """The parts shaded as they are, without bevels."""
    return [mesh for part in parts for mesh in part.done(0)]
