"""The marksman: a deep hood, one round lens, a shoulder cape and coat tails."""

import numpy as np

from dye import behind, between, dyed, mirrored
from figure import rigid, skinned
from helmet import skull
from outline import symmetric
from palette import CLOAK, LAMP, RUBBER, SLATE, SUEDE
from scene import Mesh, Model, both_sides
from solid import Solid, finished, front, lathe, loft
from space import move, ry
from uniform import bending, dressed, gorget, level, on_both, pouch, radio, shell, stack


def _head() -> list[Solid]:
    hood = stack(
        [
            (-184, 170, -6, 190),
            (-140, 262, -52, 226),
            (-60, 258, -66, 250),
            (20, 236, -84, 240),
            (84, 204, -112, 208),
            (122, 146, -66, 176),
            (142, 60, 10, 128),
        ],
        CLOAK,
        2.2,
        14,
    )
    opening = symmetric([(30, -142), (88, -90), (92, 10), (62, 58), (20, 74)])
    return [
        gorget(),
        skull(RUBBER, 0, 12),
        hood - front(opening, (-140, 30), RUBBER),
        front(symmetric([(16, -130), (52, -84), (46, -50)]), (-62, 0), SLATE, 10),
        lathe([(-20, 58), (-76, 56), (-84, 50)], SLATE, 14).at(move(y=4)),
        lathe([(-80, 46), (-90, 42), (-98, 24)], LAMP, 14).at(move(y=4)),
    ]


def _cape() -> list[Mesh]:
    """A mantle that falls to a point front and back, and a flap that each arm carries."""
    sections = [
        (1572, 170, 10, 180),
        (1580, 230, -12, 208),
        (1544, 270, -16, 214),
        (1524, 420, -22, 222),
        (1476, 480, -44, 238),
        (1440, 470, -54, 248),
        (1450, 300, 0, 190),
    ]
    rings = [level(section, 2.4, 22) for section in sections]
    for ring, drop in zip(rings[4:], (60, 170, 150)):
        reach = 1 - np.abs(ring[:, 0]) / ring[:, 0].max()
        ring[:, 1] -= drop * reach * np.where(ring[:, 2] > 100, 1.5, 1)
    piping = mirrored(*between((-0.62, 1, 0), (0, 1335, 0), (0, 1353, 0)))
    flap = [(-58, 70, 34), (-44, 104, 66), (0, 120, 84), (110, 120, 100), (190, 50, 112)]
    return [
        *rigid(dyed(finished(loft(rings, CLOAK)), CLOAK, (LAMP, piping)), "chest"),
        *on_both(
            "upper_arm",
            shell("upper_arm_r", 90, flap, CLOAK, 8, 3),
            shell("upper_arm_r", 90, [(40, 76, 94), (80, 76, 100)], LAMP, 6, 3),
        ),
    ]


def _coat_tail() -> Solid:
    """The right half of a coat that is open in front and split up the back."""
    # Level sections: y, half width, half depth, and the angle at which the front edge lies.
    sections = [
        (1030, 166, 116, 50),
        (960, 192, 132, 52),
        (890, 204, 138, 55),
        (810, 216, 140, 58),
        (700, 232, 142, 62),
        (570, 252, 146, 70),
    ]
    rings = []
    for y, half, depth, edge in sections:
        angles = np.radians(np.linspace(edge, 177, 8))
        x, z = np.sin(angles) ** 0.8 * half, -np.cos(angles) * depth
        outer = np.column_stack([x, np.zeros(8), z])
        rings.append(np.concatenate([outer, outer[::-1] * 0.95]) + (0, y, 102))
    return loft(rings, CLOAK)


def _kit() -> list[Mesh]:
    vest = [
        (1110, 276, -8, 194),
        (1122, 292, -18, 202),
        (1220, 312, -24, 212),
        (1400, 376, -36, 228),
    ]
    rig = [move(42, 1190, -22) @ ry(-6), move(106, 1190, -4) @ ry(-32)]
    clasp = lathe([(-20, 34), (-52, 30), (-58, 22)], LAMP, 8).at(move(y=1440))
    hem = behind((0, 630, 100), (0, 1, 0.12))
    knee = [(-34, 26, 66), (-14, 48, 76), (6, 50, 78), (28, 48, 76), (60, 24, 68)]
    return [
        *skinned(finished(stack(vest, RUBBER, 2.6, 12))),
        *rigid(finished(*(part.at(*rig).paired() for part in pouch(54, 110, 22))), "waist"),
        *rigid(finished(clasp, *radio(160, 230, 1370, 304)), "chest"),
        *on_both("forearm", shell("forearm_r", 75, [(84, 90, 56), (186, 90, 45)], SLATE)),
        *skinned(both_sides(dyed(finished(_coat_tail()), CLOAK, (SUEDE, [hem])))),
        *bending(shell("shin_r", 0, knee, SLATE, facets=3)),
    ]


def build() -> Model:
    return dressed("guard_marksman", 6, _cape() + _kit(), _head())
