"""Doors, controls, the lift and the data cable."""

import numpy as np

from foley import bounces, latch, pat
from space import Array
from synth import Recipes, Synth, band, beep, drive, gate, glide, mix, thump, times
from thing_sounds import dragged


def leaf(s: Synth, weight: float) -> Array:
    """A door struck, booming as a big panel does."""
    return mix(
        (0, 1, thump(150, 72, 0.035 * weight)),
        (0, 0.7, s.burst(90, 900, 0.022 * weight, 0.001)),
        (0, 0.35, band(s.ring(170, 0.04 * weight, 16), 100, 2200)),
    )


def winding(s: Synth, seconds: float) -> Array:
    """It swells and fades, since each play overlaps the last."""
    turn = 2 * np.pi * times(seconds)
    partials = (50, 0.6), (100, 1), (200, 0.6), (300, 0.35), (424, 0.3), (848, 0.14), (1272, 0.05)
    hum = np.sum([level * np.sin(pitch * turn) for pitch, level in partials], axis=0)
    gears = s.cycle(seconds, 300, 2400) * (1 + 0.5 * np.sin(24 * turn))
    return np.asarray((hum + 0.22 * gears) * np.sin(turn / 2 / seconds))


def ticks(s: Synth, count: int, seconds: float, pitch: float) -> Array:
    starts = np.linspace(0, seconds, count)
    return mix(*((t, s.random.uniform(0.6, 1), s.click(pitch, 0.003)) for t in starts))


SOUNDS: Recipes = {
    "door_move": (
        0.22,
        lambda s: mix(
            (0, 1, s.swish(90, 600, 0.4, 0.2)),
            (0.04, 0.22, glide(410, 520, 0.3) * gate(0.3, 0.12, 0.05)),
        ),
    ),
    "door_shut": (
        0.62,
        lambda s: mix((0.02, 1, leaf(s, 1)), (0, 0.65, latch(s, 0.03, 1150, 0.012))),
    ),
    "door_barge": (
        0.8,
        lambda s: mix(
            (0, 1, drive(leaf(s, 1.5), 1.8)),
            (0, 0.6, s.burst(600, 5000, 0.012)),
            (0.015, 0.45, bounces(s.clack(800, 0.016), 0.07, 4)),
            (0.04, 0.2, s.sweep(900, 250, 0.35)),
        ),
    ),
    "slide_move": (
        0.32,
        lambda s: mix(
            (0, 1, dragged(s, 0.4, 70, 380, 22)),
            (0, 0.25, dragged(s, 0.4, 900, 2600, 60)),
            (0.05, 0.12, ticks(s, 3, 0.26, 700)),
        ),
    ),
    "ratchet": (
        0.45,
        lambda s: mix((0, 0.4, s.click(2600, 0.003)), (0.008, 1, s.clack(1500, 0.008))),
    ),
    "clunk": (
        0.68,
        lambda s: mix(
            (0, 1, s.clack(480, 0.028)),
            (0, 0.9, thump(170, 80, 0.03)),
            (0, 0.25, s.ring(330, 0.06)),
        ),
    ),
    "click": (
        0.42,
        lambda s: mix(
            (0, 0.4, s.click(3100, 0.003)),
            (0.014, 1, s.click(1900, 0.006)),
            (0.014, 0.5, thump(700, 450, 0.006)),
        ),
    ),
    "locked": (
        0.52,
        lambda s: mix(
            *((t, level, s.clack(860, 0.012)) for t, level in ((0, 1), (0.08, 0.6), (0.17, 0.85))),
            (0, 0.5, leaf(s, 0.5)),
            (0.17, 0.4, leaf(s, 0.5)),
        ),
    ),
    "motor": (0.3, lambda s: winding(s, 1)),
    "unlock": (
        0.52,
        lambda s: mix(
            (0, 0.4, beep(1319, 0.08)),
            (0.08, 0.4, beep(1760, 0.14)),
            (0.2, 1, latch(s, 0.07, 760, 0.02)),
        ),
    ),
    "cable_draw": (
        0.34,
        lambda s: mix((0, 1, ticks(s, 14, 0.26, 2100)), (0, 0.7, s.sweep(900, 2800, 0.3, 0.5))),
    ),
    "cable_plug": (
        0.48,
        lambda s: mix(
            (0, 1, latch(s, 0.035, 1700, 0.008)),
            (0.035, 0.5, pat(s, 260)),
            (0.09, 0.2, beep(2093, 0.07)),
        ),
    ),
}
