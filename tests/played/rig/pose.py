"""Positions and rotations, on OpenXR's axes: +X right, +Y up, -Z forward."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]


def vector(values: ArrayLike) -> Vector:
    return np.asarray(values, dtype=np.float64)


def distance(a: ArrayLike, b: ArrayLike) -> float:
    return float(np.linalg.norm(vector(a) - vector(b)))


def _bearing(direction: Vector) -> Vector:
    x, y, z = direction
    return np.degrees(vector([math.atan2(-x, -z), math.atan2(y, math.hypot(x, z))]))


@dataclass(frozen=True)
class Pose:
    """`a @ b` is `b`, given in the frame of `a`, in the frame that `a` is given in."""

    pos: Vector
    rot: Vector  # x, y, z, w

    @staticmethod
    def at(x: float = 0, y: float = 0, z: float = 0) -> Pose:
        return Pose(vector([x, y, z]), vector([0, 0, 0, 1]))

    @staticmethod
    def of(field: dict[str, Any]) -> Pose:
        """From a snapshot."""
        return Pose(vector(field["pos"]), vector(field["rot"]))

    def json(self) -> dict[str, Any]:
        return {"pos": self.pos.tolist(), "rot": self.rot.tolist()}

    def turned(self, yaw: float = 0, pitch: float = 0, roll: float = 0) -> Pose:
        """By degrees about its own Y (to the left), then X (upward), then Z."""
        pose = self
        for axis, degrees in ((1, yaw), (0, pitch), (2, roll)):
            half = math.radians(degrees) / 2
            turn = np.append(np.eye(3)[axis] * math.sin(half), math.cos(half))
            pose = pose @ Pose(np.zeros(3), turn)
        return pose

    def facing(self, point: ArrayLike) -> Pose:
        """In the same place, upright, with -Z toward the point."""
        return Pose.at(*self.pos).turned(*_bearing(vector(point) - self.pos))

    def yaw_and_pitch(self) -> Vector:
        return _bearing(self.rotate([0, 0, -1]))

    def rotate(self, direction: ArrayLike) -> Vector:
        axis, w, v = self.rot[:3], self.rot[3], vector(direction)
        return vector(v + 2 * np.cross(axis, np.cross(axis, v) + w * v))

    def point(self, local: ArrayLike) -> Vector:
        return self.pos + self.rotate(local)

    def inverse(self) -> Pose:
        back = Pose(self.pos, self.rot * [-1, -1, -1, 1])
        return Pose(-back.rotate(self.pos), back.rot)

    def __matmul__(self, inner: Pose) -> Pose:
        u, s, v, t = self.rot[:3], self.rot[3], inner.rot[:3], inner.rot[3]
        rot = np.append(s * v + t * u + np.cross(u, v), s * t - u @ v)
        return Pose(self.point(inner.pos), rot / np.linalg.norm(rot))

    def degrees_from(self, other: Pose) -> float:
        turn = (self.inverse() @ other).rot
        return math.degrees(2 * math.atan2(float(np.linalg.norm(turn[:3])), abs(turn[3])))
