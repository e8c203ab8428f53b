"""A security quadcopter with ducted rotors and a turret under its nose."""

import numpy as np

from dye import behind, dyed, mirrored
from lettering import printed, text
from outline import oblong
from palette import ARMOUR, CERAMIC, LAMP, RUBBER, SLATE, Material
from props import UPRIGHT
from scene import Mesh, Model, Node, placed
from solid import Solid, box, finished, front, hoop, lathe, loft, ring, side
from space import Array, apply, move, rx, ry, rz

# Front left, front right, rear right and rear left.
HUBS = [move(x, 35, z) for x, z in ((-280, -205), (280, -205), (280, 205), (-280, 205))]
PIVOT = move(0, -92, -175)
BARREL_DROP, BARREL_END = -36, -190

# Sections of the hull from nose to tail: z, width, and the heights of its keel and its back.
_SECTIONS = [
    (-345, 90, -6, 30),
    (-290, 170, -34, 62),
    (-130, 216, -52, 104),
    (-70, 250, -92, 112),
    (110, 250, -92, 104),
    (250, 170, -40, 74),
    (320, 120, -14, 56),
]


def _body(material: Material, swell: float = 0) -> Solid:
    rings = []
    for z, width, low, high in _SECTIONS:
        corner = min(width, high - low) * 0.32
        section = oblong(width + 2 * swell, high - low + 2 * swell, corner, (low + high) / 2, 1)
        rings.append(ring(section, z + swell * z / 330))
    return loft(rings, material)


def _duct() -> list[Solid]:
    wall = [(-44, 152), (30, 150), (46, 158), (38, 170), (-26, 168), (-44, 161)]
    return [
        hoop(wall, ARMOUR, 20).at(UPRIGHT),
        lathe([(-58, 16), (-44, 32), (-6, 32)], RUBBER, 8).at(UPRIGHT),
        box((20, 156), (-40, -26), (-7, 7), RUBBER).at(ry(45), ry(165), ry(285)),
    ]


def _hull() -> list[Mesh]:
    fin = side([(120, 80), (250, 150), (300, 150), (270, 50)], 7, ARMOUR, 3)
    pylon = [(90, 120), (176, 68), (280, 42), (330, 50)]
    pylon += [(x, -z) for x, z in reversed(pylon)]
    glow = hoop([(-48, 156), (-46, 166), (-22, 172), (-22, 160)], LAMP, 20).at(UPRIGHT)
    meshes = finished(
        _body(RUBBER),
        _body(SLATE, 7)
        & side(
            [(-360, 36), (-250, 40), (-200, 10), (340, 10), (340, 140), (-360, 140)], 160, SLATE
        ),
        _body(LAMP, 4) & box(160, (0, 28), (-360, -252), LAMP),
        front(oblong(116, 58, 16, 20, 1), (310, 336), LAMP, 5),
        front(oblong(104, 150, 24, -20, 1), (-104, -85), LAMP, 6).at(UPRIGHT),
        fin.at(move(48) @ rz(-14)).paired(),
        front(pylon, (8, 58), RUBBER, 6).at(UPRIGHT).paired(),
        _body(RUBBER, 12) & box(46, (60, 160), (-150, 210), RUBBER),
        _body(LAMP, 16) & box(20, (60, 160), (-120, 20), LAMP),
        box(38, (100, 124), (50, 62), ARMOUR).row(3, y=-2, z=28),
        lathe([(-70, 40), (-30, 54)], RUBBER, 10).at(move(z=PIVOT[2, 3]) @ UPRIGHT),
        *(part.at(*HUBS) for part in _duct()),
        glow.at(*HUBS[:2]),
    )
    name = printed(text("SEC", 40, CERAMIC, 1.4), move(0, 200, -205) @ ry(180) @ rx(-90), meshes)
    bumpers = mirrored(behind((395, 0, 0), (-1, 0, 0)))
    return [*dyed(meshes, ARMOUR, (SLATE, bumpers)), name]


def _rotor(number: int, hub: Array) -> Node:
    """Neighbours are pitched opposite ways."""
    hand = (-1) ** number
    section = np.array([(-1, 0), (0, 0.14), (1, 0), (0, -0.08)])
    stations = (14, 12, 34), (70, 26, 22), (144, 15, 12)
    blade = loft(
        [apply(rz(hand * pitch), ring(section * chord, z)) for z, chord, pitch in stations], RUBBER
    )
    spinner = lathe([(-8, 24), (12, 22), (26, 8)], RUBBER, 6).at(UPRIGHT)
    meshes = finished(blade.at(ry(0), ry(120), ry(240)), spinner)
    return Node(f"rotor_{number}", hub, placed(meshes, hub))


def _turret() -> Node:
    ball = [(56, 22), (34, 50), (0, 60), (-34, 52), (-58, 42)]
    barrel = [(-20, 19), (-104, 18), (-108, 11), (-160, 11), (-162, 16), (BARREL_END, 15)]
    meshes = finished(
        lathe(ball, SLATE, 12),
        lathe([(-54, 32), (-64, 29), (-72, 15)], LAMP, 12).at(move(y=8)),
        lathe(barrel, ARMOUR, 8).at(move(y=BARREL_DROP)),
    )
    muzzle = Node("muzzle", PIVOT @ move(0, BARREL_DROP, BARREL_END))
    return Node("turret", PIVOT, placed(meshes, PIVOT), [muzzle])


def build() -> Model:
    rotors = [_rotor(number, hub) for number, hub in enumerate(HUBS, 1)]
    return Model([Node("drone", children=[Node("hull", meshes=_hull()), *rotors, _turret()])])
