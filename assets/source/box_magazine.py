"""The long guns' magazines. All are as wide and are held by the front edge, so one pose fits."""

from dataclasses import dataclass

import numpy as np

from outline import oblong
from palette import ACCENT, BRASS, CERAMIC, GRAPHITE, RECESS, STEEL, Material
from scene import Mesh, Node, placed
from solid import Solid, box, loft, ring, rod
from space import Array, apply, move, rx, ry

WIDTH = 24
# How far a magazine travels from the well's mouth to its seat.
INSERTION = 56


@dataclass(frozen=True)
class Spine:
    """A magazine's centre line: down from its top for `straight`, then forward on `radius`."""

    radius: float
    straight: float = INSERTION

    def along(self, distance: float) -> Array:
        turn = np.degrees(max(distance - self.straight, 0) / self.radius)
        centre = move(0, -min(distance, self.straight), -self.radius)
        return np.asarray(centre @ rx(turn) @ move(z=self.radius))

    def sweep(self, section: Array, start: float, end: float, material: Material) -> Solid:
        stations = np.linspace(start, end, 2 + int((end - start) / 22))
        return loft([apply(self.along(d) @ rx(90), ring(section, 0)) for d in stations], material)


def build(depth: float, size: float, spine: Spine, live_round: list[Mesh]) -> Node:
    along, sweep = spine.along, spine.sweep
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
