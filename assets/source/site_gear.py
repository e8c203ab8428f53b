"""Tools and safety gear that workers leave about."""

import numpy as np

from holds import THUMB_UP, pinching, thing, wrapping
from lettering import text
from outline import oblong, oval, symmetric
from palette import (
    ALLOY,
    BLUE,
    CERAMIC,
    GRAPHITE,
    LEAF,
    NAVY,
    ORANGE,
    RECESS,
    RED,
    RUBBER,
    STEEL,
    WOOD,
    YELLOW,
)
from props import UPRIGHT
from scene import Model, placed
from shapes import block, dot, panel, rolled, sign, stripe, swept, turned
from solid import box, finished, front, lathe, loft, ring, rod, side
from space import IDENTITY, Array, apply, move, rx, ry, rz

# A hand that comes down on a tool that lies along Z, its thumb toward the head.
FROM_ABOVE = rz(90)


def spanner() -> Model:
    jaw = [(8, 60), (11, 82), (26, 96), (29, 114), (21, 134), (13, 137), (13, 110), (6, 102)]
    head = front(symmetric([(8, -100), *jaw]), (4.5, 13.5), ALLOY, 1.2).at(UPRIGHT)
    eye = [(5, 20), (13, 20), (14.5, 18), (14.5, 11), (3.5, 11), (3.5, 18)]
    circles = [ring(oval(2 * radius, 2 * radius, count=12), y) for y, radius in eye]
    far_end = loft(circles, ALLOY, closed=True).at(move(z=116) @ UPRIGHT)
    grip = front(oblong(23, 18, 5.5, 9, steps=1), (-52, 82), BLUE, 3)
    bands = placed([stripe((-5, 5), (0, 5), YELLOW)], *(move(0, y) for y in (32, 41)))
    meshes = [*finished(head, far_end, grip), *placed(bands, move(y=18.3) @ UPRIGHT)]
    return thing("spanner", meshes, wrapping(20, move(0, 9, 22) @ FROM_ABOVE))


def hammer() -> Model:
    """A club hammer, whose two faces suit either hand."""
    grip = [(150, 14), (146, 20), (128, 17.5), (80, 19), (30, 17), (18, 19), (14, 13)]
    shaft = [(16, 13), (-70, 12), (-100, 15)]
    axis = move(y=22)
    head = front(oblong(50, 44, 8, steps=1), (-46, 46), GRAPHITE)
    face = front(oblong(50, 44, 8, steps=1), (46, 62), ALLOY, 3)
    across = move(0, 22, -122) @ ry(90)
    meshes = finished(
        lathe(grip, RUBBER, 12).at(axis),
        lathe(shaft, YELLOW, 12).at(axis),
        lathe([(142, 19.9), (134, 19)], YELLOW, 12).at(axis),
        head.at(across),
        face.at(across, across @ ry(180)),
        box(10, (14, 30), (-149, -146), WOOD),
    )
    band = stripe((-28, 28), (-9, 9), YELLOW)
    meshes += placed([band], move(0, 44.3, -122) @ UPRIGHT)
    return thing("hammer", meshes, wrapping(40, move(0, 22, 78) @ FROM_ABOVE))


def extinguisher() -> Model:
    tank = turned(
        [
            (0, 68, RUBBER),
            (28, 68, RED),
            (28, 65, RED),
            (130, 65, CERAMIC),
            (250, 65, RED),
            (330, 65, RED),
            (362, 52, RED),
            (382, 20, ALLOY),
            (415, 16, ALLOY),
        ],
        14,
    )
    neck = side([(-18, 410), (14, 410), (14, 452), (-10, 452)], 10, ALLOY)
    grip = lathe([(8, 10), (126, 10), (130, 7)], GRAPHITE, 8).at(move(y=442))
    hose = swept([(-12, 400), (-48, 400), (-74, 372), (-80, 290)], oval(16, 16, count=6), RUBBER)
    horn = turned([(195, 16, RUBBER), (292, 9, RUBBER)], 8).at(move(z=-82))
    gauge = [dot(20, CERAMIC, 12), sign([(-2, -3), (2, -4), (4, 8)], RED).at(move(z=0.3))]
    flame = [(0, -36), (13, -27), (16, -8), (9, 12), (6, 2), (0, 36), (-7, 8), (-10, 14)]
    picture = rolled(sign([*flame, (-16, -8), (-13, -27)], RED), 67, 190)
    meshes = [
        *finished(
            tank, neck, grip, hose, horn, rod(13, (-16, 16), GRAPHITE, 12).at(move(y=428) @ ry(90))
        ),
        *placed(gauge, *(move(y=428) @ ry(turn) @ move(z=16.3) for turn in (90, -90))),
        *placed([picture], ry(90), IDENTITY, ry(-90)),
    ]
    return thing("extinguisher", meshes, wrapping(20, move(0, 442, 80)))


def cone() -> Model:
    def radius(y: float) -> float:
        # Nearly straight at the top, where the hand goes.
        return float(np.interp(y, (24, 370, 494), (112, 43, 25)))

    bands = (24, ORANGE), (150, CERAMIC), (215, ORANGE), (270, CERAMIC), (345, ORANGE)
    steps = [(y, radius(y), paint) for y, paint in (*bands, (370, ORANGE), (494, ORANGE))]
    body = turned([*steps, (500, 21, ORANGE), (500, 15, RECESS), (480, 14, RECESS)], 20)
    base = block(290, 290, (0, 26), RUBBER, 40, 6)
    return thing("cone", finished(body, base), wrapping(70, move(y=425) @ THUMB_UP))


def hard_hat() -> Model:
    def course(y: float, size: float, peak: float = 0) -> Array:
        points = oval(204 * size, 244 * size, 2.15, 22)
        points[:, 1] += peak * np.maximum(points[:, 1] / (122 * size), 0) ** 2
        return apply(UPRIGHT, ring(points, y))

    inside = [course(90, 0.72), course(2, 0.96)]
    brim = [course(0, 1.13, 38), course(5, 1.13, 38), course(9, 1.01)]
    dome = [course(y, size) for y, size in ((55, 0.97), (95, 0.82), (122, 0.56), (135, 0.2))]
    shell = loft([*inside, *brim, *dome], YELLOW)
    arch = [(-112, 56), (-95, 96), (-64, 124), (-22, 138), (22, 138), (64, 124), (95, 96)]
    ridge = swept([*arch, (112, 56)], np.array([(-20, -9), (20, -9), (13, 9), (-13, 9)]), YELLOW)
    badge = [
        stripe((-20, 20), (-13, 13), GRAPHITE),
        stripe((-10, -1), (-9, 9), CERAMIC, 9).at(move(z=0.4)),
    ]
    meshes = [
        *finished(shell, ridge),
        *placed(badge, *(ry(a) @ move(0, 31, 123.5) @ rx(-6) for a in (0, 180))),
    ]
    return thing("hard_hat", meshes, pinching(move(0, 3.5, -160) @ ry(180)))


def bucket() -> Model:
    pail = turned(
        [
            (0, 100, BLUE),
            (120, 115, CERAMIC),
            (160, 120, BLUE),
            (226, 128, BLUE),
            (226, 135, BLUE),
            (240, 135, BLUE),
            (240, 125, NAVY),
            (8, 97, NAVY),
        ],
        18,
    )
    half = [(128, 205), (141, 212), (138, 275), (104, 340), (62, 366)]
    bail = swept([*half, *((-z, y) for z, y in half[::-1])], oval(6, 6, count=5), STEEL)
    grip = lathe([(-58, 10.5), (58, 10.5)], YELLOW, 12).at(move(y=366))
    return thing("bucket", finished(pail, bail, grip), wrapping(20, move(y=366)))


def radio() -> Model:
    case = block(64, 44, (0, 138), YELLOW, 11, 4)
    face = [
        stripe((-17, 17), (104, 124), LEAF),
        text("112", 11, GRAPHITE).at(move(0, 114, 0.3)),
        *(stripe((-16, 16), (y, y + 3.5), RECESS) for y in range(20, 70, 8)),
        *(dot(9, paint, 8).at(move(x, 88)) for x, paint in ((-12, ALLOY), (0, RED), (12, ALLOY))),
    ]
    aerial = turned([(136, 7.5, RUBBER), (156, 5, RUBBER), (226, 4, RED), (234, 4, RED)], 8)
    knob = turned([(136, 6.5, GRAPHITE), (150, 5.5, ALLOY)], 8).at(move(17, 0, 4))
    body = [
        *finished(
            case,
            panel(42, 122, (21, 24), GRAPHITE, 5).at(move(y=69)),
            aerial.at(move(z=-6)),
            knob.paired(),
            box(11, (60, 126), (-27, -21), GRAPHITE),
            box(33.5, (84, 116), (-7, 7), RUBBER),
        ),
        *placed(face, move(z=24.3)),
    ]
    # Its back is in the palm, so that its face shows.
    hold = wrapping(70, move(y=56) @ ry(90) @ THUMB_UP)
    return thing("radio", body, hold)
