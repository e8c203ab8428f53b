"""Bakes soft shade into vertices."""

from dataclasses import replace

import numpy as np
from mathutils.bvhtree import BVHTree

from scene import Mesh, Model, merged
from space import Array, length, unit

# What full occlusion multiplies a colour by: blue, like the city's shade.
SHADE = np.array([0.16, 0.21, 0.34])
# Rays start this share of their reach above the surface, clear of it and of its lettering.
LIFT = 0.012


def _directions(count: int) -> Array:
    """Spread evenly, and mirrored in X so that the halves of a model match."""
    index = np.arange(count // 2)
    x, turn = (index + 0.5) / len(index), index * np.pi * (3 - np.sqrt(5))
    across = np.sqrt(1 - x * x)
    half = np.column_stack([x, across * np.cos(turn), across * np.sin(turn)])
    return np.concatenate([half, half * [-1, 1, 1]])


# Every point casts the same rays, which leaves no noise between neighbours.
RAYS = _directions(56)


def _spots(divisions: int) -> Array:
    """Barycentric points spread over a triangle."""
    cells = [(i, j, divisions - 1 - i - j) for i in range(divisions) for j in range(divisions - i)]
    return np.asarray((np.array(cells) + 1 / 3) / divisions)


def _covered(tree: BVHTree, point: Array, normal: Array, reach: float) -> float | None:
    """The share of a point's sky that is hidden, or None if it is inside another part."""
    cosines = RAYS @ normal
    above = cosines > 0.08
    start, hidden, inside = (point + normal * reach * LIFT).tolist(), 0.0, 0.0
    for ray, weight in zip(RAYS[above].tolist(), cosines[above].tolist(), strict=True):
        _, facing, _, distance = tree.ray_cast(start, ray, reach)
        if facing is not None:
            hidden += weight * (1 - (distance / reach) ** 2)
            inside += weight * (facing[0] * ray[0] + facing[1] * ray[1] + facing[2] * ray[2] > 0)
    total = float(cosines[above].sum())
    return None if inside > 0.4 * total else hidden / total


def _shaded(mesh: Mesh, tree: BVHTree, reach: float) -> Mesh:
    """Each vertex takes the mean over what shows of its triangles.

    A reading at the vertex itself would smear a buried corner's black across a whole face.
    """
    sums, weights = np.zeros((2, len(mesh.points)))
    for triangle in mesh.triangles:
        corners = mesh.points[triangle]
        across = np.cross(corners[1] - corners[0], corners[2] - corners[0])
        longest = length(corners - corners[[1, 2, 0]]).max()
        spots = _spots(min(1 + int(3 * longest / reach), 5))
        normal, area = unit(across), length(across) / len(spots)
        for spot in spots if area > 1e-6 else ():
            if (covered := _covered(tree, spot @ corners, normal, reach)) is not None:
                sums[triangle] += spot * area * covered
                weights[triangle] += spot * area
    covered_at = np.where(weights > 0, sums / np.maximum(weights, 1e-12), 0.5)
    depth = np.clip(covered_at * 1.35, 0, 1)[:, None]
    return replace(mesh, shade=1 + (SHADE - 1) * depth)


def bake(model: Model, reach: float) -> None:
    """A node is shaded only by itself, so a part that moves or is hidden leaves no dark patch."""
    for root in model.scenes:
        for node in root.walk():
            if node.meshes:
                whole = merged(node.meshes)
                tree = BVHTree.FromPolygons(whole.points.tolist(), whole.triangles.tolist())
                node.meshes = [
                    _shaded(mesh, tree, reach) if mesh.material.finish.takes_shade else mesh
                    for mesh in node.meshes
                ]
