"""The four-dart air pistol: a short teal slide, and a long thin barrel over a gas cylinder."""

from fittings import bore, counter, grip, inlay, lamp, screws, slant
from lettering import on_flanks, text
from outline import symmetric
from palette import ACCENT, ALLOY, BRASS, CERAMIC, DEEP_TEAL, GRAPHITE, RECESS, RED, STEEL, TEAL
from scene import Mesh, Model, Node, placed
from shapes import dot, stripe
from sidearm import BORE, COUNTER, SLIDE_SECTION, assembled, catches, frame, magazine, slide
from solid import box, finished, front, hoop, lathe, rod, side
from space import move, ry, rz

MUZZLE = -272
CYLINDER = move(y=44)


def _dart() -> list[Mesh]:
    """Centred on the origin, its needle to -Z."""
    flight = side([(5, 1), (12, 4.6), (14.5, 4.6), (14, 1)], 0.35, RED)
    return finished(
        lathe([(-15, 0.15), (-13, 0.6), (-8, 0.6), (-6, 3.6), (-4.5, 3.6)], ALLOY, 10),
        lathe([(-4.5, 3.5), (4, 3.5), (6.5, 1.5), (14, 1.2)], TEAL, 10),
        flight.at(*(rz(45 + 90 * i) for i in range(4))),
    )


def _slide() -> Node:
    body = slide([(-52, 83), (-58, 53)], TEAL)
    body -= side([(-46, 69, 2), (-21, 69, 2), (-21, 90), (-46, 90)], (-5, 20))
    body -= rod(6.4, (-70, -40), RECESS).at(BORE)
    screen, digits = counter(COUNTER)
    meshes = [
        *body.done(),
        *screen,
        *on_flanks(text("D4", 7.5, CERAMIC), 13.5, 61.6, -33),
        *box(2.2, (80, 81.25), (-14, 20), CERAMIC).done(0),
    ]
    return Node("slide", meshes=meshes, children=[digits])


def _gauge() -> list[Mesh]:
    """A pressure dial that faces +Z."""
    ticks = placed([stripe((-0.25, 0.25), (3.8, 5.2))], *(rz(40 * i) for i in range(-3, 4)))
    face = [*ticks, stripe((-0.4, 0.4), (-1, 4.6), RED).at(rz(-58))]
    return [
        *finished(hoop([(-1, 7.6), (1.8, 7.6), (2.4, 7), (2.4, 6.2), (-1, 6)], STEEL, 18)),
        dot(12.6, CERAMIC, 18).at(move(z=1.2)),
        *placed(face, move(z=1.4)),
        dot(2).at(move(z=1.6)),
    ]


def _breech() -> list[Mesh]:
    """It stays still, and carries the sight."""
    profile = [(-58.6, 53), (-52.6, 83), (-108, 83), (-128, 74), (-128, 53)]
    body = front(SLIDE_SECTION, (-140, -40), TEAL) & side(profile, 20, TEAL)
    riser = front(symmetric([(9, 77), (16, 83), (16, 86)]), (-102, -78), chamfer=1)
    return [
        *body.done(),
        *riser.done(),
        *placed(_gauge(), *(move(13.5 * s, 64, -113) @ ry(90 * s) for s in (1, -1))),
        *inlay(slant(-98, 22, (57.5, 64), 1.3), 13.5, CERAMIC),
        *inlay(slant(-73.5, 3, (57.5, 64), 1.3), 13.5, GRAPHITE),
        *lamp(13.5, 69.5, -94),
        *rod(5.8, (-60, -20), ALLOY).at(BORE).done(),
    ]


def _barrel() -> list[Mesh]:
    nut = lathe([(-127, 8.4), (-135, 8.4), (-139, 5.5)], GRAPHITE, 16)
    rings = hoop([(-1, 7), (-1, 7.9), (1, 7.9), (1, 7)], GRAPHITE, 20).at(move(z=-243))
    meshes = [
        *finished(nut, rod(4.8, (-130, -236), STEEL), rings.row(3, z=-5)),
        *finished(lathe([(-230, 4.8), (-237, 7.5), (-264, 7.5)], TEAL, 20)),
        *bore(3.6, 7.6, (-263, MUZZLE), ACCENT),
    ]
    return placed(meshes, BORE)


def _cylinder() -> list[Mesh]:
    flask = [(-126, 6), (-130, 6.5), (-137, 12), (-206, 12), (-212, 10), (-216, 6), (-217, 3)]
    parts = finished(
        lathe(flask, ALLOY),
        rod(12.2, (-146, -182), DEEP_TEAL, 20),
        rod(8, (-118, -129), BRASS, 6),
        rod(3.2, (-215, -222), BRASS, 6),
    )
    eight = [(6, 29.5), (14, 37), (14, 50), (7.4, 60), (7.4, 72), (4, 75.4)]
    return [
        *placed(parts, CYLINDER),
        *on_flanks(text("AIR", 3.6, CERAMIC), 12.06, 44, -164),
        *front(symmetric(eight), (-199, -190)).done(0.8),
        *screws(14, (-194.5, 44), radius=1.9),
    ]


def _frame() -> list[Mesh]:
    return [
        *grip(magazine_well=True),
        *frame([(-98, 32), (-116, 32), (-121, 37), (-121, 54)]).done(),
        *catches(),
        *on_flanks(text("PARAPET", 3.2, CERAMIC), 13.3, 47.5, -68),
        *screws(13.3, (-50, 47.5), (20, 49.5), (-108, 43), radius=1.9),
        *box(10, (53, 56), (-118, 20), STEEL).done(0),
    ]


def build() -> Model:
    darts = rod(3.4, (-10.85, 10.85), TEAL, 12).at(move(0, -32, 6) @ ry(90)).row(4, y=-18)
    gun = assembled("dart_gun", _frame() + _breech() + _barrel() + _cylinder(), _slide(), MUZZLE)
    return Model([gun, magazine(TEAL, darts, _dart())])
