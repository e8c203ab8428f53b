"""Heavy boxes that take a hand on each end."""

from holds import thing, wrapping
from lettering import text
from outline import symmetric
from palette import ALLOY, BLUE, CERAMIC, GRAPHITE, NAVY, RUBBER, STEEL, YELLOW
from props import UPRIGHT
from scene import Mesh, Model, placed
from shapes import arrow, block, dot, panel, stripe
from solid import box, finished, front, rod, side
from space import IDENTITY, Array, move, ry, rz

BOTH_FACES = IDENTITY, ry(180)
# From an end face to its bar, which leaves room for the fingers and the thumb.
STAND_OFF = 46


def _handles(x: float, y: float) -> tuple[list[Mesh], Array]:
    bar = move(x + STAND_OFF, y)
    arm = front([(-STAND_OFF, -34), (12, -9), (12, 12), (-STAND_OFF, 12)], (72, 82), STEEL)
    parts = [rod(10.5, (-72, 72), RUBBER, 12), arm.row(2, z=-154)]
    meshes = finished(*(part.at(bar).paired() for part in parts))
    return meshes, wrapping(20, bar @ rz(-12))


def toolbox() -> Model:
    lid = side(symmetric([(123, 196), (123, 240), (84, 277)]), 250, BLUE, 4)
    face = [
        *finished(
            panel(40, 62, (120, 130), ALLOY, 6).at(move(150, 192)).paired(),
            box(11, (166, 184), (128, 133)).at(move(150)).paired(),
        ),
        stripe((-225, 225), (62, 122), YELLOW).at(move(z=120.5)),
        *(stripe((x, x + 26), (62, 122), lean=34).at(move(z=121)) for x in range(-215, 170, 53)),
    ]
    handles, hold = _handles(247, 172)
    meshes = [
        *finished(
            block(494, 240, (10, 192), BLUE, 8),
            block(486, 232, (190, 198), RUBBER, 8),
            block(500, 246, (0, 26), GRAPHITE, 10, 3),
            lid,
            block(400, 110, (276, 280), NAVY, 14),
        ),
        *placed(face, *BOTH_FACES),
        *handles,
    ]
    return thing("toolbox", meshes, hold)


def flight_case() -> Model:
    corner = box((300, 350), (0, 50), (175, 225), ALLOY)
    rails = [
        box(300, (3, 27), (198, 222), ALLOY).row(2, y=470).at(*BOTH_FACES),
        box((323, 347), (3, 27), (-175, 175), ALLOY).row(2, y=470).paired(),
        box((323, 347), (50, 450), (198, 222), ALLOY).paired().at(*BOTH_FACES),
        corner.row(2, y=450).paired().at(*BOTH_FACES),
        box(346, (318, 346), (-221, 221), ALLOY),
    ]
    latch = [stripe((-34, 34), (-40, 40), STEEL), dot(40, ALLOY, 8).at(move(z=0.6))]
    face = [
        *placed(latch, move(200, 332, 221.6), move(-200, 332, 221.6)),
        stripe((-166, 166), (331, 333)).at(move(z=221.6)),
        stripe((-323, 323), (100, 230), YELLOW).at(move(z=218.6)),
        text("AIR", 80, GRAPHITE, 1.4).at(move(0, 165, 219.2)),
        *(arrow(70).at(move(x, y, 219.2)) for x in (-230, 230) for y in (150, 186)),
    ]
    handles, hold = _handles(346, 410)
    meshes = [
        *finished(box(343, (6, 494), (-218, 218), NAVY), *rails),
        *placed(face, *BOTH_FACES),
        stripe((-110, 110), (-60, 60), CERAMIC).at(move(y=494.6) @ UPRIGHT),
        text("12", 80, NAVY, 1.4).at(move(y=495.2) @ UPRIGHT),
        *handles,
    ]
    return thing("flight_case", meshes, hold)
