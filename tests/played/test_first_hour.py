"""From a first launch to a hit at 25 m, on each kind of controller."""

import pytest
from rig import menu
from rig.forms import long_except
from rig.game import HZ, Game, cheaply
from rig.headset import Headset
from rig.layer import KINDS, Layer
from rig.machine import Machine
from rig.pose import Pose, distance
from rig.screen import Screen
from rig.wearer import Wearer

SEATED, STANDING = 1.2, 1.72
TARGET = (0.0, 1.3, -25.0)


@pytest.mark.parametrize("kind", long_except("touch", KINDS))
def test_a_seated_newcomer_whose_runtime_starts_late_hits_a_target(machine: Machine, kind: str):
    machine.settings.unlink()
    machine.env["DISPLAY"] = Screen(machine, "monitor", 320, 180).display
    layer = Layer(machine, kind)
    game = Game(machine, "--level", "range", *cheaply())
    game.program.wait_for_line("no OpenXR runtime is running")
    game.wait(3)

    wearer = Wearer(Headset(machine, percent=15, eyes=SEATED), game, layer.kind.aim_pitch)
    # They answer as they mean to play, and only then get up.
    menu.choose(wearer, "I am standing", "Right", "Standard")
    assert game.wait(3)["player"]["eye_height"] == pytest.approx(SEATED, abs=0.01)
    wearer.headset.head = Pose.at(0, STANDING, 0)
    wearer.right.pose = Pose.at(0.2, 1.2, -0.3).turned(20, 30, 10)
    player = wearer.act()["player"]
    assert (
        Pose.of(player["right"]).degrees_from(Pose.of(player["origin"]) @ wearer.right.pose) < 0.1
    )
    game.until("it had noticed", lambda now: now["player"]["eye_height"] > 1.7, frames=10 * HZ)
    assert "eye_height: Some(1.7" in game.program.wait_for(
        "it saved", lambda: "Some(1.7" in (text := machine.settings.read_text()) and text
    )

    wearer.pick_up("pistol")
    # Nothing here reads the gun's pose: only the aim pose points at the target.
    aim = Pose.at(0.1, 1.45, -0.4).facing(TARGET)
    wearer.reach(wearer.right, aim @ wearer.aim.inverse())
    wearer.steady()
    pulses = len(layer.haptics())
    hit = game.causes("hit", wearer.fire)
    assert distance(hit["pos"], TARGET) < 0.25
    shot = max(layer.haptics()[pulses:], key=lambda pulse: pulse["strength"])
    assert (shot["hand"], shot["strength"]) == ("right", 1) and shot["seconds"] > 0.01

    # With a gun in hand, and no menu button.
    wearer.left.stick_click = True
    wearer.act()
    game.until("the menu opened", lambda now: now["panel"], frames=2 * HZ)
    assert not game.complaints()
    assert game.program.interrupt() == 0
