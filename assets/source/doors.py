"""Mechanisms that open a way or carry a player: doors, the hatch, the drawer and the lift."""

from holds import PALM_DOWN, THUMB_UP, handles, mechanism
from palette import (
    ALLOY,
    CERAMIC,
    GRAPHITE,
    GRAPHITE_EDGE,
    LAMP,
    RECESS,
    RED,
    SLATE,
    STEEL,
    SUEDE,
    YELLOW,
)
from props import UPRIGHT
from scene import Mesh, Model, Node, placed
from shapes import arrow, block, dot, hazard, panel, sign, stripe, strut
from solid import Span, box, finished, lathe, rod
from space import IDENTITY, move, rx, ry, rz, scale

# A leaf's two faces. The second is mirrored, so that both have the handle at the same edge.
FACES = IDENTITY, scale(1, 1, -1)
STAND_OFF = 70


def _pull(half: float, radius: float = 17, stand_off: float = STAND_OFF) -> list[Mesh]:
    """A bar along Y that stands off the plane z = 0."""
    ends = [(-half, radius - 5), (5 - half, radius), (half - 5, radius), (half, radius - 5)]
    post = lathe([(0, 19), (5, 19), (6, 10), (stand_off, 10)], STEEL, 12)
    return finished(
        lathe(ends, RED, 14).at(move(z=stand_off) @ UPRIGHT),
        post.at(move(y=half - 28), move(y=28 - half)),
    )


def _leaf(x: Span, pull: float, *graphics: Mesh) -> Node:
    inner = x[0] + 30, x[1] - 30
    paint = [
        stripe(inner, (40, 300), STEEL),
        stripe(inner, (330, 2650), CERAMIC),
        *placed(graphics, move(z=1)),
    ]
    face = [
        *placed(paint, move(z=25)),
        *finished(
            panel(150, 860, (24, 30), GRAPHITE, 20).at(move(pull, 1260)),
            panel(90, 90, (29, 36), LAMP, 14).at(move(pull, 1610)),
        ),
        *placed(_pull(300), move(pull, 1200, 25)),
    ]
    slab = box(x, (10, 2680), (-24, 24), GRAPHITE).done(3)
    bars = (move(pull, 1200) @ ry(turn) @ move(z=25 + STAND_OFF) @ THUMB_UP for turn in (0, 180))
    return Node("moving", meshes=[*slab, *placed(face, *FACES)], children=handles(*bars))


def door() -> Model:
    graphics = [
        stripe((150, 370), (330, 2650), SLATE),
        stripe((400, 440), (330, 2650), GRAPHITE),
        *(stripe((560, 1060), (y, y + 18), SUEDE) for y in range(430, 640, 45)),
    ]
    leaf = _leaf((10, 1190), 1050, *graphics)
    knuckle = rod(24.5, (0, 150), STEEL, 12).at(move(34.5) @ UPRIGHT)
    leaf.meshes += finished(
        knuckle.at(*(move(-1, y) @ scale(1, 1, 1.25) for y in (350, 1270, 2200)))
    )
    return mechanism("door", [], leaf)


def sliding_door() -> Model:
    graphics = [
        stripe((-900, 1170), (980, 1420), SLATE),
        stripe((-900, 1170), (910, 950), GRAPHITE),
        *(arrow(300, CERAMIC).at(move(x, 1200, 1) @ rz(-90)) for x in (-560, -360, -160)),
        *(stripe((x, x + 10), (1420, 2650), SUEDE) for x in (-400, 390)),
        *(stripe((x, x + 10), (330, 910), SUEDE) for x in (-400, 390)),
    ]
    bolts = [dot(22, ALLOY, 6).at(move(x, 2730, 46)) for x in range(-1100, 3400, 400)]
    track = [
        *box((-1220, 3420), (2694, 2766), (-45, 45)).done(4),
        *box((-1250, -1200), (2690, 2770), (-52, 52), YELLOW).row(2, x=4650).done(4),
        *placed(bolts, *FACES),
    ]
    return mechanism("sliding_door", track, _leaf((-1200, 1200), -1050, *graphics))


def _tread(x: range, y: range) -> list[Mesh]:
    bar = sign([(-42, 0), (0, -9), (42, 0), (0, 9)], ALLOY)
    return [
        bar.at(move(u, v) @ rz(45 if (i + j) % 2 else -45))
        for i, u in enumerate(x)
        for j, v in enumerate(y)
    ]


def _edged(half: float, width: float, pitch: float) -> list[Mesh]:
    """Hazard strips round a square, each running into one corner."""
    strip = placed(hazard(half - width / 2, (half - width, half), pitch), move(width / 2))
    return placed(strip, *(rz(90 * i) for i in range(4)))


def hatch() -> Model:
    top, under = move(0, 50, 600) @ rx(-90), move(0, 0, 600) @ rx(90)
    paint = [*_edged(590, 70, 80), *_tread(range(-420, 421, 120), range(-280, 441, 120))]
    leaf = [
        *box(600, (1, 49), (0, 1200), STEEL).done(4),
        *placed(paint, top),
        *placed(_edged(590, 70, 80), under),
        *finished(box((280, 320), (-14, 2), (90, 1110)).paired()),
        *placed(_pull(150), top @ move(0, -450, -1) @ rz(90), under @ move(0, 450, -1) @ rz(90)),
        *finished(box((350, 450), (48, 56), (0, 150), GRAPHITE).paired()),
    ]
    rim = [
        box((604, 650), (0, 20), (-50, 1250)).paired(),
        box(604, (0, 20), (1204, 1250)),
        box(604, (0, 6), (-50, -4)),
        strut((320, 12, -12), (480, 12, -12), 26, ALLOY).paired(),
    ]
    above = move(0, 49 + STAND_OFF, 1050) @ rx(-90) @ PALM_DOWN
    below = move(0, 1 - STAND_OFF, 1050) @ rx(90) @ PALM_DOWN
    moving = Node("moving", meshes=leaf, children=handles(above, below))
    return mechanism("hatch", finished(*rim), moving)


def _drawer_front(y: Span) -> list[Mesh]:
    middle = move(y=sum(y) / 2)
    return finished(panel(448, y[1] - y[0], (232, 250), SLATE, 6).at(middle))


def drawer() -> Model:
    shell = box(250, (40, 750), (-250, 246), CERAMIC) - box(226, (578, 726), (-232, 260), SUEDE)
    dummy = [
        *_drawer_front((0, 250)),
        stripe((-70, 70), (200, 222), RECESS).at(move(z=250.5)),
        stripe((-40, 40), (140, 175), CERAMIC).at(move(z=250.5)),
    ]
    frame = [
        *shell.done(0),
        *finished(box(236, (0, 40), (-236, 226))),
        *placed(dummy, move(y=60), move(y=320)),
    ]
    tray = box(220, (590, 710), (-220, 233), STEEL) - box(212, (600, 720), (-212, 226), SUEDE)
    meshes = [
        *finished(tray),
        *_drawer_front((581, 723)),
        *placed(_pull(110, 15, 55), move(0, 655, 250) @ rz(90)),
    ]
    grip = move(0, 655, 305) @ rx(-25) @ PALM_DOWN
    return mechanism("drawer", frame, Node("moving", meshes=meshes, children=handles(grip)))


def lift() -> Model:
    paint = [*_edged(1090, 130, 160), *_tread(range(-825, 826, 150), range(-825, 826, 150))]
    post = move(-950, 0, -950)
    meshes = [
        *box(1098, (0, 119), (-1098, 1098), STEEL).done(6),
        *placed(paint, move(y=120) @ UPRIGHT),
        *placed(hazard(1085, (25, 100), 160), *(ry(90 * i) @ move(z=1100) for i in range(4))),
        *finished(
            block(150, 150, (119, 150), GRAPHITE, 25, 6).at(post),
            block(70, 70, (150, 1150), YELLOW, 12, 4).at(post),
            panel(170, 210, (-922, -900), GRAPHITE_EDGE, 16).at(move(-950, 1100)),
        ),
    ]
    return mechanism("lift", [], Node("moving", meshes=meshes))
