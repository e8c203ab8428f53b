"""The viewer of `parapet replay`."""

import json

import pytest
from PIL import Image
from rig import pixels
from rig.desk import LEFT_BUTTON, SIZE, Desk
from rig.game import HZ
from rig.machine import Machine

WALKING_SPEED = 2.0
SECONDS = 60


def test_a_recording_is_paused_scrubbed_stepped_and_flown_round(machine: Machine) -> None:
    recording = machine.home / "walk.jsonl"
    drive = machine.start("drive", machine.game, "drive", "--record", recording, "--hz", str(HZ))
    drive.tell(json.dumps({"move": [0, 1], "frames": SECONDS * HZ}))
    assert drive.finish() == 0

    desk = Desk(machine, "replay", recording)

    def seconds_in() -> float:
        return -desk.game.wait(3)["player"]["pos"][2] / WALKING_SPEED

    desk.screen.xdotool("mousemove", SIZE[0] // 2, SIZE[1] - 5)
    with desk.holding(LEFT_BUTTON):
        assert seconds_in() == pytest.approx(SECONDS / 2, abs=0.3)
    desk.press("space")
    paused_at = seconds_in()
    assert seconds_in() == paused_at
    desk.press("Down")
    assert seconds_in() == pytest.approx(paused_at - 5, abs=0.01)
    desk.press("Left")
    assert -0.14 < seconds_in() - (paused_at - 5) < -0.02

    through_eyes = desk.see()
    desk.press("f")

    def player_and_arrows_are_drawn() -> None:
        Image.fromarray(picture := desk.see()).save(machine.home / "trails.png")
        assert pixels.red(picture[:280]).sum() > pixels.red(through_eyes[:280]).sum() + 50

    pixels.eventually(player_and_arrows_are_drawn)
    behind = desk.see()
    with desk.holding("e"):
        desk.game.wait(5)
    assert pixels.changed(behind, desk.see()).mean() > 0.002
    assert not desk.game.complaints()
    desk.screen.xdotool("key", "Escape")
    assert desk.game.program.finish() == 0
