"""The action that the three long guns share, and the parts that their hand poses depend on."""

from box_magazine import INSERTION, Spine
from dye import Border, between, dyed
from fittings import counter, grip, inlay, lamp, reflex_sight, screws, slant, trigger
from lettering import on_flanks, text
from outline import Corners, oblong, symmetric
from palette import ACCENT, CERAMIC, GRAPHITE, RECESS, RUBBER, STEEL, Material
from scene import Mesh, Node, placed
from solid import Solid, Span, box, front, lathe, rod, side
from space import GRIP, Array, facing, move, rx, ry, rz

BORE = move(y=77)
TOP = 100
FLANK = 19.5
# The magazine's front face is in the same place on every gun.
WELL_FRONT = -158
SECTION = symmetric([(15.5, 60), (FLANK, 65), (FLANK, 93), (12, TOP)])
HANDGUARD = symmetric([(10, 51), (FLANK, 62), (FLANK, 90), (11, TOP)])


def _seat(depth: float) -> Array:
    return move(0, 66, WELL_FRONT + depth / 2)


def lower(depth: float, well: Material, arc: Spine | None = None) -> list[Mesh]:
    """The grip, the trigger housing, and a well for a magazine `depth` from front to back.

    The well is straight unless it follows an `arc`.
    """
    housing = [(46, 62), (46, 54), (34, 46.5), (10, 42), (-170, 42), (-184, 62)]
    if arc:
        lip = [(-171, 12), (-174, 20), (-167, 32)]
        shaft = arc.sweep(oblong(26, depth + 3, 1, steps=1), 16, 72, RECESS).at(_seat(depth))
    else:
        lip = [(-165, 12), (-168, 20), (-164, 30)]
        shaft = box(13, (0, 50), (WELL_FRONT - 1, WELL_FRONT + depth + 1), RECESS)
    funnel = side([(-88, 57), (-88, 16), (-92, 12), *lip, (-168, 57)], 17.5, well, chamfer=2.2)
    funnel -= shaft
    funnel -= side(
        [(-100, 24, 3), (-154, 24, 3), (-154, 40, 3), (-112, 40, 3)], (16.3, 20)
    ).paired()
    release = side([(-85, 45, 1.5), (-74, 45, 1.5), (-74, 54, 1.5), (-85, 54, 1.5)], 17, ACCENT)
    return [
        *grip(),
        *side(housing, 15, chamfer=1.6).done(),
        *funnel.done(),
        *release.done(0),
        *on_flanks(text("PARAPET", 5.4, CERAMIC), 16.3, 33.5, -132),
        *inlay(slant(-148, 32, (27, 28.6), 0), 16.3),
        *screws(15, (-52, 52), (32, 55)),
        *screws(17.5, (-157, 49)),
    ]


def upper(profile: Corners, handle: float, travel: float, *cuts: Solid) -> list[Mesh]:
    """The shell, with its port and a slot for a charging handle that rests at z = `handle`."""
    shell = front(SECTION, (-400, 60), CERAMIC) & side(profile, 30, CERAMIC)
    shell -= side([(-156, 68, 3), (-98, 68, 3), (-98, 84, 3), (-156, 84, 3)], (6, 30), RECESS)
    shell -= box((15, 30), (87, 91.5), (handle - 9, handle + travel + 9), RECESS).paired()
    panel = [(-78, 70), (8, 70), (20, 86), (-66, 86)]
    shell -= side(panel, (FLANK - 1.2, 30)).paired()
    for cut in cuts:
        shell -= cut
    # The back is what the shooter sees most, and dark it does not glare under the sight.
    return dyed(livery(shell.done(), -164), CERAMIC, (GRAPHITE, slash(90, 68)))


def slash(z: float, width: float) -> list[Border]:
    """A band round a gun from z forward, which leans as its vents do."""
    return between((0, 0.55, -1), (0, 77, z), (0, 77, z - width))


def livery(meshes: list[Mesh], z: float) -> list[Mesh]:
    """The couriers' mark: a broad slash of the accent from z forward, then a thin dark one."""
    return dyed(meshes, CERAMIC, (ACCENT, slash(z, 22)), (GRAPHITE, slash(z - 25, 3)))


def upper_details(name: str) -> list[Mesh]:
    louvres = side(slant(-22, 3.6, (73, 83), 7.5), (17, FLANK - 0.2), STEEL).row(4, z=7.5)
    deflector = side([(-95, 70), (-84, 74), (-84, 80), (-95, 83)], (18, 23))
    return [
        *louvres.paired().done(0),
        *deflector.done(0.8),
        *lamp(FLANK - 1.2, 82.5, -62),
        *on_flanks(text(name, 7.5, CERAMIC), FLANK - 1.2, 76, -52),
    ]


def _bolt() -> Node:
    carrier = rod(7.6, (-155, -92), STEEL).at(move(8.5, 76))
    carrier -= box((14.6, 20), (66, 86), (-122, -119.5), RECESS).row(4, z=5)
    claw = box((14, 16.5), (74, 78), (-153, -136), ACCENT)
    return Node("slide", meshes=carrier.done(0) + claw.done(0))


def _charger(z: float) -> list[Node]:
    """A peg on each side, which the first two fingers hook with the palm down."""
    axis = move(0, 89.2, z) @ ry(90)
    peg = lathe([(20, 4), (25, 4), (28, 6.5), (36, 5.6), (44, 6.2), (50, 7.2)], GRAPHITE, 12)
    cap = lathe([(50, 7.4), (53, 7.4), (55, 5.5)], ACCENT, 12)
    meshes = [
        *peg.at(axis).paired().done(0),
        *cap.at(axis).paired().done(0),
        *box(21, (87.4, 91.1), (z - 8, z + 8), STEEL).done(0),
    ]
    socket = facing((68, 83, z + 15), z=(1, 0, 0), x=(0, 1, 0))
    return [Node("charger", meshes=meshes), Node("handle", socket)]


def selector() -> Node:
    pivot = move(0, 53, -16)
    lever = side([(3, -3.4), (3, 3.4), (-17, 2), (-19, -1.8)], (15.4, 18), ACCENT).paired()
    hub = rod(4.8, (-18.6, 18.6), STEEL, 12).at(ry(90))
    return Node("selector", pivot, placed(lever.done() + hub.done(), pivot))


def action(
    depth: float, handle: float, muzzle: float, butt: float, arc: Spine | None = None
) -> list[Node]:
    seat = _seat(depth)
    return [
        Node("grip", GRIP),
        Node("muzzle", BORE @ move(z=muzzle)),
        Node("ejector", move(FLANK, 76, -127) @ rz(15)),
        Node("well_mouth", seat @ (arc.along(INSERTION) if arc else move(y=-INSERTION))),
        Node("well_seat", seat),
        Node("stock", move(0, 48, butt)),
        trigger(),
        _bolt(),
        *_charger(handle),
    ]


def handguard(z: Span, slots: int) -> list[Mesh]:
    """A vented shroud from z[0] forward to z[1], with a rubber pad under the hand."""
    back, tip = z
    shell = front(HANDGUARD, (tip, back), CERAMIC)
    shell &= side(
        [(back + 5, 40), (tip + 34, 40), (tip + 2, 72), (tip + 2, 110), (back + 5, 110)], 30
    )
    shell -= rod(13, (tip - 5, back - 6), RECESS, 12).at(BORE)
    shell -= side(slant(tip + 26, 22, (73, 82), 7), 30).row(slots, z=32)
    shell -= box(5, (TOP - 2, 110), (tip + 14, back - 14))
    pad = front(
        symmetric([(10.3, 50.2), (FLANK + 0.5, 61.6), (FLANK + 0.5, 66)]),
        (back - 15, back - 4),
        RUBBER,
    )
    return [
        *dyed(shell.done(), CERAMIC, (ACCENT, slash(tip + 19, 60))),
        *pad.row(9, z=-13).done(0),
        *screws(FLANK, (back - 9, 84)),
    ]


def handguard_socket(z: float) -> Node:
    """Palm up, with the wrist below and behind."""
    return Node("foregrip", move(0, 74, z) @ rz(-116) @ move(11, 2) @ rx(16))


def holographic_sight(z: float) -> tuple[list[Mesh], list[Node]]:
    """A reflex sight on a riser that carries the ammunition counter on its back."""
    riser = side(
        [(z + 34, 104), (z + 34, 124), (z - 22, 124), (z - 34, 112), (z - 34, 104)],
        14.5,
        chamfer=1.6,
    )
    hood, optics = reflex_sight(move(0, 142.5, z), 36, 29, 36)
    screen, digits = counter(move(0, 114.5, z + 35))
    meshes = [*riser.done(), *hood, *screen, *screws(14.5, (z + 20, 110), (z - 20, 110), radius=3)]
    return meshes, [*optics, digits]


def butt_pad(z: float, y: Span) -> list[Mesh]:
    centre: Array = move(0, sum(y) / 2, z)
    height = y[1] - y[0]
    pad = front(oblong(34, height, 12), (-13, 0), RUBBER, chamfer=2.5)
    pad -= box(20, (14 - height / 2, 17 - height / 2), (-1.8, 2), RUBBER).row(
        int(height / 12) - 1, y=12
    )
    spacer = front(oblong(32, height - 2, 11), (-16.5, -13), ACCENT)
    return placed(pad.done(0) + spacer.done(0), centre)
