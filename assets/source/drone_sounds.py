"""The drone. Its calls have the contours and rhythms of a guard's, in electronic tones."""

from collections.abc import Sequence

import numpy as np

from foley import bounces, motor
from space import Array
from synth import Recipes, Synth, contour, drive, mix, thump, times, tone


def chirp(pitches: Sequence[float], seconds: float, buzz: float = 1, fade: float = 0.02) -> Array:
    """Two detuned notes over their octave below, with a fast warble."""
    notes = [
        (0, level, tone([pitch * ratio for pitch in pitches], seconds, buzz, fade))
        for level, ratio in ((1, 1), (0.3, 1.012), (0.4, 0.5))
    ]
    return np.asarray(mix(*notes) * (1 + 0.25 * np.sin(2 * np.pi * 48 * times(seconds))))


def search(_: Synth) -> Array:
    """The silence after the last note takes the final fade, so that all three are level."""
    pips = mix(*((0.23 * i, 1, chirp([784], 0.1)) for i in range(3)))
    return np.pad(pips, (0, len(pips) // 4))


def sparks(s: Synth, seconds: float) -> Array:
    crackle = s.noise(seconds, 1800, 9000) * s.noise(seconds, 20, 160) ** 2
    return np.asarray(drive(crackle, 3) * contour((1, 0.4, 0), seconds))


def hum(s: Synth, seconds: float) -> Array:
    """Four rotors that beat against each other. Each turns a whole number of times."""
    out = 0.35 * s.cycle(seconds, 500, 3200) + 0.3 * s.cycle(seconds, 70, 300)
    for pitch in 164, 167.5, 173, 178.5:
        phase = 2 * np.pi * round(pitch * seconds) * times(seconds) / seconds
        phase += 0.06 * s.cycle(seconds, 1, 3)
        for order in range(1, 15):
            out += np.sin(order * phase + s.random.uniform(0, 2 * np.pi)) / order**0.9
    return out


SOUNDS: Recipes = {
    "drone_suspicious": (0.45, lambda s: chirp((520, 535, 640, 900, 1300, 1400), 0.48)),
    "drone_search": (0.45, search),
    "drone_alarm": (
        0.75,
        lambda s: mix(
            (0, 1, drive(chirp((900, 1750, 1700, 1300), 0.22, 2.2), 2.5)),
            *((0.28 + 0.12 * i, 0.9, chirp([(1661, 1245)[i % 2]], 0.12, 1.3)) for i in range(5)),
        ),
    ),
    "drone_calm": (0.35, lambda s: chirp((880, 760, 580, 440, 360, 330), 0.85, 0.5, 0.45)),
    "drone_hurt": (
        0.65,
        lambda s: mix(
            (0, 1, s.clack(1350)),
            (0, 0.4, s.ring(980, 0.04)),
            (0.01, 0.5, sparks(s, 0.2)),
            (0.03, 0.45, chirp((1500, 600, 1200, 450, 800), 0.18, 2.5)),
        ),
    ),
    "drone_die": (
        0.8,
        lambda s: mix(
            (0, 1, drive(mix((0, 1, s.burst(200, 7000, 0.03)), (0, 1, thump(210, 60, 0.05))), 3)),
            (0.02, 0.45, sparks(s, 0.8)),
            (0.04, 0.45, chirp((1300, 620, 330, 190, 110, 70), 1.2, 2.5, 0.8)),
            (0.1, 0.25, bounces(s.click(1500, 0.02), 0.16, 4)),
        ),
    ),
    "drone_aim": (
        0.55,
        lambda s: mix(
            (0, 0.5, motor(s, 0.16)),
            (0.13, 0.7, s.click(2100)),
            *((t, 0.7, chirp([950 + 130 * i], 0.04)) for i, t in enumerate((0.17, 0.25, 0.315))),
            (0.37, 1, chirp((1350, 1650, 2150), 0.23)),
        ),
    ),
    "shot_drone": (
        0.78,
        lambda s: mix(
            (0, 1, drive(mix((0, 1, s.burst(600, 9000, 0.009)), (0, 1, thump(300, 95, 0.02))), 4)),
            (0, 0.5, drive(thump(3400, 420, 0.035), 2)),
            (0.035, 0.2, s.click(2700)),
            (0.01, 0.14, s.tail(0.6, 5200)),
        ),
    ),
}

LOOPS: Recipes = {"drone_hum": (0.45, lambda s: hum(s, 2))}
