"""Level directions and falls. A flat vector is a complex number, x + z j."""

import cmath
import math
from collections.abc import Sequence

from rig.pose import Vector

Point = Sequence[float] | Vector

# Metres a second squared, at default mass. Predictions are made afresh at every step.
GRAVITY = 11.0


def flat(point: Point) -> complex:
    return complex(point[0], point[2])


def unit(way: complex) -> complex:
    return way / abs(way) if way else 0j


def clamped(way: complex) -> complex:
    return way / max(1.0, abs(way))


def along(way: complex, direction: complex) -> float:
    return (way * unit(direction).conjugate()).real


def yaw_of(way: complex) -> float:
    """Degrees to the left of -Z."""
    return math.degrees(math.atan2(-way.real, -way.imag))


def way_of(yaw: float) -> complex:
    return cmath.rect(1, -math.radians(yaw + 90))


def degrees_right(of: complex, to: complex) -> float:
    return math.degrees(cmath.phase(to * of.conjugate()))


def seconds_to_fall(height: float, rising: float) -> float | None:
    """To a floor that far below, or None if it is above the top of the arc."""
    square = rising**2 + 2 * GRAVITY * height
    return max(0.0, (rising + math.sqrt(square)) / GRAVITY) if square >= 0 else None


def show(point: Point) -> str:
    return "(" + ", ".join(f"{float(each):.1f}" for each in point) + ")"
