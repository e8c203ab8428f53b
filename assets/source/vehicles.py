"""Street traffic. It is seen from the roofs, so its lights wrap over the top."""

from outline import Corners
from palette import CERAMIC, HEADLIGHT, LAMP, SCREEN, YELLOW, Material
from scene import Model, Node
from solid import Solid, box, finished, rod, side
from space import move, ry


def _vehicle(name: str, tail_height: float, *body: Solid) -> Model:
    axle = rod(330, (-930, 930), SCREEN, 8).at(*(move(0, 305, z) @ ry(90) for z in (-1380, 1350)))
    head = box((430, 850), (560, 740), (-2200, -1950), HEADLIGHT).paired()
    tail = box(820, (tail_height - 130, tail_height + 15), (2020, 2200), LAMP)
    return Model([Node(name, meshes=finished(axle, head, tail, *body))])


def _saloon(paint: Material) -> list[Solid]:
    hull: Corners = [(-2180, 220), (-2180, 680), (-1100, 900), (2180, 940), (2180, 220)]
    return [
        side(hull, 900, paint, 70),
        side([(-1150, 870), (-350, 1400), (1100, 1400), (1800, 900)], 790, SCREEN),
        box(800, (1380, 1440), (-370, 1120), paint),
    ]


def car() -> Model:
    return _vehicle("car", 940, *_saloon(CERAMIC))


def taxi() -> Model:
    sign = box(330, (1440, 1600), (200, 450), HEADLIGHT)
    return _vehicle("taxi", 940, *_saloon(YELLOW), sign)


def van() -> Model:
    hull: Corners = [
        (-2180, 220),
        (-2180, 700),
        (-1750, 1150),
        (-1050, 2050),
        (2180, 2050),
        (2180, 220),
    ]
    windows = side([(-1740, 1200), (-1210, 1880), (-500, 1880), (-500, 1200)], 915, SCREEN)
    return _vehicle("van", 2050, side(hull, 900, CERAMIC, 70), windows)
