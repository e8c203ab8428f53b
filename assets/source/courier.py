"""The player's body: the suit with its armour, collar, belt, pack and shoes. No head or hands."""

import numpy as np

import suit
from figure import ANKLE, BONES, UPRIGHT, body, rigged, rigid, skinned
from outline import Corners, oval, symmetric
from palette import ACCENT, CERAMIC, GRAPHITE, LAMP, RUBBER, SUEDE, Material
from scene import Mesh, Model, both_sides
from solid import box, front, loft, ring
from space import move, rx, unit
from suit import cast, plate

# Sections of a shoe from heel to toe: z, width, and the heights of its tread and its top.
_LAST = [
    (168, 34, 7, 70),
    (160, 60, 2, 104),
    (138, 76, 0, 118),
    (100, 80, 0, 120),
    (66, 80, 0, 116),
    (30, 84, 0, 90),
    (-15, 94, 0, 68),
    (-58, 92, 2, 56),
    (-90, 72, 8, 49),
    (-108, 36, 15, 42),
]


def _trunk_armour() -> list[Mesh]:
    chest = [
        (1292, 3, 1318, 40),
        (1300, 2.2, 1330, 50),
        (1375, 2.2, 1385, 53),
        (1440, 2.8, 1446, 50),
        (1456, 8, 1464, 48),
    ]
    meshes = [
        plate(UPRIGHT, chest, 10, 6, CERAMIC),
        plate(UPRIGHT, [(1398, 30, 1398, 35), (1450, 33, 1452, 39)], 1, 7.4, ACCENT),
        plate(
            UPRIGHT,
            [(1075, 58, 1075, 63), (1200, 52, 1200, 57), (1305, 52, 1305, 57)],
            1,
            2,
            ACCENT,
        ),
    ]
    for y, reach in (1232, 36), (1172, 33), (1112, 30):
        rows = [(y, 3, y + 16, reach - 3), (y + 44, 3, y + 62, reach)]
        meshes.append(plate(UPRIGHT, rows, 3, 3, GRAPHITE))
    return meshes


def _limb_armour() -> list[Mesh]:
    def shield(bone: str, middle: float, columns: int, *keys: tuple[float, float]) -> Mesh:
        """Each key is a station and the angle that the plate covers to either side."""
        rows = [(at, middle - half, at, middle + half) for at, half in keys]
        return plate(BONES[bone], rows, columns, 5, CERAMIC)

    def stripe(bone: str, middle: float, half: float, *stations: float) -> Mesh:
        rows = [(at, middle - half, at, middle + half) for at in stations]
        return plate(BONES[bone], rows, 1, 6.6, ACCENT)

    knee = [(-22, -22, -22, 22), (-8, -38, -8, 38), (12, -40, 12, 40), (38, -24, 38, 24)]
    return [
        shield(
            "upper_arm_r",
            90,
            8,
            (-26, 46),
            (-15, 66),
            (0, 74),
            (20, 76),
            (62, 72),
            (100, 44),
            (112, 22),
        ),
        stripe("upper_arm_r", 90, 7, -15, 0, 20, 41, 62, 100),
        shield("forearm_r", 65, 8, (50, 40), (60, 70), (75, 82), (180, 82), (192, 62)),
        stripe("forearm_r", 65, 8, 62, 75, 178),
        shield("thigh_r", 28, 7, (125, 22), (145, 50), (165, 58), (330, 58), (362, 42), (370, 26)),
        stripe("thigh_r", 52, 5, 150, 165, 330),
        plate(BONES["shin_r"], knee, 5, 7, GRAPHITE),
        shield("shin_r", 0, 6, (66, 30), (78, 54), (132, 60), (320, 52), (340, 30)),
        stripe("shin_r", 0, 6, 84, 132, 310),
    ]


def _collar() -> list[Mesh]:
    def band(material: Material, *steps: tuple[float, float]) -> list[Mesh]:
        rings = [ring(oval(2 * r, 2 * r + 6, 2, 44), up) for up, r in steps]
        return loft(rings, material).at(move(0, 1520, 92) @ rx(-102)).done(0)

    return [
        *band(GRAPHITE, (-48, 72), (-4, 70), (22, 63), (26, 61), (27, 57), (22, 44)),
        *band(ACCENT, (12, 66.6), (18, 65)),
    ]


def _belt() -> list[Mesh]:
    angles, rings = np.arange(32) * 360 / 32, []
    for y, out in (1030, -3), (1033, 6), (1067, 6), (1070, -3):
        points = cast(body, UPRIGHT, np.array(y), angles)
        rings.append(points + unit(points - (0, y, 100)) * out)
    clasp = symmetric([(26, 1029), (36, 1050), (30, 1071)])
    return [
        *loft(rings, RUBBER).done(0),
        *front(clasp, (-4, 12), CERAMIC, chamfer=2.5).done(0),
        *box(16, (1047, 1053), (-5, 0), ACCENT).done(0),
    ]


def _pack() -> list[Mesh]:
    case = symmetric([(72, 1205, 20), (112, 1350, 24), (98, 1462, 26)])
    lid = symmetric([(58, 1226, 14), (94, 1350, 18), (84, 1442, 18)])
    return [
        *front(case, (165, 246), chamfer=10).done(0),
        *front(lid, (238, 256), CERAMIC, chamfer=5).done(0),
        *box(13, (1262, 1432), (250, 257.2), ACCENT).done(0),
        *box(30, (1240, 1246), (250, 257.2), LAMP).done(0),
    ]


def _shoe() -> list[Mesh]:
    def shell(material: Material, sections: Corners, power: float) -> list[Mesh]:
        section = oval(1, 1, power, 16)
        section = section / np.ptp(section, axis=0) + (0, 0.5)
        rings = [
            ring(section * (width, high - low) + (ANKLE[0], low), z)
            for z, width, low, high in sections
        ]
        return loft(rings, material).done(0)

    upper = [(z, width, low + 8, high) for z, width, low, high in _LAST]
    sole = [
        (z * 1.03, w + 8, low, low + np.interp(z, (-108, 140), (17, 34))) for z, w, low, _ in _LAST
    ]
    tongue = [(z, 26, high - 14, high + 2.5) for z, _, _, high in _LAST[4:8]]
    return [*shell(SUEDE, upper, 2.7), *shell(CERAMIC, sole, 7), *shell(ACCENT, tongue, 4)]


def build() -> Model:
    soft = [
        suit.surface(suit.FINE),
        *both_sides(_trunk_armour() + _limb_armour()),
        *_collar(),
        *_belt(),
    ]
    shoes = both_sides(_shoe())
    meshes = [
        *skinned(soft),
        *rigid(_pack(), "chest"),
        *rigid(shoes[::2], "foot_r"),
        *rigid(shoes[1::2], "foot_l"),
    ]
    return rigged("courier", meshes)
