"""What hovers over a course: grapple nodes and boost rings."""

import numpy as np

from palette import ACCENT, CERAMIC, GRAPHITE, LAMP, Material
from scene import Model, Node
from solid import Solid, Span, finished, hoop, lathe, loft, rod
from space import apply, rx, ry, rz

BORE = 1000


def _band(inner: float, outer: float, half_width: float, material: Material) -> Solid:
    edge = half_width * 0.7
    return hoop(
        [(-half_width, inner), (-edge, outer), (edge, outer), (half_width, inner)], material, 16
    )


def node() -> Model:
    """The core is large and partly lit, because at 40 m little else covers a pixel."""
    core = lathe(
        [(-160, 45), (-118, 118), (-45, 160), (45, 160), (118, 118), (160, 45)], ACCENT, 12
    )
    parts = [
        core.at(rx(90)),
        rod(166, (-48, 48), LAMP, 12).at(rx(90)),
        _band(214, 250, 34, CERAMIC).at(rx(60)),
        _band(184, 208, 24, GRAPHITE).at(rx(-30)),
        lathe([(150, 26), (222, 56), (256, 46)], GRAPHITE, 8).at(ry(90), ry(-90)),
        rod(32, (250, 262), LAMP, 6).at(ry(90), ry(-90)),
    ]
    return Model([Node("node", meshes=finished(*parts))])


def _arc(profile: list[Span], degrees: float, steps: int, material: Material) -> Solid:
    """A (z, radius) profile swept about Z, centred on +Y."""
    section = np.array([(0, radius, z) for z, radius in profile])
    angles = np.linspace(-degrees / 2, degrees / 2, steps + 1)
    return loft([apply(rz(angle), section) for angle in angles], material)


def ring() -> Model:
    def shell(height: float, half_width: float) -> list[Span]:
        right = [
            (half_width * 0.5, BORE),
            (half_width, BORE + 18),
            (half_width * 0.6, BORE + height),
        ]
        return [*right, *((-z, radius) for z, radius in reversed(right))]

    def around(count: int, first: float, part: Solid) -> Solid:
        return part.at(*(rz(first + 360 * i / count) for i in range(count)))

    light: list[Span] = [(-33, BORE + 24), (-30, BORE + 48), (30, BORE + 48), (33, BORE + 24)]
    parts = [
        hoop([(-12, BORE + 16), (0, BORE + 44), (12, BORE + 16)], GRAPHITE, 48),
        around(6, 0, _arc(shell(80, 32), 24, 4, ACCENT)),
        around(6, 30, _arc(shell(60, 26), 28, 4, CERAMIC)),
        around(6, 0, _arc(light, 18, 3, LAMP)),
    ]
    return Model([Node("ring", meshes=finished(*parts))])
