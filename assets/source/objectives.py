"""What a contract is about: the data core, its cradle, and the console."""

from outline import oblong, symmetric
from palette import ACCENT, CERAMIC, GRAPHITE, LAMP, NEON, RUBBER, SCREEN, STEEL, Material
from props import UPRIGHT
from scene import Model, Node, placed
from solid import Solid, Span, box, finished, front, lathe, rod, side, slab
from space import IDENTITY, move, ry, rz

BOTH_ENDS = IDENTITY, ry(180)
LEAN = 0.55, 1, 0
FOUR_SIDES = IDENTITY, ry(90), ry(180), ry(270)


def _column(width: float, depth: float, y: Span, material: Material, chamfer: float = 0) -> Solid:
    return front(oblong(width, depth, width / 8, steps=1), y, material, chamfer).at(UPRIGHT)


def core() -> Model:
    """A lit canister that hangs clear of the knuckles, under a handle."""
    axis = move(y=-100)
    cap = lathe([(72, 44), (78, 50), (110, 50), (121, 40)], CERAMIC).at(axis)
    strut = side([(58, 13), (72, 13, 8), (102, -54), (84, -54), (66, -13), (58, -13)], 11)
    end = [
        *cap.done(1),
        *strut.done(2),
        *finished(
            rod(50.6, (88, 96), ACCENT, 20).at(axis),
            rod(26, (120, 123)).at(axis),
            rod(12, (122, 125), NEON).at(axis),
        ),
    ]
    bar = box(5, (40, 47), (-76, 76)).at(*(axis @ rz(a) for a in (0, 120, 240)))
    middle = finished(
        rod(37, (-74, 74), NEON).at(axis),
        rod(39, (-47, -43)).row(4, z=30).at(axis),
        bar,
        lathe([(-60, 12), (-48, 15), (48, 15), (60, 12)], RUBBER, 12),
    )
    return Model([Node("core", meshes=[*middle, *placed(end, *BOTH_ENDS)])])


def cradle() -> Model:
    saddle = side(symmetric([(70, 875), (55, 900), (20, 900)]), (78, 112), RUBBER)
    pedestal = [
        *_column(500, 500, (0, 70), GRAPHITE, 12).done(0),
        *_column(380, 380, (70, 780), CERAMIC).slashed(LEAN, (0, 230, 0), 96).done(4),
        *_column(500, 500, (790, 880), CERAMIC, 20).done(3),
        *finished(
            _column(400, 400, (765, 795), NEON),
            _column(400, 400, (878, 884), GRAPHITE),
            box(22, (150, 690), (188, 192)).at(*FOUR_SIDES),
            box(5, (170, 670), (190, 194), NEON).at(*FOUR_SIDES),
            saddle.at(ry(90), ry(-90)),
        ),
    ]
    bars = box((-126, -114), (880, 1130), (184, 196), STEEL).row(4, x=80)
    cage = [
        *_column(430, 430, (1130, 1165), GRAPHITE, 10).done(2),
        *finished(bars.at(*FOUR_SIDES), box(130, (1143, 1153), (213, 217), LAMP).at(*FOUR_SIDES)),
    ]
    children = [
        Node("pedestal", meshes=pedestal),
        Node("rest", move(y=1050)),
        Node("cage", meshes=cage),
    ]
    return Model([Node("cradle", children=children)])


def console() -> Model:
    stem = side([(-170, 50), (60, 50), (10, 760), (150, 1000), (-170, 1000)], 190, CERAMIC, 14)
    top = side([(-200, 990), (160, 990), (200, 1050), (200, 1090), (-200, 1090)], 300, CERAMIC, 14)
    pad, screen = move(0, 1120, 50), move(0, 1240, -140)
    handprint = finished(
        _column(250, 240, (-32, -25), LAMP),
        _column(230, 220, (-30, -23), SCREEN),
        box((-49, -31), (-24, -20), (-80, -8), LAMP).row(4, x=27),
        box((-49, 50), (-24, -20), (0, 80), LAMP),
        box((-78, -60), (-24, -20), (5, 60), LAMP),
    )
    display = [
        *slab(400, 210, 16, (-30, -3)).done(2),
        *finished(
            slab(360, 170, 6, (-4, -2), SCREEN),
            box(70, (-155, -100), (-28, -10), STEEL),
            box(170, (100, 114), (-33, 0), LAMP),
        ),
    ]
    desk = [
        *_column(520, 400, (0, 50), GRAPHITE, 10).done(0),
        *stem.slashed(LEAN, (0, 230, 0), 96).done(3),
        *top.done(3),
        *finished(
            box(220, (1062, 1074), (198, 200.4), LAMP),
            side([(58, 120), (17, 700), (0, 700), (0, 120)], 40),
        ),
        *placed(handprint, pad),
        *placed(display, screen),
    ]
    children = [Node("desk", meshes=desk), Node("pad", pad), Node("screen", screen)]
    return Model([Node("console", children=children)])
