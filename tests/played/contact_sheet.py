"""Takes a scene's pictures in the studio, and lays them out with their names."""

import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw
from rig.machine import Machine
from rig.screen import Picture
from rig.studio import Studio

HERE = Path(__file__).parent
KINDS = HERE.parents[1] / "assets/guards"
# Each kind gets stand-ins: one falls to any hit, one to none, and one seldom hits the camera.
STAND_INS = {
    "frail": (r"health: .*", "health: HitPoints(1.0),"),
    "tough": (r"health: .*", "health: HitPoints(1000.0),"),
    "wild": (r"spread: .*", "spread: Degrees(30.0),"),
}


@dataclass(frozen=True)
class Sheet:
    scene: Callable[[Studio], None]
    level: str = "studio"
    # As many pixels to a degree as the game's own window has.
    size: tuple[int, int] = (300, 400)
    field_of_view: float = 36
    columns: int = 6
    flags: tuple[str, ...] = ()

    def take(self, machine: Machine, edits: Path | None, graphics: str) -> Image.Image:
        assets = machine.home / "assets"
        shutil.copytree(KINDS, assets / "guards")
        if edits:
            shutil.copytree(edits, assets, dirs_exist_ok=True)
        for kind in list(assets.glob("guards/*.ron")):
            for name, (field, value) in STAND_INS.items():
                stand_in = kind.with_stem(f"{name}_{kind.stem}")
                stand_in.write_text(re.sub(field, value, kind.read_text()))
        own_level = HERE / f"levels/{self.level}.ron"
        level = shutil.copy(own_level, machine.home) if own_level.exists() else self.level

        studio = Studio(machine, level, assets)
        self.scene(studio)
        looks = ("--graphics", graphics, *self.flags)
        pictures = list(studio.develop(self.size, self.field_of_view, *looks))
        return lay_out(pictures, self.columns)


def lay_out(pictures: list[tuple[str, Picture]], columns: int) -> Image.Image:
    (height, width, _), rows = pictures[0][1].shape, -(-len(pictures) // columns)
    sheet = Image.new("RGB", (width * columns, height * rows))
    pen = ImageDraw.Draw(sheet)
    for nth, (name, picture) in enumerate(pictures):
        left, top = nth % columns * width, nth // columns * height
        sheet.paste(Image.fromarray(picture), (left, top))
        pen.text((left + 6, top + 4), name, font_size=16, stroke_width=2, stroke_fill="black")
    return sheet
