"""Rain, traffic and a rope under load."""

import numpy as np

from looping import hall, stereo, wrap
from space import Array
from synth import Recipes, Synth, thump


def rain(s: Synth, seconds: float) -> Array:
    """A far hiss, with near drops that tick on paving and drip into puddles."""
    hiss = s.cycle(seconds, 900, 6500) * np.exp(0.1 * s.cycle(seconds, 0.2, 1.5))
    ticks = [
        (at, s.random.exponential(1.3), s.burst(pitch, pitch * 2.5, 0.002))
        for at, pitch in s.random.uniform([0, 1200], [seconds, 4200], (round(55 * seconds), 2))
    ]
    drips = [
        (at, s.random.uniform(0.3, 1.2), thump(pitch * 0.7, pitch, 0.012))
        for at, pitch in s.random.uniform([0, 900], [seconds, 2400], (round(5 * seconds), 2))
    ]
    return np.asarray(hiss + 0.7 * s.cycle(seconds, 110, 700) + wrap(seconds, *ticks, *drips))


def traffic(s: Synth, seconds: float) -> Array:
    """The hum of a whole district, and the tyres of cars that pass along the street below."""
    hum = s.cycle(seconds, 45, 240) * np.exp(0.15 * s.cycle(seconds, 0.1, 0.6))
    starts = (np.arange(7) + s.random.uniform(0, 0.7, 7)) * seconds / 7
    cars = [
        (at, s.random.uniform(1.5, 3.5), s.sweep(950, 420, s.random.uniform(3, 5), 0.45))
        for at in starts
    ]
    bed = hum + 0.4 * s.cycle(seconds, 300, 1200)
    return hall(s, bed + wrap(seconds, *cars), 1.6, 2200, 0.5)


def rope(s: Synth, seconds: float) -> Array:
    """Fibres stick and slip in runs of small knocks, over the thrum of the line."""
    knocks = []
    for start in (np.arange(7) + s.random.uniform(0, 0.4, 7)) * seconds / 7:
        count, pitch = s.random.integers(9, 20), s.random.uniform(380, 620)
        gaps = np.geomspace(0.032, 0.013, count)
        swell = np.sin(np.linspace(0.3, 2.8, count))
        knocks += [
            (start + at, level, s.ring(pitch, 0.005, 6))
            for at, level in zip(np.cumsum(gaps), swell)
        ]
    thrum = s.cycle(seconds, 130, 190) * np.exp(0.3 * s.cycle(seconds, 1, 5))
    return np.asarray(wrap(seconds, *knocks) + 0.035 * thrum)


LOOPS: Recipes = {
    "rain": (0.7, lambda s: stereo(lambda: rain(s, 8))),
    "traffic": (0.8, lambda s: stereo(lambda: traffic(s, 19))),
    "rope": (0.5, lambda s: rope(s, 4.2)),
}
