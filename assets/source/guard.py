"""The patrol guard: square shoulders, a deep cuirass and a wide visor."""

from figure import rigid, skinned
from helmet import skull
from outline import oblong, symmetric
from palette import ARMOUR, LAMP, RUBBER, SLATE
from scene import Mesh, Model
from solid import Solid, finished, front, lathe, side
from space import move, rx, ry
from uniform import bending, dressed, gorget, insignia, on_both, radio, shell, stack, strap


def _head() -> list[Solid]:
    brim = [(-90, 26), (30, 30), (66, 4), (112, -4), (140, -48), (240, -30), (240, 160), (-90, 160)]
    dome = stack(
        [
            (-60, 212, -50, 208),
            (-20, 218, -56, 210),
            (24, 216, -78, 206),
            (40, 214, -76, 204),
            (58, 202, -52, 198),
            (98, 166, -20, 176),
            (124, 112, 18, 146),
            (134, 50, 52, 112),
        ],
        ARMOUR,
        2.35,
    )
    slit = symmetric([(14, -46), (34, -26), (120, -12), (120, 28)])
    jaw = [(-90, -62), (10, -40), (96, -30), (100, -96), (20, -146), (-90, -146)]
    mask = symmetric([(20, -138), (38, -92), (20, -56)])
    return [
        gorget(),
        front(oblong(90, 20, 6, -4, 1), (196, 214), LAMP),
        stack([(-112, 150, 60, 172), (-96, 176, 50, 184), (-20, 184, 40, 190)], RUBBER, 2.4, 12),
        skull(RUBBER, 2, 16),
        dome & side(brim, 140, ARMOUR),
        skull(LAMP, 7, 16) & front(slit, (-90, 44), LAMP),
        skull(SLATE, 11, 16) & side(jaw, 140, SLATE),
        front(mask, (-76, -20), RUBBER, 8),
        lathe([(0, 40), (20, 38), (28, 28)], RUBBER, 8).at(move(88, -26, 84) @ ry(90)).paired(),
        side(
            [(-52, 60), (-24, 108), (18, 134), (80, 144), (146, 130), (178, 92), (90, 70)],
            22,
            SLATE,
            6,
        ),
    ]


def _trunk() -> list[Mesh]:
    vest = [
        (1236, 318, -28, 216),
        (1250, 342, -42, 228),
        (1370, 366, -56, 240),
        (1450, 340, -34, 232),
        (1512, 300, 8, 204),
        (1540, 200, 22, 180),
    ]
    breast = [(60, 1256), (138, 1290), (150, 1400), (112, 1466), (66, 1466), (44, 1440)]
    lean = move(0, 1380, 0) @ rx(5) @ move(0, -1380, 0)
    collar = [
        (1490, 232, -14, 206),
        (1562, 214, -12, 200),
        (1572, 196, -2, 190),
        (1520, 150, 20, 166),
    ]
    slope = [(-60, 1470), (-60, 1510), (110, 1580), (260, 1580), (260, 1470)]
    yoke = [(-40, 1440), (-12, 1500), (40, 1538), (170, 1538), (226, 1496), (240, 1440)]
    chest = [
        stack(vest, RUBBER, 3.2),
        front(symmetric(breast), (-84, -10), SLATE, 16).at(lean),
        stack(collar, ARMOUR, 2.4, 12) & side(slope, 140, ARMOUR),
        side(yoke, (104, 156), ARMOUR, 6).paired(),
        *radio(220, 270, 1365, 305),
    ]
    bands = [
        stack(
            [(y, w - 22, -10, 196), (y + 8, w, -24, 208), (y + 66, w + 12, -30, 214)],
            ARMOUR,
            2.8,
            12,
        )
        for y, w in ((1096, 300), (1168, 306))
    ]
    groin = symmetric([(26, 890), (52, 950), (52, 1012)])
    return [
        *rigid(insignia(1352, -84, lean), "chest"),
        *rigid(finished(*chest), "chest"),
        *skinned(finished(*bands)),
        *rigid(finished(front(groin, (-18, 30), ARMOUR, 8)), "pelvis"),
    ]


def _limbs() -> list[Mesh]:
    pauldron = [(-64, 66, 34), (-54, 84, 68), (-26, 96, 90), (62, 96, 95), (92, 56, 93)]
    cuisse = [(112, 30, 108), (150, 66, 111), (310, 66, 94), (346, 40, 89)]
    knee = [(-50, 30, 76), (-22, 54, 88), (0, 56, 91), (28, 54, 88), (58, 30, 79)]
    elbow = [(-24, 36, 54), (4, 58, 64), (44, 42, 63)]
    return [
        *on_both(
            "upper_arm",
            shell("upper_arm_r", 90, pauldron, SLATE, bevel=7),
            shell("upper_arm_r", 90, [(4, 86, 98), (48, 86, 100)], LAMP, bevel=3),
            shell("upper_arm_r", 90, [(84, 84, 77), (150, 76, 75), (176, 42, 73)]),
        ),
        *on_both(
            "forearm", shell("forearm_r", 75, [(62, 70, 65), (84, 100, 67), (186, 100, 50)], SLATE)
        ),
        *on_both("thigh", shell("thigh_r", 40, cuisse, bevel=7), strap("thigh_r", 270, 90)),
        *on_both(
            "shin",
            shell("shin_r", 0, [(84, 48, 72), (110, 76, 76), (310, 70, 70), (352, 44, 66)]),
            shell("shin_r", 0, [(130, 9, 78), (290, 9, 73)], LAMP, 1, 2),
            strap("shin_r", 150, 75, 11),
        ),
        *bending(
            shell("shin_r", 0, knee, SLATE, facets=3, bevel=7),
            shell("forearm_r", 170, elbow, RUBBER, 3),
        ),
    ]


def build() -> Model:
    return dressed("guard", 15, _trunk() + _limbs(), _head())
