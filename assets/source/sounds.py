"""Writes every sound as a 48 kHz mono 16-bit WAV."""

import wave
from pathlib import Path

import numpy as np

import drone_sounds
import fight_sounds
import guard_sounds
import gun_sounds
import mission_sounds
import movement_sounds
import signal_sounds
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
)
# Sounds that repeat. They are periodic as made, so they are neither filtered nor faded.
LOOPS = movement_sounds.LOOPS | drone_sounds.LOOPS


def quantise(signal: Array, peak: float) -> Array:
    return np.asarray(np.round(signal * peak * 32767 / np.abs(signal).max()), dtype="<i2")


def master_loop(signal: Array, peak: float) -> Array:
    """Starts the loop where it is nearest to silence, so that its first play does not click."""
    out = signal - signal.mean()
    return quantise(np.roll(out, -np.argmin(np.abs(out) + np.abs(np.roll(out, 1)))), peak)


def master(signal: Array, peak: float) -> Array:
    """Removes any offset and fades both ends to zero, so that playback never clicks."""
    out = band(signal, 22, 18_000)
    index = np.arange(len(out))
    out *= smoothstep(0, 8, index) * smoothstep(0, len(out) * 0.2, index[::-1])
    return quantise(out, peak)


def write() -> None:
    OUTPUT.mkdir(exist_ok=True)
    for name, (peak, recipe) in (SOUNDS | LOOPS).items():
        finish = master_loop if name in LOOPS else master
        with wave.open(str(OUTPUT / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(finish(recipe(Synth(name)), peak).tobytes())
