"""The wait for a level."""

import random

import numpy as np
from PIL import Image
from rig import pixels
from rig.desk import Desk
from rig.game import Game, cheaply
from rig.headset import EYE_HEIGHT, Headset
from rig.machine import Machine
from rig.menu import button
from rig.pose import Pose

WORD = (0, EYE_HEIGHT, -3)


def test_the_waiting_room_follows_the_head_and_no_time_passes(machine: Machine) -> None:
    (shaders := machine.home / "assets/shaders").mkdir(parents=True)
    (shaders / "sight.wgsl").write_text("#import never::comes\nfn fragment() { comes(); }\n")
    headset = Headset(machine, percent=40)
    game = Game(machine, "--assets", shaders.parent, *cheaply())
    headset.fill_screen()

    def shows_the_word() -> bool:
        assert not game.frames
        for eye in headset.eyes(headset.head):
            Image.fromarray(eye.picture).save(machine.home / "room.png")
            grey = eye.picture.min(axis=2) > 110
            if not 5 < grey.sum() == pixels.near(grey, eye.pixel_of(WORD), 25).sum():
                return False
        return bool(np.mean(pixels.dark(eye.picture, below=20)) > 0.8)

    standing = headset.head
    for head in standing, standing.turned(yaw=20), Pose.at(0.8, 1.0, 0):
        headset.head = head
        headset.send()
        game.program.wait_for(f"the word was in its place from {head}", shows_the_word)


def test_the_waiting_room_counts_a_large_level_in_from_the_host(machine: Machine) -> None:
    (levels := machine.home / "assets/levels").mkdir(parents=True)
    floor = "blocks: [(at: Xyz(0.0, -0.5, 0.0), size: Xyz(60.0, 1.0, 60.0))]"
    level = f"(version: 1, start: (at: Xyz(0.0, 0.0, 0.0)), lost_below: Altitude(-9.0), {floor})"
    (levels / "hideout.ron").write_text(f"{level} // {random.Random(1).randbytes(2_000_000).hex()}")
    serve = ("serve", "--bind", "127.0.0.1:0", "--level", "flat", "--assets", levels.parent)
    invite = machine.start("server", machine.game, *serve).wait_for_line("invite: ").split()[-1]
    desk = Desk(machine, "join", invite)
    desk.take_mouse()
    desk.look_at((0, EYE_HEIGHT, -10))
    desk.press("Tab")
    desk.look_at(button(desk.game, "Back to the hideout")["pos"])
    # No frame is traced in the room, so this must not wait for any.
    desk.screen.xdotool("click", 1)
    wordings = set()

    def has_arrived() -> bool:
        picture = desk.screen.picture()
        grey = picture.min(axis=2) > 150
        if np.mean(pixels.dark(picture, below=20)) > 0.7 and grey.any():
            wordings.add(grey.tobytes())
            Image.fromarray(picture).save(machine.home / f"room-{len(wordings)}.png")
        return bool(desk.game.now["level"] == "hideout")

    desk.game.program.wait_for("the level had come", has_arrived)
    assert len(wordings) > 8 and desk.game.now["co_op"] and not desk.game.complaints()


def test_a_game_that_cannot_draw_leaves_the_earlier_recording(machine: Machine) -> None:
    (recording := machine.home / "run.jsonl").write_text(earlier := '{"parapet_recording": 1}\n')
    machine.env["DISPLAY"] = ":77"
    game = machine.start("game", machine.game, "--flat", "--record", recording)
    assert game.finish() == 1 and "display" in game.output()
    assert recording.read_text() == earlier
