"""The hideout's tutorial, finished by doing what each lesson says."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from pilot import Pilot

START = (-3, 0, 15)
EVERY_MOVE = {
    *("jump", "slide", "pull_up", "dash", "roll", "wall_touch", "wall_jump", "hover"),
    *("mass_light", "heavy_land", "grapple_hook", "wings_open", "boost"),
}


@contextmanager
def told(pilot: Pilot, words: str) -> Iterator[None]:
    """The lesson says so within reading distance, and ends by what is done inside."""
    lesson = pilot.now["lesson"]
    assert words in lesson["words"]
    assert math.dist(lesson["pos"], pilot.me["head"]["pos"]) < 25, lesson
    yield
    pilot.step()
    assert (pilot.now["lesson"] or {}).get("number") != lesson["number"], f"still told {lesson}"


def tap_jump(pilot: Pilot) -> None:
    """On a controller or a keyboard, the same button hovers."""
    pilot.held = {"jump", "hover"}
    pilot.step(0.1)
    pilot.held = set()


def learn_the_gun(pilot: Pilot) -> None:
    with told(pilot, "[move]"):
        pilot.walk((-6, 0, 12), (-6, 0, 6), (-10.4, 0, 5.5))
    with told(pilot, "pistol"):
        pilot.take("pistol")
    with told(pilot, "[fire]"):
        pilot.walk((-9.3, 0, 0))
        # Dry, so that the reload ends with charging it.
        while pilot.gun["chambered"]:
            pilot.fire((-11.5, 1.2, -9))
    with told(pilot, "[reload]"):
        pilot.reload()
    with told(pilot, "holster"):
        pilot.holster()


def cross_the_first_roof(pilot: Pilot) -> None:
    with told(pilot, "bridge"):
        pilot.walk((-7, 0, 1.8), (0, 0, 1.8), (0, 0, -3))
    with told(pilot, "[sprint]"):
        pilot.go((0, 0, -29), stop=False)
    with told(pilot, "slide"):
        pilot.slide((0, 0, -37), (0, 0, -44))
    with told(pilot, "clear the pipe"):
        pilot.jump((0, 0, -48), (0, 0, -53), pace="walk")
    with told(pilot, "pull up"):
        pilot.walk((0, 0, -55.5))
        tap_jump(pilot)
        pilot.step(0.25)
        tap_jump(pilot)
        pilot.fall_to((0, 3.5, -57.5))
    with told(pilot, "[dash]"):
        pilot.run_up((0, 3.5, -61.9), pace="walk")
        pilot.take_off()
        pilot.tap("dash")
        pilot.step(0.4)
        pilot.fall_to((0, 3.5, -67))
    with told(pilot, "roll"):
        pilot.walk((0, 3.5, -71))
        pilot.drop((3.8, 3.5, -71), (7, 0, -71))


def take_the_walls(pilot: Pilot) -> None:
    with told(pilot, "run along it"):
        pilot.wall_run((20.5, 0, -71.2), ((17, 0, -72), (37, 0, -72)), (40, 0, -71))
    with told(pilot, "kick off"):
        pilot.wall_run((48, 0, -71.2), ((47, 0, -72), (57, 0, -72)), (64, 3, -68), kick=True)
    with told(pilot, "hover"):
        pilot.walk((66, 3, -66))
        pilot.climb((70, 9.5, -66), hover=True)


def try_the_masses(pilot: Pilot) -> None:
    with told(pilot, "foot of the tower"):
        pilot.go((98, 9.5, -66))
    with told(pilot, "ultra-light"):
        pilot.set_mass("light")
        pilot.jump((99, 9.5, -66), (102, 19.5, -66), pace="walk")
    with told(pilot, "heavy"):
        pilot.set_mass("heavy")
        pilot.walk((106, 19.5, -60))
        pilot.run_up((106, 19.5, -58.2), pace="walk")
        pilot.leave_floor(1j)
        pilot.step(0.3)
        pilot.until("it lands", lambda: pilot.is_standing, 3)
    with told(pilot, "usual mass"):
        pilot.set_mass("default")


def fly_home(pilot: Pilot) -> None:
    with told(pilot, "crane"):
        # A newcomer hooks early, and neither jumps nor reels in.
        pilot.walk((106, 9.5, -42))
        pilot.hook((106, 30, -27))
        pilot.stick = 1j
        for _ in pilot.trying("swinging over the street", 12):
            if pilot.pos[2] > -16:
                break
            pilot.step()
        pilot.hold("grapple", False)
        pilot.fall_to((106, 1.5, -9))
    with told(pilot, "[rope_in]"):
        pilot.reel((106, 21, 2.6), land=(106, 15.5, 5))
    with told(pilot, "[glide]"):
        pilot.walk((100, 15.5, 6.8))
        pilot.glide((64, 11.5, 0.4), edge=(88.5, 15.5, 4.8), land=(11.5, 0.2, -9))


def test_doing_as_told_uses_every_move_and_ends_at_the_board(play):
    pilot = play("hideout")
    for stage in learn_the_gun, cross_the_first_roof, take_the_walls, try_the_masses, fly_home:
        stage(pilot)
    with told(pilot, "board"):
        pilot.go((0, 0, 0), (0, 0, 11), (-2.5, 0, 12))

    print(f"{pilot.time:.0f} s, {pilot.travelled:.0f} m")
    assert pilot.now["lesson"] is None
    assert pilot.now["panel"]["buttons"]
    assert {event["type"] for event in pilot.events} >= EVERY_MOVE


@pytest.mark.parametrize(
    ("level", "door", "way_back"),
    [("gym", (-11.6, 0, 12), (8, 0, 7)), ("range", (-11.6, 0, 16), (6, 0, 6))],
)
def test_a_door_leads_there_and_back(play, level, door, way_back):
    pilot = play("hideout")
    for point, beyond in (door, level), (way_back, "hideout"):
        pilot.go(point, pace="walk", unless=lambda beyond=beyond: pilot.now["level"] == beyond)
        pilot.until(f"it is in {beyond}", lambda beyond=beyond: pilot.now["level"] == beyond, 5)
    assert math.dist(pilot.pos, START) < 1
