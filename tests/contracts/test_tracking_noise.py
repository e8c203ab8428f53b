"""The tutorial and each contract, won with a real headset's faults in tracking."""

import pytest
import test_tutorial
from test_comfort import ROUTES

WITH_TUTORIAL = ROUTES | {
    "tutorial": test_tutorial.test_doing_as_told_uses_every_move_and_ends_at_the_board
}


@pytest.mark.parametrize("route", WITH_TUTORIAL)
def test_it_is_won_with_imperfect_tracking(play, route):
    WITH_TUTORIAL[route](lambda level, *flags: play(level, "--tracking-noise", *flags))
