"""The player's body: the suit with its armour, collar, belt, pack and shoes. No head or hands."""

import numpy as np

import suit
from dye import Border, behind, between, dyed, mirrored
from figure import ANKLE, BONES, ELBOW, SHOULDER, UPRIGHT, body, rigged, rigid, skinned
from lettering import printed, text
from outline import Corners, inset, oval, rounded, symmetric
from palette import ACCENT, CANVAS, CERAMIC, FABRIC, GRAPHITE, LAMP, RUBBER, Material
from scene import Mesh, Model, Node, both_sides
from solid import box, front, loft, ring
from space import move, rx, ry, unit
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


def _cloth() -> list[Mesh]:
    """A white jacket with a sling across it, over dark trousers. Nobody takes it for a guard."""
    down, outward = np.array([0, -1, 0]), np.array([1, 0, 0])
    hem = behind((0, 1060, 0), down)
    sleeve = ELBOW - SHOULDER

    def on_sleeve(start: float, end: float) -> list[Border]:
        band = between(sleeve, SHOULDER + sleeve * start, SHOULDER + sleeve * end)
        return [hem, *mirrored(behind((185, 1330, 0), (-1, -0.25, 0)), *band)]

    sling = between((0.72, -0.69, 0), (-22, 1392, 0), (22, 1350, 0))
    seam = between((0, 0, 1), (0, 0, 78), (0, 0, 100))
    return dyed(
        [suit.surface(suit.FINE)],
        FABRIC,
        (CANVAS, [hem, behind((0, 1530, 100), (0, 1, 0))]),
        (
            FABRIC,
            mirrored(behind((86, 1060, 0), (-1, 0.2, 0)), behind((172, 1380, 0), (1, 0.3, 0))),
        ),
        (FABRIC, [hem, behind((0, 0, 70), (0, 0, 1)), *between(outward, (-4, 0, 0), (4, 0, 0))]),
        (FABRIC, on_sleeve(0.74, 3)),
        (ACCENT, [hem, *sling, *mirrored(behind((165, 0, 0), outward))]),
        (CANVAS, [behind((0, 1040, 0), -down), *seam, *mirrored(behind((118, 0, 0), -outward))]),
    )


def _tag() -> Mesh:
    """The sling's buckle, which carries the player's numeral."""
    rows = [
        (1368, -12, 1368, 12),
        (1378, -19, 1378, 19),
        (1446, -20, 1446, 20),
        (1456, -15, 1456, 15),
    ]
    return plate(UPRIGHT, rows, 4, 6, GRAPHITE)


def _badge(number: int) -> Node:
    front_pose, back_pose = move(0, 1412, -100) @ ry(180), move(0, 1346, 256.8)
    small = printed(text(str(number), 62, CERAMIC, 1.4, spacing=16), front_pose, [_tag()])
    large = text(str(number), 160, GRAPHITE, 1.5).at(back_pose)
    return Node(f"badge_{number}", meshes=rigid([small, large], "chest"))


def _limb_armour() -> list[Mesh]:
    def shield(
        bone: str,
        middle: float,
        columns: int,
        *keys: tuple[float, float],
        material: Material = CERAMIC,
    ) -> Mesh:
        """Each key is a station and the angle that the plate covers to either side."""
        rows = [(at, middle - half, at, middle + half) for at, half in keys]
        return plate(BONES[bone], rows, columns, 5, material)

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
            material=ACCENT,
        ),
        shield("forearm_r", 65, 8, (50, 40), (60, 70), (75, 82), (180, 82), (192, 62)),
        stripe("forearm_r", 65, 8, 62, 75, 178),
        shield("thigh_r", 78, 5, (165, 24), (178, 34), (290, 36), (330, 16)),
        stripe("thigh_r", 78, 28, 196, 212),
        plate(BONES["shin_r"], knee, 5, 7, CERAMIC),
        shield("shin_r", 0, 6, (66, 30), (78, 54), (132, 60), (320, 52), (340, 30)),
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
    case = symmetric([(80, 1205, 20), (112, 1350, 24), (98, 1462, 26)])
    lid = symmetric([(66, 1226, 14), (94, 1350, 18), (84, 1442, 18)])
    return [
        *front(case, (165, 200), chamfer=6).done(0),
        *front(inset(rounded(case), -6), (194, 246), ACCENT, chamfer=12).done(0),
        *front(lid, (238, 256), CERAMIC, chamfer=5).done(0),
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
    return [*shell(ACCENT, upper, 2.7), *shell(CERAMIC, sole, 7), *shell(GRAPHITE, tongue, 4)]


def build() -> Model:
    soft = [
        *_cloth(),
        *both_sides(_limb_armour()),
        *_collar(),
        *_belt(),
    ]
    shoes = both_sides(_shoe())
    meshes = [
        *skinned(soft),
        *rigid([*_pack(), _tag()], "chest"),
        *rigid(shoes[::2], "foot_r"),
        *rigid(shoes[1::2], "foot_l"),
    ]
    return rigged("courier", meshes, *map(_badge, range(1, 5)))
