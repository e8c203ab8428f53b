"""Finds things in pictures."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from .pose import Vector, vector
from .screen import Picture

Mask = NDArray[np.bool_]

TRIES = 12


def eventually(check: Callable[[], None]) -> None:
    """Tries a check of fresh pictures a few times, since the screen is behind the game."""
    for _ in range(TRIES - 1):
        with suppress(AssertionError):
            return check()
    return check()


def _channels(picture: Picture) -> NDArray[np.int_]:
    return np.moveaxis(picture.astype(int), -1, 0)


def red(picture: Picture, by: int = 90) -> Mask:
    """Where red leads both other channels by so much."""
    r, g, b = _channels(picture)
    return np.asarray(r - np.maximum(g, b) > by)


def blue(picture: Picture, by: int = 60) -> Mask:
    r, g, b = _channels(picture)
    return np.asarray(b - np.maximum(r, g) > by)


def dark(picture: Picture, below: int = 110) -> Mask:
    return np.asarray(_channels(picture).max(axis=0) < below)


def changed(before: Picture, after: Picture) -> Mask:
    return np.asarray(np.abs(_channels(before) - _channels(after)).max(axis=0) > 30)


def near(mask: Mask, pixel: Vector, radius: float) -> Mask:
    """What is left of the mask in a disc."""
    rows, columns = np.indices(mask.shape)
    return np.asarray(mask & (np.hypot(columns - pixel[0], rows - pixel[1]) <= radius))


def middle(mask: Mask) -> Vector:
    """As a column and a row."""
    assert mask.any(), "nothing of that colour is there"
    return vector(np.argwhere(mask).mean(axis=0)[::-1])
