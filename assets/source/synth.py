"""The building blocks of the sounds: shaped noise, struck metal, thumps and echoes."""

import zlib
from collections.abc import Callable, Sequence

import numpy as np

from space import Array, smoothstep

RATE = 48_000


def times(seconds: float) -> Array:
    return np.arange(round(seconds * RATE)) / RATE


def mix(*layers: tuple[float, float, Array]) -> Array:
    """Sums layers given as (start in seconds, peak level, signal)."""
    out = np.zeros(max(round(start * RATE) + len(signal) for start, _, signal in layers))
    for start, level, signal in layers:
        first = round(start * RATE)
        out[first : first + len(signal)] += signal * level / np.abs(signal).max()
    return out


def band(signal: Array, low: float, high: float) -> Array:
    """A causal band-pass, so that nothing rings ahead of a transient."""
    size = len(signal) + RATE // 4
    s = 1j * np.fft.rfftfreq(size, 1 / RATE)
    response = (s / low) ** 2 / (1 + 1.414 * s / low + (s / low) ** 2)
    response /= 1 + 1.414 * s / high + (s / high) ** 2
    return np.fft.irfft(np.fft.rfft(signal, size) * response, size)[: len(signal)]


def drive(signal: Array, amount: float) -> Array:
    """Soft saturation, which is what makes a short sound read as a loud one."""
    return np.asarray(np.tanh(signal * amount / np.abs(signal).max()))


def thump(start: float, end: float, decay: float) -> Array:
    """A sine whose pitch falls from `start` to `end` Hz as it dies."""
    t = times(decay * 8)
    pitch = end + (start - end) * np.exp(-t / (decay * 0.5))
    return np.asarray(np.sin(2 * np.pi * np.cumsum(pitch) / RATE) * np.exp(-t / decay))


def beep(pitch: float, seconds: float) -> Array:
    t = times(seconds)
    tone = np.sin(2 * np.pi * pitch * t) + 0.25 * np.sin(6 * np.pi * pitch * t)
    return np.asarray(tone * np.minimum(t / 0.003, 1) * (1 - t / seconds) ** 1.5)


def glide(start: float, end: float, seconds: float) -> Array:
    """A soft tone that slides from `start` to `end` Hz."""
    t = times(seconds)
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, len(t))) / RATE
    tone = np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.12 * np.sin(3 * phase)
    return np.asarray(tone * np.minimum(t / 0.015, 1) * (1 - t / seconds))


def contour(keys: Sequence[float] | Array, seconds: float) -> Array:
    """A value for every sample, passing through evenly spaced keys."""
    return np.asarray(np.interp(times(seconds), np.linspace(0, seconds, len(keys)), keys))


def gate(seconds: float, attack: float, release: float) -> Array:
    t = times(seconds)
    return smoothstep(0, attack, t) * smoothstep(0, release, seconds - t)


def tone(pitches: Sequence[float], seconds: float, buzz: float = 1, release: float = 0.02) -> Array:
    """A held electronic note that follows a contour in Hz; `buzz` brightens it."""
    phase = 2 * np.pi * np.cumsum(contour(pitches, seconds)) / RATE
    return np.asarray(np.sin(phase + buzz * np.sin(2 * phase)) * gate(seconds, 0.006, release))


class Synth:
    """Seeded by name, so that editing one sound leaves the others as they are."""

    def __init__(self, name: str) -> None:
        self.random = np.random.default_rng(zlib.crc32(name.encode()))

    def noise(self, seconds: float, low: float, high: float) -> Array:
        return band(self.random.normal(size=len(times(seconds))), low, high)

    def burst(self, low: float, high: float, decay: float, attack: float = 0.0001) -> Array:
        t = times(decay * 8)
        envelope = np.exp(-t / decay) * (1 - np.exp(-t / attack))
        return np.asarray(self.noise(decay * 8, low, high) * envelope)

    def swish(self, low: float, high: float, seconds: float, grain: float = 0.5) -> Array:
        """Noise that swells and fades; `grain` roughens it into cloth or a scrape."""
        roughness = self.noise(seconds, 25, 260)
        envelope = np.sin(np.pi * times(seconds) / seconds) ** 1.5
        envelope *= 1 - grain + grain * np.abs(roughness) / roughness.std()
        return np.asarray(self.noise(seconds, low, high) * envelope)

    def sweep(self, start: float, end: float, seconds: float, crest: float = 0.3) -> Array:
        """Air whose pitch moves from `start` to `end` Hz, loudest at the share `crest` of it."""
        t = times(seconds) / seconds
        out = np.zeros(len(t))
        for place, pitch in zip(np.linspace(0, 1, 7), np.geomspace(start, end, 7)):
            layer = self.noise(seconds, pitch * 0.7, pitch * 1.5)
            out += layer / layer.std() * np.exp(-(((t - place) * 6) ** 2))
        return np.asarray(out * np.minimum(t / crest, (1 - t) / (1 - crest)) ** 1.5)

    def flutter(self, rate: float, seconds: float) -> Array:
        """Loose cloth that flaps about `rate` times a second."""
        wander = self.noise(seconds, 2, 12)
        phase = np.pi * np.cumsum(rate * (1 + 0.2 * wander / wander.std())) / RATE
        return np.asarray(self.swish(220, 2800, seconds) * (0.2 + np.sin(phase) ** 4))

    def cycle(self, seconds: float, low: float, high: float) -> Array:
        """Noise of unit deviation whose end runs on into its start."""
        count = len(times(seconds))
        pitch = np.fft.rfftfreq(count, 1 / RATE)
        level = (pitch / low) ** 2 / np.sqrt((1 + (pitch / low) ** 4) * (1 + (pitch / high) ** 4))
        out = np.fft.irfft(level * np.exp(2j * np.pi * self.random.random(len(pitch))), count)
        return np.asarray(out / out.std())

    def ring(self, pitch: float, decay: float, modes: int = 14) -> Array:
        """Struck metal: inharmonic partials, the high ones dying first."""
        t = times(decay * 7)
        ratios = np.cumsum(np.r_[1, self.random.uniform(0.17, 0.75, modes - 1)])
        ratios = ratios[ratios * pitch < 17_000][:, None]
        levels = self.random.uniform(0.4, 1, ratios.shape) / ratios**0.6
        levels *= self.random.choice([-1, 1], ratios.shape)
        partials = np.sin(2 * np.pi * pitch * ratios * t) * np.exp(-t * ratios**0.6 / decay)
        return np.asarray((levels * partials).sum(axis=0))

    def click(self, pitch: float, decay: float = 0.008) -> Array:
        return mix((0, 1, self.burst(pitch, 12_000, 0.0014)), (0, 0.7, self.ring(pitch, decay)))

    def clack(self, pitch: float, decay: float = 0.02) -> Array:
        """Heavy parts meeting: a click, a bounce, and the body of the gun behind them."""
        layers = mix(
            (0, 1, self.click(pitch, decay)),
            (0.007, 0.45, self.click(pitch * 1.6, decay * 0.6)),
            (0, 0.7, self.burst(220, 1800, decay * 0.6)),
            (0, 0.45, thump(pitch * 0.28, pitch * 0.15, decay * 0.7)),
        )
        return drive(layers, 1.6)

    def tail(self, seconds: float, high: float) -> Array:
        """A report rolling round the rooftops: slaps off near walls, then a darkening wash."""
        slaps = [
            (delay, 0.5 * 0.7**i, self.burst(180, high * 0.8**i, 0.025, 0.003))
            for i, delay in enumerate(np.sort(self.random.uniform(0.06, 0.4, 4)) * seconds)
        ]
        return mix(
            (0, 0.8, self.burst(500, high, seconds / 14, 0.01)),
            (0, 1, self.burst(130, high / 3, seconds / 7, 0.02)),
            (0, 0.7, self.burst(45, 260, seconds / 5.5, 0.03)),
            *slaps,
        )[: round(seconds * RATE)]


# Each sound's peak level and recipe. The levels set the balance between sounds.
Recipes = dict[str, tuple[float, Callable[[Synth], Array]]]
