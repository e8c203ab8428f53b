"""The 30-round assault rifle."""

import box_magazine
import receiver
from fittings import bore, cartridge, rail, screws
from palette import CERAMIC, GRAPHITE, RECESS, RUBBER, STEEL
from receiver import BORE, TOP
from scene import Mesh, Model, Node, placed
from solid import box, lathe, rod, side
from space import rz

DEPTH, HANDLE, TRAVEL, MUZZLE, BUTT = 56, -196, 75, -520, 262
# One arc from top to floor plate, so the magazine turns as it slides into the well.
ARC = box_magazine.Spine(290, straight=0)


def _barrel() -> list[Mesh]:
    barrel = lathe(
        [(-225, 8), (-440, 8), (-442, 9.5), (-448, 9.5), (-450, 7.5), (-476, 7.5)], STEEL, 16
    )
    cage = lathe([(-472, 9), (-475, 11.5), (-514, 11.5), (-519, 9.5)], sides=18)
    cage -= box(1.8, (8, 14), (-511, -488), RECESS).at(*(rz(60 * i + 30) for i in range(6)))
    return placed(barrel.done(0) + cage.done(0) + bore(4, 7.5, (-510, MUZZLE - 0.5)), BORE)


def _stock() -> list[Mesh]:
    back = BUTT - 16
    frame = [
        (104, 92),
        (back, 94),
        (back, -22),
        (back - 20, -20),
        (150, 48, 10),
        (104, 58),
        (96, 72),
    ]
    body = side(frame, 16, CERAMIC, chamfer=3)
    body -= side([(172, 52, 7), (back - 15, 52, 5), (back - 15, 0, 7)], 20)
    cheek = side([(122, 84), (130, 98), (back - 12, 99), (back - 8, 84)], 17.2, RUBBER, chamfer=3.5)
    tube = lathe([(44, 15), (56, 15), (56, 12.5), (110, 12.5)], GRAPHITE)
    return [
        *receiver.livery(body.done(), 176),
        *cheek.done(),
        *tube.at(BORE).done(),
        *rod(13.4, (64, 67), STEEL, 20).row(3, z=10).at(BORE).done(0),
        *screws(16, (116, 72), (back - 12, 70)),
        *receiver.butt_pad(BUTT, (-24, 96)),
    ]


def build() -> Model:
    profile = [(48, 55), (48, 92), (38, 105), (-214, 105), (-214, 55)]
    sight, optics = receiver.holographic_sight(-50)
    meshes = [
        *receiver.upper(profile, HANDLE, TRAVEL),
        *receiver.upper_details("R30"),
        *receiver.lower(DEPTH, GRAPHITE, ARC),
        *box(17, (56, 95), (-219, -212)).done(),
        *receiver.handguard((-217, -430), 5),
        *rail(TOP, (-150, 14)),
        *_barrel(),
        *_stock(),
        *sight,
    ]
    nodes = [
        *receiver.action(DEPTH, HANDLE, MUZZLE, BUTT, ARC),
        *optics,
        receiver.selector(),
        receiver.handguard_socket(-285),
    ]
    magazine = box_magazine.build(DEPTH, 195, ARC, cartridge(4.8, 37, 3.3, 14))
    return Model([Node("rifle", meshes=meshes, children=nodes), magazine])
