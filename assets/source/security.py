"""What watches a building and raises its alarm."""

from lettering import on_flanks, text
from outline import oblong
from palette import (
    ARMOUR,
    CERAMIC,
    GRAPHITE,
    LAMP,
    RECESS,
    RED,
    RUBBER,
    SCREEN,
    SLATE,
    STEEL,
    YELLOW,
)
from scene import Mesh, Model, Node, placed
from shapes import arrow, backplate, hazard, panel, stripe, turned
from solid import box, finished, front, hoop, lathe, rod, side
from space import move, ry, rz

LENS = move(0, -12, -186)


def _turret() -> list[Mesh]:
    hull = [(-150, -112), (90, -112), (190, -50), (190, 60), (150, 84), (-150, 84)]
    section = oblong(232, 196, 36, -14, 1)
    peak = [(-205, 120), (-205, 76), (-140, 6), (-70, 6), (-30, 50), (130, 50), (170, 120)]
    hood = front(oblong(256, 220, 43, -12, 1), (-210, 180), SLATE)
    hood = (hood & side(peak, 140, SLATE)) - front(
        oblong(230, 194, 36, -14, 1), (-220, -140), RUBBER
    )
    cheek = lathe([(110, 50), (132, 48), (136, 42)], RUBBER, 12)
    beacon = lathe([(134, 37), (146, 33), (151, 20)], LAMP, 12)
    barrel = [(40, 58), (4, 58), (-2, 53), (-2, 45), (8, 42), (40, 42)]
    face = [
        hoop(barrel, RUBBER, 20),
        hoop([(38, 84), (22, 82), (14, 72), (14, 57), (38, 57)], LAMP, 20),
        lathe([(12, 43), (5, 32), (1, 16), (0, 4)], SCREEN, 20),
        hoop([(4, 20), (0.5, 19), (0, 16), (4, 15)], LAMP, 20),
    ]
    return [
        *(front(section, (-160, 200), ARMOUR) & side(hull, 140, ARMOUR)).done(3),
        *hood.done(2),
        *finished(
            *(part.at(LENS) for part in face),
            *(part.at(move(0, -28, -84) @ ry(90)).paired() for part in (cheek, beacon)),
            # A drum, so that the stem enters it squarely however far it tilts.
            (rod(124, (-36, 36), RUBBER, 24).at(ry(90)) & box(50, (60, 130), (-130, 130), RUBBER)),
            box(24, (-120, -110), (-120, 60), LAMP),
            box(70, (-32, -22), (188, 194), RUBBER).row(3, y=20),
            box(50, (32, 48), (188, 196), LAMP),
        ),
        *on_flanks(text("SEC", 40, CERAMIC, 1.4), 116.5, -8, 64),
    ]


def camera() -> Model:
    stem = [(60, 20, STEEL), (150, 20, RUBBER), (150, 30, RUBBER), (196, 30, ARMOUR)]
    rose = [(200, 40, ARMOUR), (226, 62, SLATE), (228, 88, SLATE), (238, 96, SLATE)]
    mount = finished(turned([*stem, *rose, (250, 96, SLATE)], 16))
    turret = Node("turret", meshes=_turret(), children=[Node("muzzle", LENS)])
    return Model([Node("camera", children=[Node("mount", meshes=mount), turret])])


def beam_emitter() -> Model:
    """Modelled facing +Z from a wall at z = 0, and then turned."""
    marks = [arrow(26, CERAMIC).at(rz(turn) @ move(y=-46)) for turn in (0, 180)]
    meshes = [
        *backplate(120, 160, 14, SLATE),
        *panel(84, 124, (13, 58), ARMOUR, 20).done(1),
        *finished(
            panel(90, 44, (26, 46), LAMP, 4),
            hoop([(57, 33), (72, 30), (80, 25), (80, 20), (70, 18), (57, 18)], RUBBER, 16),
            lathe([(68, 19), (76, 14), (80, 5)], LAMP, 16),
            panel(34, 132, (26, 46), LAMP, 4),
        ),
        *placed(marks, move(z=58.3)),
    ]
    return Model([Node("beam_emitter", meshes=placed(meshes, move(z=80) @ ry(180)))])


def alarm_panel() -> Model:
    button = finished(
        lathe([(29, 84), (42, 82), (46, 75)], YELLOW, 28),
        rod(64, (45, 46.6), RECESS, 28),
        lathe([(44, 44), (56, 44), (56, 62), (67, 62), (74, 54), (79, 32), (80, 8)], RED, 28),
    )
    slots = [
        stripe((x, x + 16), (y, y + 5), RECESS) for x in (-112, 96) for y in range(-64, -5, 13)
    ]
    paint = [
        *hazard(96, (-170, -134), 24),
        *slots,
        stripe((-118, 118), (58, 114), RED),
        text("ALARm", 42, CERAMIC, 1.3).at(move(0, 86, 0.4)),
    ]
    meshes = [
        *backplate(300, 400, 30),
        *finished(
            panel(200, 54, (29, 40), GRAPHITE, 10).at(move(y=150)),
            panel(182, 40, (39, 66), LAMP, 12).at(move(y=150)),
        ),
        *placed(button, move(y=-36)),
        *placed(paint, move(z=30.5)),
    ]
    return Model([Node("alarm_panel", meshes=meshes)])
