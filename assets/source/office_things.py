"""Seats, paper and the small things that open doors."""

from holds import PALM_DOWN, PINCH, hooking, pinching, thing, wrapping
from lettering import text
from outline import oblong, oval
from palette import (
    ALLOY,
    BLUE,
    CARDBOARD,
    CERAMIC,
    DARK_WOOD,
    GRAPHITE,
    NAVY,
    PAPER,
    RED,
    RUBBER,
    STEEL,
    TEAL,
    WOOD,
    YELLOW,
)
from props import UPRIGHT
from scene import Model, Node, placed
from shapes import arrow, block, dot, panel, sign, stripe, strut, swept, turned
from solid import box, finished, front, lathe, side
from space import IDENTITY, move, rx, ry, rz


def keycard() -> Model:
    card = front(oblong(54, 86, 4), (0, 4), YELLOW, 0.6).at(UPRIGHT)
    face = [
        stripe((-26.4, 26.4), (8, 24)),
        text("PASS", 10, CERAMIC, 1.3).at(move(0, 16, 0.15)),
        arrow(18).at(move(y=35)),
        sign(oblong(15, 12, 2, -4, 1), STEEL),
        stripe((-20, 20), (-36, -33)),
    ]
    faces = placed(face, move(y=4.15) @ UPRIGHT, move(y=-0.15) @ rz(180) @ UPRIGHT)
    return thing("keycard", [*finished(card), *faces], pinching(move(0, 2, 28)))


def plug() -> Model:
    """Flat, so that it fits between the thumb and the finger."""
    body = front(oblong(22, 8, 2.5, steps=1), (-28, 5), YELLOW, 1.2)
    parts = [
        body,
        front(oblong(23, 9, 2.8, steps=1), (-26, -22)),
        front(oblong(15, 5.5, 1.6, steps=1), (-40, -27), ALLOY, 0.5),
        lathe([(4, 4), (12, 3)], RUBBER, 12),
    ]
    ends = [Node("tip", PINCH @ move(z=-40)), Node("tail", PINCH @ move(z=12))]
    return Model([Node("plug", meshes=placed(finished(*parts), PINCH), children=ends)])


def chair() -> Model:
    tube = oval(26, 26, count=8)
    rear = swept([(235, 0), (190, 400), (190, 500), (232, 830)], tube, GRAPHITE)
    fore = swept([(-215, 0), (-188, 385), (-160, 420), (190, 420)], tube, GRAPHITE)
    seat = side(
        [(-215, 420), (-222, 440, 10), (-195, 460, 18), (178, 456, 8), (178, 432), (-180, 432)],
        205,
        TEAL,
        5,
    )
    back = panel(364, 170, (-10, 10), TEAL, 22).at(move(0, 660, 210) @ rx(7.3) @ ry(180))
    rail = lathe([(-208, 13), (-202, 18), (202, 18), (208, 13)], TEAL, 12)
    top = move(0, 832, 232)
    meshes = finished(
        rear.at(move(190)).paired(),
        fore.at(move(190)).paired(),
        seat,
        back,
        rail.at(top @ ry(90)),
        strut((-190, 250, 207), (190, 250, 207), 9, GRAPHITE, 8),
        strut((-190, 250, -197), (190, 250, -197), 9, GRAPHITE, 8),
        *(block(32, 32, (0, 14), RUBBER, 9).at(move(190, 0, z)).paired() for z in (-215, 235)),
    )
    # The tubes' slanted ends would dip below the feet.
    for mesh in meshes:
        mesh.points[:, 1] = mesh.points[:, 1].clip(0)
    return thing("chair", meshes, wrapping(40, top @ rx(-45) @ PALM_DOWN))


def stool() -> Model:
    seat = turned([(432, 152, WOOD), (438, 160, WOOD), (455, 160, WOOD), (460, 155, WOOD)], 20)
    corners = [ry(90 * i) for i in range(4)]
    leg = box(18, (0, 434), (-18, 18), DARK_WOOD)
    leg.points[:, [0, 2]] += 132 - leg.points[:, 1:2] * 0.12
    rung = box(112, (150, 176), (103, 121), WOOD)
    apron = box(84, (388, 433), (76, 92), DARK_WOOD)
    paint = dot(250, BLUE, 20).at(move(y=460.5) @ UPRIGHT)
    meshes = [*finished(seat, *(part.at(*corners) for part in (leg, rung, apron))), paint]
    return thing("stool", meshes, hooking(458, -152))


def book() -> Model:
    """Slim enough to pinch, with its spine toward +Z."""
    cover = [(-75, 0), (72, 0), (75, 3), (75, 11), (72, 14), (-75, 14), (-75, 12), (71, 12)]
    boards = side([*cover, (71, 2), (-75, 2)], 105, BLUE)
    art = [
        text("MAPS", 24, CERAMIC, 1.3).at(move(y=66)),
        stripe((-52, 52), (42, 45), YELLOW),
        *(
            stripe((x, x + 17), (-84, top), paint)
            for x, top, paint in (
                (-52, -30, CERAMIC),
                (-31, 8, YELLOW),
                (-10, -14, CERAMIC),
                (11, 24, CERAMIC),
                (32, -40, RED),
            )
        ),
    ]
    meshes = [
        *finished(boards, box(102, (2, 12), (-72, 71), PAPER)),
        *placed(art, move(y=14.3) @ ry(90) @ UPRIGHT),
        stripe((-105, 105), (58, 72), NAVY).at(move(y=14.3) @ ry(180) @ UPRIGHT),
    ]
    return thing("book", meshes, pinching(move(0, 7, 60)))


def carton() -> Model:
    sides = [
        arrow(44).at(move(-128, 78)),
        arrow(44).at(move(-128, 56)),
        stripe((-150, -106), (28, 35)),
        stripe((-173, 173), (130, 165), BLUE),
    ]
    label = [
        stripe((40, 150), (30, 105), CERAMIC),
        text("A4", 22, GRAPHITE).at(move(72, 84, 0.4)),
        *(
            stripe((x, x + width), (38, 64)).at(move(z=0.4))
            for x, width in ((50, 6), (60, 3), (68, 9), (82, 3), (89, 5), (100, 10), (115, 3))
        ),
        stripe((-28, 28), (215, 298), PAPER),
    ]
    lid = [
        stripe((-28, 28), (-173, 173), PAPER),
        stripe((-1, 1), (-173, 173), DARK_WOOD).at(move(z=0.4)),
    ]
    meshes = [
        *box(175, (0, 300), (-175, 175), CARDBOARD).done(2.5),
        *placed(sides, *(ry(90 * i) @ move(z=175.5) for i in range(4))),
        *placed(label, *(turn @ move(z=175.5) for turn in (IDENTITY, ry(180)))),
        *placed(lid, move(y=300.5) @ UPRIGHT),
    ]
    return thing("carton", meshes, hooking(300, -175))
