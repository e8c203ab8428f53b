"""The pursuer: lean, with a swept crested helmet, sprung calves and flashes of magenta."""

from figure import ANKLE, rigid, skinned
from helmet import skull
from outline import oval, symmetric
from palette import ARMOUR, LAMP, MAGENTA, RUBBER, SLATE
from scene import Mesh, Model
from solid import Solid, finished, front, loft, ring, side
from space import move, rx, ry, rz
from uniform import bending, dressed, gorget, insignia, on_both, radio, shell, stack, strap


def _head() -> list[Solid]:
    # Sections of a teardrop from brow to tail: z, width, and the heights of its rim and its top.
    sections = [
        (-78, 30, 22, 40),
        (-48, 150, 4, 84),
        (10, 200, -16, 120),
        (90, 210, -44, 134),
        (170, 180, -44, 124),
        (240, 104, 10, 106),
        (316, 14, 74, 90),
    ]
    rings = [
        ring(oval(w, top - rim, 2.5, 12) + (0, (rim + top) / 2), z) for z, w, rim, top in sections
    ]
    crest = [(-66, 44), (-44, 96), (14, 138), (120, 166), (330, 176), (250, 96), (100, 80)]
    visor = symmetric([(8, -62), (120, 4), (120, 30)])
    jaw = [(-90, -74), (0, -56), (110, -20), (104, -90), (10, -146), (-90, -146)]
    return [
        gorget(),
        skull(RUBBER, 0, 12),
        loft(rings, ARMOUR),
        side(crest, 13, MAGENTA, 7),
        skull(LAMP, 5, 16) & front(visor, (-90, 60), LAMP),
        skull(SLATE, 8, 12) & side(jaw, 140, SLATE),
        side([(46, -34), (110, -44), (236, 44), (80, 16)], (-5, 9), MAGENTA, 4)
        .at(move(102) @ ry(2))
        .paired(),
        side([(176, -38), (200, -36), (290, 52), (250, 40)], 16, LAMP, 4),
    ]


def _trunk() -> list[Mesh]:
    vest = [
        (1270, 300, -14, 204),
        (1284, 318, -24, 212),
        (1390, 344, -34, 222),
        (1470, 320, 0, 204),
        (1524, 170, 26, 172),
    ]
    breast = symmetric([(22, 1236), (112, 1330), (128, 1420), (84, 1462), (40, 1446)])
    lean = move(0, 1380, 0) @ rx(3) @ move(0, -1380, 0)
    scarf = [
        (1492, 170, -6, 190),
        (1520, 206, -16, 200),
        (1566, 180, -2, 186),
        (1572, 140, 16, 166),
    ]
    vane = side([(210, 1300), (262, 1330), (372, 1560), (216, 1450)], 7, MAGENTA, 4)
    chest = [
        stack(vest, RUBBER, 2.7),
        front(breast, (-54, 0), SLATE, 12).at(lean),
        stack(scarf, MAGENTA, 2.2, 12),
        vane.at(move(74, 1300, 210) @ rz(-16) @ ry(14) @ move(0, -1300, -210)).paired(),
        *radio(130, 180, 1316, 268),
    ]
    sash = [(1072, 296, -4, 198), (1080, 302, -8, 200), (1122, 280, -4, 192), (1128, 266, 2, 186)]
    return [
        *rigid(finished(*chest), "chest"),
        *rigid(insignia(1370, -54, lean, 0.85), "chest"),
        *skinned(finished(stack(sash, MAGENTA, 2.45))),
    ]


def _limbs() -> list[Mesh]:
    cap = [(-44, 50, 38), (-26, 76, 60), (30, 76, 66), (104, 16, 62)]
    knee = [(-40, 22, 62), (-14, 46, 72), (6, 48, 74), (28, 44, 72), (70, 14, 63)]
    spring = [
        (140, 420),
        (200, 400),
        (256, 250),
        (158, 104),
        (140, 124),
        (226, 252),
        (180, 360),
        (140, 370),
    ]
    return [
        *on_both(
            "upper_arm",
            shell("upper_arm_r", 90, cap, MAGENTA),
            shell("upper_arm_r", 90, [(126, 100, 55), (154, 100, 56)], LAMP, bevel=3),
        ),
        *on_both(
            "forearm", shell("forearm_r", 75, [(70, 30, 51), (100, 80, 50), (186, 80, 39)], SLATE)
        ),
        *on_both(
            "thigh",
            shell("thigh_r", 75, [(110, 22, 87), (170, 22, 87), (350, 8, 68)], MAGENTA, 2, 3),
        ),
        *on_both(
            "shin",
            strap("shin_r", 130, 65, 11),
            side(spring, 17, SLATE, 4).at(move(ANKLE[0] - 4)),
            shell("shin_r", 0, [(150, 12, 56), (280, 10, 48)], LAMP, 1, 2),
        ),
        *bending(shell("shin_r", 0, knee, SLATE, facets=3)),
    ]


def build() -> Model:
    return dressed("guard_pursuer", 2, _trunk() + _limbs(), _head())
