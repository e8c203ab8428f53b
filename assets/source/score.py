"""The music's layers. All keep to D, and only the drums have a beat, so any may play together.

The calm two differ in length, and so take half an hour to come round to the same place.
"""

import numpy as np

from looping import hall, stereo, wrap
from space import Array
from synth import Recipes, Synth, band, drive, gate, thump, times

# MIDI note numbers.
CHORDS = (38, 50, 57, 64, 66), (35, 47, 54, 62, 69), (43, 50, 59, 66, 69), (45, 52, 59, 62, 64)
# Each phrase's start in seconds, and its notes.
PHRASES = (1, (81, 78, 76)), (13, (74, 76, 83, 81)), (26.5, (78, 74)), (36, (71, 74, 76, 69))


def hertz(note: int) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def bowed(s: Synth, note: int, seconds: float, overtones: int) -> Array:
    """Two voices a little out of tune, whose overtones come in as the note swells."""
    t, swell = times(seconds), gate(seconds, 0.4 * seconds, 0.5 * seconds)
    out = np.zeros(len(t))
    for detuning in 1 + s.random.uniform(0.0004, 0.002, 2) * [-1, 1]:
        for nth in range(1, overtones + 1):
            phase = 2 * np.pi * (hertz(note) * detuning * nth * t + s.random.random())
            out += np.sin(phase) * swell ** (1 + 0.4 * nth) / nth**1.7
    return out


def bell(note: int) -> Array:
    t = times(5)
    partials = (1, 1, 1.1), (2, 0.22, 0.6), (3.01, 0.1, 0.3), (4.2, 0.05, 0.12)
    tone = sum(
        level * np.sin(2 * np.pi * hertz(note) * ratio * t) * np.exp(-t / decay)
        for ratio, level, decay in partials
    )
    return np.asarray(tone * gate(5, 0.008, 2))


def pad(s: Synth) -> Array:
    notes = [
        (10 * bar + 0.6 * nth, 0.85**nth, bowed(s, note, 16, 4))
        for bar, chord in enumerate(CHORDS)
        for nth, note in enumerate(chord)
    ]
    dry = wrap(40, *notes)
    return stereo(lambda: hall(s, dry, 5, 2000, 0.45))


def bells(s: Synth) -> Array:
    notes = [
        (start + 1.3 * nth + s.random.uniform(0, 0.15), 0.86**nth, bell(note))
        for start, phrase in PHRASES
        for nth, note in enumerate(phrase)
    ]
    dry = wrap(47, *notes)
    return stereo(lambda: hall(s, dry, 6, 3500, 0.45))


def unease(s: Synth) -> Array:
    """A low D, with the semitone above it coming and going."""
    drone = [(6 * nth, 1.0, bowed(s, note, 12, 8)) for nth in range(3) for note in (38, 45)]
    rubs = [(at, 0.4, bowed(s, note, 8, 3)) for at, note in ((0, 62), (2, 63), (9, 69), (11, 70))]
    dry = wrap(18, *drone, *rubs)
    return stereo(lambda: hall(s, dry, 4, 2200, 0.4))


def drums(s: Synth) -> Array:
    """Four bars at 96 beats a minute. It is kept low, so that shots and calls come through."""
    tick = 60 / 96 / 4
    hits = []
    for nth, stroke in enumerate("B..b..B...t.b..." * 3 + "B..b..B.t.t.btt."):
        if stroke in "Bb":
            hits.append((nth * tick, 1 if stroke == "B" else 0.6, drive(thump(120, 49, 0.11), 1.6)))
        if stroke != ".":
            hits.append((nth * tick, 0.3, s.burst(150, 1100, 0.025, 0.001)))
        if stroke == "t":
            hits.append((nth * tick, 0.5, thump(220, 147, 0.06)))
        if nth % 2 == 0:
            pitch = hertz(51 if nth >= 56 else 50)
            pluck = band(drive(thump(pitch, pitch, 0.05), 5), 90, 900)
            hits.append((nth * tick, 0.22 if nth % 8 else 0.32, pluck))
    dry = wrap(64 * tick, *hits)
    return stereo(lambda: hall(s, dry, 1.6, 1800, 0.22))


LOOPS: Recipes = {
    "score_pad": (0.6, pad),
    "score_bells": (0.6, bells),
    "score_unease": (0.6, unease),
    "score_drums": (0.7, drums),
}
