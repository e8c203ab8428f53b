"""A building's defences: its lights, power, trip beams, cameras and alarm."""

from collections.abc import Sequence

import numpy as np

from drone_sounds import sparks
from fight_sounds import shards
from foley import bounces, motor
from space import Array
from synth import Recipes, Synth, band, beep, contour, drive, mix, thump, tone


def _lamp_break(s: Synth) -> Array:
    pop = mix((0, 1, s.burst(500, 9000, 0.006)), (0, 0.8, thump(620, 210, 0.012)))
    return mix(
        (0, 1, drive(pop, 3)), (0.015, 0.4, sparks(s, 0.25)), (0.02, 0.45, shards(s, 14, 0.55))
    )


def _mains(s: Synth, pitches: Sequence[float], levels: Sequence[float], seconds: float) -> Array:
    """A relay, then a hum and its whine, which follow contours of pitch and level."""
    hum = mix(
        (0, 1, tone(pitches, seconds, 2.6)),
        (0, 0.15, tone([pitch * 14 for pitch in pitches], seconds, 0.3)),
    )
    return mix(
        (0, 1, bounces(s.clack(560, 0.022), 0.045, 2)), (0, 0.45, hum * contour(levels, seconds))
    )


def _pips(pitch: float, count: int, gap: float) -> Array:
    """The silence after the last takes the final fade, so that all are level."""
    pips = mix(*((gap * i, 1, tone([pitch], gap * 0.6, 1.2, 0.008)) for i in range(count)))
    return np.pad(pips, (0, len(pips) // 4))


def _horn(notes: Sequence[Sequence[float]], seconds: float, buzz: float) -> Array:
    """Contours in turn from a loudspeaker, each `seconds` long, with an echo off the walls."""
    played = mix(*((seconds * i, 1, tone(n, seconds, buzz, 0.05)) for i, n in enumerate(notes)))
    horn = band(played, 320, 3600)
    return mix((0, 1, horn), (0.11, 0.3, band(horn, 300, 1700)), (0.27, 0.14, band(horn, 250, 900)))


SOUNDS: Recipes = {
    "lamp_break": (0.7, _lamp_break),
    "power_down": (0.65, lambda s: _mains(s, (100, 72, 48, 33, 24), (1, 0.7, 0.4, 0.15, 0), 1.5)),
    "power_up": (0.65, lambda s: _mains(s, (30, 68, 92, 100, 100), (0.1, 0.5, 0.9, 1, 0.3), 1.4)),
    "beam_trip": (
        0.55,
        lambda s: mix((0, 0.8, drive(thump(4200, 700, 0.02), 2)), (0.08, 1, _pips(2093, 2, 0.11))),
    ),
    "camera_suspicious": (
        0.4,
        lambda s: mix(
            (0, 0.4, motor(s, 0.2)),
            (0.17, 0.7, beep(1047, 0.1)),
            (0.29, 1, tone((1245, 1320, 1760), 0.22, 0.4, 0.08)),
        ),
    ),
    "camera_alarm": (0.6, lambda s: mix((0, 0.7, s.click(2200)), (0.02, 1, _pips(1760, 7, 0.095)))),
    "alarm_raise": (
        0.7,
        lambda s: _horn([(p * 0.94, p, p, p * 1.03) for p in (466, 659, 523, 740)], 0.3, 1.6),
    ),
    "alarm_clear": (0.45, lambda s: _horn([(740, 740, 620, 490, 392, 370)], 0.95, 0.6)),
}
