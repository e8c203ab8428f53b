"""The 15-round pistol. Its sight bridges the slide ahead of the port, clear of a racking hand."""

from dye import between, dyed
from fittings import (
    RAKE,
    bore,
    cartridge,
    counter,
    grip,
    inlay,
    lamp,
    rail,
    reflex_sight,
    screws,
    slant,
    trigger,
)
from lettering import on_flanks, text
from outline import oblong, symmetric
from palette import ACCENT, BRASS, CERAMIC, GRAPHITE, RECESS, RUBBER, STEEL
from scene import Mesh, Model, Node, placed
from solid import box, front, loft, ring, rod, side
from space import GRIP, move, rx, ry, rz

BORE = move(y=68)


def _slide() -> Node:
    section = symmetric([(13.5, 54.4), (13.5, 73.5), (8.5, 81)])
    profile = [(27, 53), (27, 76), (22, 83), (-158, 83), (-166, 76), (-166, 62), (-160, 53)]
    body = front(section, (-170, 30), CERAMIC) & side(profile, 20, CERAMIC)
    body -= side(slant(-12, 2.6, (56.5, 79), 4), (12.2, 16), CERAMIC).row(6, z=5.4).paired()
    body -= side(slant(-153, 2.6, (56.5, 70), 2.4), (12.2, 16), CERAMIC).row(5, z=5.4).paired()
    body -= side([(-52, 67, 2), (-19, 67, 2), (-19, 90), (-52, 90)], (-5, 20))
    body -= box((7.4, 15), (75, 85), (-150, -142), RECESS).row(3, z=12).paired()
    body -= rod(7.6, (-170, -40), RECESS, 20).at(BORE)
    screen, digits = counter(move(0, 65.5, 28.6))
    meshes = [
        *dyed(
            body.done(), CERAMIC, (GRAPHITE, between((0, 0.18, -1), (0, 56, -14.5), (0, 56, -16)))
        ),
        *screen,
        *box((12, 13.9), (69, 72.5), (-18.5, -13), STEEL).done(0.3),
        *inlay(slant(-72, 27, (57, 63.5), 1.2), 13.5),
        *on_flanks(text("P15", 6.5, GRAPHITE), 13.5, 60.2, -31),
        *box(2.2, (80, 81.25), (-14, 20), GRAPHITE).done(0),
        *box(2.2, (80, 81.25), (-156, -112), ACCENT).done(0),
    ]
    return Node("slide", meshes=meshes, children=[digits])


def _frame() -> list[Mesh]:
    profile = [(26, 54), (35, 51, 2), (34, 46, 2), (10, 42), (-88, 41), (-96, 37), (-150, 37)]
    body = side([*profile, (-160, 46), (-160, 54)], 13.3, chamfer=1.4)
    body -= side(slant(-146, 7, (43, 49), 3), (11.5, 15), RECESS).row(3, z=11).paired()
    stop = side([(-34, 48), (-12, 47), (-9, 52.5), (-34, 52.5)], (13, 15), STEEL)
    stop -= box((14.4, 16), (46, 54), (-20, -19)).row(3, z=2.6)
    release = side([(-35, 16, 1.5), (-27, 17, 1.5), (-28, 24, 1.5), (-36, 23, 1.5)], 12.8, ACCENT)
    return [
        *grip(magazine_well=True),
        *body.done(),
        *stop.paired().done(0.3),
        *release.done(),
        *on_flanks(text("PARAPET", 3.2, CERAMIC), 13.3, 47.5, -68),
        *placed(rail(0, (-148, -100)), move(y=38) @ rz(180)),
        *screws(13.3, (-50, 47.5), (20, 49.5), radius=1.9),
        *placed(bore(4.5, 7, (-50, -169)), BORE),
        *box((-4.8, 10.2), (62, 77.5), (-51.5, -20), STEEL).done(1.6),
        *box(10, (53, 56), (-155, 20), STEEL).done(0),
        *rod(2.8, (-164.6, -100), STEEL, 12).at(move(y=57.8)).done(0),
    ]


def _bridge() -> list[Mesh]:
    arch = front(symmetric([(13, 43), (17.2, 46), (17.2, 78), (14, 86)]), (-120, -55))
    arch &= side(
        [(-82, 42), (-108, 42), (-102, 70), (-102, 90), (-66, 90), (-66, 80), (-78, 66)], 20
    )
    arch -= front(symmetric([(14.2, 53.8), (14.2, 74), (9, 81.8)]), (-130, -50))
    arch -= side([(-86, 57, 2), (-99, 57, 2), (-96, 74, 2), (-80, 74, 2)], 20)
    return [*arch.done(), *screws(17.2, (-87, 50), (-101, 50)), *lamp(17.2, 76.4, -94)]


def _magazine() -> Node:
    stations = [(-110, 21.5, 32.5), (-14, 21.5, 32.5), (-2, 13.5, 31.5), (0, 11.5, 31)]
    tube = loft([ring(oblong(w, d, 3), y) for y, w, d in stations], STEEL).at(rx(-90))
    tube -= box(4.7, (-7, 2), (-20, 14), RECESS)
    flare = [(-133, 23, 38), (-130, 27, 43), (-114, 29, 49), (-106.5, 31.5, 53)]
    pad = loft([ring(oblong(w, d, 8), y) for y, w, d in flare], CERAMIC).at(rx(-90))
    pad -= box((12.6, 18), (-127, -116), (-9, -6.6)).row(4, z=5.2).paired()
    band = front(oblong(31.4, 52.6, 8), (-112, -109.5), ACCENT).at(rx(-90))
    holes = rod(1.5, (-10.85, 10.85), BRASS, 8).at(move(0, -30, 8) @ ry(90)).row(7, y=-10)
    meshes = [
        *tube.done(0.3),
        *pad.done(),
        *band.done(0),
        *holes.done(0),
        *box(10.85, (-96, -22), (-8, -5), GRAPHITE).done(0),
        *box(8, (-134, -132), (-14, 14), RUBBER).done(),
    ]
    top = move(0, -1, -1) @ rx(8)
    hold = Node("hold", move(0, -153, 0) @ rx(90))
    return Node(
        "magazine", meshes=meshes, children=[Node("top_round", top, placed(cartridge(), top)), hold]
    )


def build() -> Model:
    hood, optics = reflex_sight(move(0, 101, -90), 30, 25, 26)
    nodes = [
        Node("grip", GRIP),
        Node("foregrip", move(18, -23, -14) @ ry(14) @ rx(66)),
        Node("handle", move(5, 73, -8) @ rz(-20) @ ry(180) @ rz(90)),
        Node("muzzle", move(0, 68, -169)),
        Node("ejector", move(11, 75, -35) @ rz(35)),
        Node("well_mouth", RAKE @ move(y=-50)),
        Node("well_seat", RAKE @ move(y=58)),
        _slide(),
        trigger(),
        *optics,
    ]
    return Model([Node("pistol", meshes=_frame() + _bridge() + hood, children=nodes), _magazine()])
