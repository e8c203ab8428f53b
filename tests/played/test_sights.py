"""Sights, judged by the pixels that reach each eye."""

from functools import partial

import numpy as np
import pytest
from rig import drill, pixels
from rig.forms import long_except
from rig.game import Game, cheaply
from rig.headset import Eye, Headset
from rig.machine import Machine
from rig.pose import Vector, distance
from rig.wearer import Wearer

# The eye is off the sight's axis by this many metres, right and up. The glass ends near 0.015.
WITHIN_GLASS = [(0.0, 0.0), (0.01, 0.0), (-0.008, 0.005)]
# A pixel is 0.15 degrees. A dot painted on the glass would be 9 or more out.
PIXELS_OUT = 1.0
# Pixels: smaller than any reticle's ring.
INSIDE_RING = 4


def on_range(machine: Machine, kind: str) -> Wearer:
    headset = Headset(machine, percent=75)
    wearer = Wearer(headset, Game(machine, "--level", "range", *cheaply(hz=10)))
    drill.take(wearer, kind)
    return wearer


def hit_beside_bullseye(wearer: Wearer) -> Vector:
    """The bullseye is nearly the colour of a reticle, so it aims low and to one side."""
    drill.raise_to(wearer, drill.chest_at(wearer.game.now, 25) + [0.19, -0.3, 0])
    hit = wearer.game.causes("hit", wearer.fire)
    wearer.steady()
    return np.array(hit["pos"])


def reticle_near(eye: Eye, point: Vector) -> pixels.Mask:
    return pixels.near(pixels.red(eye.picture, by=150), eye.pixel_of(point), INSIDE_RING)


@pytest.mark.parametrize("kind", long_except("rifle", drill.EYE_RELIEF))
def test_the_reticle_is_on_the_point_of_impact_for_either_eye(machine: Machine, kind: str) -> None:
    wearer = on_range(machine, kind)
    impact = hit_beside_bullseye(wearer)

    def reticle_is_on_impact(side: str) -> None:
        left, right = wearer.see()
        aiming, other = (left, right) if side == "left" else (right, left)
        dot = pixels.middle(reticle_near(aiming, impact))
        assert distance(dot, aiming.pixel_of(impact)) < PIXELS_OUT
        assert not reticle_near(other, impact).any(), "it shows beside the glass"

    for side in drill.EYES:
        for off_axis in WITHIN_GLASS:
            drill.put_eye_to_sight(wearer, side, off_axis)
            pixels.eventually(partial(reticle_is_on_impact, side))
    assert not wearer.game.complaints()


def test_the_scope_magnifies_four_times(machine: Machine) -> None:
    wearer = on_range(machine, "marksman")
    bullseye = drill.chest_at(wearer.game.now, 25)
    drill.raise_to(wearer, bullseye + [0.6, 0, 0])
    drill.put_eye_to_sight(wearer, "right")

    def bullseye_is_four_times_as_far_out() -> None:
        _, eye = wearer.see()
        middle = eye.pixel_of(wearer.socket("zero").pos)
        unaided = eye.pixel_of(bullseye) - middle
        seen = (
            pixels.middle(pixels.near(pixels.red(eye.picture), middle + 4 * unaided, 10)) - middle
        )
        assert seen[0] / unaided[0] == pytest.approx(4, abs=0.2)

    pixels.eventually(bullseye_is_four_times_as_far_out)
