"""What the pistol and the dart gun share: all that a hand touches, so one set of poses fits."""

from fittings import RAKE, reflex_sight, slant, trigger
from outline import Corners, oblong, symmetric
from palette import ACCENT, GRAPHITE, RECESS, RUBBER, STEEL, Material
from scene import Mesh, Node, placed
from solid import Solid, box, front, loft, ring, side
from space import GRIP, move, rx, ry, rz

BORE = move(y=68)
COUNTER = move(0, 65.5, 28.6)
SLIDE_SECTION = symmetric([(13.5, 54.4), (13.5, 73.5), (8.5, 81)])


def slide(nose: Corners, material: Material) -> Solid:
    """Serrated at the rear. `nose` is its front end in (z, y), from the top down."""
    profile = [(27, 53), (27, 76), (22, 83), *nose]
    body = front(SLIDE_SECTION, (-170, 30), material) & side(profile, 20, material)
    return body - side(slant(-12, 2.6, (56.5, 79), 4), (12.2, 16), material).row(6, z=5.4).paired()


def frame(nose: Corners) -> Solid:
    """`nose` is what lies ahead of the trigger guard in (z, y), from the bottom up."""
    return side([(26, 54), (35, 51, 2), (34, 46, 2), (10, 42), (-88, 41), *nose], 13.3, chamfer=1.4)


def catches() -> list[Mesh]:
    """The slide stop and the magazine release."""
    stop = side([(-34, 48), (-12, 47), (-9, 52.5), (-34, 52.5)], (13, 15), STEEL)
    stop -= box((14.4, 16), (46, 54), (-20, -19)).row(3, z=2.6)
    release = side([(-35, 16, 1.5), (-27, 17, 1.5), (-28, 24, 1.5), (-36, 23, 1.5)], 12.8, ACCENT)
    return [*stop.paired().done(0.3), *release.done()]


def magazine(base: Material, witness: Solid, live_round: list[Mesh]) -> Node:
    """`witness` is the rounds as they show through its sides."""
    stations = [(-110, 21.5, 32.5), (-14, 21.5, 32.5), (-2, 13.5, 31.5), (0, 11.5, 31)]
    tube = loft([ring(oblong(w, d, 3), y) for y, w, d in stations], STEEL).at(rx(-90))
    tube -= box(4.7, (-7, 2), (-20, 14), RECESS)
    flare = [(-133, 23, 38), (-130, 27, 43), (-114, 29, 49), (-106.5, 31.5, 53)]
    pad = loft([ring(oblong(w, d, 8), y) for y, w, d in flare], base).at(rx(-90))
    pad -= box((12.6, 18), (-127, -116), (-9, -6.6)).row(4, z=5.2).paired()
    band = front(oblong(31.4, 52.6, 8), (-112, -109.5), ACCENT).at(rx(-90))
    meshes = [
        *tube.done(0.3),
        *pad.done(),
        *band.done(0),
        *witness.done(0),
        *box(10.85, (-96, -22), (-8, -5), GRAPHITE).done(0),
        *box(8, (-134, -132), (-14, 14), RUBBER).done(),
    ]
    top = move(0, -1, -1) @ rx(8)
    hold = Node("hold", move(0, -153, 0) @ rx(90))
    return Node(
        "magazine", meshes=meshes, children=[Node("top_round", top, placed(live_round, top)), hold]
    )


def assembled(name: str, meshes: list[Mesh], moving: Node, muzzle: float) -> Node:
    """The fixed meshes with their slide, trigger, sight and sockets. `muzzle` is a z."""
    hood, optics = reflex_sight(move(0, 101, -90), 30, 25, 26)
    nodes = [
        Node("grip", GRIP),
        Node("foregrip", move(18, -23, -14) @ ry(14) @ rx(66)),
        Node("handle", move(5, 73, -8) @ rz(-20) @ ry(180) @ rz(90)),
        Node("muzzle", BORE @ move(z=muzzle)),
        Node("ejector", move(11, 75, -35) @ rz(35)),
        Node("well_mouth", RAKE @ move(y=-50)),
        Node("well_seat", RAKE @ move(y=58)),
        moving,
        trigger(),
        *optics,
    ]
    return Node(name, meshes=meshes + hood, children=nodes)
