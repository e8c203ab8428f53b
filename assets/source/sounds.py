"""Writes every sound as a 16-bit WAV."""

import wave
from pathlib import Path

import numpy as np

import ambient_sounds
import drone_sounds
import effort_sounds
import fight_sounds
import gadget_sounds
import guard_sounds
import gun_sounds
import mechanism_sounds
import mission_sounds
import movement_sounds
import score
import security_sounds
import signal_sounds
import surface_sounds
import thing_sounds
from space import Array, smoothstep
from synth import RATE, Synth, band

OUTPUT = Path(__file__).resolve().parent.parent / "sounds"

SOUNDS = (
    gun_sounds.SOUNDS
    | movement_sounds.SOUNDS
    | guard_sounds.SOUNDS
    | drone_sounds.SOUNDS
    | fight_sounds.SOUNDS
    | signal_sounds.SOUNDS
    | mission_sounds.SOUNDS
    | surface_sounds.SOUNDS
    | thing_sounds.SOUNDS
    | mechanism_sounds.SOUNDS
    | effort_sounds.SOUNDS
    | gadget_sounds.SOUNDS
    | security_sounds.SOUNDS
)
# Sounds that repeat. They are periodic as made, so they are neither filtered nor faded.
LOOPS = movement_sounds.LOOPS | drone_sounds.LOOPS | ambient_sounds.LOOPS | score.LOOPS
# Long loops with no highs take less room at a lower rate.
RATES = {"rain": 32_000, "traffic": 12_000} | dict.fromkeys(score.LOOPS, 12_000)
# What is heard most often is made several times over, from other seeds.
OFTEN = "footstep", "impact", "shot_", "casing", "guard_step", "round_pass", "body_hit"
TAKES = "", ".2", ".3"


def quantise(signal: Array, peak: float) -> Array:
    return np.asarray(np.round(signal * peak * 32767 / np.abs(signal).max()), dtype="<i2")


def master_loop(signal: Array, peak: float, rate: int) -> Array:
    """Starts the loop where it is nearest to silence, so that its first play does not click."""
    spectrum = np.fft.rfft(signal - signal.mean(axis=0), axis=0)
    out = np.fft.irfft(spectrum, len(signal) * rate // RATE, axis=0)
    level = np.abs(out).reshape(len(out), -1).sum(axis=1)
    return quantise(np.roll(out, -np.argmin(level + np.roll(level, 1)), axis=0), peak)


def master(signal: Array, peak: float) -> Array:
    """Removes any offset and fades both ends to zero, so that playback never clicks."""
    out = band(signal, 22, 18_000)
    index = np.arange(len(out))
    out *= smoothstep(0, 8, index) * smoothstep(0, len(out) * 0.2, index[::-1])
    return quantise(out, peak)


def save(name: str, samples: Array, rate: int) -> None:
    with wave.open(str(OUTPUT / f"{name}.wav"), "wb") as file:
        file.setnchannels(samples.ndim)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(samples.tobytes())


def write() -> None:
    OUTPUT.mkdir(exist_ok=True)
    for name, (peak, recipe) in SOUNDS.items():
        for take in TAKES if name.startswith(OFTEN) else TAKES[:1]:
            save(name + take, master(recipe(Synth(name + take)), peak), RATE)
    for name, (peak, recipe) in LOOPS.items():
        rate = RATES.get(name, RATE)
        save(name, master_loop(recipe(Synth(name)), peak, rate), rate)
