"""Draws a level from each of its viewpoints, onto one sheet."""

import argparse
import tempfile
import tomllib
from pathlib import Path

from contact_sheet import lay_out
from rig.host import Host
from rig.studio import Studio

HERE = Path(__file__).parent
FIELD_OF_VIEW = 65


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", help="a name or a file")
    parser.add_argument("sheet", type=Path, help="the picture to write")
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--views", type=Path, help="by default tests/played/views/LEVEL.toml")
    parser.add_argument("--only", nargs="+", metavar="VIEW", help="some of the views, by name")
    parser.add_argument("--assets", type=Path, default=HERE.parents[1] / "assets")
    parser.add_argument("--graphics", choices=["minimal", "full"], default="minimal")
    parser.add_argument("--width", type=int, default=640, help="of each picture, in pixels")
    options = parser.parse_args()

    path = options.views or HERE / f"views/{Path(options.level).stem}.toml"
    if not path.exists():
        parser.error(f"there is no {path}. The files in {HERE / 'views'} show what it holds")
    views = tomllib.loads(path.read_text())
    if unknown := set(options.only or []) - set(views):
        parser.error(f"{path} has no {sorted(unknown)}, only {list(views)}")

    with tempfile.TemporaryDirectory() as home, Host(options.binary, Path(home)) as machine:
        studio = Studio(machine, options.level, options.assets)
        for name in options.only or views:
            studio.snap(name, views[name]["eyes"], views[name]["facing"])
        size = (options.width, options.width * 5 // 8)
        pictures = list(studio.develop(size, FIELD_OF_VIEW, "--graphics", options.graphics))
    lay_out(pictures, min(3, len(pictures))).save(options.sheet)


if __name__ == "__main__":
    main()
