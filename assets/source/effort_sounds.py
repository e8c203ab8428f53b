"""Hands at work: on walls and lines, on guards, and on each other."""

import numpy as np

from foley import pat
from space import Array
from synth import Recipes, Synth, band, glide, mix, thump, times
from voice import say


def pulley(s: Synth, seconds: float) -> Array:
    """A whine over the cable's strands. It swells and fades, since each play overlaps the last."""
    turn = 2 * np.pi * times(seconds)
    phase = 740 * turn + 0.8 * np.sin(10 * turn)
    whine = np.sin(phase) + 0.5 * np.sin(2 * phase) + 0.25 * np.sin(3 * phase)
    strands = s.cycle(seconds, 1100, 5200) * (1 + 0.5 * np.sin(90 * turn))
    whole = 0.6 * whine + 0.7 * strands + 0.5 * s.cycle(seconds, 120, 600)
    return np.asarray(whole * np.sin(turn / 2 / seconds))


SOUNDS: Recipes = {
    "vault": (
        0.55,
        lambda s: mix(
            (0, 1, pat(s, 210)),
            (0, 0.6, s.burst(1100, 6000, 0.005)),
            (0.03, 0.45, s.swish(350, 2800, 0.3, 0.7)),
        ),
    ),
    "push_off": (
        0.5,
        lambda s: mix(
            (0, 1, pat(s, 150)),
            (0.01, 0.25, s.swish(1500, 6000, 0.08, 1)),
            (0.02, 0.5, s.sweep(380, 1300, 0.24)),
        ),
    ),
    "fling": (
        0.48,
        lambda s: mix((0, 1, s.sweep(350, 2200, 0.36, 0.35)), (0.04, 0.35, s.flutter(24, 0.3))),
    ),
    "zip_start": (
        0.56,
        lambda s: mix(
            (0, 1, s.clack(1150, 0.016)),
            (0, 0.4, thump(260, 140, 0.05)),
            (0.03, 0.3, glide(260, 740, 0.34)),
            (0.03, 0.4, s.sweep(900, 3200, 0.34, 0.7)),
        ),
    ),
    "zip_run": (0.4, lambda s: pulley(s, 0.5)),
    "choke": (
        0.42,
        lambda s: mix(
            (0, 1, band(say(s, "mum", (165, 205, 150), 0.2, 1), 90, 650)),
            (0.25, 0.75, band(say(s, "m@m", (185, 160, 110), 0.25, 1, 0.5), 90, 550)),
            (0, 0.3, s.swish(250, 1600, 0.5, 0.9)),
        ),
    ),
    "wrench": (
        0.62,
        lambda s: mix(
            (0, 0.7, pat(s, 200)),
            (0.01, 0.6, s.swish(600, 4800, 0.14, 1)),
            (0.1, 1, s.clack(900, 0.016)),
            (0.14, 0.35, s.click(1800)),
            (0.11, 0.4, s.sweep(2000, 600, 0.2)),
        ),
    ),
    "clasp": (
        0.52,
        lambda s: mix(
            (0, 1, pat(s, 250)),
            (0, 0.5, s.burst(700, 3200, 0.007)),
            (0.035, 0.45, pat(s, 180)),
            (0.04, 0.2, s.swish(700, 3600, 0.15, 1)),
        ),
    ),
}
