"""Guns, their handling, and the targets that they hit."""

from foley import bounces, latch, motor, pat
from space import Array
from synth import Recipes, Synth, beep, drive, mix, thump


def shot(s: Synth, weight: float, cycle: float, tail: float) -> Array:
    """`weight` lowers and lengthens the blast; the action closes after `cycle` seconds."""
    blast = mix(
        (0, 1.2, s.burst(1800, 15_000, 0.004 * weight)),
        (0, 1.0, s.burst(350 / weight, 4200, 0.016 * weight)),
        (0.001, 0.9, s.burst(80, 750 / weight, 0.03 * weight)),
        (0, 0.75, thump(230 / weight, 62 / weight**0.5, 0.03 * weight)),
    )
    return mix(
        (0, 1, drive(blast, 4)),
        (0.018, 0.16, s.click(2300 / weight, 0.015)),
        (cycle, 0.26, s.clack(1500 / weight**0.5)),
        (0.012, 0.2 + 0.05 * weight, s.tail(tail, 4500)),
    )


def suppressed_shot(s: Synth) -> Array:
    puff = mix(
        (0, 0.6, s.burst(2500, 10_000, 0.0025)),
        (0, 1, s.burst(220, 1700, 0.014, 0.0008)),
        (0, 0.8, thump(260, 90, 0.018)),
    )
    return mix(
        (0, 1, drive(puff, 2.5)),
        (0.004, 0.2, s.burst(3000, 8000, 0.03, 0.004)),
        (0.012, 0.35, s.click(1900, 0.012)),
        (0.043, 0.5, s.clack(1250, 0.016)),
        (0.01, 0.09, s.tail(0.45, 2600)),
    )


SOUNDS: Recipes = {
    "shot_pistol": (0.89, lambda s: shot(s, 1, 0.055, 1)),
    "shot_smg": (0.7, suppressed_shot),
    "shot_rifle": (0.89, lambda s: shot(s, 1.35, 0.065, 1.3)),
    "shot_marksman": (0.89, lambda s: shot(s, 2, 0.09, 2)),
    "dry_fire": (0.45, lambda s: mix((0, 0.4, s.click(3300)), (0.012, 1, s.click(1700, 0.014)))),
    "magazine_enter": (
        0.4,
        lambda s: mix((0, 1, s.clack(1050, 0.009)), (0.005, 0.4, s.swish(1100, 5500, 0.12, 0.8))),
    ),
    "magazine_seat": (
        0.75,
        lambda s: mix(
            (0, 0.8, pat(s, 190)), (0.004, 1, s.clack(900)), (0.034, 0.7, s.click(2400, 0.016))
        ),
    ),
    "magazine_release": (
        0.45,
        lambda s: mix((0, 0.6, s.click(2700)), (0.022, 1, s.clack(1700, 0.01))),
    ),
    "magazine_out": (
        0.38,
        lambda s: mix((0, 1, s.swish(900, 5000, 0.14, 0.8)), (0.115, 0.6, s.click(1500, 0.018))),
    ),
    "handle_pull": (
        0.6,
        lambda s: mix((0, 1, latch(s, 0.075, 1450, 0.014, 0.4)), (0.02, 0.08, s.ring(620, 0.045))),
    ),
    "handle_release": (
        0.8,
        lambda s: mix((0, 1, latch(s, 0.028, 980, 0.028)), (0.03, 0.12, s.ring(1900, 0.06))),
    ),
    "slide_lock": (0.6, lambda s: mix((0, 1, s.clack(1850, 0.022)), (0, 0.2, s.ring(2900, 0.045)))),
    "fire_mode": (0.38, lambda s: mix((0, 0.45, s.click(3600, 0.004)), (0.026, 1, s.click(2300)))),
    "grab": (
        0.42,
        lambda s: mix(
            (0, 1, pat(s, 210)), (0.018, 0.25, s.click(1500)), (0, 0.2, s.swish(900, 4500, 0.1))
        ),
    ),
    "drop": (0.25, lambda s: mix((0, 1, s.swish(500, 3200, 0.11)), (0.02, 0.45, s.click(1300)))),
    "pull": (
        0.4,
        lambda s: mix(
            (0, 1, s.swish(280, 1300, 0.24, 0.1)),
            (0.07, 0.55, s.swish(1200, 4500, 0.2, 0.1)),
            (0, 0.2, motor(s, 0.22)),
        ),
    ),
    "holster": (
        0.5,
        lambda s: mix(
            (0, 0.4, s.swish(500, 3500, 0.12)),
            (0.08, 1, pat(s, 170)),
            (0.09, 0.8, s.clack(1150, 0.01)),
        ),
    ),
    "pouch_draw": (
        0.38,
        lambda s: mix(
            (0, 0.6, s.click(1250)),
            (0, 1, s.swish(900, 6000, 0.17, 0.9)),
            (0.13, 0.3, s.click(2600)),
        ),
    ),
    "pouch_return": (
        0.38,
        lambda s: mix((0, 0.55, s.swish(700, 4500, 0.13, 0.9)), (0.1, 1, pat(s, 180))),
    ),
    "refill": (
        0.55,
        lambda s: mix(
            *((0.05 * i, 0.7, s.clack(1200 + 160 * i, 0.012)) for i in range(4)),
            (0.2, 0.4, beep(1175, 0.1)),
            (0.28, 0.4, beep(1760, 0.22)),
        ),
    ),
    "refused": (0.3, lambda s: mix((0, 1, beep(311, 0.09)), (0.1, 1, beep(233, 0.15)))),
    "casing": (0.3, lambda s: bounces(s.click(3900, 0.05), 0.12, 5)),
    "clatter": (
        0.6,
        lambda s: mix(
            (0, 1, bounces(s.clack(720, 0.022), 0.11, 4)),
            (0.04, 0.4, bounces(s.click(1700, 0.015), 0.09, 4)),
        ),
    ),
    "impact": (
        0.65,
        lambda s: mix(
            (0, 1, drive(s.burst(700, 9000, 0.007), 2)),
            (0, 0.7, pat(s, 240)),
            (0.02, 0.13, s.swish(2200, 9000, 0.24, 1)),
        ),
    ),
    "target_hit": (
        0.75,
        lambda s: mix(
            (0, 1, s.burst(900, 10_000, 0.004)),
            (0, 0.9, s.ring(760, 0.14, 18)),
            (0, 0.4, thump(330, 190, 0.02)),
        ),
    ),
    "target_fall": (
        0.7,
        lambda s: mix(
            (0, 1, bounces(s.clack(420, 0.04), 0.13, 3)), (0, 0.6, s.ring(210, 0.12, 24))
        ),
    ),
    "target_rise": (0.45, lambda s: mix((0, 0.45, motor(s, 0.36)), (0.32, 1, s.clack(620, 0.03)))),
}
