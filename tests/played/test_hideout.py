"""What a newcomer sees first."""

import numpy as np
from PIL import Image
from rig import pixels
from rig.desk import Desk
from rig.machine import Machine

# Rows and columns of the window.
LEFT_OF_BOARD, RIGHT_OF_MIDDLE = np.s_[120:170, 80:240], np.s_[158:180, 390:450]


def test_the_first_lesson_shows_beside_the_board_and_is_pointed_to_once_unseen(machine: Machine):
    desk = Desk(machine, "--flat", "--level", "hideout")

    def shows(name: str, region) -> None:
        def is_drawn() -> None:
            picture = desk.see()
            Image.fromarray(picture).save(machine.home / f"{name}.png")
            dark = pixels.dark(picture)
            assert dark[region].mean() > 0.25 > dark.mean()

        pixels.eventually(is_drawn)

    desk.take_mouse()
    desk.look_at((-3, 1.7, 9))
    shows("lesson", LEFT_OF_BOARD)
    desk.look_at((-30, 20, 25))
    shows("pointer", RIGHT_OF_MIDDLE)
    assert not desk.game.complaints()
