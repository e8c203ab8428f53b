"""Wordless speech, and the helmet radio that guards speak through."""

from collections.abc import Sequence

import numpy as np

from space import Array
from synth import RATE, Synth, band, contour, drive, gate, mix

# The first three formants of a man's vowels, in Hz. "m" is a hum and "@" the vowel of "huh".
_FORMANTS = {
    "a": (750, 1200, 2550),
    "e": (540, 1820, 2500),
    "i": (320, 2200, 2900),
    "o": (500, 860, 2450),
    "u": (340, 820, 2300),
    "@": (600, 1250, 2450),
    "m": (270, 1050, 2250),
}
_BANDWIDTHS = (90, 110, 160)
# What opens a syllable: a band of noise in Hz, and how long it leads the vowel.
_CONSONANTS = {
    "h": (600, 2400, 0.06),
    "k": (1400, 2400, 0.03),
    "t": (2400, 4500, 0.025),
    "s": (2800, 6000, 0.06),
    "b": (250, 900, 0.012),
}


def _vowel(s: Synth, vowels: str, pitches: Sequence[float], seconds: float, rasp: float) -> Array:
    """The harmonics of an unsteady pitch, each as loud as the moving formants make it."""
    jitter, growl = s.noise(seconds, 8, 60), s.noise(seconds, 35, 110)
    pitch = contour(pitches, seconds) * (1 + (0.006 + 0.015 * rasp) * jitter / jitter.std())
    turns = np.cumsum(pitch) / RATE
    order = np.arange(1, 4500 // min(pitches))[:, None]
    response = (1 / order**0.7).astype(complex)
    for keys, width in zip(np.array([_FORMANTS[v] for v in vowels]).T, _BANDWIDTHS):
        centre, heard = contour(keys, seconds), order * pitch
        response = response * centre**2 / (centre**2 - heard**2 + 1j * heard * width)
    voiced = (response * np.exp(2j * np.pi * order * turns)).real.sum(axis=0)
    voiced *= 1 + 0.35 * rasp * growl / growl.std()
    breath = s.noise(seconds, 900, 3200) * (1 + np.cos(2 * np.pi * turns))
    return mix((0, 1, voiced), (0, 0.06 + 0.2 * rasp, breath))


def say(
    s: Synth,
    syllable: str,
    pitches: Sequence[float],
    seconds: float,
    rasp: float = 0,
    fade: float = 0.3,
) -> Array:
    """An optional consonant, then vowels that glide. `fade` is the share spent dying away."""
    vowels = syllable.lstrip("".join(_CONSONANTS))
    voiced = _vowel(s, vowels, pitches, seconds, rasp) * gate(seconds, 0.018, seconds * fade)
    if vowels == syllable:
        return voiced
    low, high, lead = _CONSONANTS[syllable[0]]
    return mix((0, 0.22, s.swish(low, high, lead * 1.4, 0.2)), (lead, 1, voiced))


def radio(s: Synth, speech: Array, strain: float = 1.6) -> Array:
    """A key click, the speech in a narrow overdriven band, and a squelch as the channel closes."""
    seconds = len(speech) / RATE
    carried = mix(
        (0, 0.3, s.click(1900, 0.004)),
        (0.03, 1, drive(band(speech, 380, 3000), strain)),
        (0, 0.02, s.noise(seconds + 0.05, 600, 3400)),
        (seconds + 0.04, 0.2, s.noise(0.05, 1200, 3800) * gate(0.05, 0.003, 0.008)),
        (seconds + 0.09, 0.3, s.click(1500, 0.004)),
    )
    # The silence after it takes the final fade, which would otherwise swallow the squelch.
    return np.pad(band(band(carried, 260, 3600), 200, 4200), (0, len(carried) // 5))
