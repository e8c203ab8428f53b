"""Noises that several kinds of sound share."""

import numpy as np

from space import Array
from synth import RATE, Synth, band, drive, mix, thump


def bounces(strike: Array, gap: float, count: int) -> Array:
    """Each bounce comes sooner, quieter and duller than the last."""
    starts = np.cumsum([0, *(gap * 0.66**i for i in range(count - 1))])
    return mix(*((t, 0.58**i, band(strike, 60, 14_000 * 0.8**i)) for i, t in enumerate(starts)))


def step(s: Synth, weight: float) -> Array:
    return mix(
        (0, 0.8, thump(130, 62, 0.016 * weight)),
        (0, 1, s.burst(110, 1100, 0.012 * weight, 0.001)),
        (0.04, 0.45, s.burst(260, 2300, 0.012, 0.002)),
        (0.004, 0.13, s.swish(2200, 7500, 0.11, 1)),
    )


def pat(s: Synth, pitch: float) -> Array:
    """A glove or a pouch meeting something hard."""
    return mix((0, 1, s.burst(pitch, pitch * 9, 0.011, 0.001)), (0, 0.7, thump(pitch, 95, 0.014)))


def latch(s: Synth, travel: float, pitch: float, decay: float, rub: float = 0.3) -> Array:
    """A part that slides for `travel` seconds and then stops hard."""
    return mix(
        (0, 0.35, s.click(pitch * 1.7)),
        (0, rub, s.swish(pitch, 7000, travel * 1.2, 0.8)),
        (travel, 1, s.clack(pitch, decay)),
    )


def motor(s: Synth, seconds: float) -> Array:
    whine = thump(140, 420, seconds)[: round(seconds * RATE)]
    envelope = np.sin(np.linspace(0, np.pi, len(whine)))
    return mix((0, 0.6, drive(whine, 4) * envelope), (0, 1, s.swish(900, 5000, seconds, 0.3)))
