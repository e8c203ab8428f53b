"""Upright solids and flat printed signs, from which things and mechanisms are made cheaply."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from mathutils.geometry import tessellate_polygon

from outline import Corners, oblong, oval, rounded
from palette import CERAMIC, GRAPHITE, STEEL, YELLOW, Material
from props import UPRIGHT
from scene import Mesh, placed
from solid import MATERIALS, Solid, Span, finished, front, lathe, loft, ring
from space import Array, Point, apply, facing, length, move

# A height, a radius, and the material from there to the next step.
Step = tuple[float, float, Material]


def turned(steps: Sequence[Step], sides: int = 16) -> Solid:
    """A profile turned about Y. Each cap takes the material of the step that it closes."""
    solid = lathe([(y, radius) for y, radius, _ in steps], sides=sides).at(UPRIGHT)
    paints = [MATERIALS.index(material) for _, _, material in steps]
    bands = [paint for paint in paints[:-1] for _ in range(sides)]
    return replace(solid, paints=[*bands, paints[0], paints[-1]])


def block(
    width: float, depth: float, y: Span, material: Material, corner: float, chamfer: float = 0
) -> Solid:
    """An upright box with its corners cut."""
    return front(oblong(width, depth, corner, steps=1), y, material, chamfer).at(UPRIGHT)


def panel(width: float, height: float, z: Span, material: Material, corner: float) -> Solid:
    """A plate that faces +Z, with its corners cut and its front edge chamfered."""
    chamfer = min(corner, z[1] - z[0]) / 3
    edge = oblong(width, height, corner, steps=1)
    face = oblong(width - 2 * chamfer, height - 2 * chamfer, corner - chamfer * 0.6, steps=1)
    return loft([ring(edge, z[0]), ring(edge, z[1] - chamfer), ring(face, z[1])], material)


def strut(start: Point, end: Point, radius: float, material: Material, sides: int = 12) -> Solid:
    along = np.subtract(end, start)
    across = np.eye(3)[np.argmin(np.abs(along))]
    shaft = lathe([(0, radius), (float(length(along)), radius)], material, sides)
    return shaft.at(facing(start, along, across))


def sign(outline: Corners, material: Material = GRAPHITE) -> Mesh:
    """Flat on z = 0, facing +Z."""
    points = ring(rounded(outline), 0)
    triangles = np.array(tessellate_polygon([points.tolist()]))
    a, b, c = points[triangles].transpose(1, 0, 2)
    backward = np.cross(b - a, c - a)[:, 2:] < 0
    normals = np.tile([0.0, 0, 1], (len(points), 1))
    return Mesh(material, points, normals, np.where(backward, triangles[:, ::-1], triangles))


def stripe(x: Span, y: Span, material: Material = GRAPHITE, lean: float = 0) -> Mesh:
    """A rectangular sign, whose top is `lean` to the right of its bottom."""
    return sign([(x[0], y[0]), (x[1], y[0]), (x[1] + lean, y[1]), (x[0] + lean, y[1])], material)


def dot(diameter: float, material: Material = GRAPHITE, sides: int = 10) -> Mesh:
    return sign(oval(diameter, diameter, count=sides), material)


def arrow(size: float, material: Material = GRAPHITE) -> Mesh:
    """A chevron that points along +Y."""
    corners = [(0, 0.5), (1, -0.2), (1, -0.7), (0, 0), (-1, -0.7), (-1, -0.2)]
    return sign(np.array(corners) * size / 2, material)


def hazard(half: float, y: Span, pitch: float) -> list[Mesh]:
    """A strip of yellow and graphite along X. The two abut, so neither shows through the other."""
    lean, count = y[1] - y[0], round(half / pitch) * 2 - 1
    step = (2 * half - lean) / count
    return [
        sign([(-half, y[0]), (lean - half, y[1]), (-half, y[1])]),
        sign([(half - lean, y[0]), (half, y[0]), (half, y[1])]),
        *(
            stripe((step * i - half, step * (i + 1) - half), y, (YELLOW, GRAPHITE)[i % 2], lean)
            for i in range(count)
        ),
    ]


def backplate(width: float, height: float, depth: float, face: Material = CERAMIC) -> list[Mesh]:
    """A dark border, which shows against a white wall, round a screwed-on face."""
    border = width * 0.06
    x, y = width / 2 - border * 2.2, height / 2 - border * 2.2
    screws = (move(u, v, depth + 0.4) for u in (-x, x) for v in (-y, y))
    inner = width - 2 * border, height - 2 * border
    return [
        *finished(
            panel(width, height, (0, depth - 3), GRAPHITE, border * 1.6),
            panel(*inner, (depth - 4, depth), face, border),
        ),
        *placed([dot(border * 0.9, STEEL, 6)], *screws),
    ]


def rolled(mesh: Mesh, radius: float, y: float) -> Mesh:
    """A sign bent round the Y axis, centred on +Z. Its triangles must be narrow."""
    turn = mesh.points[:, 0] / radius
    normals = np.column_stack([np.sin(turn), np.zeros(len(turn)), np.cos(turn)])
    points = normals * radius + (mesh.points + [0, y, 0]) * [0, 1, 0]
    return replace(mesh, points=points, normals=normals)


def swept(path: Sequence[Span], section: Array, material: Material) -> Solid:
    """An (x, y) section carried along a (z, y) path in the plane X = 0."""
    points = np.array([(0, y, z) for z, y in path], dtype=float)
    poses = [facing(point, ahead) for point, ahead in zip(points, np.gradient(points, axis=0))]
    return loft([apply(pose, ring(section, 0)) for pose in poses], material)
