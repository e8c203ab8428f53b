"""Takes a fixed set of pictures, in the scripted headset and a window, for a person to judge."""

import argparse
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import effect_scenes
import guard_scenes
import hand_scenes
import menu_scenes
import numpy as np
import places
import stealth_scenes
from contact_sheet import lay_out
from PIL import Image
from rig import drill, partner
from rig.game import Game
from rig.headset import Headset
from rig.machine import Machine
from rig.pose import Pose
from rig.sandbox import Sandbox
from rig.wearer import Wearer

# Large pictures are slow to draw, so each frame covers more of the game.
HZ = 10
GUNS = list(drill.EYE_RELIEF)

Snap = Callable[[str], None]


def gun(wearer: Wearer, kind: str, snap: Snap) -> None:
    wearer.look_from(drill.STANDING)
    drill.take(wearer, kind)
    wearer.hold_gun("sight", drill.STANDING @ Pose.at(0.08, -0.08, -0.42).turned(yaw=50))
    wearer.look_at(wearer.socket("well_seat").pos)
    snap(f"{kind}-held")

    drill.raise_to(wearer, drill.chest_at(wearer.game.now, 25))
    drill.put_eye_to_sight(wearer, "right")
    wearer.fire()
    wearer.steady()
    snap(f"{kind}-aimed")
    drill.put_eye_to_sight(wearer, "left", off_axis=(0.02, 0))
    snap(f"{kind}-off-axis")

    wearer.look_from(drill.STANDING)
    wearer.hold_gun("well_seat", Pose.at(0.04, 1.5, -0.42).turned(yaw=45, pitch=20, roll=-25))
    drill.half_reload(wearer)
    wearer.look_at(wearer.socket("well_mouth").pos)
    snap(f"{kind}-half-reloaded")
    drill.drop(wearer)


def body(wearer: Wearer, snap: Snap) -> None:
    across_chest = Pose.at(0.08, 1.42, -0.3).turned(yaw=-90, roll=-130).turned(pitch=80)
    wearer.reach(wearer.left, across_chest)
    wearer.look_at(across_chest.pos)
    snap("wrist")
    wearer.look_from(drill.STANDING.turned(pitch=-70))
    snap("belt")
    wearer.look_from(Pose.at(0, 0.88, -1.1))
    snap("head-in-bench")
    wearer.look_from(drill.STANDING)
    wearer.act()


def rooftop(machine: Machine, wearer: Wearer, snap: Snap) -> None:
    # The notice of the partner's coming hangs where the wearer was looking.
    wearer.look_from(drill.STANDING.turned(yaw=180))
    wearer.act()
    friend = Pose.at(-1.65, 1.68, -3.75).turned(yaw=-125, pitch=-5)
    waving = friend @ Pose.at(0.32, -0.15, -0.3).turned(yaw=-30, pitch=150)
    waiting = friend @ Pose.at(-0.25, -0.45, -0.25).turned(pitch=50)
    hands = {"left": waiting.json(), "right": waving.json()}
    round_the_bench = [Pose.at(-3.4, 1.7, z).json() for z in (0, -4.2)]
    partner.join(machine, wearer.game.invite(), round_the_bench, head=friend.json(), **hands)
    wearer.game.until("the partner came", lambda now: now["players"])
    wearer.act()

    head = Pose.at(-0.2, 1.65, -2.3).turned(yaw=-6, pitch=-3)
    wearer.look_from(head)
    wearer.pick_up("pistol")
    wearer.hold_gun("sight", head @ Pose.at(0.14, -0.02, -0.48).turned(yaw=28, pitch=3))
    wearer.grab(wearer.left, wearer.socket("foregrip"))
    snap("rooftop")


def main() -> None:
    subjects = [*GUNS, "body", "rooftop", "guards", "effects", *places.LEVELS, "glide", "menus"]
    subjects += [*hand_scenes.SHEETS, *stealth_scenes.SHEETS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*subjects, *guard_scenes.SHEETS],
        default=subjects,
        help="`guards` is every sheet that is listed after it",
    )
    parser.add_argument("--assets", type=Path, help="edited files, for what is seen in a window")
    parser.add_argument("--graphics", choices=places.PRESETS, default="medium")
    parser.add_argument("--percent", type=int, default=100, help="of 960 x 1080 for each eye")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    sandbox = Sandbox()

    @contextmanager
    def fresh_machine() -> Iterator[Machine]:
        with (
            tempfile.TemporaryDirectory() as home,
            Machine(sandbox, options.binary, Path(home)) as machine,
        ):
            yield machine

    def keep(picture: Image.Image, name: str) -> None:
        picture.save(path := options.folder / f"{name}.png")
        print(path, flush=True)

    def visit(level: str, wanted: list[str]) -> None:
        with fresh_machine() as machine:
            headset = Headset(machine, options.percent)
            looks = ["--level", level, "--graphics", options.graphics, "--hz", str(HZ)]
            role = ["host", "--bind", "127.0.0.1:47800"] if level == "rooftop" else []
            wearer = Wearer(headset, Game(machine, *role, *looks))

            def snap(name: str) -> None:
                keep(Image.fromarray(np.hstack([eye.picture for eye in wearer.see()])), name)

            for subject in wanted:
                if subject == "rooftop":
                    rooftop(machine, wearer, snap)
                elif subject == "body":
                    body(wearer, snap)
                else:
                    gun(wearer, subject, snap)

    if on_range := [subject for subject in options.only if subject in [*GUNS, "body"]]:
        visit("range", on_range)
    if "rooftop" in options.only:
        visit("rooftop", ["rooftop"])
    for name, sheet in (guard_scenes.SHEETS | effect_scenes.SHEETS | stealth_scenes.SHEETS).items():
        if name in options.only or ("guards" in options.only and name in guard_scenes.SHEETS):
            with fresh_machine() as machine:
                keep(sheet.take(machine, options.assets, options.graphics), name)

    def assets_on(machine: Machine) -> Path:
        return Path(shutil.copytree(options.assets or places.ASSETS, machine.home / "assets"))

    for level in filter(options.only.__contains__, places.LEVELS):
        views = places.read_views(places.VIEWS / f"{level}.toml")
        with fresh_machine() as machine:
            pictures = places.take(machine, level, views, assets_on(machine), options.graphics, 960)
        keep(lay_out(pictures, 3), f"{level}-views")
        for name, picture in pictures:
            if "postcard" in views[name]:
                keep(Image.fromarray(picture), views[name]["postcard"])
    for name in filter(options.only.__contains__, hand_scenes.SHEETS):
        with fresh_machine() as machine:
            keep(lay_out(list(hand_scenes.SHEETS[name](machine, options.graphics)), 5), name)
    if "menus" in options.only:
        with fresh_machine() as machine:
            keep(lay_out(menu_scenes.take(machine), 5), "menus")
    if "glide" in options.only:
        with fresh_machine() as machine:
            places.film_glide(
                machine, assets_on(machine), options.graphics, options.folder / "glide.webp"
            )


if __name__ == "__main__":
    main()
