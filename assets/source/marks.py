"""Signs that float over guards, fallen players and places. Each has an outline of its own."""

from collections.abc import Sequence

import numpy as np

from outline import Corners, inset, oval, rounded, symmetric
from palette import LAMP, NEON, RECESS, Material
from scene import Model, Node
from solid import finished, front
from space import Array

BORDER = 17


def _mark(
    name: str, lit: Sequence[Corners], dark: Sequence[Corners] = (), light: Material = LAMP
) -> Model:
    """Lit shapes that stand out of both faces of a dark border, with dark shapes on them."""
    parts = [
        *(front(shape, (-10, 10), light) for shape in lit),
        *(front(inset(rounded(shape), -BORDER), (-6, 6), RECESS) for shape in lit),
        *(front(shape, (-14, 14), RECESS) for shape in dark),
    ]
    return Model([Node(name, meshes=finished(*parts))])


def _arc(radius: float, y: float, start: float, end: float, count: int) -> Array:
    angles = np.radians(np.linspace(start, end, count))
    return np.column_stack([radius * np.cos(angles), y + radius * np.sin(angles)])


def suspicious() -> Model:
    outer, inner = _arc(88, 48, 180, -48, 13), _arc(34, 48, -48, 180, 9)
    stem = [(28, -38), (28, -54), (-28, -54), (-28, -22), (-16, -2)]
    return _mark("mark_suspicious", [[*outer, *stem, *inner], oval(62, 60, 2.6, 12) + (0, -106)])


def searching() -> Model:
    x = np.linspace(-1, 1, 13)
    lid = np.column_stack([x * 195, 122 * (1 - x * x)])
    pupil = _arc(76, 0, 70, 380, 18)
    # The notch is a glint, which makes a disc read as a pupil.
    return _mark("mark_searching", [[*lid[:-1], *-lid[:-1]]], [[*pupil, (22, 6), (6, 22)]])


def fighting() -> Model:
    triangle = [(-170, -133, 22), (170, -133, 22), (0, 146, 26)]
    stroke = symmetric([(15, -50), (25, 58)])
    return _mark("mark_fighting", [triangle], [stroke, oval(48, 46, 2.6, 12) + (0, -91)])


def aiming() -> Model:
    """A glint."""
    angles = np.radians(np.arange(0, 360, 45))
    radii = np.tile([175, 62], 4)
    star = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    return _mark("mark_aiming", [star], [oval(56, 56, 2, 12)])


def radio() -> Model:
    """Waves that spread to the right."""
    waves = [[*_arc(r + 36, 0, -42, 42, 9), *_arc(r, 0, 42, -42, 9)] for r in (72, 150)]
    return _mark("mark_radio", [np.array(each) - (80, 0) for each in [oval(66, 66), *waves]])


def down() -> Model:
    half = [(46, -133), (46, -46), (133, -46), (133, 46), (46, 46), (46, 133)]
    return _mark("mark_down", [symmetric(half)])


def place() -> Model:
    head = _arc(88, 195, -32, 212, 17)
    pin = np.array([(0, 30), *head])
    lift = -inset(pin, -BORDER)[0]
    return _mark("mark_place", [pin + lift], [oval(76, 76, 2, 16) + (0, 195) + lift])


def goal() -> Model:
    diamond = np.array([(0, -135), (105, 0), (0, 135), (-105, 0)])
    return _mark("mark_goal", [diamond], [diamond * 0.36], NEON)
