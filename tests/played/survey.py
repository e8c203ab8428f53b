"""Draws a level from each of its viewpoints, onto one sheet."""

import argparse
import tempfile
from pathlib import Path

import places
from contact_sheet import lay_out
from rig.host import Host


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", help="a name or a file")
    parser.add_argument("sheet", type=Path, help="the picture to write")
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--views", type=Path, help="by default tests/played/views/LEVEL.toml")
    parser.add_argument("--only", nargs="+", metavar="VIEW", help="some of the views, by name")
    parser.add_argument("--assets", type=Path, default=places.ASSETS)
    parser.add_argument("--graphics", choices=places.PRESETS, default="medium")
    parser.add_argument("--width", type=int, default=640, help="of each picture, in pixels")
    options = parser.parse_args()

    path = options.views or places.VIEWS / f"{Path(options.level).stem}.toml"
    if not path.exists():
        parser.error(f"there is no {path}. The files in {places.VIEWS} show what it holds")
    views = places.read_views(path)
    if unknown := set(options.only or []) - set(views):
        parser.error(f"{path} has no {sorted(unknown)}, only {list(views)}")

    with tempfile.TemporaryDirectory() as home, Host(options.binary, Path(home)) as machine:
        wanted = {name: views[name] for name in options.only or views}
        pictures = places.take(
            machine, options.level, wanted, options.assets, options.graphics, options.width
        )
    lay_out(pictures, min(3, len(pictures))).save(options.sheet)


if __name__ == "__main__":
    main()
