#!/usr/bin/env python3
"""Plots the recoil and spread curves of assets/guns into docs/images."""

import argparse
import sys
from pathlib import Path
from typing import Any

import ron
from chart import Curve, Panel, svg

PROJECT = Path(__file__).resolve().parents[1]


def read_guns() -> dict[str, Any]:
    guns = {}
    for path in sorted(PROJECT.glob("assets/guns/*.ron")):
        try:
            guns[path.stem] = ron.parse(path.read_text(encoding="utf-8"))
        except ValueError as error:
            sys.exit(f"{path}: {error}")
    return guns


def plots(guns: dict[str, Any]) -> dict[str, str]:
    def curves(section: str, field: str, scale: float = 1) -> dict[str, Curve]:
        return {
            name: [(x, y * scale) for x, y in gun[section][field]] for name, gun in guns.items()
        }

    # The game holds a curve level beyond its last point, and speed does go beyond it.
    by_speed = curves("spread", "speed_to_spread")
    fastest = max(curve[-1][0] for curve in by_speed.values())
    for curve in by_speed.values():
        curve.append((fastest, curve[-1][1]))

    since_shot = "seconds since the shot"
    recoil = [
        Panel("Pushed back, millimetres", since_shot, curves("recoil", "position", 1000)),
        Panel("Tipped up, degrees", since_shot, curves("recoil", "rotation")),
    ]
    spread = [
        Panel("Cone, degrees", "heat", curves("spread", "heat_to_spread")),
        Panel("Heat added by a shot", "heat", curves("spread", "heat_per_shot")),
        Panel("Added to the cone, degrees", "speed, m/s", by_speed),
    ]
    return {"recoil.svg": svg("Recoil in one hand", recoil), "spread.svg": svg("Spread", spread)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if stale")
    check = parser.parse_args().check
    for name, plot in plots(read_guns()).items():
        path = PROJECT / "docs/images" / name
        if not check:
            path.write_bytes(plot.encode())
        elif not path.exists() or path.read_bytes() != plot.encode():
            sys.exit(f"docs/images/{name} is stale: run scripts/plot_guns.py")


if __name__ == "__main__":
    main()
