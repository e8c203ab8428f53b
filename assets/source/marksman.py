"""The 10-round marksman rifle."""

import box_magazine
import receiver
from fittings import bore, cartridge, counter, glass, rail, screws, slant
from outline import oval
from palette import ACCENT, CERAMIC, GRAPHITE, RECESS, RUBBER, SCREEN, STEEL
from receiver import BORE, TOP
from scene import Mesh, Model, Node, placed
from solid import box, front, hoop, lathe, rod, side
from space import move, rx, ry, rz

DEPTH, HANDLE, TRAVEL, MUZZLE, BUTT = 59, -200, 85, -690, 280
SCOPE = move(y=140)
EYEPIECE = 36


def _scope() -> list[Mesh]:
    tube = [(EYEPIECE - 2, 22), (-8, 22), (-24, 15), (-128, 15), (-166, 25), (-196, 25)]
    eyecup = [(22, 21), (22, 23.6), (EYEPIECE + 2, 23.6), (EYEPIECE + 3, 21), (EYEPIECE - 2, 19.8)]
    shade = [(-170, 24), (-172, 27), (-212, 27), (-212, 24)]
    zoom = hoop([(2, 21), (2, 23), (-4, 23), (-4, 21)], ACCENT)
    turret = lathe([(14, 9), (23, 9), (23, 11.5), (33, 11.5), (34.5, 10)], GRAPHITE, 12).done(0)
    turret += rod(7, (34, 35), ACCENT, 12).done(0)
    clamp = front(
        [
            (-11, -35),
            (11, -35),
            (13, -17),
            (19, -9),
            (19, 9),
            (9, 19),
            (-9, 19),
            (-19, 9),
            (-19, -9),
            (-13, -17),
        ],
        (-42, -28),
        CERAMIC,
    )
    meshes = [
        *lathe(tube, sides=24).done(0),
        *hoop(eyecup, RUBBER).done(0),
        *hoop(shade, CERAMIC).done(0),
        *zoom.done(0),
        *lathe([(-195, 24), (-199, 15), (-200.5, 2)], SCREEN, 24).done(0),
        *box(17, (-17, 17), (-92, -60)).done(3),
        *placed(turret, *(move(z=-76) @ turn for turn in (rx(-90), ry(90), ry(-90)))),
        *clamp.row(2, z=-80).done(0.7),
    ]
    return placed(meshes, SCOPE)


def _barrel() -> list[Mesh]:
    barrel = lathe([(-225, 9.5), (-632, 9.5)], STEEL, 12)
    barrel -= box(1.6, (8, 12), (-618, -520)).at(*(rz(60 * i) for i in range(6)))
    brake = side([(-628, -11), (-682, -11), (-688, -6), (-688, 11), (-628, 11)], 15, chamfer=3.5)
    brake -= side(slant(-678, 9, (-6, 6), 2), 20, RECESS).row(3, z=15)
    return placed(barrel.done(0) + brake.done(0) + bore(4, 6, (-684, MUZZLE)), BORE)


def _stock() -> list[Mesh]:
    back = BUTT - 16
    frame = [
        (46, 82),
        (back - 26, 82),
        (back - 18, 94),
        (back, 94),
        (back, -30),
        (186, -24),
        (160, 44),
        (132, 56),
        (46, 60),
    ]
    body = side(frame, 15, CERAMIC, chamfer=3)
    body -= side([(178, 52, 6), (back - 16, 52, 6), (back - 16, -10, 6), (200, -6, 6)], 20)
    cheek = side([(120, 88), (130, 104), (226, 104), (232, 88)], 16, RUBBER, chamfer=4)
    return [
        *receiver.livery(body.done(), 120),
        *cheek.done(),
        *rod(4, (80, 90), STEEL, 10).at(move(z=148) @ rx(-90)).row(2, z=56).done(0),
        *screws(15, (148, 72), (204, 72), radius=4),
        *receiver.butt_pad(BUTT, (-32, 96)),
    ]


def build() -> Model:
    profile = [(48, 55), (48, 105), (-218, 105), (-218, 55)]
    screen, digits = counter(move(0, 95, 51), depth=12)
    meshes = [
        *receiver.upper(profile, HANDLE, TRAVEL),
        *receiver.upper_details("M10"),
        *receiver.lower(DEPTH, GRAPHITE),
        *box(17, (56, 95), (-223, -216)).done(0),
        *receiver.handguard((-221, -505), 6),
        *rail(TOP, (-130, -16)),
        *_barrel(),
        *_stock(),
        *_scope(),
        *screen,
    ]
    eyepiece = SCOPE @ move(z=EYEPIECE)
    nodes = [
        *receiver.action(DEPTH, HANDLE, MUZZLE, BUTT),
        receiver.handguard_socket(-289),
        glass(oval(41, 41, count=32), eyepiece),
        Node("sight", eyepiece),
        digits,
    ]
    magazine = box_magazine.build(DEPTH, 150, box_magazine.Spine(4000), cartridge(5.8, 38, 4.3, 16))
    return Model([Node("marksman", meshes=meshes, children=nodes), magazine])
