"""The long guns' magazines. All are as wide and are held by the front edge, so one pose fits."""

import numpy as np

from outline import oblong
from palette import ACCENT, BRASS, CERAMIC, GRAPHITE, RECESS, STEEL, Material
from scene import Mesh, Node, placed
from solid import Solid, box, loft, ring, rod
from space import Array, apply, move, rx, ry

WIDTH = 24
# The part inside the well is straight.
STRAIGHT = 56


def build(depth: float, size: float, curve: float, live_round: list[Mesh]) -> Node:
    """`curve` is the radius on which the body sweeps forward."""

    def along(distance: float) -> Array:
        turn = np.degrees(max(distance - STRAIGHT, 0) / curve)
        return np.asarray(move(0, -min(distance, STRAIGHT), -curve) @ rx(turn) @ move(z=curve))

    def sweep(section: Array, start: float, end: float, material: Material) -> Solid:
        stations = np.linspace(start, end, 2 + int((end - start) / 22))
        return loft([apply(along(d) @ rx(90), ring(section, 0)) for d in stations], material)

    lips = sweep(oblong(WIDTH - 1.5, depth - 1.5, 3), 0, 18, STEEL)
    lips -= box(6.2, (-7, 2), (-depth, depth / 2 - 3), RECESS)
    body = sweep(oblong(WIDTH - 1, depth - 1, 5), 16, size - 4, GRAPHITE)
    cheek = oblong(WIDTH + 0.8, depth * 0.44, 1.2, -depth * 0.15, 1)
    window = oblong(WIDTH - 0.6, 9, 0.5, depth * 0.25, 1)
    rib = box(8, (-1.5, 1.5), (-depth / 2 - 0.4, depth / 2 + 0.4))
    case = rod(2.6, (-3.8, 3.8), BRASS, 8).at(move(9.8, 0, depth * 0.25)).paired()
    meshes = [
        *lips.done(0.4),
        *body.done(0),
        *sweep(cheek, 62, size - 18, CERAMIC).done(0.4),
        *sweep(window, 62, size - 18, RECESS).done(0),
        *case.at(*map(along, np.arange(67, size - 21, 7))).done(0),
        *rib.at(*map(along, np.arange(66, size - 16, 11))).done(0),
        *sweep(oblong(WIDTH + 1, depth + 1, 5), size - 12, size - 8, ACCENT).done(0),
        *sweep(oblong(WIDTH + 3.5, depth + 4, 6), size - 8, size, GRAPHITE).done(1.4),
    ]
    top = move(0, -1.5, -1)
    # Turned out, so that the wrist clears the hand on the grip.
    hold = along(108) @ move(z=28 - depth / 2) @ ry(20) @ move(6, 0, 0) @ rx(88)
    children = [Node("top_round", top, placed(live_round, top)), Node("hold", hold)]
    return Node("magazine", meshes=meshes, children=children)
