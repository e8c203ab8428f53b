"""Closes digits on the real meshes, so that poses follow any change to a gun."""

from dataclasses import dataclass

import numpy as np
from mathutils.bvhtree import BVHTree

from field import capsule
from scene import Mesh, merged
from skeleton import INDEX, LITTLE, MIDDLE, RING, THUMB, Digit, Pose
from space import Array, Point, length

FINGER_LIMITS = np.array([(-48, -12, 0, 0), (22, 92, 108, 75)])
THUMB_LIMITS = np.array([(-15, -5, -12, -18), (62, 62, 60, 70)])
# Where contact is tested: the bone, and the share of its length.
PROBES = [(0, 0.6), (0, 1), (1, 0.35), (1, 0.7), (1, 1), (2, 0.5), (2, 1)]
# How far a glove gives under pressure.
SQUASH = 0.4


@dataclass
class Aim:
    """The angles a digit would like, and where its tip goes. Without a tip it hugs the object."""

    angles: tuple[float, float, float, float]
    tip: Point | None = None


def _probes(digit: Digit, angles: Point) -> tuple[Array, Array]:
    joints = np.array([(*f[:3, 3], r) for f, r in zip(digit.frames(angles), digit.radii)])
    spheres = np.array([joints[i] * (1 - t) + joints[i + 1] * t for i, t in PROBES])
    return spheres[:, :3], spheres[:, 3]


class Grasp:
    def __init__(self, obstacles: list[Mesh]) -> None:
        self.tree = None
        if obstacles:
            mesh = merged(obstacles)
            self.tree = BVHTree.FromPolygons(mesh.points.tolist(), mesh.triangles.tolist())

    def close(self, aims: dict[Digit, Aim], settled: Pose | None = None) -> Pose:
        """Fits each aimed digit in turn, clear of those already settled."""
        pose = {digit: angles for digit, angles in (settled or {}).items() if digit not in aims}
        for digit in MIDDLE, RING, LITTLE, INDEX, THUMB:
            if digit in aims:
                pose[digit] = self._fit(digit, aims[digit], pose)
        return pose

    def _distance(self, point: Array) -> float:
        if self.tree is None:
            return 0
        nearest, normal, _, distance = self.tree.find_nearest(point.tolist())
        inside = (point - np.array(nearest)) @ np.array(normal) < -0.9 * distance
        return float(-distance if inside else distance)

    def _fit(self, digit: Digit, aim: Aim, others: Pose) -> Array:
        low, high = THUMB_LIMITS if digit is THUMB else FINGER_LIMITS
        limbs = []
        for other, angles in others.items():
            joints = [frame[:3, 3] for frame in other.frames(angles)]
            limbs += list(zip(joints, joints[1:], other.radii, other.radii[1:]))

        def cost(angles: Array) -> float:
            points, radii = _probes(digit, angles)
            total = 0.012 * ((angles - aim.angles) ** 2) @ [4, 1, 1, 1.5]
            if self.tree:
                gaps = np.array([self._distance(point) for point in points]) - radii + SQUASH
                total += 25 * (np.minimum(gaps, 0) ** 2).sum()
                if aim.tip is None:
                    total += np.clip(gaps, 0, 14) ** 2 @ [0, 0.1, 0.4, 0.4, 0.4, 0.7, 1.2]
            for limb in limbs:
                total += 4 * (np.minimum(capsule(points, *limb) - radii + 1, 0) ** 2).sum()
            if aim.tip is not None:
                total += 1.5 * length(points[-1] - aim.tip) ** 2
            return float(total)

        # Contact makes the cost too rough for gradients, so this is a seeded evolution strategy.
        random = np.random.default_rng(0)
        best, spread = np.array([aim.angles], dtype=float), np.eye(4) * 18**2
        for _ in range(16):
            tries = best.mean(axis=0) + random.normal(size=(44, 4)) @ np.linalg.cholesky(spread).T
            pool = np.clip(np.concatenate([best[:2], tries]), low, high)
            chosen = np.array(sorted(pool, key=cost)[:8])
            steps = chosen - best.mean(axis=0)
            best, spread = chosen, 0.3 * spread + 0.7 * steps.T @ steps / 8 + 0.05 * np.eye(4)
        return np.asarray(best[0])
