"""A courier's head: a ceramic shell over a dark visor, with a respirator and ear units."""

import numpy as np

import crests
from fittings import screws, slant
from outline import oval
from palette import ACCENT, CERAMIC, GRAPHITE, LAMP, RECESS, RUBBER, SCREEN, STEEL, Material
from scene import Model, Node
from solid import Solid, box, front, hoop, lathe, loft, side
from space import move, rx, ry

# Level sections from chin to crown: y, width, front z and back z.
_SECTIONS = [
    (-128, 84, -30, 110),
    (-112, 122, -41, 140),
    (-88, 150, -47, 160),
    (-58, 170, -49, 174),
    (-26, 182, -48, 186),
    (4, 187, -45, 192),
    (32, 186, -40, 192),
    (58, 176, -30, 186),
    (80, 158, -15, 174),
    (98, 130, 3, 157),
    (111, 94, 25, 135),
    (119, 50, 52, 109),
    (121.5, 12, 74, 88),
]


def skull(material: Material, swell: float = 0, sides: int = 40) -> Solid:
    rings = []
    for y, width, fore, back in _SECTIONS:
        x, z = oval(width + 2 * swell, back - fore + 2 * swell, 2.25, sides).T
        # The face narrows toward its centre line.
        x = x * (1 + 0.1 * np.minimum(z / z.max(), 0))
        level = np.full_like(x, y + swell * y / 121)
        rings.append(np.stack([x, level, z + (fore + back) / 2], axis=1))
    return loft(rings, material)


def build() -> Model:
    crown = [(-80, 33), (20, 36, 12), (62, 14), (104, 14, 10), (122, -52, 10), (220, -66)]
    dome = skull(CERAMIC, 4) & side([*crown, (220, 150), (-80, 150)], 120, GRAPHITE)
    dome -= box((30, 41), (96, 140), (-2, 46), RECESS).paired()
    dome -= box(42, (-44, -37), (168, 220), RECESS).row(3, y=15)
    face = [(-80, 40), (30, 40), (64, 10), (44, -30, 12), (-80, -62)]
    visor = skull(SCREEN, 1.5) & side(face, 120, SCREEN)
    cheek = [(-80, -57), (46, -27, 10), (98, -48, 8), (88, -96, 12), (10, -136), (-80, -136)]
    jaw = skull(CERAMIC, 5) & side(cheek, 120, GRAPHITE)
    jaw -= side(slant(8, 6, (-92, -62), 10), (40, 120), RECESS).row(3, z=14).paired()
    stripe = skull(ACCENT, 5.2) & box(22, (40, 150), (-80, 156), ACCENT)
    brow = skull(LAMP, 2.3) & box(58, (21, 24.5), (-80, 40), LAMP)
    mask = front(
        [(-17, -125), (17, -125), (29, -78), (15, -52), (-15, -52), (-29, -78)],
        (-61, -20),
        chamfer=5,
    )
    mask -= box(14, (-112, -108), (-70, -56), RECESS).row(5, y=9)
    ear = move(84, -12, 82) @ ry(90)
    cup = lathe([(0, 37), (15, 36), (21, 29), (21, 23), (18, 21)], GRAPHITE, 28)
    trim = hoop([(19, 21), (22.5, 20), (22.5, 16), (19, 15)], ACCENT, 28)
    hub = lathe([(17, 13), (23, 12), (24, 10)], CERAMIC)
    folds = [(z, 54 + 3 * (i % 2)) for i, z in enumerate(range(-160, -99, 10))]
    meshes = [
        *skull(GRAPHITE).done(0),
        *dome.done(1),
        *visor.done(0),
        *jaw.done(1),
        *stripe.done(0),
        *brow.done(0),
        *mask.done(1),
        *(mesh for part in (cup, trim, hub) for mesh in part.at(ear).paired().done(0)),
        *screws(108, (82, -12), radius=4),
        *lathe(folds, RUBBER, 24).at(move(z=84) @ rx(-90)).done(0),
        *box(9, (-62, -59), (-62, -56), STEEL).done(),
    ]
    return Model([Node("helmet", meshes=meshes, children=crests.nodes(dome.done(0)))])
