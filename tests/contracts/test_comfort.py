"""Each contract, won seated and left-handed with the gentlest preset."""

import pytest
import test_rooftops
import test_skyway
import test_tower

ROUTES = {
    "rooftops": test_rooftops.test_a_glider_wins_it_unseen,
    "skyway": test_skyway.test_it_is_won_by_rings_and_by_force,
    "tower": test_tower.test_it_is_won_on_foot_and_by_force,
}


@pytest.mark.parametrize("contract", ROUTES)
def test_it_is_won_after_the_gentlest_first_run(play, tmp_path, contract):
    def sit_down(level):
        pilot = play(level, "--settings", tmp_path / "settings.ron", game_speed=0.8)
        pilot.main, pilot.off, pilot.sunk = "left", "right", 0.55
        pilot.step()
        pilot.tap("recentre")
        for answer in "I am sitting", "Left", "Gentle":
            pilot.press(answer)
        before = pilot.time
        pilot.step(0)
        assert pilot.time - before == pytest.approx(0.8 / 36)
        assert pilot.me["head"]["pos"][1] - pilot.pos[1] == pytest.approx(1.65, abs=0.01)
        return pilot

    ROUTES[contract](sit_down)
