"""Poses as 4x4 matrices. The scripts use glTF axes, millimetres and degrees throughout."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Point = Sequence[float] | Array

IDENTITY: Array = np.eye(4)
MIRROR: Array = np.diag([-1.0, 1.0, 1.0, 1.0])


def move(x: float = 0, y: float = 0, z: float = 0) -> Array:
    pose = np.eye(4)
    pose[:3, 3] = x, y, z
    return pose


def scale(x: float, y: float, z: float) -> Array:
    return np.diag([x, y, z, 1.0])


def _turn(a: int, b: int, degrees: float) -> Array:
    pose = np.eye(4)
    pose[a, a] = pose[b, b] = np.cos(np.radians(degrees))
    pose[b, a] = np.sin(np.radians(degrees))
    pose[a, b] = -pose[b, a]
    return pose


def rx(degrees: float) -> Array:
    return _turn(1, 2, degrees)


def ry(degrees: float) -> Array:
    return _turn(2, 0, degrees)


def rz(degrees: float) -> Array:
    return _turn(0, 1, degrees)


def inverse(pose: Array) -> Array:
    return np.asarray(np.linalg.inv(pose))


def apply(pose: Array, points: Point) -> Array:
    return np.asarray(np.asarray(points) @ pose[:3, :3].T + pose[:3, 3])


def length(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=-1)))


def unit(vectors: Point) -> Array:
    array = np.asarray(vectors, dtype=float)
    return np.asarray(array / np.maximum(length(array), 1e-12)[..., None])


def facing(origin: Point, z: Point, x: Point = (1, 0, 0)) -> Array:
    """The pose at `origin` with the given +Z axis, and +X as close to `x` as that allows."""
    pose = move(*origin)
    pose[:3, 2] = unit(z)
    pose[:3, 1] = unit(np.cross(pose[:3, 2], np.asarray(x)))
    pose[:3, 0] = np.cross(pose[:3, 1], pose[:3, 2])
    return pose


def smoothstep(low: float, high: float, value: Array) -> Array:
    t = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


# The `grip` socket in a gun's frame.
GRIP = rx(68)
