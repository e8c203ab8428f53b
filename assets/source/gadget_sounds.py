"""The couriers' quiet kit: the dart gun, the cloak and the gadgets that they throw."""

import numpy as np

from drone_sounds import chirp, sparks
from foley import pat
from space import Array
from synth import Recipes, Synth, beep, drive, gate, glide, mix, thump, times, tone


def _puff(s: Synth) -> Array:
    """A valve and a breath of gas, with no report to echo."""
    return mix(
        (0, 0.3, s.click(2600, 0.004)),
        (0.002, 1, s.burst(500, 3800, 0.022, 0.003)),
        (0.002, 0.55, thump(340, 150, 0.014)),
        (0.012, 0.22, s.burst(3500, 9000, 0.04, 0.01)),
        (0.07, 0.14, s.click(1600, 0.007)),
    )


def _shimmer(s: Synth, start: float, end: float, seconds: float, crest: float) -> Array:
    """Air and two detuned tones that all move from `start` to `end` Hz."""
    tones = [(0, 0.3, glide(start * ratio, end * ratio, seconds)) for ratio in (1, 1.015)]
    return mix((0, 1, s.sweep(start * 2, end * 2, seconds, crest)), *tones)


def _fizzle(s: Synth) -> Array:
    stutter = np.tanh(4 * np.sin(2 * np.pi * 19 * times(0.45))) + 1
    falter = tone((1300, 700, 950, 380, 170), 0.45, 2.2, 0.25) * stutter
    return mix((0, 0.6, s.click(2100)), (0, 1, sparks(s, 0.55)), (0, 0.5, falter))


def _racket(s: Synth) -> Array:
    """0.6 s long, so that it keeps its beat when it is repeated."""
    strikes = [
        (0.03 * i, 1 - 0.25 * (i % 2), s.clack((1150, 1500)[i % 2], 0.009)) for i in range(9)
    ]
    chirps = [(t, 0.65, chirp((1300, 2500, 2100), 0.1, 1.4)) for t in (0.29, 0.41)]
    out = mix(*strikes, *chirps)
    return np.pad(out, (0, len(times(0.6)) - len(out)))


def _pulse(s: Synth) -> Array:
    blow = mix((0, 1, thump(190, 44, 0.08)), (0, 0.6, s.burst(300, 8000, 0.012)))
    whine = tone(list(np.geomspace(4200, 190, 16)), 1.1, 0.6) * gate(1.1, 0.02, 0.95)
    return mix((0, 1, drive(blow, 3)), (0.005, 0.4, sparks(s, 0.45)), (0.03, 0.3, whine))


SOUNDS: Recipes = {
    "shot_dart": (0.45, _puff),
    "dart_hit": (
        0.45,
        lambda s: mix(
            (0, 0.6, s.click(3000, 0.004)),
            (0, 1, pat(s, 280)),
            (0.03, 0.16, s.swish(4000, 9000, 0.16, 0.1)),
        ),
    ),
    "cloak_on": (
        0.4,
        lambda s: mix((0, 0.5, thump(90, 150, 0.04)), (0, 1, _shimmer(s, 260, 2100, 0.6, 0.45))),
    ),
    "cloak_off": (
        0.4,
        lambda s: mix((0, 1, _shimmer(s, 1800, 240, 0.4, 0.2)), (0.3, 0.5, thump(150, 80, 0.03))),
    ),
    "cloak_fail": (0.5, _fizzle),
    "gadget_arm": (
        0.35,
        lambda s: mix(
            (0, 0.5, s.click(2500, 0.004)),
            (0.01, 0.8, beep(1760, 0.05)),
            (0.06, 1, beep(2637, 0.1)),
        ),
    ),
    "noise_maker": (0.75, _racket),
    "pulse": (0.8, _pulse),
}
