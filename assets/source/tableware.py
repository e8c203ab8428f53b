"""Small things that hold food, drink or a plant."""

import numpy as np

from holds import by_body, pinching, thing
from lettering import text
from outline import oblong
from palette import (
    ALLOY,
    AMBER,
    BLUE,
    BRASS,
    CERAMIC,
    CLAY,
    GRAPHITE,
    GREEN,
    LEAF,
    ORANGE,
    PAPER,
    RECESS,
    SOIL,
    STEEL,
    TEAL,
    YELLOW,
    Material,
)
from scene import Mesh, Model, placed
from shapes import dot, rolled, sign, swept, turned
from solid import Solid, finished, loft
from space import move, rx, ry


def _label(words: str, height: float, material: Material, radius: float, y: float) -> list[Mesh]:
    return placed([rolled(text(words, height, material, 1.4, 14), radius, y)], ry(90), ry(-90))


def bottle() -> Model:
    glass = turned(
        [
            (0, 30, GREEN),
            (6, 35, GREEN),
            (42, 35, YELLOW),
            (52, 35, PAPER),
            (136, 35, YELLOW),
            (146, 35, GREEN),
            (164, 35, GREEN),
            (182, 30, GREEN),
            (202, 19, GREEN),
            (224, 14.5, YELLOW),
            (270, 12.5, BRASS),
            (271, 15, BRASS),
            (280, 14, BRASS),
        ],
        14,
    )
    return thing("bottle", [*finished(glass), *_label("ACE", 22, GREEN, 35.6, 94)], by_body(84))


def jar() -> Model:
    glass = turned(
        [
            (0, 30, AMBER),
            (7, 36, AMBER),
            (28, 36, PAPER),
            (84, 36, AMBER),
            (100, 36, AMBER),
            (110, 30, AMBER),
            (114, 30, YELLOW),
            (114, 34, YELLOW),
            (127, 34, YELLOW),
            (130, 31, YELLOW),
        ]
    )
    return thing("jar", [*finished(glass), *_label("MIX", 20, GRAPHITE, 36.7, 56)], by_body(52))


def mug() -> Model:
    body = turned(
        [
            (0, 31, TEAL),
            (6, 35.5, TEAL),
            (72, 36.5, CERAMIC),
            (82, 36.7, TEAL),
            (98, 37, CERAMIC),
            (100, 35, CERAMIC),
            (98, 33, CERAMIC),
            (62, 32.5, SOIL),
        ],
        18,
    )
    path = [(-34, 82), (-52, 85), (-63, 77), (-67, 60), (-62, 42), (-50, 29), (-34, 24)]
    handle = swept(path, oblong(14, 8, 2.5, steps=1), TEAL)
    # Turned so that the handle is in the gap between the fingertips and the thumb.
    return thing("mug", finished(body, handle), by_body(44, turn=-80))


def plate() -> Model:
    dish = turned(
        [
            (0, 62, BLUE),
            (14, 88, BLUE),
            (18, 118, BLUE),
            (21, 120, BLUE),
            (23, 117, BLUE),
            (20.5, 98, CERAMIC),
            (19, 86, CERAMIC),
            (6, 62, CERAMIC),
        ],
        28,
    )
    petal = sign([(0, 7), (9, 28), (0, 48), (-9, 28)], BLUE)
    flower = placed([petal], *(move(y=6.3) @ ry(45 * i) @ rx(-90) for i in range(8)))
    return thing("plate", [*finished(dish), *flower], pinching(move(0, 19, 104) @ rx(-7)))


def _leaf(size: float, material: Material) -> Solid:
    """Grows along +Y and arches toward +Z, folded along its rib."""
    stations = [(0, 0, 0.02), (0.35, 0.04, 0.07), (0.68, 0.18, 0.17), (1, 0.5, 0.004)]
    rings = [
        np.array([(-half, y, z - half * 0.4), (half, y, z - half * 0.4), (0, y, z + 0.01)]) * size
        for y, z, half in stations
    ]
    return loft(rings, material)


def plant_pot() -> Model:
    pot = turned(
        [
            (0, 48, CLAY),
            (22, 55, CLAY),
            (112, 62, CLAY),
            (112, 65, CLAY),
            (134, 66, CLAY),
            (134, 59, CLAY),
            (122, 58, SOIL),
        ]
    )
    outer = _leaf(115, LEAF).at(*(move(y=118) @ ry(60 * i) @ move(z=12) @ rx(16) for i in range(6)))
    middle = _leaf(160, GREEN).at(*(move(y=118) @ ry(90 * i + 45) @ move(z=6) for i in range(4)))
    inner = _leaf(185, LEAF).at(*(move(y=118) @ ry(180 * i) @ rx(-10) for i in range(2)))
    return thing("plant_pot", finished(pot, outer, middle, inner), by_body(50, 120))


def can() -> Model:
    tin = turned(
        [
            (0, 26, ALLOY),
            (8, 34, ORANGE),
            (24, 34, CERAMIC),
            (30, 34, ORANGE),
            (92, 34, GRAPHITE),
            (110, 34, ORANGE),
            (120, 28, ALLOY),
            (124, 29, ALLOY),
            (124, 26.5, STEEL),
            (120, 25.5, ALLOY),
        ]
    )
    lid = [
        dot(15, RECESS).at(move(y=13)),
        sign(oblong(12, 22, 4, -6, 1), STEEL).at(move(z=0.4)),
        dot(7, ALLOY, 6).at(move(0, -11, 0.8)),
    ]
    meshes = [
        *finished(tin),
        *_label("MAX", 22, CERAMIC, 34.7, 61),
        *placed(lid, move(y=120.3) @ rx(-90)),
    ]
    return thing("can", meshes, by_body(52))
