"""A contract's progress, and the tutorial's. Good news rises in D major, and bad news falls."""

from collections.abc import Sequence

from space import Array
from synth import Recipes, Synth, band, beep, gate, glide, mix, thump, tone


def _chime(pitches: Sequence[float], gap: float, ring: float) -> Array:
    """Notes in turn, each with a twin that is just out of tune, which makes it shimmer."""
    twins = (1, 1.0), (1.004, 0.4)
    return mix(
        *(
            (gap * i, level, beep(pitch * ratio, ring))
            for i, pitch in enumerate(pitches)
            for ratio, level in twins
        )
    )


def _won(s: Synth) -> Array:
    swell = gate(2.6, 0.5, 1.8)
    chord = [(0.1, 0.22, tone([p, p], 2.6, 0.35) * swell) for p in (147, 220, 370, 659)]
    return mix(
        (0, 1, _chime((587, 740, 880, 1109, 1175), 0.16, 1.5)),
        (0, 0.1, s.sweep(600, 5000, 0.8, 0.8)),
        (0.64, 0.45, thump(110, 73, 0.2)),
        *chord,
    )


def _siren(_: Synth) -> Array:
    """Two wails from a horn, with their echoes off the towers."""
    wail = [440, 700, 830, 870, 640]
    horn = band(tone([*wail, *wail, 420], 2.7, 1.6) * gate(2.7, 0.1, 0.35), 350, 3200)
    return mix((0, 1, horn), (0.13, 0.35, band(horn, 300, 1800)), (0.3, 0.2, band(horn, 250, 1000)))


SOUNDS: Recipes = {
    "objective": (
        0.45,
        lambda s: mix((0, 1, _chime((587, 880, 1480), 0.11, 0.9)), (0.22, 0.3, beep(294, 0.9))),
    ),
    "mission_won": (0.6, _won),
    "console_beat": (0.2, lambda s: mix((0, 1, beep(1175, 0.05)), (0, 0.3, s.click(2400, 0.003)))),
    "console_done": (
        0.42,
        lambda s: mix((0, 0.6, s.clack(900)), (0.04, 1, _chime((1175, 1760), 0.08, 0.4))),
    ),
    "console_reset": (
        0.42,
        lambda s: mix(
            (0, 0.8, tone([415, 415], 0.12, 1.4)),
            (0.16, 1, glide(311, 130, 0.55)),
            (0.16, 0.4, s.clack(600)),
        ),
    ),
    "siren": (0.7, _siren),
    "lesson": (0.3, lambda s: _chime((880, 1175), 0.09, 0.5)),
    "depart": (
        0.45,
        lambda s: mix(
            (0, 1, s.sweep(250, 4200, 1.2, 0.6)),
            (0, 0.5, glide(147, 294, 1.1)),
            (0.1, 0.3, glide(220, 440, 1.0)),
        ),
    ),
}
