"""The shield bearer: a barrel of armour, with a flat-topped helm sunk between huge shoulders."""

from figure import rigid, skinned
from outline import oblong, symmetric
from palette import ARMOUR, LAMP, RUBBER, SLATE
from scene import Mesh, Model
from solid import Solid, box, finished, front, side
from uniform import bending, dressed, gorget, insignia, on_both, radio, shell, stack


def _head() -> list[Solid]:
    helm = [
        (-128, 196, -56, 190),
        (-100, 230, -70, 208),
        (70, 230, -66, 210),
        (116, 196, -40, 190),
        (128, 140, -6, 160),
    ]
    slit = [(-18, 238, -74, 214), (14, 238, -74, 214)]
    brow = [(14, 250, -88, 150), (50, 250, -88, 150), (72, 228, -66, 150)]
    mask = symmetric([(50, -140), (84, -100), (84, -22), (18, -22), (12, -84)])
    return [
        gorget(),
        stack(helm, ARMOUR, 3.2, 12),
        stack(slit, LAMP, 3.2, 12) & box(140, (-30, 30), (-90, 50), LAMP),
        stack(brow, SLATE, 3.2, 12),
        front(mask, (-86, -30), SLATE, 7),
        box(10, (-84, -10), (-78, -50), LAMP),
        front(oblong(110, 26, 6, -4, 1), (196, 216), LAMP),
        side(
            [(40, -84), (120, -84), (140, -50), (140, 12), (56, 12), (40, -20)],
            (108, 132),
            RUBBER,
            6,
        ).paired(),
    ]


def _trunk() -> list[Mesh]:
    vest = [
        (1216, 366, -50, 236),
        (1232, 396, -68, 252),
        (1380, 424, -78, 264),
        (1470, 400, -50, 252),
        (1530, 330, 0, 220),
        (1550, 220, 20, 186),
    ]
    breast = symmetric([(110, 1226), (170, 1280), (178, 1420), (140, 1474)])
    collar = [
        (1470, 300, -72, 240),
        (1630, 330, -88, 256),
        (1636, 300, -72, 240),
        (1520, 200, 0, 190),
    ]
    slope = [(-110, 1440), (-110, 1536), (-30, 1544), (110, 1640), (280, 1640), (280, 1440)]
    chest = [
        stack(vest, RUBBER, 3.4, 12),
        front(breast, (-112, -20), SLATE, 20),
        stack(collar, ARMOUR, 2.8, 12) & side(slope, 200, ARMOUR),
        *radio(300, 300, 1370, 340),
    ]
    bands = [
        stack(
            [(y, w - 20, -30, 222), (y + 8, w, -46, 234), (y + 76, w + 14, -54, 240)], ARMOUR, 3, 12
        )
        for y, w in ((1070, 366), (1146, 372))
    ]
    seat = symmetric([(84, 872), (140, 920), (140, 990)])
    apron = symmetric([(44, 830), (76, 880), (76, 1010)])
    return [
        *rigid(finished(*chest), "chest"),
        *rigid(insignia(1350, -112, size=1.3), "chest"),
        *skinned(finished(*bands)),
        *rigid(
            finished(front(apron, (-42, 20), SLATE, 10), front(seat, (190, 246), SLATE, 14)),
            "pelvis",
        ),
    ]


def _limbs() -> list[Mesh]:
    pauldron = [(-108, 66, 44), (-96, 88, 100), (-54, 100, 130), (60, 100, 134), (92, 70, 130)]
    tasset = [(30, 50, 134), (60, 74, 138), (190, 74, 136), (216, 54, 132)]
    knee = [(-62, 36, 94), (-26, 62, 110), (30, 62, 110), (66, 36, 98)]
    return [
        *on_both(
            "upper_arm",
            shell("upper_arm_r", 90, pauldron, SLATE, bevel=10),
            shell("upper_arm_r", 90, [(-10, 90, 138), (34, 90, 140)], LAMP, bevel=3),
            shell("upper_arm_r", 90, [(70, 100, 108), (170, 96, 98), (196, 56, 94)], bevel=8),
        ),
        *on_both(
            "forearm",
            shell("forearm_r", 75, [(30, 60, 84), (70, 120, 84), (186, 120, 64)], SLATE, 5, 7),
        ),
        *on_both(
            "thigh",
            shell("thigh_r", 165, [(130, 44, 122), (160, 58, 122), (310, 58, 104), (336, 40, 100)]),
            shell("thigh_r", 68, tasset, SLATE, bevel=8),
            shell("thigh_r", 40, [(190, 84, 122), (330, 84, 106), (364, 50, 101)], bevel=7),
        ),
        *on_both(
            "shin",
            shell(
                "shin_r",
                10,
                [(70, 70, 92), (104, 110, 96), (330, 110, 88), (366, 70, 88)],
                facets=6,
                bevel=7,
            ),
            shell("shin_r", 185, [(90, 44, 102), (120, 62, 104), (270, 62, 94)], SLATE, 3),
            shell("shin_r", 10, [(130, 10, 99), (300, 10, 93)], LAMP, 1, 2),
        ),
        *bending(shell("shin_r", 0, knee, SLATE, facets=3, bevel=9)),
    ]


def build() -> Model:
    return dressed("guard_shield", 21, _trunk() + _limbs(), _head())
