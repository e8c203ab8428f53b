"""Guards and revival, played in a window with key and mouse events."""

import shutil
from pathlib import Path

import numpy as np
from PIL import Image
from rig import partner, pixels
from rig.desk import Desk
from rig.game import Json, first_item
from rig.machine import Machine
from rig.screen import Picture

LEVELS = Path(__file__).parent / "levels"
# Rows and columns of the window, for the guard who stands 3 m ahead.
TRUNK, LEGS, OVER_HEAD = np.s_[205:245, 310:330], np.s_[270:320, 300:340], np.s_[120:165, 295:345]
BESIDE = np.s_[100:300, :260]


def level(machine: Machine, name: str) -> str:
    return shutil.copy(LEVELS / f"{name}.ron", str(machine.home))


def keep(machine: Machine, name: str, picture: Picture) -> Picture:
    Image.fromarray(picture).save(machine.home / f"{name}.png")
    return picture


def guard_of(now: Json) -> Json:
    guard: Json = now["guards"][0]
    return guard


def test_a_guard_is_drawn_and_falls_to_a_strike_from_behind(machine: Machine) -> None:
    desk = Desk(machine, "--flat", "--level", level(machine, "sentry"))
    game = desk.game
    desk.take_mouse()
    desk.look_at((0, 1.7, -3))

    def it_stands() -> None:
        dark = pixels.dark(keep(machine, "standing", desk.see()))
        assert dark[TRUNK].mean() > 0.5 and dark[LEGS].mean() > 0.2
        assert not dark[BESIDE].any()

    pixels.eventually(it_stands)
    plain = desk.see()
    desk.press("F3")

    def its_cone_shows() -> None:
        assert pixels.changed(plain, keep(machine, "cone", desk.see()))[BESIDE].sum() > 100

    pixels.eventually(its_cone_shows)
    desk.press("F3")
    with desk.holding("c"), desk.holding("w"):
        game.until("it crept up", lambda now: now["player"]["pos"][2] < -1.7)
    assert game.causes("killed", lambda: desk.press("t"))["cause"] == "takedown"
    game.until("it dropped its rifle", lambda now: now["items"], frames=200)
    assert not pixels.dark(desk.see())[TRUNK].any()
    desk.look_at(guard_of(game.now)["bones"]["chest"])
    assert pixels.dark(keep(machine, "fallen", desk.see()))[170:190, 310:330].mean() > 0.4
    assert not game.complaints()


def test_a_guard_who_fights_has_a_red_mark_and_brings_the_player_down(machine: Machine) -> None:
    desk = Desk(machine, "--flat", "--level", level(machine, "sentry"))
    game = desk.game
    desk.take_mouse()
    desk.look_at((0, 1.7, -3))

    def it_is_calm() -> None:
        picture = desk.see()
        assert pixels.dark(picture)[TRUNK].any() and pixels.blue(picture)[:20].any()
        assert not pixels.red(picture)[OVER_HEAD].any()

    pixels.eventually(it_is_calm)
    desk.press("space")
    game.until("it opened fire", lambda now: guard_of(now)["activity"] == "firing", frames=200)
    assert pixels.red(keep(machine, "fighting", desk.see()))[OVER_HEAD].sum() > 50
    game.until("the player fell", lambda now: now["player"]["mode"] == "down", frames=600)
    game.wait(20)
    assert pixels.red(keep(machine, "down", desk.see()), by=40)[:, :40].mean() > 0.5
    game.until("play went back", lambda now: now["player"]["health"] == 100)
    assert guard_of(game.wait(3))["state"] == "calm"
    assert not game.complaints()


def test_holding_the_key_revives_a_partner(machine: Machine) -> None:
    options = ("--bind", "127.0.0.1:47800", "--friendly-fire", "--level", level(machine, "pistol"))
    desk = Desk(machine, "host", *options)
    game = desk.game
    desk.take_mouse()
    desk.look_at(first_item(game.now, "pistol")["pos"])
    desk.press("e")
    game.until("both hands were on it", lambda now: now["player"]["left"]["socket"] == "foregrip")
    friend = partner.join(machine, game.invite())
    game.until("the partner came", lambda now: now["players"], frames=600)
    desk.look_at(game.wait(10)["players"][0]["head"]["pos"])
    # The server does not wait for a slow renderer, so they may heal between shots.
    while game.wait(6)["players"][0]["health"] > 0:
        game.causes("hit", desk.click)
    game.until("they were down", lambda now: now["players"][0]["mode"] == "down")
    desk.look_at(game.wait(20)["players"][0]["head"]["pos"])
    keep(machine, "partner-down", desk.see())
    with desk.holding("e"):
        game.until("it was under way", lambda now: now["players"][0]["revival"] > 0.2)
        keep(machine, "reviving", desk.screen.picture())
        game.until("they were up", lambda now: now["players"][0]["health"] > 0, frames=300)
    friend.until("they knew it", lambda now: now["player"]["mode"] == "ground")
    assert not game.complaints()
