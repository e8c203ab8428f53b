"""A hand on each kind of hold, thing and mechanism, as the left eye sees it."""

from collections.abc import Iterator
from pathlib import Path

from rig.game import Game, Json, first_item
from rig.headset import Headset
from rig.machine import Machine
from rig.pose import Pose, Vector, distance, vector
from rig.screen import Picture
from rig.wearer import Wearer

ASSETS = Path(__file__).parents[2] / "assets"
# Metres between stations, which stand in a row along X.
APART = 3.0
# Pixels round the hand that are kept.
CROP = 200


def _xyz(*parts: float) -> str:
    return "Xyz({:.3f}, {:.3f}, {:.3f})".format(*parts)


def _pipe(width: float, turn: str) -> str:
    return f"fittings: (at: @, size: {_xyz(width, width, 2)}, {turn}, shape: Pipe, surface: Accent)"


LEVEL = "yaw: Degrees(90.0)"
# By name: the level's field and entry, the place that `@` stands for, and where the hand goes.
HOLDS = {
    "ledge": (f"blocks: (at: @, size: {_xyz(2, 1.5, 1)})", (0, 0.75, -1), (0, 1.52, -0.45)),
    "beam": (f"blocks: (at: @, size: {_xyz(0.25, 3, 0.25)})", (0, 1.5, -0.62), (0.15, 1.5, -0.45)),
    "board": (f"blocks: (at: @, size: {_xyz(1, 3, 0.04)})", (-0.4, 1.5, -0.5), (0.13, 1.5, -0.45)),
    "rung": ('parts: (part: "ladder", at: @)', (0, 0, -0.63), (0.05, 1.55, -0.45)),
    "slanted pipe": (
        _pipe(0.07, f"{LEVEL}, pitch: Degrees(40.0)"),
        (0, 1.5, -0.5),
        (0, 1.5, -0.43),
    ),
    "downpipe": (_pipe(0.12, "pitch: Degrees(90.0)"), (0, 1.5, -0.52), (0.08, 1.5, -0.45)),
    "main": (_pipe(0.4, LEVEL), (0, 1.3, -0.65), (0, 1.48, -0.48)),
    "railing": (f'parts: (part: "railing", at: @, {LEVEL})', (0.5, 0, -0.45), (0.1, 1.14, -0.42)),
}
ON_FLOOR = {"door": (-1, 0, -0.6), "sliding_door": (1, 0, -0.6), "hatch": (0, 0.8, -1.5)}
ON_FLOOR |= {"drawer": (0, 0.5, -0.9)}
ON_WALL = ["lever", "wheel", "switch", "button", "reader"]


class _Row:
    def __init__(self) -> None:
        self.fields = {"blocks": [f"(at: {_xyz(0, -0.5, 0)}, size: {_xyz(400, 1, 40)})"]}
        self.stations: dict[str, Vector] = {}

    def add(self, name: str, entry: str, at: tuple[float, float, float]) -> None:
        feet = self.stations.setdefault(name, vector([APART * len(self.stations), 0, 0]))
        field, text = entry.split(": ", 1)
        self.fields.setdefault(field, []).append(text.replace("@", _xyz(*feet + at)))

    def visit(self, machine: Machine, graphics: str, more: str = "") -> Wearer:
        fields = "".join(f"{name}: [{', '.join(each)}]," for name, each in self.fields.items())
        level = machine.home / "row.ron"
        start = f"start: (at: {_xyz(0, 0, 0)}), lost_below: Altitude(-9.0)"
        level.write_text(f"(version: 1, {start}, {fields} {more})")
        headset = Headset(machine, 100)
        return Wearer(
            headset, Game(machine, "--level", level, "--graphics", graphics, "--hz", "10")
        )


def _stand(wearer: Wearer, feet: Vector) -> None:
    wearer.let_go(wearer.right)
    wearer.look_from(Pose.at(*feet + (0, 1.65, 0)))
    wearer.left.pose = wearer.in_room(Pose.at(*feet + (-0.25, 1, 0.1)))
    wearer.reach(wearer.right, Pose.at(*feet + (0.25, 1.3, -0.1)))


def _take(wearer: Wearer, point: Vector, squeeze: float = 1.0) -> Json:
    wearer.reach(wearer.right, Pose.at(*point).turned(pitch=80))
    wearer.right.squeeze = squeeze
    return wearer.act()


def _see_hand(wearer: Wearer) -> Picture:
    hand = wearer.game.now["player"]["right"]["pos"]
    wearer.look_at(hand)
    eye = wearer.see()[0]
    x, y = eye.pixel_of(hand).astype(int)
    return eye.picture[y - CROP : y + CROP, x - CROP : x + CROP]


def holds(machine: Machine, graphics: str) -> Iterator[tuple[str, Picture]]:
    row = _Row()
    for name, (entry, at, _) in HOLDS.items():
        row.add(name, entry, at)
    x = APART * len(HOLDS)
    row.add("zip line", f"zip_lines: (@, {_xyz(x + 9, 1.9, -0.35)})", (-1, 1.9, -0.35))
    wearer = row.visit(machine, graphics)
    for name, feet in row.stations.items():
        _stand(wearer, feet)
        now = _take(wearer, feet + (HOLDS[name][2] if name in HOLDS else (0.1, 1.87, -0.32)))
        assert now["player"]["grips"]["right"]["on"], name
        yield name, _see_hand(wearer)


def things(machine: Machine, graphics: str) -> Iterator[tuple[str, Picture]]:
    row = _Row()
    for kind in sorted(path.stem for path in (ASSETS / "things").iterdir()):
        row.add(kind, f'things: ("{kind}", (at: @))', (0, 0.75, -0.7))
        row.add(kind, f"blocks: (at: @, size: {_xyz(1, 0.75, 0.7)})", (0, 0.375, -0.75))
    wearer = row.visit(machine, graphics)
    for kind, feet in row.stations.items():
        _stand(wearer, feet)
        lying = first_item(wearer.game.now, kind)
        hold = vector(lying["sockets"]["hold"]["pos"])
        # At this frame rate, a hand that came in one go would knock it over.
        for steps in 2, 1:
            wearer.reach(wearer.right, Pose.at(*hold + steps * vector([0.06, 0.12, 0.12])))
        now = _take(wearer, hold)
        assert now["player"]["right"]["holding"] == lying["id"], kind
        wearer.reach(wearer.right, Pose.at(*feet + (0.2, 1.35, -0.45)).turned(pitch=68))
        yield kind, _see_hand(wearer)


def mechanisms(machine: Machine, graphics: str) -> Iterator[tuple[str, Picture]]:
    row = _Row()
    for kind, at in (ON_FLOOR | dict.fromkeys(ON_WALL, (0, 1.3, -0.55))).items():
        row.add(kind, f'mechanisms: (kind: "{kind}", spot: (at: @))', at)
    feet = vector([APART * len(row.stations), 0, 0])
    goal = f"Patch(terminals: [(at: {_xyz(*feet + (0, 0, -0.7))})], takes: Seconds(60.0))"
    mission = f'mission: (name: "", objectives: [(words: "Patch in", goal: {goal})]),'
    wearer = row.visit(machine, graphics, mission)
    for mechanism, station in zip(
        wearer.game.now["mechanisms"], row.stations.values(), strict=True
    ):
        _stand(wearer, station)
        kind, handle = mechanism["kind"], vector(mechanism["handles"][0])
        is_touched = kind in ("button", "reader")
        now = _take(wearer, handle + (0, 0, 0.07 * is_touched), float(not is_touched))
        assert is_touched or distance(now["player"]["right"]["pos"], handle) < 0.01, kind
        yield kind, _see_hand(wearer)
    _stand(wearer, feet)
    wearer.reach(wearer.left, Pose.at(*feet + (-0.15, 1.25, -0.35)).turned(pitch=45))
    _take(wearer, Pose.of(wearer.game.wait(3)["player"]["left"]).point((0, 0.09, 0.02)))
    now = _take(wearer, vector(wearer.game.now["mission"]["consoles"][0]["pos"]) + (0, 0, 0.08))
    assert now["player"]["grips"]["right"]["on"] == "cable"
    yield "cable", _see_hand(wearer)


SHEETS = {"holds": holds, "things": things, "mechanisms": mechanisms}
