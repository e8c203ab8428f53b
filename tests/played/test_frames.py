"""What the runtime is given with each frame, and what the game does when frames are slow."""

import numpy as np
import pytest
from rig import pixels
from rig.game import Game, cheaply
from rig.headset import EYE_SIZE, Headset
from rig.layer import Layer
from rig.machine import Machine
from rig.pose import Pose, Vector
from rig.screen import Screen
from rig.wearer import Wearer
from test_headset import assert_scene_is_drawn

PERCENT = 40
FULL = [pixels * PERCENT // 100 for pixels in EYE_SIZE]


def test_frames_have_depth_and_a_hidden_area_and_the_chosen_rate(machine: Machine) -> None:
    machine.set_up_game("refresh_rate: 120")
    layer = Layer(machine)
    layer.offer_rates(72, 90)
    wearer = Wearer(Headset(machine, PERCENT), Game(machine, *cheaply()), layer.kind.aim_pitch)
    wearer.game.program.wait_for_line("runs at 90 Hz, the nearest that it offers: 72, 90")
    assert layer.records("rates") == [90]

    wearer.look_from(Pose.at(0, 1.65, 0))
    pixels.eventually(lambda: assert_scene_is_drawn(wearer))
    for eye in layer.records("frames")[-1]:
        assert eye["size"] == eye["depth"]["size"] == FULL
        assert eye["depth"]["far"] == pytest.approx(0.02) and eye["depth"]["near"] > 1e30

    def shades(rows: slice) -> list[int]:
        parts = (eye.picture[rows, 120:-120].reshape(-1, 3) for eye in wearer.see())
        return [len(np.unique(part, axis=0)) for part in parts]

    low, high = slice(-80, -40), slice(150, 250)
    assert min(shades(low)) > 10
    layer.hide([-9, -0.4], [9, -0.4], [0, -9])

    def nothing_is_drawn_low_down() -> None:
        assert max(shades(low)) == 1 and min(shades(high)) > 10

    pixels.eventually(nothing_is_drawn_low_down)
    assert not wearer.game.complaints()

    layer.refuse_depth()
    wearer.game.until("it sent no depth", lambda _: not layer.records("frames")[-1][0]["depth"])
    wearer.look_from(wearer.head.turned(pitch=80))

    def eyes_show_the_sky() -> None:
        assert all(pixels.blue(eye.picture[high]).mean() > 0.8 for eye in wearer.see())

    pixels.eventually(eyes_show_the_sky)


def test_a_slow_gpu_gets_fewer_pixels_of_the_same_view(machine: Machine) -> None:
    """Software rendering is that GPU."""
    machine.set_up_game("graphics: medium, spectator: false")
    layer = Layer(machine)
    wearer = Wearer(Headset(machine, PERCENT), Game(machine), layer.kind.aim_pitch)
    least = [pytest.approx(0.6 * pixels, abs=1.01) for pixels in FULL]
    wearer.game.until("it was least", lambda _: layer.records("frames")[-1][0]["size"] == least)

    frames = layer.records("frames")
    widths = [left["size"][0] for left, _ in frames]
    assert widths[0] == FULL[0] and widths == sorted(widths, reverse=True)
    assert len(set(widths)) > 4, "it came down by steps"
    assert all(left == right and left["size"] == left["depth"]["size"] for left, right in frames)
    wearer.look_from(Pose.at(0, 1.65, 0))
    pixels.eventually(lambda: assert_scene_is_drawn(wearer))
    assert not wearer.game.complaints()


def test_a_slow_window_is_drawn_small_and_stretched_under_sharp_text(machine: Machine) -> None:
    monitor = Screen(machine, "monitor", 1280, 720)
    machine.env["DISPLAY"] = monitor.display
    machine.set_up_game("graphics: low, frame_meter: true")
    game = Game(machine, "--flat")
    game.wait(1)
    monitor.fill_with("Parapet")

    def look() -> tuple[float, Vector]:
        """How sharp the city is, and where the red ramp is."""
        game.wait(3)
        picture = monitor.picture()
        city = picture[150:330, 500:1000].astype(float).mean(axis=2)
        return float((np.diff(city, 2) ** 2).mean()), pixels.middle(
            pixels.red(picture[420:560, 1000:])
        )

    sharp, place = look()
    game.wait(30)
    soft, same_place = look()
    assert soft < 0.5 * sharp and np.linalg.norm(place - same_place) < 3
    meter = monitor.picture()[295:370, -190:-20]
    assert pixels.dark(meter, below=150).mean() > 0.6, "its plate"
    assert (np.diff(meter[..., 0].astype(int)) > 110).sum() > 50, "letters with hard edges"
    assert not game.complaints()
