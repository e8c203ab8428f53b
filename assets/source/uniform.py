"""What every guard wears: a padded suit, boots, a belt, a radio and gloves."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import skeleton
import suit
from figure import ANKLE, BONES, ELBOW, WRIST, rigged, rigid, skinned
from lettering import text
from outline import oblong, oval, symmetric
from palette import ARMOUR, CERAMIC, LAMP, RUBBER, SLATE, UNIFORM, Material
from scene import Mesh, Model, Node, both_sides, placed
from solid import Solid, finished, front, lathe, loft, ring, rod, side, tube
from space import (
    GRIP,
    IDENTITY,
    MIRROR,
    Array,
    apply,
    facing,
    inverse,
    length,
    move,
    rx,
    ry,
    smoothstep,
)

# The head's parts are modelled about the eyes.
EYES = move(y=1700)

# A level section: y, width, front z and back z.
Section = tuple[float, float, float, float]


def level(section: Section, power: float, sides: int) -> Array:
    y, width, fore, back = section
    x, z = oval(1, 1, power, sides).T
    return np.column_stack(
        [x * width / np.ptp(x), np.full(sides, y), (z / np.ptp(z) + 0.5) * (back - fore) + fore]
    )


def stack(
    sections: Sequence[Section], material: Material, power: float = 2.6, sides: int = 16
) -> Solid:
    return loft([level(section, power, sides) for section in sections], material)


def shell(
    bone: str,
    middle: float,
    rows: Sequence[tuple[float, float, float]],
    material: Material = ARMOUR,
    facets: int = 4,
    bevel: float = 5,
) -> Solid:
    """A bevelled plate round a right limb, centred on an angle: 0° is forward, and 90° is out.

    Each row is a station along the bone, the angle covered to either side, and a radius.
    """

    def section(station: float, half: float, radius: float, drop: float = 0) -> Array:
        top = np.linspace(-1, 1, facets + 1) * (half - np.degrees(bevel / radius))
        angles = np.radians(middle + np.r_[-half, top, half, np.linspace(half, -half, 4)])
        radii = radius - np.r_[bevel, np.full(facets + 1, drop), bevel, np.full(4, bevel + 14)]
        points = [-np.sin(angles) * radii, np.full(len(angles), station), -np.cos(angles) * radii]
        return apply(BONES[bone], np.column_stack(points))

    first, last = (
        section(station + step, half, radius, bevel)
        for (station, half, radius), step in ((rows[0], -bevel), (rows[-1], bevel))
    )
    return loft([first, *(section(*row) for row in rows), last], material)


def on_both(bone: str, *parts: Solid) -> list[Mesh]:
    """Parts fixed to the right-hand bone of a pair, and their mirror images to the left."""
    right = finished(*parts)
    return rigid(right, f"{bone}_r") + rigid(placed(right, MIRROR), f"{bone}_l")


def bending(*parts: Solid) -> list[Mesh]:
    """Right-hand parts and their mirror images, following the cloth across a joint."""
    return skinned(both_sides(finished(*parts)))


def strap(bone: str, station: float, radius: float, back: float = 0) -> Solid:
    """A band round a limb whose middle is `back` behind the bone."""
    band = rod(radius, (station - 15, station + 15), RUBBER, 12)
    return band.at(BONES[bone] @ move(z=back) @ rx(-90))


def _cloth(padding: float) -> list[Mesh]:
    (mesh,) = skinned([suit.surface(suit.COARSE)])
    x, y, z = mesh.points.T
    # The sleeve's end must still fit in the cuff, and the neck in the gorget.
    share = smoothstep(40, 130, length(np.column_stack([np.abs(x), y, z]) - WRIST))
    share *= smoothstep(1590, 1530, y)
    points = mesh.points + mesh.normals * padding * share[:, None]
    return [replace(mesh, material=UNIFORM, points=points)]


def _boots() -> list[Mesh]:
    upper = [
        (166, 22),
        (170, 80),
        (156, 135),
        (62, 135),
        (26, 100),
        (-82, 66),
        (-112, 44),
        (-114, 22),
    ]
    sole = [(174, 0), (174, 30), (-120, 28), (-118, 8), (-85, 0), (50, 0), (76, 12), (82, 0)]
    toe = [(-22, 24), (-22, 91), (-86, 72), (-117, 47), (-119, 24)]
    foot = [side(upper, 51, RUBBER, 14), side(sole, 55, RUBBER, 5), side(toe, 53, SLATE, 13)]
    shaft = [(84, 88, 60, 158), (150, 104, 48, 162), (228, 124, 34, 170), (236, 108, 42, 162)]
    return [
        *on_both("foot", *(part.at(move(ANKLE[0])) for part in foot)),
        *on_both("shin", stack(shaft, RUBBER, 2.2, 10).at(move(ANKLE[0] - 1))),
    ]


def pouch(width: float, height: float, depth: float) -> list[Solid]:
    """A pouch and its flap, centred on its back and facing -Z."""
    flap = symmetric(
        [(width * 0.3, 0), (width / 2 + 2, height * 0.14), (width / 2 + 2, height / 2 + 3)]
    )
    return [
        front(oblong(width, height, 7, steps=1), (-depth, 8), RUBBER, 4),
        front(flap, (-depth - 5, 4), ARMOUR, 3),
    ]


def _belt() -> list[Mesh]:
    band = [
        (1012, 338, -10, 220),
        (1020, 346, -15, 224),
        (1062, 328, -15, 212),
        (1070, 312, -8, 204),
    ]
    places = [move(84, 1030, -6) @ ry(-18), move(142, 1030, 26) @ ry(-48)]
    parts = [
        stack(band, RUBBER, 2.45),
        front(oblong(70, 50, 10, 1041, 1), (-25, -5), SLATE, 4),
        *(part.at(*places).paired() for part in pouch(56, 104, 32)),
        *(part.at(move(84, 1032, 208) @ ry(198)).paired() for part in pouch(92, 76, 36)),
    ]
    return rigid(finished(*parts), "pelvis")


def radio(width: float, height: float, y: float, z: float) -> list[Solid]:
    """A pack whose back face is at z, with a lit bar and an aerial over the left shoulder."""
    half, top = width / 2, y + height / 2
    case = [
        (half * 0.7, y - height / 2),
        (half, y - height * 0.25),
        (half, top - 22),
        (half - 22, top),
    ]
    mast = [(-30, 15), (34, 13), (42, 6), (250, 4.5), (252, 9), (274, 8)]
    return [
        front(symmetric(case), (z - 90, z), SLATE, 12),
        front(oblong(width - 44, height - 56, 10, y, 1), (z - 5, z + 5), RUBBER, 3),
        front(oblong(width * 0.3, height - 76, 8, y, 1), (z, z + 14), LAMP, 4),
        lathe(mast, RUBBER, 6).at(move(26 - half, top, z - 32) @ rx(-84)),
    ]


def insignia(y: float, z: float, lean: Array = IDENTITY, size: float = 1) -> list[Mesh]:
    """A lit chevron whose point is at y, over `SEC`, on a plate at z that faces -Z."""
    chevron = np.array([(0, 0), (74, 40), (74, 68), (0, 30), (-74, 68), (-74, 40)]) * size + (0, y)
    name = text("SEC", 42 * size, CERAMIC, 1.4).at(lean @ move(0, y - 40 * size, z - 1) @ ry(180))
    return [*finished(front(chevron, (z - 5, z + 4), LAMP, 2).at(lean)), name]


def gorget() -> Solid:
    """Worn on the head. It narrows below, so that it sinks into the collar as the head turns."""
    return stack([(-190, 96, 40, 140), (-150, 128, 18, 158), (-70, 140, 10, 168)], RUBBER, 2, 12)


def _fist() -> list[Mesh]:
    """A right glove in the grip frame, closed round a 32 mm grip along Z."""
    # Sections from the wrist to the knuckles: y, centre x and z, thickness and breadth.
    palm = [
        (84, 19, 25, 44, 56),
        (54, 17, 11, 54, 78),
        (24, 26, 1, 42, 90),
        (0, 32, -1, 30, 90),
        (-17, 30, -1, 22, 82),
    ]
    rings = [level((y, w, z - d / 2, z + d / 2), 3, 8) + (x, 0, 0) for y, x, z, w, d in palm]
    curl = [(31, -4), (20, -25), (-5, -30), (-24, -15), (-25, 8)]
    finger = tube([(x, y, 0) for x, y in curl], (12, 12.5, 12, 11, 9), RUBBER, 6)
    thumb = [(14, 62, 2), (-10, 38, -22), (-24, 16, -38), (-27, -8, -48)]
    steps = (70, 44), (84, 64), (128, 76), (136, 70), (130, 44)
    cuff = loft([ring(oval(size, size + 6, 2, 10), z) for z, size in steps], RUBBER)
    return finished(
        loft(rings, RUBBER),
        finger.at(move(z=-33)).row(4, z=21.5),
        tube([(14, 58, 6), (-2, 34, -14), (2, 27, -36)], (24, 19, 12), RUBBER, 6),
        tube(thumb, (20, 16, 13, 10), RUBBER, 6),
        side([(-40, -14), (38, -14), (40, 34), (-28, 30)], (38, 52), RUBBER, 5),
        cuff.at(inverse(GRIP) @ move(*skeleton.WRIST[:2, 3])),
    )


def _hands() -> list[Node]:
    pose = facing(WRIST, ELBOW - WRIST, (1, 0.6, 0)) @ inverse(skeleton.WRIST) @ GRIP
    right = placed(_fist(), pose)
    return [
        Node("hand_r", pose, right),
        Node("hand_l", MIRROR @ pose @ MIRROR, placed(right, MIRROR)),
    ]


def dressed(name: str, padding: float, kit: list[Mesh], head: list[Solid]) -> Model:
    """A whole guard, from the weighted meshes and the headgear that set its kind apart."""
    meshes = [*_cloth(padding), *_boots(), *_belt(), *kit]
    return rigged(name, meshes, Node("head", EYES, placed(finished(*head), EYES)), *_hands())
