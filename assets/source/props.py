"""Ammunition, and the things that carry it."""

import fittings
from fittings import screw, screws, slant
from lettering import text
from outline import oblong, symmetric
from palette import ACCENT, CERAMIC, FABRIC, GRAPHITE, LAMP, RECESS, RUBBER, STEEL
from scene import Mesh, Model, Node, both_sides, placed
from solid import box, front, rod, side, slab
from space import IDENTITY, move, rx, ry

# Stands a solid that was extruded along Z upright.
UPRIGHT = rx(-90)


def _model(name: str, meshes: list[Mesh]) -> Model:
    return Model([Node(name, meshes=meshes)])


def casing() -> Model:
    return _model("casing", placed(fittings.casing(), move(z=9.5)))


def live_round() -> Model:
    return _model("round", fittings.cartridge())


def pouch() -> Model:
    """Open at the top, with a plate on each broad face so that it suits either hip."""
    body = front(oblong(42, 76, 12), (-45, 45), FABRIC, chamfer=3)
    body -= slab(31, 65, 7, (-36, 50), RECESS)
    plate = side(
        [(-27, 34), (27, 34), (27, -22), (14, -38), (-14, -38), (-27, -22)], (20, 24), CERAMIC, 1.2
    )
    plate -= side(slant(-17, 5, (-22, -4), 4), (22.6, 26)).row(3, z=12.5)
    strap = slab(49.5, 79, 13, (10, 21), ACCENT) - slab(40, 74, 11, (0, 30))
    meshes = [
        *body.at(UPRIGHT).done(1),
        *plate.paired().done(),
        *strap.at(UPRIGHT).done(),
        *screws(24, (-20, 28), (20, 28)),
    ]
    return _model("pouch", meshes)


def holster() -> Model:
    """An open clamp for a gun that points down."""
    profile = [(-34, 55), (12, 55), (38, 30), (38, -6), (14, -26), (10, -55), (-34, -55)]
    shell = side(profile, 23, chamfer=4) - side(
        [(-28, 60), (45, 60), (45, 0), (9, -22), (4, -48), (-28, -48)], 17.5, RUBBER
    )
    face = [(-27, 47), (8, 47), (30, 26), (30, -2), (7, -22), (3, -47), (-27, -47)]
    plate = side(face, (22, 25.5), CERAMIC, 1)
    plate -= side([(-19, -36), (-5, -32), (-5, -28), (-19, -32)], (24, 28)).row(3, y=9)
    meshes = [
        *shell.done(0.7),
        *plate.paired().done(),
        *fittings.inlay([(-21, 8), (-16, 8), (-16, 40), (-21, 40)], 25.5),
        *screws(25.5, (20, 20), (20, 3), (2, 38), radius=3),
    ]
    return _model("holster", meshes)


def crate() -> Model:
    body = front(oblong(580, 380, 30, steps=1), (14, 268), CERAMIC, chamfer=8).at(UPRIGHT)
    body -= front(symmetric([(170, 60), (200, 90), (200, 215)]), (182, 200)).at(IDENTITY, ry(180))
    body -= side(
        [(-90, 130, 14), (90, 130, 14), (90, 220, 14), (-90, 220, 14)], (268, 300)
    ).paired()
    lid = front(oblong(584, 384, 31, steps=1), (278, 343), CERAMIC, chamfer=12).at(UPRIGHT)
    lid -= slab(400, 250, 24, (337, 350)).at(UPRIGHT)
    corner = front(oblong(74, 74, 22, steps=1), (0, 350), RUBBER, chamfer=8).at(
        move(263, 0, 163) @ UPRIGHT
    )
    latch = front(oblong(46, 78, 7, 272), (186, 200), ACCENT).at(move(140))
    icon = front(
        symmetric([(13, 92), (13, 152), (10, 160), (9, 176), (2, 194)]), (180, 184), ACCENT
    )
    face = [
        *latch.paired().done(3),
        *corner.paired().done(2),
        *icon.at(move(-44)).row(3, x=44).done(0),
        *box((110, 175), (100, 107), (180, 184), STEEL).row(5, y=18).paired().done(0),
        text("PARAPET", 15, CERAMIC).at(move(0, 76, 182.4)),
        *box(60, (236, 243), (188, 191), LAMP).done(0),
        *both_sides(placed(screw(6), move(140, 296, 200))),
    ]
    meshes = [
        *body.done(2),
        *lid.done(2),
        *slab(566, 366, 28, (260, 285), GRAPHITE).at(UPRIGHT).done(0),
        *rod(9, (-92, 92), STEEL).at(move(281, 192)).paired().done(0),
        *box(170, (336, 340), (-95, -75), ACCENT).done(1),
        *box(170, (336, 341), (-45, -30)).row(5, z=31).done(1.5),
        *placed(face, IDENTITY, ry(180)),
    ]
    return _model("crate", meshes)
