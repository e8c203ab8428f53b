"""Builds the assets named after `--` on Blender's command line, or all of them."""

import sys
from collections.abc import Callable
from pathlib import Path

import beacons
import cases
import controls
import courier
import dart_gun
import doors
import drone
import gadgets
import gltf
import guard
import guard_marksman
import guard_pursuer
import guard_shield
import hands
import helmet
import marks
import marksman
import objectives
import occlusion
import office_things
import pistol
import props
import rifle
import security
import shield
import site_gear
import smg
import sounds
import tableware
import targets
import vehicles
import wings
from scene import Model

OUTPUT = Path(__file__).resolve().parent.parent / "models"

BUILDERS: dict[str, Callable[[], Model]] = {
    "pistol": pistol.build,
    "dart_gun": dart_gun.build,
    "smg": smg.build,
    "rifle": rifle.build,
    "marksman": marksman.build,
    "hand_right": lambda: hands.build(left=False),
    "hand_left": lambda: hands.build(left=True),
    "helmet": helmet.build,
    "courier": courier.build,
    "guard": guard.build,
    "guard_marksman": guard_marksman.build,
    "guard_pursuer": guard_pursuer.build,
    "guard_shield": guard_shield.build,
    "shield": shield.build,
    "drone": drone.build,
    "camera": security.camera,
    "beam_emitter": security.beam_emitter,
    "alarm_panel": security.alarm_panel,
    "noise_maker": gadgets.noise_maker,
    "pulse": gadgets.pulse,
    "cloak_unit": gadgets.cloak_unit,
    "target": targets.target,
    "range_target": targets.range_target,
    "casing": props.casing,
    "round": props.live_round,
    "pouch": props.pouch,
    "holster": props.holster,
    "crate": props.crate,
    "core": objectives.core,
    "cradle": objectives.cradle,
    "console": objectives.console,
    "car": vehicles.car,
    "van": vehicles.van,
    "taxi": vehicles.taxi,
    "wings": wings.build,
    "node": beacons.node,
    "ring": beacons.ring,
    "mark_suspicious": marks.suspicious,
    "mark_searching": marks.searching,
    "mark_fighting": marks.fighting,
    "mark_aiming": marks.aiming,
    "mark_radio": marks.radio,
    "mark_down": marks.down,
    "mark_place": marks.place,
    "mark_goal": marks.goal,
    "bottle": tableware.bottle,
    "jar": tableware.jar,
    "mug": tableware.mug,
    "plate": tableware.plate,
    "plant_pot": tableware.plant_pot,
    "can": tableware.can,
    "spanner": site_gear.spanner,
    "hammer": site_gear.hammer,
    "extinguisher": site_gear.extinguisher,
    "cone": site_gear.cone,
    "hard_hat": site_gear.hard_hat,
    "bucket": site_gear.bucket,
    "radio": site_gear.radio,
    "keycard": office_things.keycard,
    "plug": office_things.plug,
    "chair": office_things.chair,
    "stool": office_things.stool,
    "book": office_things.book,
    "carton": office_things.carton,
    "toolbox": cases.toolbox,
    "flight_case": cases.flight_case,
    "door": doors.door,
    "sliding_door": doors.sliding_door,
    "hatch": doors.hatch,
    "drawer": doors.drawer,
    "lift": doors.lift,
    "lever": controls.lever,
    "wheel": controls.wheel,
    "switch": controls.switch,
    "button": controls.button,
    "reader": controls.reader,
    "terminal": controls.terminal,
}

# How far each model's baked shade reaches. The rest are too sparse to shade cleanly, or are signs.
REACH = {
    **dict.fromkeys(("pistol", "dart_gun", "smg", "rifle", "marksman", "pouch", "holster"), 16),
    **dict.fromkeys(("hand_right", "hand_left"), 18),
    **dict.fromkeys(("helmet", "core"), 30),
    **dict.fromkeys(("courier", "crate", "mug", "plant_pot"), 60),
    **dict.fromkeys(("guard", "guard_marksman", "guard_pursuer", "guard_shield", "drone"), 90),
}


def main() -> None:
    names = sys.argv[sys.argv.index("--") + 1 :] or [*BUILDERS, "sounds"]
    if unknown := set(names) - {*BUILDERS, "sounds"}:
        sys.exit(
            f"unknown: {', '.join(sorted(unknown))}; choose from {', '.join(BUILDERS)}, sounds"
        )
    if "sounds" in names:
        sounds.write()
    OUTPUT.mkdir(exist_ok=True)
    for name, build in BUILDERS.items():
        if name in names:
            model = build()
            if name in REACH:
                occlusion.bake(model, REACH[name])
            gltf.write(model, OUTPUT / f"{name}.glb")
            counts = [sum(len(m.triangles) for m in root.all_meshes()) for root in model.scenes]
            print(f"{name}.glb: {' + '.join(map(str, counts))} triangles")
