"""The rooftop, played in a window with key and mouse events."""

import json

from rig import partner, pixels
from rig.desk import RIGHT_BUTTON, Desk
from rig.game import first_item, held
from rig.machine import Machine

TARGET_CHEST = (0.0, 1.2, -10.0)


def fetch_pistol(desk: Desk) -> int:
    game = desk.game
    desk.take_mouse()
    with desk.holding("w"):
        game.until("it reached the bench", lambda now: now["player"]["pos"][2] < -0.8)
    game.until("it stopped", lambda now: abs(now["player"]["vel"][2]) < 1e-3)
    pistol = first_item(game.now, "pistol")
    desk.look_at(pistol["pos"])
    desk.press("e")
    game.until("both hands were on it", lambda now: now["player"]["left"]["socket"] == "foregrip")
    assert held(game.now)["id"] == pistol["id"]
    desk.look_at(TARGET_CHEST)
    return pistol["id"]


def fire_when_cool(desk: Desk) -> None:
    desk.game.wait(8)
    desk.game.until("the gun had cooled", lambda now: held(now)["heat"] == 0)
    desk.game.causes("shot", desk.click)


def reload(desk: Desk) -> None:
    game = desk.game
    old = held(game.now)["magazine"]
    game.causes("magazine_seat", lambda: desk.press("r"))
    assert held(game.now)["magazine"] not in (old, None)


def test_the_host_shoots_the_target_and_a_partner_sees_it_fall(machine: Machine) -> None:
    desk = Desk(machine, "host", "--bind", "127.0.0.1:47800")
    game = desk.game
    friend = partner.join(machine, game.invite())
    pistol = fetch_pistol(desk)

    def scene_is_drawn() -> None:
        picture = desk.see()
        assert pixels.blue(picture)[:20, 300:].mean() > 0.5, "the sky"
        assert pixels.red(picture)[165:195, 305:335].any(), "the target"

    pixels.eventually(scene_is_drawn)
    assert [each["id"] for each in game.now["players"]] == [friend.now["player"]["id"]]
    assert friend.now["players"][0]["right"]["holding"] == pistol

    with desk.holding(RIGHT_BUTTON):
        for _ in range(3):
            assert not friend.events("killed")
            hit = game.causes("hit", lambda: fire_when_cool(desk))
    partner.watch_fall(friend, hit["target"])
    assert [event["target"] for event in friend.events("killed")] == [hit["target"]]

    assert held(game.now)["rounds"] == 12
    reload(desk)
    assert held(game.now)["rounds"] == 15
    assert game.now["player"]["reserve"]["pistol"] == 87
    assert not game.complaints()
    assert game.program.interrupt() == 0


def test_a_replay_ends_exactly_where_the_play_did(machine: Machine) -> None:
    recording = machine.home / "recording.jsonl"
    desk = Desk(machine, "--record", recording, "--seed", "7")
    game = desk.game
    fetch_pistol(desk)
    fire_when_cool(desk)
    reload(desk)
    with desk.holding("d"):
        game.causes("jump", lambda: desk.press("space"))
        game.causes("drop", lambda: desk.press("g"))
    assert game.program.interrupt() == 0

    replay = machine.start("replay", machine.game, "replay", "--headless", recording)
    assert replay.finish() == 0
    assert json.loads(replay.output().splitlines()[-1]) == game.frames[-1]


def test_the_crosshair_is_in_the_middle_of_the_window(machine: Machine) -> None:
    desk = Desk(machine, "--level", "flat", "--flat")

    def is_drawn() -> None:
        picture = desk.see()
        row, column = picture.shape[0] // 2, picture.shape[1] // 2
        middle = picture[row - 4 : row + 4, column - 4 : column + 4, 1]
        # The horizon behind it is pale, and its outline is dark.
        assert middle.min() < 0.7 * middle.max()

    pixels.eventually(is_drawn)


def test_a_count_of_the_mouse_turns_the_view_by_the_setting(machine: Machine) -> None:
    machine.set_up_game("mouse_sensitivity: 0.1")
    desk = Desk(machine, "--flat", "--level", "flat")
    desk.take_mouse()
    assert abs(desk.degrees_per_count - 0.1) < 1e-3
