"""The 15-round pistol. Its sight bridges the slide ahead of the port, clear of a racking hand."""

from dye import between, dyed
from fittings import (
    bore,
    cartridge,
    counter,
    grip,
    inlay,
    lamp,
    rail,
    screws,
    slant,
)
from lettering import on_flanks, text
from outline import symmetric
from palette import ACCENT, BRASS, CERAMIC, GRAPHITE, RECESS, STEEL
from scene import Mesh, Model, Node, placed
from sidearm import BORE, COUNTER, assembled, catches, frame, magazine, slide
from solid import box, front, rod, side
from space import move, ry, rz


def _slide() -> Node:
    body = slide([(-158, 83), (-166, 76), (-166, 62), (-160, 53)], CERAMIC)
    body -= side(slant(-153, 2.6, (56.5, 70), 2.4), (12.2, 16), CERAMIC).row(5, z=5.4).paired()
    body -= side([(-52, 67, 2), (-19, 67, 2), (-19, 90), (-52, 90)], (-5, 20))
    body -= box((7.4, 15), (75, 85), (-150, -142), RECESS).row(3, z=12).paired()
    body -= rod(7.6, (-170, -40), RECESS, 20).at(BORE)
    screen, digits = counter(COUNTER)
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
    body = frame([(-96, 37), (-150, 37), (-160, 46), (-160, 54)])
    body -= side(slant(-146, 7, (43, 49), 3), (11.5, 15), RECESS).row(3, z=11).paired()
    return [
        *grip(magazine_well=True),
        *body.done(),
        *catches(),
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


def build() -> Model:
    holes = rod(1.5, (-10.85, 10.85), BRASS, 8).at(move(0, -30, 8) @ ry(90)).row(7, y=-10)
    gun = assembled("pistol", _frame() + _bridge(), _slide(), -169)
    return Model([gun, magazine(CERAMIC, holes, cartridge())])
