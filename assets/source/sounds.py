"""Writes every sound as a 48 kHz mono 16-bit WAV."""

import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np

from space import Array, smoothstep
from synth import RATE, Synth, band, beep, drive, glide, mix, thump

OUTPUT = Path(__file__).resolve().parent.parent / "sounds"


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


def bounces(strike: Array, gap: float, count: int) -> Array:
    """Each bounce comes sooner, quieter and duller than the last."""
    starts = np.cumsum([0, *(gap * 0.66**i for i in range(count - 1))])
    return mix(*((t, 0.58**i, band(strike, 60, 14_000 * 0.8**i)) for i, t in enumerate(starts)))


def step(s: Synth, weight: float) -> Array:
    return mix(
        (0, 0.8, thump(130, 62, 0.016 * weight)),
        (0, 1, s.burst(110, 1100, 0.012 * weight, 0.001)),
        (0.04, 0.45, s.burst(260, 2300, 0.012, 0.002)),
        (0.004, 0.13, s.swish(2200, 7500, 0.11, 1)),
    )


def pat(s: Synth, pitch: float) -> Array:
    """A glove or a pouch meeting something hard."""
    return mix((0, 1, s.burst(pitch, pitch * 9, 0.011, 0.001)), (0, 0.7, thump(pitch, 95, 0.014)))


def latch(s: Synth, travel: float, pitch: float, decay: float, rub: float = 0.3) -> Array:
    """A part that slides for `travel` seconds and then stops hard."""
    return mix(
        (0, 0.35, s.click(pitch * 1.7)),
        (0, rub, s.swish(pitch, 7000, travel * 1.2, 0.8)),
        (travel, 1, s.clack(pitch, decay)),
    )


def motor(s: Synth, seconds: float) -> Array:
    whine = thump(140, 420, seconds)[: round(seconds * RATE)]
    envelope = np.sin(np.linspace(0, np.pi, len(whine)))
    return mix((0, 0.6, drive(whine, 4) * envelope), (0, 1, s.swish(900, 5000, seconds, 0.3)))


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


# Each sound's peak level and recipe. The levels set the balance between sounds.
SOUNDS: dict[str, tuple[float, Callable[[Synth], Array]]] = {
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

# Sounds that repeat. They are periodic as made, so they are neither filtered nor faded.
LOOPS: dict[str, tuple[float, Callable[[Synth], Array]]] = {
    "wind": (0.6, lambda s: wind(s, 4)),
}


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
