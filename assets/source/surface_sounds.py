"""Feet and rounds on anything but paving."""

from foley import step
from synth import Recipes, drive, glide, mix, thump

SOUNDS: Recipes = {
    "footstep_metal": (
        0.33,
        lambda s: mix(
            (0, 1, step(s, 0.8)), (0, 0.6, s.ring(240, 0.06, 20)), (0.04, 0.25, s.ring(610, 0.03))
        ),
    ),
    "footstep_panel": (
        0.32,
        lambda s: mix(
            (0, 1, step(s, 0.7)), (0, 0.8, thump(210, 150, 0.03)), (0, 0.3, s.ring(420, 0.012))
        ),
    ),
    "footstep_grass": (
        0.22,
        lambda s: mix((0, 1, s.burst(60, 380, 0.02, 0.004)), (0, 0.6, s.swish(1400, 7000, 0.2, 1))),
    ),
    "footstep_wet": (
        0.32,
        lambda s: mix(
            (0, 1, step(s, 0.9)),
            (0.005, 0.7, s.burst(1200, 8000, 0.03, 0.004)),
            *((s.random.uniform(0.05, 0.2), 0.12, thump(p, p * 1.5, 0.008)) for p in (900, 1500)),
        ),
    ),
    "impact_metal": (
        0.65,
        lambda s: mix(
            (0, 1, drive(s.burst(1200, 11_000, 0.004), 2)),
            (0, 0.8, s.ring(s.random.uniform(900, 1400), 0.06, 18)),
            (0.01, 0.14, glide(s.random.uniform(3200, 4400), 1300, 0.3)),
        ),
    ),
    "impact_soil": (
        0.5,
        lambda s: mix(
            (0, 1, s.burst(90, 900, 0.018, 0.001)),
            (0, 0.6, thump(170, 70, 0.02)),
            (0.02, 0.2, s.swish(1500, 6000, 0.25, 1)),
        ),
    ),
}
