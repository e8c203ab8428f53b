"""Hosting and joining from the panel, and what partners then see of each other."""

import json

import numpy as np
from PIL import Image
from rig import partner, pixels
from rig.desk import Desk
from rig.game import Game, cheaply
from rig.headset import Headset
from rig.machine import Machine
from rig.menu import FRAMES_TO_JOIN, button, choose, point
from rig.pose import Pose, vector
from rig.wearer import Wearer

ON_LOOPBACK = ("--bind", "127.0.0.1:47800")


def keep(machine: Machine, name: str, picture) -> None:
    Image.fromarray(picture).save(machine.home / f"{name}.png")


def test_in_the_headset_a_touch_on_the_wrist_opens_the_panel_and_pointing_works_it(
    machine: Machine,
) -> None:
    server = machine.start("server", machine.game, "serve", *ON_LOOPBACK, "--level", "range")
    invite = server.wait_for_line("invite: ").split()[-1]
    memory = machine.home / ".config/parapet/co-op.ron"
    memory.write_text(f'\ufeff(version: 1,\r\n name: "Zoë", recent: [("Ada", "{invite}")])\r\n')
    headset = Headset(machine, percent=60)
    game = Game(machine, *cheaply())
    wearer = Wearer(headset, game)

    wearer.reach(wearer.left, Pose.at(0, 1.2, -0.3).turned(yaw=-80, pitch=68))
    wrist = vector(game.wait(5)["player"]["bones"]["wrist_l"])
    wearer.look_at(wrist * [0, 1, 1])
    wearer.reach(wearer.right, Pose.at(*wrist + [0, 0.06, 0]))
    together = button(game, "Play together")["pos"]
    wearer.look_at(wearer.head.pos + [0, -0.1, -1])
    wearer.left.pose = Pose.at(-0.3, 0.8, 0)
    point(wearer, together)
    wearer.tap(wearer.right, "trigger", 1.0)
    rejoin = button(game, "Rejoin: Ada")["pos"]
    point(wearer, rejoin)

    def button_is_lit() -> None:
        for eye in wearer.see():
            keep(machine, "panel", eye.picture)
            lit = pixels.red(eye.picture)
            assert pixels.near(lit, eye.pixel_of(vector(rejoin) - [0.35, 0, 0]), 4).sum() > 30
            assert not pixels.near(lit, eye.pixel_of(vector(rejoin) - [0.35, -0.083, 0]), 4).any()

    pixels.eventually(button_is_lit)
    wearer.tap(wearer.right, "trigger", 1.0)
    arrived = game.until("it had joined", lambda now: now["co_op"], FRAMES_TO_JOIN)
    assert arrived["player"]["fade"] > 0.9 and not game.events("grapple_miss")

    friend = partner.join(machine, invite, head=Pose.at(0.3, 1.7, -0.3).turned(yaw=120).json())
    seen = friend.until("the friend saw her", lambda now: now["players"], FRAMES_TO_JOIN)
    assert seen["players"][0]["name"] == "Zoë"
    assert [each["id"] for each in seen["targets"]] == [each["id"] for each in game.now["targets"]]
    spot = (-1.0, 0.0, -6.0)
    point(wearer, spot)
    game.causes("marker", lambda: wearer.tap(wearer.right, "b"))
    friend.until("the friend saw the marker", lambda now: now["markers"])

    def marker_is_drawn() -> None:
        pin = vector(game.now["markers"][0]["pos"]) + [0, 0.2, 0]
        for eye in wearer.see():
            keep(machine, "marker", eye.picture)
            assert pixels.near(pixels.red(eye.picture), eye.pixel_of(pin), 12).sum() > 20

    pixels.eventually(marker_is_drawn)
    assert not game.complaints()


def test_in_a_window_the_host_copies_the_invite_to_the_desktops_clipboard(machine: Machine) -> None:
    desk = Desk(machine, *ON_LOOPBACK)
    game = desk.game
    desk.take_mouse()
    desk.look_at((0, 1.7, -10))
    desk.press("Tab")

    choose(desk, "Play together", "Host a game", "Copy the invite")
    paste = machine.start_on_host("paste", "xclip", "-out", "-selection", "clipboard")
    assert paste.finish() == 0
    friend = partner.join(machine, paste.output(), head=Pose.at(-1, 1.7, -1.9).json())
    friend.until("the friend had joined", lambda now: now["players"], FRAMES_TO_JOIN)
    choose(desk, "Friends on the internet", "Back", "End the game", "End it")
    friend.until("the friend was alone", lambda now: not now["co_op"], FRAMES_TO_JOIN)
    choose(desk, "Close")
    assert np.mean(desk.see()) > 100, "the dark panel has gone, and the white city is there"
    assert "name:" in (machine.home / ".config/parapet/co-op.ron").read_text()
    assert not game.complaints()
    assert game.program.interrupt() == 0


def test_a_damaged_list_of_games_is_reported_and_left_as_it_is(machine: Machine) -> None:
    memory = machine.home / ".config/parapet/co-op.ron"
    memory.write_text(damaged := json.dumps({"version": 1}))
    desk = Desk(machine, "host", *ON_LOOPBACK)
    assert "line 1" in desk.game.program.wait_for_line("co-op.ron")
    assert desk.game.program.interrupt() == 0
    assert memory.read_text() == damaged
