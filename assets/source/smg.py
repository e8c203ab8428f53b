"""The suppressed 30-round submachine gun."""

import box_magazine
import receiver
from fittings import bore, cartridge, rail, screws, slant
from outline import oval
from palette import ACCENT, CERAMIC, GRAPHITE, RECESS, RUBBER, STEEL
from receiver import BORE, TOP
from scene import Mesh, Model, Node, placed
from solid import box, hoop, lathe, loft, ring, rod, side
from space import Array, move, rx, ry, rz

DEPTH, HANDLE, TRAVEL, MUZZLE, BUTT = 53, -196, 60, -432, 225
FOREGRIP = move(0, 0, -240)


def _body() -> list[Mesh]:
    profile = [(48, 55), (48, 88), (36, 105), (-262, 105), (-282, 90), (-282, 55)]
    vents = side(slant(-270, 6, (69, 88), 9), (16, 30), RECESS).row(4, z=12).paired()
    chin = side([(-176, 62), (-176, 47), (-268, 47), (-280, 56), (-280, 62)], 15, chamfer=2.5)
    return [
        *receiver.upper(profile, HANDLE, TRAVEL, vents),
        *chin.done(0),
        *receiver.upper_details("S30"),
        *receiver.lower(DEPTH, CERAMIC),
        *rail(TOP, (-120, 14)),
        *box(4, (99, 100.3), (-250, -135), ACCENT).done(0),
        *screws(15, (-200, 54), (-262, 54)),
    ]


def _suppressor() -> list[Mesh]:
    can = lathe(
        [(-280, 12), (-290, 12), (-290, 15), (-297, 18.5), (-418, 18.5), (-428, 15)], sides=24
    )
    flute = box(2.6, (16.8, 20), (-408, -352), RECESS)
    can -= flute.at(*(rz(45 * i + 22.5) for i in range(8)))
    sleeve = hoop([(-302, 18), (-303, 19.6), (-337, 19.6), (-338, 18)], CERAMIC)
    band = hoop([(-340, 18), (-340, 19.2), (-344, 19.2), (-344, 18)], ACCENT)
    meshes = can.done(0) + sleeve.done(0) + band.done(0) + bore(4.5, 10, (-420, MUZZLE))
    return placed(meshes, BORE)


def _foregrip() -> list[Mesh]:
    def column(*steps: tuple[float, float]) -> list[Array]:
        return [ring(oval(30 + out, 39 + out, 2.4, 20), y) for y, out in steps]

    upright = FOREGRIP @ rx(-90)
    ridges = [(y + dy, out) for y in range(-40, 30, 12) for dy, out in ((0, 0), (8, 0), (10, -2))]
    return [
        *loft(column(*ridges, (32, 0)), RUBBER).at(upright).done(0),
        *loft(column((32, 0), (42, -1), (48, 0)), GRAPHITE).at(upright).done(0),
        *loft(column((-44, 1), (-40, 0.5)), ACCENT).at(upright).done(0),
        *loft(column((-56, -3), (-53, 4), (-44, 2)), CERAMIC).at(upright).done(),
    ]


def _stock() -> list[Mesh]:
    struts = rod(4.2, (40, BUTT - 30), STEEL, 12).at(move(10.5, 72)).paired()
    heel = [
        (BUTT - 58, 80),
        (BUTT - 16, 90),
        (BUTT - 16, -6),
        (BUTT - 27, -4),
        (BUTT - 38, 50, 8),
        (BUTT - 58, 63),
    ]
    return [
        *struts.done(0),
        *side([(44, 61), (60, 64), (60, 80), (44, 84)], 17, chamfer=2).done(),
        *side(heel, 16, CERAMIC, chamfer=2.5).done(),
        *screws(16, (BUTT - 44, 72), (BUTT - 26, 40)),
        *receiver.butt_pad(BUTT, (-8, 92)),
    ]


def build() -> Model:
    sight, optics = receiver.holographic_sight(-45)
    nodes = [
        *receiver.action(DEPTH, HANDLE, MUZZLE, BUTT),
        *optics,
        receiver.selector(),
        # Turned out, so that the wrist clears the magazine.
        Node("foregrip", FOREGRIP @ ry(26) @ move(1, -2, 0) @ rx(84)),
    ]
    gun = Node(
        "smg", meshes=_body() + _suppressor() + _foregrip() + _stock() + sight, children=nodes
    )
    magazine = box_magazine.build(DEPTH, 180, box_magazine.Spine(4000), cartridge(4.4, 29, 3.4, 13))
    return Model([gun, magazine])
