"""Line charts side by side, as SVG. They bring their own background, to suit any page."""

import math
from dataclasses import dataclass
from html import escape

Curve = list[tuple[float, float]]

# Okabe and Ito's colours, and dashes too, so that no reader has to tell hues apart.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"]
DASHES = ["none", "9 3", "2 3", "9 3 2 3"]
WIDTH, HEIGHT = 880, 340
TOP, BOTTOM = 76, 284


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    curves: dict[str, Curve]


def svg(title: str, panels: list[Panel]) -> str:
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#24292f">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="8" fill="#f6f8fa"/>',
    ]
    for index, name in enumerate(panels[0].curves):
        x = 48 + 130 * index
        parts += [_line([(x, 22), (x + 34, 22)], _stroke(index)), _text(x + 40, 26, name, "start")]
    share = WIDTH / len(panels)
    for index, panel in enumerate(panels):
        parts += _panel(panel, left=index * share + 48, right=(index + 1) * share - 22)
    return "\n".join([*parts, "</svg>\n"])


def _panel(panel: Panel, left: float, right: float) -> list[str]:
    xs, ys = zip(*(point for curve in panel.curves.values() for point in curve), strict=True)
    x_ticks, y_ticks = _ticks(min(xs), max(xs)), _ticks(min(ys), max(ys))

    def across(x: float) -> float:
        return left + (right - left) * (x - x_ticks[0]) / (x_ticks[-1] - x_ticks[0])

    def down(y: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (y - y_ticks[0]) / (y_ticks[-1] - y_ticks[0])

    grid = 'stroke="#d0d7de"'
    parts = [
        f'<g font-weight="bold">{_text(left, TOP - 14, panel.title, "start")}</g>',
        _text((left + right) / 2, BOTTOM + 40, panel.x_label),
    ]
    for x in x_ticks:
        parts.append(_line([(across(x), TOP), (across(x), BOTTOM)], grid))
        parts.append(_text(across(x), BOTTOM + 18, f"{x:g}"))
    for y in y_ticks:
        parts.append(_line([(left, down(y)), (right, down(y))], grid))
        parts.append(_text(left - 7, down(y) + 4, f"{y:g}", "end"))
    for index, curve in enumerate(panel.curves.values()):
        parts.append(_line([(across(x), down(y)) for x, y in curve], _stroke(index)))
    return parts


def _ticks(least: float, most: float) -> list[float]:
    """Round numbers that take in zero and both ends."""
    least, most = min(least, 0), max(most, 0)
    span = most - least or 1
    power = 10.0 ** math.floor(math.log10(span / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 6)
    return [n * step for n in range(math.floor(least / step), math.ceil((least + span) / step) + 1)]


def _stroke(index: int) -> str:
    colour, dashes = COLOURS[index % len(COLOURS)], DASHES[index % len(DASHES)]
    return f'stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"'


def _line(points: Curve, style: str) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" {style}/>'


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'
