"""The couriers' gadgets: two that are thrown, and the cloak's emitter, which is worn."""

from holds import by_body, thing
from outline import inset, oblong, rounded, symmetric
from palette import ALLOY, CERAMIC, COPPER, GRAPHITE, LAMP, NEON, RECESS, RED, RUBBER, STEEL
from scene import Model, Node, placed
from shapes import block, dot, sign, stripe, turned
from solid import box, finished, front, lathe, rod
from space import move, ry


def noise_maker() -> Model:
    """A square case under a horn, which shows above the hand that holds it."""
    horn = turned(
        [
            (80, 13, RED),
            (94, 15, RED),
            (105, 22, RED),
            (112, 31, CERAMIC),
            (115, 31, CERAMIC),
            (115, 28, GRAPHITE),
            (102, 9, ALLOY),
            (108, 4, ALLOY),
        ],
        14,
    )
    grille = [
        sign(oblong(33, 52, 6, 43, 1)),
        *(stripe((-12, 12), (y, y + 3), STEEL).at(move(z=0.3)) for y in range(24, 62, 7)),
    ]
    slash = [stripe((-16, -3), (22, 64), RED, 12), stripe((0, 3), (22, 64), GRAPHITE, 12)]
    meshes = [
        *finished(
            block(59, 59, (8, 78), CERAMIC, 12),
            block(61, 61, (0, 11), GRAPHITE, 12.5, 2),
            block(61, 61, (75, 84), GRAPHITE, 12.5, 2),
            horn,
        ),
        *placed(grille, *(ry(turn) @ move(z=29.8) for turn in (90, 270))),
        *placed(slash, *(ry(turn) @ move(z=29.8) for turn in (0, 180))),
    ]
    return thing("noise_maker", meshes, by_body(42))


def pulse() -> Model:
    """A coil round a lit core, caged between two six-sided caps."""
    base = turned([(0, 33, GRAPHITE), (4, 37, CERAMIC), (17, 37, GRAPHITE), (21, 31, GRAPHITE)], 6)
    cap = [(79, 31, GRAPHITE), (83, 37, RED), (87, 37, CERAMIC), (96, 37, CERAMIC)]
    cap += [(101, 30, GRAPHITE), (101, 22, NEON), (110, 18, GRAPHITE), (113, 12, GRAPHITE)]
    winding = turned([(-4.5, 24, COPPER), (0, 29.5, COPPER), (4.5, 24, COPPER)], 12)
    meshes = finished(
        base,
        turned(cap, 6),
        turned([(20, 25, NEON), (80, 25, NEON)], 12),
        winding.at(move(y=29)).row(4, y=14),
        box(3.5, (18, 82), (28, 34)).at(ry(0), ry(120), ry(240)),
    )
    return thing("pulse", meshes, by_body(46))


def cloak_unit() -> Model:
    """Modelled facing +Z, and then turned."""
    edge = rounded(symmetric([(19, -29), (35, -8), (35, 17), (24, 29)]))
    plate = front(inset(edge, 3.5), (6, 14), CERAMIC, 2) - rod(19, (11, 16), GRAPHITE, 6)
    vents = [stripe((22.5, 27.5), (y, y + 1.8), RECESS) for y in (-3, 1, 5, 9)]
    slash = [stripe((-27.5, -23.5), (-4, 13), RED, 3), stripe((-22.5, -21.3), (-4, 13), lean=3)]
    meshes = [
        *front(edge, (0, 9), GRAPHITE, 2).done(0.4),
        *plate.done(0.4),
        *finished(lathe([(10, 16.5), (15, 16), (16.5, 13.5)], LAMP, 6)),
        *lathe([(15, 10), (18, 9.5), (19.5, 6.5)], GRAPHITE, 6).done(0.3),
        *box((33, 36.5), (-5, 14), (1.5, 7), RUBBER).paired().done(0.6),
        dot(6, ALLOY, 6).at(move(z=19.7)),
        *placed([*vents, *slash], move(z=14.15)),
    ]
    return Model([Node("cloak_unit", meshes=placed(meshes, ry(180)))])
