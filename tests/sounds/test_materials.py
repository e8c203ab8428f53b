"""A listener can tell what a thing is made of from its knock."""

import wave
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

SOUNDS = Path(__file__).parents[2] / "assets/sounds"
MATERIALS = "glass", "ceramic", "metal", "plastic", "wood", "paper"


def measure(name: str) -> tuple[float, float]:
    """The centre of a sound's spectrum in Hz, and the seconds that hold 99% of its energy."""
    with wave.open(str(SOUNDS / f"{name}.wav")) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        rate = file.getframerate()
    power = np.abs(np.fft.rfft(samples)) ** 2
    pitch = np.average(np.fft.rfftfreq(len(samples), 1 / rate), weights=power)
    energy = np.cumsum(samples**2)
    return float(pitch), float(np.searchsorted(energy, 0.99 * energy[-1]) / rate)


@pytest.mark.parametrize(("one", "other"), list(combinations(MATERIALS, 2)))
def test_two_materials_differ_in_pitch_or_decay(one: str, other: str) -> None:
    ratios = np.divide(measure(f"knock_{one}"), measure(f"knock_{other}"))
    assert np.abs(np.log(ratios)).max() > np.log(1.4)


def test_a_bottle_breaks_more_briefly_than_a_pane_and_higher_than_a_plate() -> None:
    pitch, seconds = measure("break_glass")
    assert seconds < measure("glass_break")[1] / 2
    assert pitch > measure("break_ceramic")[0] * 1.4
