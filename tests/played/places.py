"""Pictures of the levels, from the viewpoints in `views/`."""

import tomllib
from pathlib import Path

import numpy as np
from PIL import Image
from rig.game import Json
from rig.machine import Machine
from rig.screen import Picture
from rig.studio import Studio

VIEWS = Path(__file__).parent / "views"
ASSETS = Path(__file__).parents[2] / "assets"
PRESETS = ["minimal", "low", "medium", "high"]
FIELD_OF_VIEW = 65
LEVELS = sorted(path.stem for path in VIEWS.glob("*.toml"))


def read_views(path: Path) -> dict[str, Json]:
    return tomllib.loads(path.read_text())


def take(
    machine: Machine, level: str, views: dict[str, Json], assets: Path, graphics: str, width: int
) -> list[tuple[str, Picture]]:
    studio = Studio(machine, level, assets)
    for name, view in views.items():
        studio.snap(name, view["eyes"], view["facing"])
    return list(studio.develop((width, width * 5 // 8), FIELD_OF_VIEW, "--graphics", graphics))


def film_glide(machine: Machine, assets: Path, graphics: str, path: Path) -> None:
    """A real glide by the controls, one picture to each beat."""
    studio = Studio(machine, "skyway", assets)
    feet, toward = np.array([-224.0, 6.0, 190.0]), np.array([-228.0, -4.0, 100.0])
    studio.stand(feet, toward)
    studio.set_up(velocity=[0, 0, -16])
    studio.keep("glide")
    studio.wait(0.5)
    for nth in range(32):
        studio.snap(str(nth))
    pictures = studio.develop((560, 315), FIELD_OF_VIEW, "--graphics", graphics)
    first, *rest = (Image.fromarray(picture) for _, picture in pictures)
    first.save(path, save_all=True, append_images=rest, duration=100, loop=0, quality=70)
