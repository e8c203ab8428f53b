"""Running, climbing, gliding and landing."""

import numpy as np

from foley import bounces, latch, pat, step
from space import Array
from synth import Recipes, Synth, beep, drive, glide, mix, thump


def crash(s: Synth, weight: float) -> Array:
    """Both feet and then a hand; `weight` deepens the blow and lengthens the grit after it."""
    blow = mix(
        (0, 1, thump(150 / weight**0.5, 58 / weight**0.5, 0.045 * weight)),
        (0, 0.8, s.burst(70, 900 / weight, 0.03 * weight, 0.001)),
        (0, 0.45, s.burst(500, 4500, 0.009)),
    )
    return mix(
        (0, 1, drive(blow, 1.5 + weight)),
        (0.025, 0.45, step(s, 2)),
        (0.11, 0.3, pat(s, 170)),
        (0.06, 0.12, bounces(s.click(1400), 0.07, 3)),
        (0.03, 0.08, s.swish(1500, 7000, 0.25 * weight, 1)),
        (0.01, 0.08 * weight, s.burst(40, 220, 0.07 * weight, 0.02)),
    )


def mass(s: Synth, start: float, end: float, seconds: float) -> Array:
    """A switch and a chord that slides toward the new mass: up for light, down for heavy."""
    return mix(
        (0, 0.35, s.click(end * 2 + 900)),
        (0.01, 1, glide(start, end, seconds)),
        (0.01, 0.4, glide(start * 1.5, end * 1.5, seconds)),
        (0, 0.25, s.sweep(start * 3, end * 3, seconds)),
    )


def wind(s: Synth, seconds: float) -> Array:
    """Rumble, rush and hiss, each gusting a little. Strong gusts would give the repeat away."""
    layers = [(1, 45, 220, 9), (0.9, 250, 1100, 2), (0.35, 900, 2600, 3), (0.12, 2500, 6500, 5)]
    gusting = [
        level * s.cycle(seconds, low, high) * np.exp(0.16 * s.cycle(seconds, 0.6, gusts))
        for level, low, high, gusts in layers
    ]
    return np.asarray(np.sum(gusting, axis=0))


SOUNDS: Recipes = {
    "jump": (0.35, lambda s: mix((0, 1, step(s, 0.8)), (0.02, 0.5, s.swish(400, 2600, 0.22)))),
    "land": (
        0.6,
        lambda s: mix(
            (0, 1, step(s, 2.2)),
            (0.028, 0.6, step(s, 1.2)),
            (0.06, 0.15, s.click(1400)),
            (0.02, 0.2, s.swish(500, 3500, 0.2)),
        ),
    ),
    "footstep": (0.3, lambda s: step(s, 1)),
    "hard_land": (0.75, lambda s: crash(s, 1)),
    "heavy_land": (0.89, lambda s: crash(s, 2.4)),
    "roll": (
        0.4,
        lambda s: mix(
            (0, 0.9, s.burst(70, 450, 0.035, 0.006)),
            (0, 0.7, s.swish(250, 1900, 0.36, 0.6)),
            (0.17, 0.6, s.burst(70, 380, 0.04, 0.015)),
            (0.22, 0.45, s.swish(400, 2800, 0.34, 0.7)),
            (0.42, 0.35, step(s, 1)),
        ),
    ),
    "slide": (
        0.42,
        lambda s: mix(
            (0, 0.6, pat(s, 150)),
            (0, 1, s.sweep(1900, 550, 0.85, 0.08)),
            (0, 0.5, s.swish(90, 500, 0.65, 0.7)),
            (0, 0.35, s.swish(2200, 7500, 0.6, 1)),
        ),
    ),
    "dash": (
        0.55,
        lambda s: mix(
            (0, 0.6, thump(170, 70, 0.03)),
            (0, 1, s.sweep(2400, 420, 0.34, 0.12)),
            (0, 0.3, s.burst(3000, 9000, 0.025, 0.003)),
        ),
    ),
    "wall_touch": (
        0.36,
        lambda s: mix((0, 1, pat(s, 160)), (0.01, 0.35, s.swish(900, 5000, 0.15, 0.9))),
    ),
    "wall_jump": (
        0.5,
        lambda s: mix(
            (0, 1, step(s, 1.4)),
            (0.005, 0.4, s.swish(1300, 6000, 0.08, 1)),
            (0.03, 0.5, s.sweep(450, 1700, 0.28)),
        ),
    ),
    "pull_up": (
        0.38,
        lambda s: mix(
            (0, 0.6, pat(s, 180)),
            (0.01, 0.8, s.swish(350, 2600, 0.34, 0.7)),
            (0.16, 0.15, s.click(1400)),
            (0.29, 0.8, step(s, 0.9)),
        ),
    ),
    "ledge_grip": (
        0.45,
        lambda s: mix(
            (0, 1, pat(s, 230)),
            (0.022, 0.5, pat(s, 320)),
            (0.02, 0.22, s.swish(1800, 7000, 0.12, 1)),
        ),
    ),
    "hover": (
        0.45,
        lambda s: mix(
            (0, 0.4, s.click(2100)),
            (0.01, 0.7, thump(150, 75, 0.03)),
            (0.01, 1, s.sweep(700, 2600, 0.55, 0.2)),
            (0.01, 0.7, s.burst(90, 600, 0.075, 0.02)),
            (0.02, 0.14, glide(700, 1900, 0.5)),
        ),
    ),
    "wings_open": (
        0.62,
        lambda s: mix(
            (0, 0.4, s.clack(1500, 0.01)),
            (0, 0.45, s.sweep(500, 2400, 0.19, 0.75)),
            (0.15, 1, drive(s.burst(110, 1900, 0.028, 0.001), 2)),
            (0.15, 0.6, thump(170, 75, 0.035)),
            (0.17, 0.25, s.flutter(26, 0.35)),
        ),
    ),
    "wings_close": (
        0.45,
        lambda s: mix(
            (0, 0.45, s.click(1900)),
            (0, 0.6, s.flutter(22, 0.25)),
            (0, 0.45, s.sweep(2000, 500, 0.25)),
            (0.19, 1, latch(s, 0.04, 1050, 0.012)),
        ),
    ),
    "wings_weak": (
        0.42,
        lambda s: mix(
            (0, 0.6, beep(622, 0.11)),
            (0.13, 0.6, beep(466, 0.11)),
            (0.26, 0.7, glide(370, 110, 0.5)),
            (0.05, 1, s.flutter(13, 0.8)),
        ),
    ),
    "boost": (
        0.68,
        lambda s: mix(
            (0, 0.8, drive(thump(190, 60, 0.06), 2)),
            (0, 1, s.sweep(450, 3800, 0.85, 0.18)),
            (0, 0.3, glide(294, 1175, 0.5)),
            (0.05, 0.2, beep(1175, 0.3)),
            (0.12, 0.2, beep(1760, 0.45)),
        ),
    ),
    "grapple_hook": (
        0.6,
        lambda s: mix(
            (0, 0.55, pat(s, 280)),
            (0, 0.45, s.sweep(1400, 5000, 0.09)),
            (0.06, 1, s.clack(1300)),
            (0.06, 0.3, s.ring(1750, 0.05)),
            (0.07, 0.3, glide(150, 260, 0.3)),
        ),
    ),
    "grapple_release": (
        0.4,
        lambda s: mix(
            (0, 1, s.clack(1700, 0.009)),
            (0.005, 0.35, glide(300, 130, 0.16)),
            (0.01, 0.55, s.sweep(4000, 1100, 0.22, 0.15)),
        ),
    ),
    "grapple_miss": (
        0.32,
        lambda s: mix(
            (0, 0.6, pat(s, 280)),
            (0, 0.5, s.sweep(5500, 1500, 0.36, 0.1)),
            (0.01, 0.25, glide(900, 180, 0.3)),
            (0.03, 1, s.swish(2200, 9000, 0.34, 1) * np.abs(s.noise(0.34, 15, 90))),
        ),
    ),
    "mass_default": (
        0.32,
        lambda s: mix((0, 1, mass(s, 392, 392, 0.14)), (0.11, 0.8, glide(392, 392, 0.2))),
    ),
    "mass_light": (0.32, lambda s: mass(s, 392, 1175, 0.38)),
    "mass_heavy": (
        0.5,
        lambda s: mix((0, 0.7, mass(s, 392, 82, 0.38)), (0.17, 1, drive(thump(130, 52, 0.05), 2))),
    ),
}

LOOPS: Recipes = {"wind": (0.6, lambda s: wind(s, 4))}
