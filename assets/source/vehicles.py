"""Street traffic. It is seen from the roofs, so its lights and its markings wrap over the top."""

from collections.abc import Sequence

import numpy as np

from lettering import text
from palette import CERAMIC, GRAPHITE, HEADLIGHT, LAMP, SCREEN, SLATE, YELLOW, Material
from scene import Mesh, Model, Node, both_sides, placed
from solid import MATERIALS, Solid, Span, finished, lathe, loft, side
from space import move, rx, ry, rz

AXLES = -1380, 1350
TYRE, FLANK = 340, 900

# A section across a body: z, its half width, the heights of its floor and its waist, and the half
# width and the height of its top.
Section = tuple[float, float, float, float, float, float]
# What a stretch between two sections is made of: the side above the waist, and the top.
Stretch = tuple[Material, Material]


def _body(paint: Material, sections: Sequence[Section], stretches: Sequence[Stretch]) -> Solid:
    rings = []
    for z, half, floor, waist, top, height in sections:
        eave = height - min(70, (height - waist) * 0.5)
        right = [(half, floor), (half, waist), (top + 70, eave), (top, height)]
        rings.append(np.array([(x, y, z) for x, y in right + [(-x, y) for x, y in right[::-1]]]))
    shell = loft(rings, paint)
    for i, (upper, roof) in enumerate(stretches):
        faces = GRAPHITE, paint, upper, paint, roof, paint, upper, paint
        shell.paints[8 * i : 8 * i + 8] = map(MATERIALS.index, faces)
    return shell


def _plate(outline: Sequence[Span], x: float, material: Material) -> Mesh:
    """A convex (z, y) outline that faces +X."""
    points = np.array([(x, y, z) for z, y in outline])
    fan = np.array([(0, i + 1, i) for i in range(1, len(points) - 1)])
    return Mesh(material, points, np.tile([1.0, 0, 0], (len(points), 1)), fan)


def _running_gear() -> list[Mesh]:
    """Wheels, in dark arches that a sill joins."""

    arch = [(420, 200), (400, 520), (200, 740), (-200, 740), (-400, 520), (-420, 200)]
    turns = np.radians(np.arange(12) * 30)
    hub = [(210 * np.cos(turn), 210 * np.sin(turn)) for turn in turns]
    wheel = lathe([(660, TYRE), (925, TYRE)], SCREEN, 12).at(ry(90) @ rz(15)).done(0)
    wheel.append(_plate(hub, 930, SLATE))
    sill = [(1780, 200), (1780, 330), (-1780, 330), (-1780, 200)]
    return both_sides(
        [
            *placed(wheel, *(move(0, TYRE, z) for z in AXLES)),
            *placed([_plate(arch, FLANK + 4, GRAPHITE)], *(move(z=z) for z in AXLES)),
            _plate(sill, FLANK + 4, GRAPHITE),
        ]
    )


def _lit(body: Solid, head: float, tail: float) -> Solid:
    """Dark bumpers, and a bar of light at each end from the given heights up."""
    up, down, ahead, back = (0, 1, 0), (0, -1, 0), (0, 0, -1), (0, 0, 1)
    return (
        body.painted(GRAPHITE, ((0, 0, -2000), back))
        .painted(HEADLIGHT, ((0, 0, -2070), back), ((0, head, 0), down))
        .painted(GRAPHITE, ((0, 0, 1740), ahead), ((0, 520, 0), up))
        .painted(LAMP, ((0, 0, 2090), ahead), ((0, tail, 0), down))
    )


def _saloon(paint: Material, roof: Material) -> list[Mesh]:
    sections = [
        (-2200, 660, 280, 580, 540, 640),
        (-2000, 860, 200, 660, 680, 760),
        (-1800, FLANK, 200, 730, 710, 830),
        (-1150, FLANK, 200, 850, 720, 950),
        (-250, FLANK, 200, 880, 570, 1420),
        (380, FLANK, 200, 900, 570, 1440),
        (900, FLANK, 200, 920, 560, 1400),
        (1780, FLANK, 200, 950, 680, 1040),
        (2000, 880, 240, 930, 690, 1020),
        (2200, 740, 340, 890, 600, 980),
    ]
    plain, glazed = (paint, paint), (SCREEN, SCREEN)
    stretches = [plain] * 3 + [glazed, (SCREEN, roof), (SCREEN, roof), (paint, SCREEN)]
    return finished(_lit(_body(paint, sections, stretches), 540, 820))


def _vehicle(name: str, meshes: list[Mesh]) -> Model:
    return Model([Node(name, meshes=meshes + _running_gear())])


def car() -> Model:
    return _vehicle("car", _saloon(CERAMIC, GRAPHITE))


def taxi() -> Model:
    sign = side([(130, 1420), (210, 1600), (370, 1600), (450, 1420)], 330, HEADLIGHT)
    bonnet = move(0, 894, -1475) @ ry(180) @ rx(-79.5)
    word = placed([text("TAXI", 330, GRAPHITE, 1.4)], bonnet)
    checks = [
        _plate([(z, y), (z + 260, y), (z + 260, y + 130), (z, y + 130)], FLANK + 4, GRAPHITE)
        for z, y in zip(range(-790, 760, 260), (560, 690) * 3, strict=True)
    ]
    return _vehicle("taxi", _saloon(YELLOW, YELLOW) + finished(sign) + word + both_sides(checks))


def van() -> Model:
    sections = [
        (-2200, 720, 280, 640, 600, 720),
        (-2000, 870, 200, 820, 700, 940),
        (-1800, FLANK, 200, 1000, 730, 1110),
        (-1000, FLANK, 200, 1120, 690, 1960),
        (-350, FLANK, 200, 1200, 710, 2065),
        (2000, FLANK, 200, 1200, 710, 2065),
        (2200, 850, 320, 1200, 670, 1990),
    ]
    plain = CERAMIC, CERAMIC
    body = _body(CERAMIC, sections, [plain, plain, (SCREEN, SCREEN), (SCREEN, CERAMIC)])
    body = _lit(body.slashed((0, -0.55, 1), (0, 1000, 150), 520), 600, 1840)
    window = ((0, 0, 2199), (0, 0, -1)), ((0, 1280, 0), (0, -1, 0)), ((0, 1720, 0), (0, 1, 0))
    return _vehicle("van", finished(body.painted(SCREEN, *window)))
