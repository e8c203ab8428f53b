"""Closed 2D outlines, from which solids are extruded and lofted."""

from collections.abc import Sequence

import numpy as np

from space import Array, Point, unit

# Corners as (u, v), or (u, v, r) to round the corner from r before it to r after it.
Corners = Sequence[Point] | Array


def rounded(corners: Corners, steps: int = 3) -> Array:
    plain = np.array([corner[:2] for corner in corners], dtype=float)
    points = []
    for i, corner in enumerate(corners):
        here = plain[i]
        if len(corner) == 2:
            points.append(here)
            continue
        start = here + unit(plain[i - 1] - here) * corner[2]
        end = here + unit(plain[(i + 1) % len(plain)] - here) * corner[2]
        for t in np.linspace(0, 1, steps + 1):
            points.append((1 - t) ** 2 * start + 2 * t * (1 - t) * here + t * t * end)
    return np.array(points)


def inset(points: Array, distance: float) -> Array:
    after = np.roll(points, -1, axis=0)
    winding = np.sign((points[:, 0] * after[:, 1] - points[:, 1] * after[:, 0]).sum())
    normals = unit(after - points)[:, ::-1] * np.array([-winding, winding])
    before = np.roll(normals, 1, axis=0)
    mitre = (normals + before) / (1 + (normals * before).sum(axis=1))[:, None]
    return np.asarray(points + mitre * distance)


def symmetric(right: Corners) -> list[Point]:
    """Completes the right half of an outline across u = 0."""
    return [*right, *((-corner[0], *corner[1:]) for corner in reversed(right))]


def oblong(width: float, height: float, radius: float, v: float = 0, steps: int = 3) -> Array:
    """A rectangle centred on (0, v); one step makes its corners chamfers."""
    half = [(width / 2, v - height / 2, radius), (width / 2, v + height / 2, radius)]
    return rounded(symmetric(half), steps)


def oval(width: float, height: float, power: float = 2, count: int = 24) -> Array:
    """A superellipse: higher powers are squarer."""
    angles = (np.arange(count) + 0.5) * 2 * np.pi / count
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return np.asarray(np.sign(circle) * np.abs(circle) ** (2 / power) * [width / 2, height / 2])
