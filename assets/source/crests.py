"""What tells players' helmets apart without colour: an outline and a numeral."""

from lettering import printed, text
from outline import oblong
from palette import ACCENT, GRAPHITE
from scene import Mesh, Node
from solid import Solid, finished, front, hoop, loft, ring
from space import Point, apply, move, rx, ry


def _blade(*stations: tuple[Point, float, float]) -> Solid:
    """Each station is a level section: its centre, its chord along Z and its thickness."""
    sections = [
        apply(move(*centre) @ rx(90), ring(oblong(thickness, chord, thickness * 0.35, steps=1), 0))
        for centre, chord, thickness in stations
    ]
    return loft(sections, ACCENT)


def _fin() -> list[Solid]:
    stations = (
        ((0, 76, 82), 184, 46),
        ((0, 150, 104), 190, 46),
        ((0, 212, 158), 150, 38),
        ((0, 256, 250), 40, 20),
    )
    return [_blade(*stations)]


def _antennae() -> list[Solid]:
    stations = ((98, -4, 104), 44, 22), ((122, 110, 124), 66, 32), ((168, 310, 196), 22, 18)
    return [_blade(*stations).paired()]


def _ear_wings() -> list[Solid]:
    feathers = [(0, -30), (84, -30), (122, 2), (84, 8), (160, 14), (196, 52), (130, 52)]
    wing = front([*feathers, (216, 68), (256, 118), (0, 46)], (-11, 11), ACCENT)
    return [wing.at(move(80, -8, 120) @ ry(-32)).paired()]


def _hoop() -> list[Solid]:
    band = hoop([(-20, 140), (20, 140), (12, 168), (-12, 168)], ACCENT, 20)
    # It leans back, so that it is an ellipse from above and a slash from the side.
    return [band.at(move(0, 118, 160) @ rx(22))]


def nodes(shell: list[Mesh]) -> list[Node]:
    """Each player's crest, with their numeral on both temples and the back of the shell."""
    crests = []
    for number, shape in enumerate((_fin, _antennae, _ear_wings, _hoop), 1):
        numeral = text(str(number), 54, GRAPHITE, 1.45, spacing=10)
        temples = [move(0, 30, 62) @ ry(turn) @ rx(-28) @ move(z=200) for turn in (90, -90)]
        back = move(0, 22, 80) @ rx(-8) @ move(z=200)
        numerals = [printed(numeral, pose, shell, 1.8) for pose in (*temples, back)]
        crests.append(Node(f"crest_{number}", meshes=finished(*shape()) + numerals))
    return crests
