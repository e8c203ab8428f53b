"""Building blocks of loops. Time wraps, so whatever rings past the end is heard at the start."""

from collections.abc import Callable

import numpy as np

from space import Array
from synth import RATE, Synth, times


def wrap(seconds: float, *layers: tuple[float, float, Array]) -> Array:
    """Sums layers given as (start in seconds, peak level, signal)."""
    out = np.zeros(round(seconds * RATE))
    for start, level, signal in layers:
        places = (round(start * RATE) + np.arange(len(signal))) % len(out)
        out[places] += signal * level / np.abs(signal).max()
    return out


def hall(s: Synth, signal: Array, seconds: float, high: float, wet: float) -> Array:
    """Reverberation that dies away over `seconds`."""
    t = times(seconds)
    response = s.noise(seconds, 90, high) * np.exp(-6 * t / seconds) * (1 - np.exp(-t / 0.02))
    spectrum = np.fft.rfft(signal) * np.fft.rfft(response, len(signal))
    echo = np.fft.irfft(spectrum, len(signal))
    return np.asarray((1 - wet) * signal + wet * echo * signal.std() / echo.std())


def stereo(make: Callable[[], Array]) -> Array:
    """Makes it once for each ear, at one level."""
    return np.stack([ear / ear.std() for ear in (make(), make())], axis=1)
