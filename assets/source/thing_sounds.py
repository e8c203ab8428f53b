"""Loose things being knocked, broken and dragged."""

import numpy as np

from fight_sounds import shards
from foley import bounces
from space import Array
from synth import Recipes, Synth, band, drive, gate, mix, thump


def dragged(s: Synth, seconds: float, low: float, high: float, judder: float) -> Array:
    """Friction that sticks and slips about `judder` times a second, level enough to repeat."""
    slips = np.abs(s.noise(seconds, judder * 0.6, judder * 1.5))
    rub = s.noise(seconds, low, high) * (0.5 + slips / slips.std())
    return np.asarray(rub * gate(seconds, 0.04, 0.03))


def crockery(s: Synth, count: int, seconds: float) -> Array:
    """Pieces that are fewer, lower and deader than those of glass."""
    shares = s.random.random(count) ** 1.6
    pieces = [s.click(s.random.uniform(900, 2800), s.random.uniform(0.006, 0.016)) for _ in shares]
    return mix(*((t * seconds, 1 - 0.8 * t, piece) for t, piece in zip(shares, pieces)))


SOUNDS: Recipes = {
    "knock_glass": (
        0.55,
        lambda s: mix(
            (0, 1, s.ring(2350, 0.06, 6)),
            (0, 0.6, s.burst(3000, 13_000, 0.0015)),
            (0, 0.2, thump(620, 540, 0.012)),
        ),
    ),
    "knock_ceramic": (
        0.62,
        lambda s: mix(
            (0, 1, s.ring(1280, 0.03, 8)),
            (0, 0.6, s.burst(1400, 8000, 0.002)),
            (0, 0.3, thump(420, 330, 0.01)),
        ),
    ),
    "knock_metal": (
        0.6,
        lambda s: mix(
            (0, 1, s.ring(560, 0.11, 20)),
            (0, 0.7, s.clack(1100, 0.012)),
            (0.05, 0.2, s.click(1500)),
        ),
    ),
    "knock_plastic": (
        0.6,
        lambda s: bounces(
            mix(
                (0, 1, thump(520, 380, 0.013)),
                (0, 0.9, s.burst(600, 4200, 0.007)),
                (0, 0.6, s.ring(820, 0.01, 8)),
            ),
            0.055,
            2,
        ),
    ),
    "knock_wood": (
        0.65,
        lambda s: mix(
            (0, 1, band(s.ring(340, 0.022, 9), 200, 3000)),
            (0, 0.35, thump(300, 250, 0.014)),
            (0, 0.5, s.burst(500, 3000, 0.004)),
        ),
    ),
    "knock_paper": (
        0.5,
        lambda s: mix(
            (0, 1, s.burst(80, 520, 0.016, 0.001)),
            (0, 0.7, thump(160, 105, 0.016)),
            (0.002, 0.16, s.swish(900, 4500, 0.08, 1)),
        ),
    ),
    "break_glass": (
        0.74,
        lambda s: mix(
            (0, 1, drive(s.burst(1500, 12_000, 0.011), 2.5)),
            (0, 0.45, thump(560, 300, 0.012)),
            (0, 0.5, s.ring(2350, 0.035, 6)),
            (0.01, 0.6, shards(s, 24, 0.36)),
            (0.2, 0.2, bounces(s.click(3600, 0.025), 0.09, 3)),
        ),
    ),
    "break_ceramic": (
        0.74,
        lambda s: mix(
            (0, 1, drive(s.burst(600, 6000, 0.013), 2.5)),
            (0, 0.6, thump(340, 170, 0.018)),
            (0.008, 0.7, crockery(s, 22, 0.34)),
            (0.18, 0.25, bounces(s.click(1350, 0.014), 0.1, 4)),
        ),
    ),
    "scrape": (
        0.5,
        lambda s: mix(
            (0, 1, dragged(s, 0.35, 80, 600, 45)), (0, 0.5, dragged(s, 0.35, 700, 3800, 90))
        ),
    ),
    "body_drag": (
        0.42,
        lambda s: mix(
            (0, 1, dragged(s, 0.4, 70, 480, 14)),
            (0, 0.45, s.swish(500, 2800, 0.4, 0.5)),
            (0.19, 0.12, s.click(1200)),
        ),
    ),
}
