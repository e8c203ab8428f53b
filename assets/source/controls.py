"""What a hand works to set something else going. All but the terminal hang on a wall."""

import numpy as np

from holds import PALM_DOWN, handles, mechanism, pinching
from lettering import text
from outline import oblong
from palette import (
    ALLOY,
    CERAMIC,
    GRAPHITE,
    LAMP,
    NEON,
    RECESS,
    RED,
    SCREEN,
    STEEL,
    YELLOW,
)
from scene import Model, Node, placed
from shapes import arrow, backplate, block, panel, sign, stripe, strut
from solid import box, finished, front, hoop, lathe, rod, side, slab
from space import move, rx, ry, rz


def lever() -> Model:
    cheek = side(
        [(18, -75), (70, -52), (98, -20), (98, 20), (70, 52), (18, 75)], (18, 36), chamfer=3
    )
    marks = [arrow(34).at(move(x, y) @ rz(180)) for x in (-62, 62) for y in (-30, 0, 30)]
    frame = [
        *backplate(200, 450, 20, YELLOW),
        *finished(
            cheek.paired(),
            strut((-44, 0, 60), (44, 0, 60), 14, ALLOY),
            panel(116, 56, (19, 26), GRAPHITE, 10).at(move(y=160)),
            panel(100, 40, (25, 34), LAMP, 8).at(move(y=160)),
        ),
        *placed([*marks, stripe((-17, 17), (-110, 110), RECESS)], move(z=20.5)),
        text("MAX", 30, GRAPHITE, 1.4).at(move(0, -165, 20.5)),
    ]
    pivot = move(z=60)
    # Along +Z of this pose.
    arm = pivot @ rx(-60)
    grip = lathe([(-78, 13), (-72, 18), (-58, 16), (58, 16), (72, 18), (78, 13)], RED, 14)
    meshes = finished(
        strut((-16, 0, 0), (16, 0, 0), 34, STEEL, 16).at(arm),
        lathe([(20, 14), (215, 12), (245, 7), (300, 7)], ALLOY, 12).at(arm),
        grip.at(arm @ move(z=300) @ ry(90)),
    )
    socket = arm @ move(z=300) @ PALM_DOWN
    return mechanism("lever", frame, Node("moving", pivot, meshes, handles(socket)))


def wheel() -> Model:
    bolts = [rod(9, (14, 25), ALLOY, 6).at(rz(60 * i + 30) @ move(y=74)) for i in range(6)]
    frame = finished(
        lathe([(0, 98), (12, 98), (16, 94)], GRAPHITE, 20),
        lathe([(16, 54), (62, 48), (74, 30), (100, 28)], STEEL, 14),
        rod(13, (100, 135), ALLOY, 8),
        *bolts,
        box(22, (90, 250), (0, 10)),
        panel(110, 70, (0, 24), GRAPHITE, 12).at(move(y=272)),
        panel(88, 48, (23, 33), LAMP, 8).at(move(y=272)),
    )
    pivot = move(z=140)
    turns = np.radians(np.arange(11) * 360 / 11)
    rim = hoop(list(zip(16.5 * np.sin(turns), 200 + 16.5 * np.cos(turns))), RED, 32)
    spoke = strut((0, 25, -14), (0, 194, 0), 10, RED, 8)
    parts = [
        rim,
        # Between the handles, so that no hand closes on one.
        spoke.at(*(rz(90 * i + 22.5) for i in range(4))),
        lathe([(-30, 36), (0, 36), (6, 28)], RED, 14),
        rod(16, (5, 18), ALLOY, 6),
    ]
    sockets = (pivot @ rz(-45 * i) @ move(y=200) @ PALM_DOWN for i in range(8))
    moving = Node("moving", pivot, placed(finished(*parts), pivot), handles(*sockets))
    return mechanism("wheel", frame, moving)


def switch() -> Model:
    frame = [
        *backplate(100, 140, 14),
        *finished(
            panel(44, 56, (13, 22), GRAPHITE, 8),
            side([(20, -16), (32, -8), (32, 8), (20, 16)], (12, 17), STEEL).paired(),
            panel(50, 18, (13, 19), LAMP, 4).at(move(y=48)),
        ),
        arrow(24).at(move(0, -46, 14.4) @ rz(180)),
    ]
    pivot = move(z=25)
    paddle = pivot @ rx(-35)
    blade = [(-8, 0), (-8, 16), (-13, 26), (-13, 46), (-9, 50), (9, 50), (13, 46), (13, 26)]
    meshes = finished(
        strut((-11, 0, 0), (11, 0, 0), 9, ALLOY).at(paddle),
        front([*blade, (8, 16), (8, 0)], (-3, 3), RED, 1).at(paddle @ rx(90)),
    )
    socket = pinching(paddle @ move(z=40))
    return mechanism("switch", frame, Node("moving", pivot, meshes, handles(socket)))


def button() -> Model:
    frame = [
        *backplate(120, 160, 14),
        *finished(
            lathe([(13, 43), (20, 42), (22, 38)], YELLOW, 24),
            rod(33, (21, 22.5), RECESS, 24),
            panel(60, 17, (13, 19), LAMP, 4).at(move(y=58)),
        ),
        text("PRESS", 11, GRAPHITE, 1.3).at(move(0, -57, 14.4)),
    ]
    cap = lathe([(16, 30), (38, 30), (42, 27), (44, 18), (45, 6)], RED, 24)
    moving = Node("moving", meshes=finished(cap), children=handles(move(z=45)))
    return mechanism("button", frame, moving)


def reader() -> Model:
    card = [
        sign(oblong(58, 38, 4), YELLOW),
        stripe((-29, 29), (5, 13)).at(move(z=0.3)),
        stripe((-22, -10), (-12, -3)).at(move(z=0.3)),
    ]
    frame = [
        *finished(
            panel(110, 180, (0, 24), GRAPHITE, 14),
            panel(88, 38, (23, 30), LAMP, 8).at(move(y=60)),
            panel(92, 112, (23, 28), CERAMIC, 9).at(move(y=-23)),
        ),
        sign(oblong(78, 98, 6, -23, 1), SCREEN).at(move(z=28.4)),
        *placed(card, move(0, -8, 28.8)),
        *(arrow(26, RED).at(move(0, y, 28.8)) for y in (-42, -56)),
    ]
    return mechanism("reader", frame, Node("moving", children=handles(move(z=30))))


def terminal() -> Model:
    stem = side([(-165, 50), (70, 50), (20, 760), (110, 940), (-165, 940)], 180, CERAMIC, 14)
    shelf = side([(-175, 930), (140, 930), (175, 975), (175, 1000), (-175, 1000)], 250, CERAMIC, 10)
    port = [
        *finished(
            lathe([(0, 58), (10, 54), (10, 40)], CERAMIC, 16),
            lathe([(0, 40), (16, 36)], GRAPHITE, 12),
        ),
        sign(oblong(26, 15, 4, steps=1), ALLOY).at(move(z=16.4)),
        sign(oblong(18, 8, 2, steps=1), RECESS).at(move(z=16.8)),
    ]
    places = [move(x, y, 40) for y in (1330, 1110) for x in (-115, 115)]
    screen = move(0, 1535, 43)
    frame = [
        *finished(
            block(480, 350, (0, 50), GRAPHITE, 50, 10),
            stem.slashed((0.55, 1, 0), (0, 230, 0), 96),
            shelf,
            side([(68, 120), (27, 700), (0, 700), (0, 120)], 40),
            box(200, (981, 993), (173, 175.6), NEON),
            panel(480, 680, (-90, 34), CERAMIC, 30).at(move(y=1320)),
            panel(430, 400, (33, 40), GRAPHITE, 20).at(move(y=1220)),
            panel(400, 204, (33, 41), GRAPHITE, 14).at(move(y=1535)),
            slab(360, 170, 6, (-4, -1), SCREEN).at(screen),
        ),
        *placed(port, *places),
        *(
            text(str(i), 30, CERAMIC, 1.3).at(place @ move(-78 * np.sign(place[0, 3]), 0, 0.5))
            for i, place in enumerate(places, 1)
        ),
    ]
    ports = [Node(f"port_{i}", place @ move(z=17)) for i, place in enumerate(places, 1)]
    children = [Node("frame", meshes=frame), Node("moving"), *ports, Node("screen", screen)]
    return Model([Node("terminal", children=children)])
