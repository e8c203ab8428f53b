"""What a player is told when their computer lacks something."""

import signal

import pytest
from rig.desk import Desk
from rig.game import Game, cheaply
from rig.headset import Headset
from rig.machine import Machine, Program
from rig.screen import Screen
from rig.speaker import Speaker


def assert_plays_on(game: Game, *messages: str) -> None:
    game.wait(5)
    assert game.program.interrupt() == 0
    for message in messages:
        assert game.program.output().count(message) == 1
    assert "panicked" not in game.program.output()


def assert_stops(program: Program, message: str) -> None:
    assert program.finish() == 1
    assert message in program.output().splitlines()[-1]
    assert "panicked" not in program.output()


def test_with_no_loader_it_plays_in_a_window(machine: Machine) -> None:
    with machine.sandbox.without("libopenxr_loader.so.1"):
        game = Desk(machine, "--level", "flat").game
    assert_plays_on(game, "mouse and keyboard, because the OpenXR loader is not installed")


@pytest.mark.parametrize("runtime", ["not running", "not installed"])
def test_with_no_runtime_it_plays_in_a_window(machine: Machine, runtime: str) -> None:
    if runtime == "not installed":
        machine.env["XR_RUNTIME_JSON"] = str(machine.home / "no-such-runtime.json")
    game = Desk(machine, "--level", "flat").game
    assert_plays_on(game, "mouse and keyboard, because no OpenXR runtime is running")
    named = "no-such-runtime.json, which is missing" if runtime == "not installed" else "Monado"
    assert f"{named}." in game.program.output()


def test_under_nohup_it_outlives_its_terminal_and_ends_cleanly(machine: Machine) -> None:
    machine.env["DISPLAY"] = Screen(machine, "monitor", 640, 360).display
    game = Game(machine, "--level", "flat", "--flat", *cheaply(), under=("nohup", machine.game))
    game.wait(1)
    game.program.process.send_signal(signal.SIGHUP)
    assert_plays_on(game)


def test_with_no_sound_device_it_plays_in_silence(machine: Machine) -> None:
    game = Desk(machine, "--level", "flat", "--flat").game
    assert_plays_on(game, "There is no sound device, so the game is silent.")


def test_with_no_display_it_stops(machine: Machine) -> None:
    assert_stops(machine.start("game", machine.game), "parapet: there is no display")


def test_with_a_display_that_does_not_answer_it_stops(machine: Machine) -> None:
    assert_stops(machine.start("game", machine.game, DISPLAY=":77"), "the display does not answer")


def test_with_no_vulkan_driver_it_stops(machine: Machine) -> None:
    machine.env["DISPLAY"] = Screen(machine, "monitor", 320, 240).display
    machine.env["VK_DRIVER_FILES"] = str(machine.home / "no-such-driver.json")
    assert_stops(machine.start("game", machine.game), "parapet: no GPU was found")
    assert "no GPU was found" in machine.log()


def test_the_doctor_names_what_is_missing_and_sees_it_arrive(machine: Machine) -> None:
    def findings(status: int) -> tuple[set[str], str]:
        doctor = machine.start("doctor", machine.game, "doctor")
        assert doctor.finish() == status
        lines = doctor.output().splitlines()
        return {line[4:20].strip() for line in lines if line.startswith("NO  ")}, doctor.output()

    machine.set_up_game("volume: 9.0")
    missing, said = findings(1)
    assert missing == {"OpenXR runtime", "Headset", "Display", "Sound", "Settings"}
    assert "volume" in said and "draws in software" in said

    machine.set_up_game()
    Headset(machine, percent=20)
    Speaker(machine)
    missing, said = findings(0)
    assert missing == {"Display"}
    assert "Monado" in said and "You can play in the headset." in said
