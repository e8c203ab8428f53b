"""A new player sets the game up from inside it."""

from rig import pixels
from rig.desk import Desk
from rig.game import HZ, Game, cheaply
from rig.headset import Headset
from rig.machine import Machine
from rig.menu import button, choose, open_by_wrist, point
from rig.wearer import Wearer


def degrees_in_a_turn(wearer: Wearer) -> int:
    before = wearer.head
    wearer.tap(wearer.right, "stick", (1.0, 0.0))
    return round(wearer.head.degrees_from(before))


def test_by_the_controllers_alone_from_a_first_run_into_a_contract(machine: Machine) -> None:
    machine.settings.unlink()
    headset = Headset(machine, percent=20)
    wearer = Wearer(headset, Game(machine, "--level", "flat", *cheaply()))
    choose(wearer, "I am standing", "Right", "Standard")
    wearer.game.until("play began", lambda now: not now["paused"])
    assert degrees_in_a_turn(wearer) == 45

    open_by_wrist(wearer)
    choose(wearer, "Settings", "Comfort...", "Snap turn", "Back", "Back", "Contracts")
    for _ in range(2):
        choose(wearer, wearer.game.wait(HZ // 3)["panel"]["buttons"][0]["label"])
    wearer.game.until("the contract began", lambda now: now["mission"], 10 * HZ)
    assert degrees_in_a_turn(wearer) == 90
    assert not wearer.game.complaints()
    assert wearer.game.program.interrupt() == 0

    again = Wearer(headset, Game(machine, "--level", "flat", *cheaply(), name="again"))
    assert not again.game.now["panel"]
    assert degrees_in_a_turn(again) == 90
    open_by_wrist(again)
    choose(again, "Quit...")
    again.game.wait(HZ // 3)
    point(again, button(again.game, "Quit")["pos"])
    again.right.trigger = 1.0
    headset.send()
    assert again.game.program.finish() == 0


def test_in_a_window_a_key_is_moved_and_the_picture_dimmed_from_the_menu(machine: Machine) -> None:
    desk = Desk(machine, "--level", "flat", "--flat")
    game = desk.game
    desk.take_mouse()
    desk.look_at((0, 1.7, -10))
    for is_open in True, False, True:
        desk.press("Escape")
        assert game.now["paused"] == is_open
    desk.click()
    choose(desk, "Settings", "Controls", "Keys", "jump")
    desk.press("k")
    choose(desk, "Back", "Back", "Sight")
    bright = desk.see()[:, :40].mean()
    choose(desk, "<", "<", "<", "<")

    def is_dimmer() -> None:
        assert desk.see()[:, :40].mean() < 0.9 * bright

    pixels.eventually(is_dimmer)
    choose(desk, "Close")
    desk.press("space")
    assert not game.events("jump")
    game.causes("jump", lambda: desk.press("k"))
    assert "KeyK" in machine.settings.read_text()
