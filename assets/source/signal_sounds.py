"""What the game tells the player."""

from synth import Recipes, beep, glide, mix

SOUNDS: Recipes = {
    "reviving": (0.22, lambda s: mix((0, 1, glide(660, 700, 0.07)), (0, 0.12, s.click(1900)))),
    "revived": (
        0.5,
        lambda s: mix(
            (0, 0.35, s.sweep(400, 2600, 0.45, 0.6)),
            (0, 0.5, glide(196, 392, 0.4)),
            *((0.1 + 0.09 * i, 0.7, beep(p, 0.55)) for i, p in enumerate((587, 784, 988, 1175))),
        ),
    ),
    "checkpoint": (
        0.4,
        lambda s: mix(
            (0, 0.8, beep(784, 0.35)), (0.14, 1, beep(1175, 0.75)), (0.14, 0.4, beep(587, 0.75))
        ),
    ),
    "marker": (
        0.4,
        lambda s: mix(
            (0, 0.3, s.click(3100, 0.004)),
            (0, 1, beep(1568, 0.2)),
            (0, 0.3, beep(2349, 0.1)),
            (0.17, 0.25, beep(1568, 0.3)),
        ),
    ),
    "panel_press": (0.22, lambda s: mix((0, 0.5, s.click(1700, 0.004)), (0, 1, beep(880, 0.04)))),
}
