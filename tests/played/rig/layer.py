"""Works the OpenXR API layer of `tests/layer`, which makes Monado stand in for other runtimes."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .game import Json
from .machine import Machine

NAME = "XR_APILAYER_PARAPET_stand_in"
# OpenXR's results.
RUNTIME_FAILURE, SESSION_LOST, FORM_FACTOR_UNAVAILABLE = -2, -17, -35


@dataclass(frozen=True)
class Kind:
    profile: str
    # Degrees from the grip pose's forward up to the aim pose's.
    aim_pitch: float


# A Vive wand's pad is the simulated stick, and its menu button is B. Touch has no menu button.
KINDS = {
    "touch": Kind("oculus/touch_controller", -60),
    "index": Kind("valve/index_controller", -55),
    "vive": Kind("htc/vive_controller", -4),
}


class Layer:
    """It serves every program that the machine starts from now on."""

    def __init__(self, machine: Machine, kind: str = "index") -> None:
        self.kind, self._folder = KINDS[kind], machine.home / "layer"
        (manifests := self._folder / "manifests").mkdir(parents=True)
        library = Path(os.environ["PARAPET_LAYER"])
        layer = {
            "name": NAME,
            "library_path": machine.sandbox.install(library),
            "api_version": "1.0",
            "implementation_version": "1",
            "description": "Stands in for other runtimes",
        }
        manifest = {"file_format_version": "1.0.0", "api_layer": layer}
        (manifests / "layer.json").write_text(json.dumps(manifest))
        machine.env |= {
            "XR_API_LAYER_PATH": str(manifests),
            "XR_ENABLE_API_LAYERS": NAME,
            "PARAPET_LAYER_FOLDER": str(self._folder),
        }
        self._orders: Json = {"recentres": 0}
        self._order(
            profile=f"/interaction_profiles/{self.kind.profile}",
            aim_pitch=self.kind.aim_pitch,
            is_focused=True,
            failing={},
            rates=[],
            hidden=[],
            refuses_depth=False,
        )

    def _order(self, **changes: object) -> None:
        self._orders |= changes
        # The layer reads it at any moment, so it is never half written.
        (draft := self._folder / "draft").write_text(json.dumps(self._orders))
        draft.replace(self._folder / "orders.json")

    def fail(self, **results: int) -> None:
        """From now on, just those calls fail, each with its result."""
        self._order(failing=results)

    def focus(self, is_focused: bool) -> None:
        self._order(is_focused=is_focused)

    def announce_recentre(self) -> None:
        """Only announces it. The test moves the poses, as long before as it likes."""
        self._order(recentres=self._orders["recentres"] + 1)

    def offer_rates(self, *hertz: float) -> None:
        self._order(rates=hertz)

    def hide(self, *corners: list[float]) -> None:
        """Each three are a triangle that the lenses hide, on the plane 1 m ahead."""
        self._order(hidden=corners)

    def refuse_depth(self) -> None:
        self._order(refuses_depth=True)

    def haptics(self) -> list[Json]:
        """Every pulse that the runtime has accepted."""
        return self.records("haptics")

    def records(self, name: str) -> list[Any]:
        """Of `haptics`, of the `rates` asked for, or of each eye in submitted `frames`."""
        path = self._folder / f"{name}.jsonl"
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [json.loads(line) for line in lines]
