"""Blows and rounds landing, and the player being hit."""

from foley import bounces, pat
from space import Array
from synth import Recipes, Synth, band, drive, glide, mix, thump, tone
from voice import say


def thud(s: Synth, weight: float) -> Array:
    """Something striking a body; `weight` deepens and lengthens it."""
    layers = mix(
        (0, 1, thump(190 / weight**0.5, 68 / weight**0.5, 0.03 * weight)),
        (0, 0.9, s.burst(120, 1300 / weight, 0.018 * weight, 0.001)),
    )
    return drive(layers, 2.5)


def shards(s: Synth, count: int, seconds: float) -> Array:
    """Splinters that land thickly at first and then thin out."""
    pieces = []
    for share in s.random.random(count) ** 1.8:
        piece = s.ring(s.random.uniform(2200, 7500), s.random.uniform(0.012, 0.05), 5)
        pieces.append((share * seconds, s.random.uniform(0.4, 1) * (1 - 0.8 * share), piece))
    return mix(*pieces)


def heartbeat() -> Array:
    return mix((0, 1, drive(thump(95, 50, 0.04), 2)), (0.19, 0.7, drive(thump(110, 56, 0.03), 2)))


SOUNDS: Recipes = {
    "blow": (
        0.78,
        lambda s: mix(
            (0, 1, thud(s, 1)),
            (0, 0.6, s.burst(900, 5000, 0.006)),
            (0.012, 0.2, s.clack(640, 0.012)),
            (0.02, 0.12, s.swish(500, 3000, 0.16, 0.8)),
        ),
    ),
    "takedown": (
        0.5,
        lambda s: mix(
            (0, 0.9, pat(s, 130)),
            (0, 0.4, s.swish(250, 1800, 0.26, 0.9)),
            (0.08, 0.6, band(say(s, "mum", (150, 180, 135, 90), 0.34, 0.7, 0.6), 90, 600)),
            (0.24, 1, band(thud(s, 1.3), 40, 450)),
            (0.3, 0.25, s.swish(200, 1300, 0.38, 0.8)),
        ),
    ),
    "body_hit": (
        0.7,
        lambda s: mix(
            (0, 1, s.clack(820, 0.011)),
            (0, 0.6, s.burst(1500, 8000, 0.003)),
            (0.002, 0.85, thud(s, 0.7)),
        ),
    ),
    "glass_hit": (
        0.62,
        lambda s: mix(
            (0, 1, drive(s.burst(1800, 13_000, 0.005), 2)),
            (0, 0.55, s.ring(2500, 0.045)),
            (0, 0.3, thump(420, 260, 0.015)),
            (0.015, 0.25, shards(s, 6, 0.12)),
        ),
    ),
    "glass_break": (
        0.82,
        lambda s: mix(
            (0, 1, drive(s.burst(900, 13_000, 0.02), 3)),
            (0, 0.5, thump(260, 120, 0.03)),
            (0, 0.4, s.ring(1350, 0.07)),
            (0.01, 0.35, s.burst(3000, 12_000, 0.12, 0.01)),
            (0.01, 0.7, shards(s, 50, 0.5)),
            (0.42, 0.5, shards(s, 45, 0.7)),
            (0.5, 0.2, bounces(s.click(3100, 0.03), 0.15, 4)),
        ),
    ),
    "round_pass": (
        0.7,
        lambda s: mix(
            (0, 1, drive(s.burst(2000, 15_000, 0.0025), 4)),
            (0.002, 0.45, s.sweep(5200, 900, 0.17, 0.1)),
            (0.002, 0.14, glide(2900, 800, 0.13)),
        ),
    ),
    "player_hurt": (
        0.8,
        lambda s: mix(
            (0, 1, thud(s, 1.7)),
            (0, 0.55, s.burst(700, 5000, 0.008)),
            (0.03, 0.25, s.sweep(1500, 500, 0.25, 0.15)),
            (0.02, 0.06, glide(3300, 3200, 0.45)),
        ),
    ),
    "player_down": (
        0.85,
        lambda s: mix(
            (0, 1, thud(s, 3)),
            (0.02, 0.35, tone((392, 247, 147, 98, 65), 1.1, 0.8, 0.8)),
            (0.02, 0.05, glide(3300, 3100, 1.6)),
            (0.65, 0.6, heartbeat()),
            (1.4, 0.45, heartbeat()),
        ),
    ),
}
