"""Falling steel silhouettes. The plate and its post hinge at the origin and face +Z."""

from fittings import screw
from outline import inset, rounded, symmetric
from palette import ACCENT, CERAMIC, GRAPHITE, RUBBER, SCREEN, STEEL
from scene import Mesh, Model, Node, both_sides, placed
from solid import box, front, hoop, rod, side
from space import move, rx, ry

TORSO = symmetric([(150, 850), (225, 1010), (225, 1420), (140, 1500)])
HEAD = symmetric([(62, 1500), (100, 1560), (100, 1705), (60, 1750)])
FACE = 15


def _base() -> Node:
    cheek = side([(-90, 0), (90, 0), (40, 62, 20), (-40, 62, 20)], (46, 66), CERAMIC)
    foot = side([(-230, 0), (150, 0), (135, 18), (-215, 18)], (66, 150), chamfer=4)
    bolts = placed(screw(10), *(move(110, 18.5, z) @ rx(-90) for z in (-180, 100)))
    meshes = [
        *cheek.paired().done(3),
        *foot.paired().done(1.5),
        *box(70, (0, 10), (-215, -165), RUBBER).done(2),
        *box((84, 132), (17, 19), (-120, 40), ACCENT).paired().done(0),
        *rod(18, (-76, 76), STEEL).at(ry(90)).done(2),
        *both_sides(bolts),
    ]
    return Node("base", meshes=meshes)


def _silhouette() -> list[Mesh]:
    post = front(symmetric([(40, 0), (40, 110), (26, 160), (26, 790), (60, 850)]), (-14, 14))
    post -= front(symmetric([(9, 200, 8), (9, 310, 8)]), (-20, 20)).row(4, y=145)
    meshes = post.done(2)
    for outline in TORSO, HEAD:
        meshes += front(outline, (-12, 12)).done(2)
        meshes += front(inset(rounded(outline), 11), (-FACE, FACE), CERAMIC).done(2)
    bolts = [move(x, y, FACE + 0.5) for x, y in ((40, 885), (190, 1030), (190, 1400))]
    return meshes + both_sides(placed(screw(8), *bolts))


def _model(markings: list[Mesh]) -> Model:
    plate = Node("plate", meshes=_silhouette() + markings)
    return Model([Node("target", children=[_base(), plate])])


def target() -> Model:
    paint = (-FACE - 1, FACE + 1)
    chevron = [(0, 1130), (165, 1290), (165, 1390), (0, 1230), (-165, 1390), (-165, 1290)]
    visor = symmetric([(55, 1610), (76, 1635), (76, 1672)])
    return _model(
        front(chevron, paint, ACCENT).done(0)
        + front(visor, (0, FACE + 1), SCREEN).done(0)
        + box(90, (950, 962), paint, GRAPHITE).row(3, y=28).done(0)
    )


def range_target() -> Model:
    def rings(y: float, bull: float, *radii: float) -> list[Mesh]:
        meshes = rod(bull, (0, FACE + 1), ACCENT, 40).done(0)
        for r in radii:
            line = [(0, r - 3), (FACE + 1, r - 3), (FACE + 1, r + 3), (0, r + 3)]
            meshes += hoop(line, GRAPHITE, 56).done(0)
        return placed(meshes, move(y=y))

    return _model(rings(1200, 50, 100, 150, 200) + rings(1625, 30, 65))
