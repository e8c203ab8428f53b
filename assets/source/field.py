"""Soft shapes as signed distance fields, and the meshes that lie on them."""

from collections.abc import Callable

import numpy as np

from outline import Corners, inset, rounded
from palette import Material
from scene import Mesh
from solid import loft
from space import Array, Point, apply, length, unit

Field = Callable[[Array], Array]


def capsule(points: Array, a: Point, b: Point, radius_a: float, radius_b: float) -> Array:
    axis, offset = np.subtract(b, a), points - np.asarray(a)
    t = np.clip(offset @ axis / (axis @ axis), 0, 1)
    return np.asarray(length(offset - t[:, None] * axis) - radius_a - t * (radius_b - radius_a))


def blend(a: Array, b: Array, reach: float) -> Array:
    """A union with a fillet."""
    overlap = np.maximum(reach - np.abs(a - b), 0) / reach
    return np.asarray(np.minimum(a, b) - overlap * overlap * reach / 4)


def gradient(field: Field, points: Array, step: float = 0.6) -> Array:
    return unit(np.stack([field(points + d) - field(points - d) for d in np.eye(3) * step], 1))


def surface(field: Field, low: Point, high: Point, step: float, material: Material) -> Mesh:
    """Surface nets: an even grid of quads, which bends better than a decimated mesh."""
    axes = [np.arange(a, b, step) for a, b in zip(low, high)]
    grid = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    inside = field(grid.reshape(-1, 3)).reshape(grid.shape[:3]) < 0
    quads = []
    for axis in range(3):
        u, v = np.eye(3, dtype=int)[[(axis + 1) % 3, (axis + 2) % 3]]
        edges = np.argwhere(np.diff(inside, axis=axis))
        cells = np.stack([edges - u - v, edges - v, edges, edges - u], axis=1)
        quads.append(np.where(inside[tuple(edges.T)][:, None, None], cells, cells[:, ::-1]))
    used, indices = np.unique(np.concatenate(quads).reshape(-1, 3), axis=0, return_inverse=True)
    faces = indices.reshape(-1, 4)
    points = np.asarray(low) + (used + 0.5) * step
    for _ in range(4):
        total = np.zeros_like(points)
        np.add.at(total, faces, points[faces].mean(axis=1, keepdims=True))
        points = total / np.bincount(faces.ravel())[:, None]
        points -= gradient(field, points) * field(points)[:, None]
    triangles = np.concatenate([faces[:, [0, 1, 2]], faces[:, [0, 2, 3]]])
    return Mesh(material, points, gradient(field, points, 1.2), triangles)


def _subdivided(outline: Array, spacing: float) -> Array:
    sides = zip(outline, np.roll(outline, -1, axis=0))
    return np.concatenate(
        [np.linspace(a, b, int(length(b - a) / spacing) + 1, endpoint=False) for a, b in sides]
    )


def patch(
    field: Field,
    pose: Array,
    corners: Corners,
    height: float,
    material: Material,
    wrap: float = 0,
) -> list[Mesh]:
    """A raised plate on the surface, cast along +X from a (z, y) outline inside the shape.

    With `wrap`, y is the distance round a cylinder of that radius on the pose's Z axis.
    """
    edge = _subdivided(rounded(corners, 2), 4.5)
    top, centre = inset(edge, 0.8), edge.mean(axis=0)
    count = max(2, int(np.ptp(edge, axis=0).min() / 9))
    layers = [(edge, -0.8), (edge, height - 0.6), (top, height)]
    layers += [(centre + (top - centre) * t, height) for t in np.linspace(1, 0.03, count + 1)[1:]]
    z, y = np.concatenate([layer for layer, _ in layers]).T
    angle = y / wrap if wrap else y * 0
    points = apply(pose, np.stack([0 * z, y * (not wrap), z], axis=1))
    rays = np.stack([np.cos(angle), np.sin(angle), 0 * z], axis=1) @ pose[:3, :3].T
    for _ in range(24):
        points -= rays * field(points)[:, None] * 0.8
    lift = np.repeat([raised for _, raised in layers], len(edge))
    points += gradient(field, points, 1.5) * lift[:, None]
    return loft(list(points.reshape(len(layers), -1, 3)), material).done(0)
