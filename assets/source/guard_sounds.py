"""A guard's calls and kit. Each call has a contour and a rhythm that no other has."""

from collections.abc import Sequence

import numpy as np

from foley import bounces, latch, pat, step
from space import Array
from synth import RATE, Recipes, Synth, contour, drive, gate, mix, thump, tone
from voice import radio, say

# A word's start, syllable, pitches and length.
Word = tuple[float, str, Sequence[float], float]


def rattle(s: Synth, seconds: float) -> Array:
    """Plates and buckles shifting over cloth."""
    starts = np.sort(s.random.uniform(0, seconds * 0.7, 5))
    clicks = [(t, s.random.uniform(0.4, 1), s.click(s.random.uniform(900, 2200))) for t in starts]
    return mix((0, 0.6, s.swish(400, 3200, seconds, 0.8)), *clicks)


def search(s: Synth) -> Array:
    words = [say(s, word, (138, 138), 0.1, fade=0.15) for word in ("te", "ko", "ta")]
    return radio(s, mix(*((0.23 * i, 1, word) for i, word in enumerate(words))))


def alarm(s: Synth) -> Array:
    bark = say(s, "kaaei", (215, 300, 295, 240), 0.24, rasp=0.8, fade=0.2)
    siren = [(0.34 + 0.13 * i, 0.55, tone([(1245, 932)[i % 2]], 0.13, 0.6)) for i in range(4)]
    return radio(s, mix((0, 1, bark), *siren), 4)


def calm(s: Synth) -> Array:
    sigh = say(s, "haa@ou", (168, 150, 118, 94, 82, 76), 0.8, fade=0.55)
    return radio(s, mix((0, 1, sigh), (0.3, 0.08, s.swish(500, 2000, 0.55, 0.1))), 1.1)


def body_found(s: Synth) -> Array:
    urgent = [
        (0.72 + 0.135 * i, 0.9, say(s, word, (pitch, pitch * 1.1), 0.095, rasp=0.4))
        for i, (word, pitch) in enumerate([("ma", 190), ("ba", 215), ("me", 200), ("ba", 230)])
    ]
    speech = mix(
        (0, 0.4, s.sweep(900, 2200, 0.17, 0.8)),
        (0.18, 1, say(s, "uoaa", (190, 345, 300, 210), 0.26, rasp=0.3)),
        *urgent,
        (1.26, 1, say(s, "baau", (255, 275, 225), 0.22, rasp=0.6)),
    )
    return radio(s, speech, 2.6)


def _phrase(s: Synth, words: Sequence[Word]) -> Array:
    return mix(*((t, 1, say(s, word, tune, span)) for t, word, tune, span in words))


def chatter(s: Synth) -> Array:
    words = [
        (0, "se", (128, 142), 0.08),
        (0.13, "kom", (150, 132), 0.11),
        (0.26, "mi", (124, 118), 0.07),
        (0.33, "tai", (140, 146, 116), 0.15),
        (0.56, "bo", (120, 128), 0.07),
        (0.64, "me", (134, 122), 0.08),
        (0.72, "ku@", (124, 104), 0.13),
    ]
    return radio(s, _phrase(s, words), 2.4)


def wary(s: Synth) -> Array:
    """Two low, clipped syllables."""
    words = say(s, "t@m", (112, 100), 0.1, 0.5), say(s, "kom", (104, 96, 80), 0.17, 0.7, 0.4)
    return radio(s, mix((0, 0.8, words[0]), (0.15, 1, words[1])), 1.2)


def check(s: Synth) -> Array:
    """A question, and then a channel that opens on nothing but static."""
    words = [
        (0, "se", (140, 134), 0.09),
        (0.17, "ko", (130, 124), 0.09),
        (0.31, "mi", (128, 150, 205), 0.2),
    ]
    query = radio(s, _phrase(s, words), 2.2)
    static = s.noise(0.7, 700, 3800) * (1.5 + np.tanh(s.noise(0.7, 6, 30) * 30))
    return mix((0, 1, query), (0.95, 0.4, radio(s, static * gate(0.7, 0.02, 0.05))))


def die(s: Synth) -> Array:
    """The cry breaks up, and the channel is left open on static."""
    cry = say(s, "aa@ou", (235, 205, 140, 90, 58), 0.55, rasp=1.3, fade=0.6)
    static = s.noise(0.4, 900, 3800) * np.abs(s.noise(0.4, 10, 45)) * gate(0.4, 0.05, 0.2)
    return radio(s, mix((0, 1, cry), (0.36, 0.4, static)), 2.2)


def reload(s: Synth) -> Array:
    return mix(
        (0, 0.5, s.clack(1700, 0.01)),
        (0.04, 0.35, s.swish(900, 5000, 0.16, 0.8)),
        (0.17, 0.3, s.click(1500, 0.018)),
        (0.36, 0.22, rattle(s, 0.3)),
        (0.8, 0.45, latch(s, 0.1, 1050, 0.009)),
        (0.95, 0.7, pat(s, 190)),
        (0.954, 0.85, s.clack(900)),
        (1.2, 0.7, latch(s, 0.075, 1450, 0.014, 0.4)),
        (1.41, 1, latch(s, 0.028, 980, 0.028)),
        (1.52, 0.12, rattle(s, 0.28)),
    )


def boot(s: Synth) -> Array:
    """A hard heel and a jingle of kit, where a courier's shoe is soft."""
    return mix(
        (0, 1, step(s, 1.7)),
        (0, 0.6, s.clack(520, 0.009)),
        (0.065, 0.35, pat(s, 260)),
        (0.03, 0.12, rattle(s, 0.14)),
    )


def fall(s: Synth) -> Array:
    return mix(
        (0, 0.5, pat(s, 140)),
        (0.12, 1, drive(mix((0, 1, thump(120, 48, 0.06)), (0, 0.9, s.burst(60, 700, 0.04))), 2)),
        (0.125, 0.4, bounces(s.clack(560, 0.018), 0.12, 3)),
        (0.27, 0.4, pat(s, 170)),
        (0.1, 0.2, rattle(s, 0.42)),
    )


def charge(s: Synth, seconds: float) -> Array:
    """Its pulse quickens as it climbs, so the moment of the shot can be foreseen."""
    pulse = np.cumsum(contour((7, 12, 22, 42), seconds)) / RATE
    whine = tone(list(np.geomspace(520, 3100, 12)), seconds, 0.5)
    swell = contour((0.25, 0.4, 0.65, 1, 2), seconds) * (1 + 0.45 * np.cos(2 * np.pi * pulse))
    return mix((0, 0.25, s.click(2400)), (0, 1, whine * swell))


SOUNDS: Recipes = {
    "guard_suspicious": (
        0.55,
        lambda s: radio(s, say(s, "hmm@@", (104, 106, 124, 168, 232), 0.4, fade=0.15)),
    ),
    "guard_search": (0.58, search),
    "guard_alarm": (0.85, alarm),
    "guard_calm": (0.45, calm),
    "guard_body": (0.75, body_found),
    "guard_radio": (0.42, chatter),
    "guard_wary": (0.42, wary),
    "guard_check": (0.5, check),
    "guard_hurt": (0.65, lambda s: radio(s, say(s, "b@u", (205, 185, 120), 0.15, 1.2, 0.5), 3)),
    "guard_die": (0.68, die),
    "guard_aim": (
        0.6,
        lambda s: mix(
            (0, 0.8, rattle(s, 0.15)),
            (0.09, 1, s.clack(1150, 0.012)),
            (0.15, 0.6, tone((760, 1050, 1600), 0.3, 0.7)),
        ),
    ),
    "guard_reload": (0.65, reload),
    "guard_step": (0.45, boot),
    "body_fall": (0.7, fall),
    "shield_hit": (
        0.75,
        lambda s: mix(
            (0, 1, drive(s.clack(640, 0.016), 2)),
            (0, 0.6, s.ring(410, 0.05, 18)),
            (0, 0.6, thump(190, 95, 0.025)),
            (0.015, 0.14, s.sweep(5200, 1900, 0.2, 0.1)),
        ),
    ),
    "laser_charge": (0.55, lambda s: charge(s, 1.2)),
}
