"""Where each general finger pose expects its shape, and the nodes that say where to hold."""

import numpy as np

from scene import Mesh, Model, Node
from space import GRIP, Array, inverse, move, rx, ry, rz

# The palm's surface under the knuckles, as an x of the grip frame.
PALM = 16
# The edge that `ledge` hangs from. The wall fills -X and +Y of it.
EDGE = move(PALM, -35)
# The middle of a pinched sheet: +Y toward the thumb, and -Z away from the hand.
PINCH = inverse(GRIP) @ move(0, 41.5, -32)
SHEET = 5

# A right hand that reaches from +Z for an upright bar, and for a bar along X.
THUMB_UP = rx(90)
PALM_DOWN = ry(90) @ rz(90)


def axis(diameter: int) -> Array:
    """A wrapped cylinder runs along this pose's Z."""
    return move(PALM - diameter / 2)


def wrapping(diameter: int, bar: Array) -> Array:
    """The socket for a cylinder along the Z of `bar`, whose axes it shares."""
    return bar @ inverse(axis(diameter))


def by_body(y: float, diameter: int = 70, turn: float = 0) -> Array:
    """The socket for an upright thing that is held round its middle at height `y`."""
    return wrapping(diameter, move(y=y) @ ry(turn) @ THUMB_UP)


def pinching(sheet: Array) -> Array:
    return sheet @ inverse(PINCH)


def hooking(y: float, z: float) -> Array:
    """A hand flat on a top, its fingers over the far edge and its heel lifted clear."""
    return np.asarray(move(0, y + 3, z - 4) @ rx(-10) @ PALM_DOWN @ inverse(EDGE))


def handles(*poses: Array) -> list[Node]:
    return [Node(f"handle_{i}", pose) for i, pose in enumerate(poses, 1)]


def thing(name: str, meshes: list[Mesh], hold: Array) -> Model:
    return Model([Node(name, meshes=meshes, children=[Node("hold", hold)])])


def mechanism(name: str, frame: list[Mesh], moving: Node) -> Model:
    fixed = [Node("frame", meshes=frame)] if frame else []
    return Model([Node(name, children=[*fixed, moving])])
