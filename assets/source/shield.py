"""The heavy guard's ballistic shield: a flat middle between two wings that are swept back."""

from holds import THUMB_UP
from lettering import text
from outline import Corners, inset, oblong, rounded, symmetric
from palette import ARMOUR, CERAMIC, LAMP, RUBBER, SCREEN, SLATE, STEEL, Material
from props import UPRIGHT
from scene import Model, Node, placed
from shapes import arrow, dot, panel, strut
from solid import Solid, box, finished, front
from space import move, ry, rz

OUTLINE = rounded(symmetric([(270, -725), (350, -620), (350, 600), (240, 725)]))
HANDLE = move(0, 100, 70)
# The plate's face: where it bends, and how far back each wing's edge lies.
BEND, SWEEP = 215, 30
FACE, THICKNESS = -24, 20


def _layer(outline: Corners, proud: float, material: Material) -> Solid:
    """An outline cut from the bent plate, standing `proud` of it on both sides."""
    bends = (-360, SWEEP), (-BEND, 0), (BEND, 0), (360, SWEEP)
    fore = [(x, proud - FACE - sweep) for x, sweep in bends]
    back = [(x, y - THICKNESS - 2 * proud) for x, y in reversed(fore)]
    sheet = front([*fore, *back], (-800, 800), material).at(UPRIGHT)
    return sheet & front(outline, (-60, 60), material)


def build() -> Model:
    rim = _layer(OUTLINE, 5, RUBBER) - front(inset(OUTLINE, 22), (-70, 70), RUBBER)
    kick = symmetric([(255, -696), (320, -612), (320, -500), (190, -560)])
    wing = [(250, -440), (306, -414), (306, 540), (250, 604)]
    face = [
        *finished(
            panel(410, 170, (-26, 8), SLATE, 34).at(move(y=560)),
            panel(356, 112, (-28, 10), SCREEN, 22).at(move(y=560)),
            panel(380, 60, (-1, 5), RUBBER, 12).at(move(y=410)),
            panel(356, 38, (4, 11), LAMP, 8).at(move(y=410)),
            # The port that its gun fires through.
            panel(500, 270, (-26, 8), SLATE, 34).at(move(y=205)),
            panel(456, 226, (-28, 10), RUBBER, 22).at(move(y=205)),
        ),
        text("SEC", 140, CERAMIC, 1.4).at(move(0, -60, 1)),
        *(arrow(340, SLATE).at(move(0, y, 1) @ rz(180)) for y in (-270, -400)),
        *(dot(18, STEEL, 6).at(move(x, y, 1)) for x in (-190, 190) for y in (-500, 672)),
    ]
    posts = strut((0, 82, -76), (0, 82, 0), 12, STEEL, 8)
    meshes = [
        *_layer(inset(OUTLINE, 10), 0, ARMOUR).done(0),
        *rim.done(2),
        *finished(
            _layer(kick, 4, SLATE),
            _layer(wing, 3, SLATE).paired(),
            _layer([(269, 120), (287, 120), (287, 520), (269, 540)], 6, LAMP).paired(),
            front(oblong(190, 440, 30, 40, 1), (-8, 10), RUBBER, 5),
            strut((0, -92, 0), (0, 92, 0), 16, RUBBER).at(HANDLE),
            posts.at(HANDLE, HANDLE @ move(y=-164)),
            box(200, (-330, -290), (-8, 8), SLATE).row(2, y=650),
        ),
        *placed(face, move(z=FACE) @ ry(180)),
    ]
    return Model([Node("shield", meshes=meshes, children=[Node("handle", HANDLE @ THUMB_UP)])])
