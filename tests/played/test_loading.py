"""The wait for a level, in the headset."""

import numpy as np
from PIL import Image
from rig import pixels
from rig.game import Game, cheaply
from rig.headset import EYE_HEIGHT, Headset
from rig.machine import Machine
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
