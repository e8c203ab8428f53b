"""Finished meshes and the node trees that hold them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from palette import Material
from space import IDENTITY, MIRROR, Array, apply, inverse, unit


@dataclass
class Mesh:
    material: Material
    points: Array
    normals: Array
    triangles: Array
    uvs: Array | None = None
    # One column a bone.
    weights: Array | None = None
    # What occlusion multiplies each vertex's colour by.
    shade: Array | None = None

    def colours(self) -> Array:
        return (
            np.ones_like(self.points) if self.shade is None else self.shade
        ) * self.material.colour

    def at(self, pose: Array) -> Mesh:
        mirrored = np.linalg.det(pose) < 0
        return replace(
            self,
            points=apply(pose, self.points),
            normals=unit(self.normals @ inverse(pose)[:3, :3]),
            triangles=self.triangles[:, ::-1] if mirrored else self.triangles,
        )


@dataclass
class Node:
    """Its pose and its meshes are both in scene space; the writer makes them local."""

    name: str
    pose: Array = field(default_factory=IDENTITY.copy)
    meshes: list[Mesh] = field(default_factory=list)
    children: list[Node] = field(default_factory=list)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def find(self, name: str) -> Node:
        return next(node for node in self.walk() if node.name == name)

    def all_meshes(self) -> list[Mesh]:
        return [mesh for node in self.walk() for mesh in node.meshes]


@dataclass
class Clip:
    """For each bone, its pose in its parent's frame at evenly spaced times over one second."""

    name: str
    keys: dict[str, list[Array]]


@dataclass
class Model:
    scenes: list[Node]
    bones: list[str] = field(default_factory=list)
    clips: list[Clip] = field(default_factory=list)


def placed(meshes: Iterable[Mesh], *poses: Array) -> list[Mesh]:
    """One copy of the meshes at each pose."""
    return [mesh.at(pose) for mesh in meshes for pose in poses]


def both_sides(meshes: Iterable[Mesh]) -> list[Mesh]:
    return placed(meshes, IDENTITY, MIRROR)


def merged(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.points) for mesh in meshes])
    uvs = [mesh.uvs for mesh in meshes if mesh.uvs is not None]
    weights = [mesh.weights for mesh in meshes if mesh.weights is not None]
    return Mesh(
        meshes[0].material,
        np.concatenate([mesh.points for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts)]),
        np.concatenate(uvs) if uvs else None,
        np.concatenate(weights) if weights else None,
    )
