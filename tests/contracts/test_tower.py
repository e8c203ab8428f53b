"""Wins the `tower` contract by each of its routes."""

import math
from collections.abc import Callable

from pilot import Pilot, Point
from pilot.geometry import GRAVITY, unit

Play = Callable[..., Pilot]

# Where to stand at each console.
DIRECTOR = (-14.2, 4, 18.6)
SERVERS = (-8, 8, -18.7)
SECURITY = (-11.5, 12, 6.2)
WEST_ALARM = (-19.2, 24, 15.5)
EAST_ALARM = (19.2, 24, 15.5)
HELIPAD = (0, 40, 10)

DIRECTOR_TO_BRIDGE = [(-14.2, 4, 15.5), (-4.5, 4, 15.5), (-4.5, 8, 6.5)]
SERVER_DOOR = [(11, 8, -13.5), (3, 8, -14), (-8, 8, -14)]
SECURITY_DOOR = [(-6, 12, -6), (-11, 12, -6)]
ALARM_TO_ALARM = [
    (-16.5, 24, 11),
    (-16.3, 24, -10.5),
    (0, 20, -10.5),
    (16.3, 24, -10.5),
    (16.5, 24, 11),
    EAST_ALARM,
]
ALARM_TO_ROOF = [(16.5, 24, 11), (16.5, 24, -11), (16.5, 28, -19.4), (6.5, 32, -19.4)]


def arm(pilot: Pilot, gun: str, along_rack: float) -> None:
    pilot.go((-5.3, 8, along_rack))
    pilot.take(gun)
    pilot.go((-4.8, 8, 105), (0, 8, 103))


def haul(pilot: Pilot, node: Point, land: Point) -> None:
    """It lets go early, since the speed of the reel would carry it a floor too far."""
    pilot.hook(node)
    for _ in pilot.trying("hauling up", 5):
        if pilot.pos[1] + max(pilot.me["vel"][1], 0) ** 2 / (2 * GRAVITY) > land[1] + 1.5:
            break
        pilot.stick = unit(pilot.to(land))
        pilot.step(0, rope=1)
    pilot.hold("grapple", False)
    pilot.fall_to(land)


def wait_for(pilot: Pilot, guard: int, point: Point) -> None:
    pilot.until(
        f"guard {guard} passes {point}",
        lambda: math.dist(pilot.guard(guard)["pos"], point) < 1,
        seconds=130,
    )


def assert_won(pilot: Pilot) -> None:
    pilot.until("it is won", lambda: pilot.mission["state"] == "won", 2)
    modes = {mode: round(seconds) for mode, seconds in pilot.modes.items()}
    print(f"\n{pilot.travelled:.0f} m, {modes}, {pilot.mission}")


def test_it_is_won_on_foot_and_by_force(play: Play) -> None:
    pilot = play("tower")
    arm(pilot, "rifle", 107.2)
    pilot.go((0, 8, 75.5), (16.5, 8, 75.5), (16.5, 0, 57))
    pilot.raid((0, 0, 57), (0, 0, 36), (0, 0, 18), within=22)
    assert pilot.mission["number"] == 2

    pilot.raid((4.5, 0, 17.5), (7.4, 0, 15), (7.4, 4, -8), (-16, 4, -8), (-16, 4, 12), within=20)
    pilot.raid(DIRECTOR, within=10)
    pilot.work()
    pilot.raid(*DIRECTOR_TO_BRIDGE, (11, 8, 6.5), *SERVER_DOOR, SERVERS, within=12)
    pilot.work()

    pilot.raid((-8, 8, -14), (3, 8, -14), (16, 8, -16.5), (16, 8, -19.4), (4, 12, -19.4), within=8)
    pilot.raid((4, 12, -6), *SECURITY_DOOR, SECURITY, within=10)
    pilot.work()

    pilot.raid((-16, 12, 6), (-16, 12, 19.4), (-6, 16, 19.4), (6, 16, 19), within=25)
    pilot.raid((6, 16, -2), (6, 20, -10.5), (-16.3, 24, -10.5), (-16.5, 24, 11), within=25)
    pilot.raid(WEST_ALARM, within=25)
    pilot.work()
    pilot.raid(*ALARM_TO_ALARM, within=0)
    pilot.work()
    assert pilot.mission["number"] == 5

    pilot.raid(*ALARM_TO_ROOF, (-15.5, 32, -19.4), (-15.5, 36, 11.5), (-7, 40, 11.5), within=15)
    pilot.go(HELIPAD)
    assert_won(pilot)
    assert pilot.mission["seen"] > 0
    assert len(pilot.of_type("killed")) >= 6
    assert not pilot.of_type("jump")


def test_it_is_won_by_rope_and_wall(play: Play) -> None:
    pilot = play("tower")
    arm(pilot, "smg", 111.2)
    pilot.go((-9, 8, 103))
    pilot.swing((-28, 26, 84), edge=(-20, 8, 92), land=(-42, 2, 70), rope=18)
    pilot.go((-41, 2, 50))
    pilot.wall_run((-41, 2, 35.5), ((-42, 2, 35), (-42, 2, 20)), (-41, 0, 15))
    pilot.go((-43, 0, 9))
    pilot.reel((-23.5, 9.5, 9), edge=(-35.3, 0, 9), land=(-23.5, 4, 9))
    pilot.walk((-24.6, 4, 9))
    pilot.go((-17, 4, 9))
    assert pilot.of_type("glass_break")

    pilot.raid(DIRECTOR, within=12)
    pilot.work()
    pilot.raid(*DIRECTOR_TO_BRIDGE, (-11, 8, 6.5), (-11, 8, -14), (-8, 8, -14), SERVERS, within=0)
    pilot.work()
    pilot.raid((-8, 8, -14), (-11, 8, -14), (-11, 8, 6.5), (0, 8, 6.5), (0, 8, 1.5), within=0)
    haul(pilot, (0, 15, 0), (0, 12, -4))
    pilot.raid((0, 12, -6), *SECURITY_DOOR, SECURITY, within=10)
    pilot.work()

    pilot.raid(*reversed(SECURITY_DOOR), (0, 12, -6), (0, 12, -2.2), within=0)
    haul(pilot, (0, 20, 0), (0, 16, 4))
    pilot.fight(25)
    pilot.reel((-10.5, 29, 15), land=(-11, 24, 15))
    pilot.raid(WEST_ALARM, within=25)
    pilot.work()
    pilot.go((-18, 24, 17))
    pilot.wall_run((-9.3, 24, 17.1), ((-9, 24, 18), (9, 24, 18)), (13, 24, 16.5))
    pilot.go(EAST_ALARM)
    pilot.work()

    pilot.raid(*ALARM_TO_ROOF, (2.5, 32, -19.4), (2.5, 32, -6), within=15)
    pilot.go((2.5, 32, 2))
    haul(pilot, (0, 45, 4.5), (0, 40, 8))
    pilot.go(HELIPAD)
    assert_won(pilot)
    assert pilot.modes["grapple"] > 5
    assert pilot.modes["wall"] > 2


def test_it_is_won_unseen_by_wing_and_light_mass(play: Play) -> None:
    pilot = play("tower")
    pilot.must_hide = True
    clerk, gardener = pilot.guard_near((16, 8, 16)), pilot.guard_near((-16, 16, -14))
    balcony = pilot.guard_near((-16, 24, 9))
    drone, watchman = pilot.guard_near((26, 43, -8)), pilot.guard_near((5, 32, -12))

    arm(pilot, "smg", 111.2)
    pilot.go((0, 8, 112), (4, 8, 118.5), (9, 8, 118.5))
    pilot.climb((9, 12, 115.5))
    pilot.climb((9, 16, 112.5))
    pilot.go((16, 16, 111))
    pilot.climb((16, 20, 107.5))
    pilot.climb((16, 24, 104.5))
    wait_for(pilot, clerk, (16, 8, 16))
    wait_for(pilot, clerk, (16, 8, 12))
    pilot.glide(edge=(16, 24, 90.3), land=(25, 8, 8))
    pilot.walk((22, 8, 3.5), (16, 8, 4), (9, 8, 6.5))
    pilot.sneak(*reversed(DIRECTOR_TO_BRIDGE), DIRECTOR)
    pilot.work()
    pilot.sneak(*DIRECTOR_TO_BRIDGE, (-11, 8, 6.5), (-11, 8, -14), (-8, 8, -14), SERVERS)
    pilot.work()
    pilot.sneak((-8, 8, -14), (-11, 8, -14), (-11, 8, 6.5), (0, 8, 6.5), (0, 8, 1.5))
    pilot.float_to((0, 12, -2.2))
    pilot.walk((0, 12, -6), SECURITY_DOOR[0])
    pilot.sneak(SECURITY_DOOR[1], SECURITY)
    pilot.work()
    pilot.sneak(*reversed(SECURITY_DOOR), (0, 12, -6), (0, 12, -2.2))

    def are_both_leaving() -> bool:
        x, _, z = pilot.guard(gardener)["pos"]
        return x < 0 and z < 2 and pilot.guard(balcony)["pos"][0] > -1

    pilot.until("both in the garden are about to walk away", are_both_leaving, seconds=600)
    pilot.float_to((0, 16, 4))
    pilot.shoot(balcony)
    pilot.shoot(gardener, seconds=60)
    pilot.walk((-6, 16, 6), (-6, 16, 13))
    pilot.float_to((-11, 24, 15))
    pilot.walk(WEST_ALARM)
    pilot.work()
    pilot.walk((-18, 24, 17))
    pilot.wall_run((-9.3, 24, 17.1), ((-9, 24, 18), (9, 24, 18)), (13, 24, 16.5))
    pilot.walk(EAST_ALARM)
    pilot.work()
    pilot.walk(*ALARM_TO_ROOF[:-1])
    pilot.sneak(ALARM_TO_ROOF[-1])

    def is_west_side_clear() -> bool:
        x, _, z = pilot.guard(watchman)["pos"]
        is_leaving = pilot.faces_away(drone, (-99, 0, -8))
        return x > 0 and z < 0 and is_leaving and 0 < pilot.guard(drone)["pos"][0] < 14

    pilot.until("the roof's west side is clear", is_west_side_clear, seconds=400)
    pilot.go((-15.5, 32, -19.4), (-15.5, 36, 11.5), (-7, 40, 11.5), HELIPAD)
    assert_won(pilot)
    assert pilot.mission["seen"] == 0
    assert pilot.modes["glide"] > 3
