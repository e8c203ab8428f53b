"""The third contract, won by each of its routes, unseen and by force."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pilot import Pilot, Point
from pilot.geometry import along, clamped, flat, show, unit

Play = Callable[..., Pilot]

# Metres between a jetty's lanes.
LANE = 11
WIND, RINGS, ROPES = -1, 0, 1


@dataclass
class Leg:
    jetty: Point
    # Flat, and of length 1.
    way: complex
    landing: Point
    rings: Sequence[Point]
    # The nodes that lead to each roof in turn.
    ropes: Sequence[tuple[Sequence[Point], Point]]

    def lane(self, lane: int, out: float) -> Point:
        at = flat(self.jetty) + self.way * complex(out, lane * LANE)
        return (at.real, self.jetty[1], at.imag)


TO_GARDEN = Leg(
    (-224, 0.2, 203),
    -1j,
    (-224, -19.8, -168),
    [(-224, -2, 170), (-240, 2, 105), (-290, 8, 54), (-332, 12, -6), (-320, 4, -72)]
    + [(-278, -6, -116)],
    [
        (
            [
                (-213, y, z)
                for y, z in [(12, 182), (12, 154), (10, 126), (10, 98), (8, 70), (8, 42)]
            ],
            (-213, -14, 12),
        ),
        ([(-213, y, z) for y, z in [(2, -42), (2, -70), (1, -98), (1, -126)]], (-213, -19.8, -156)),
    ],
)
TO_WORKS = Leg(
    (-203, 0.2, -224),
    1,
    (168, -19.8, -224),
    [(-170, -2, -224), (-114, 6, -252), (-72, 18, -316), (0, 28, -336), (70, 16, -328)]
    + [(122, -2, -292)],
    [
        (
            [(-182 + 28 * nth, y, -213) for nth, y in enumerate([12, 12, 10, 10, 8, 8])],
            (-12, -14, -213),
        ),
        ([(42 + 28 * nth, y, -213) for nth, y in enumerate([2, 2, 1, 1])], (156, -19.8, -213)),
    ],
)
TO_DISHES = Leg(
    (224, 0.2, -203),
    1j,
    (224, -19.8, 168),
    [(224, -2, -170), (254, -4, -112), (312, -14, -66), (336, -25, 0), (318, -16, 66)]
    + [(274, -7, 112)],
    [
        (
            [(213, y, -182 + 28 * nth) for nth, y in enumerate([12, 12, 10, 10, 8, 8])],
            (213, -14, -12),
        ),
        ([(213, y, 42 + 28 * nth) for nth, y in enumerate([2, 2, 1, 1])], (213, -19.8, 156)),
    ],
)
TO_SPIRE = Leg(
    (207, 0.2, 207),
    unit(-1 - 1j),
    (50, -13.8, 54),
    [(184, -2, 184), (128, 6, 140), (58, 12, 108), (-20, 17, 82), (-82, 22, 24), (-80, 28, -52)]
    + [(-14, 34, -94), (60, 40, -68), (92, 45, 4), (62, 49, 66), (14, 51, 58)],
    [
        (
            [
                (x - 6.4 + out, y, x - 21.6 + out)
                for x, y in [(187, 12), (152, 10), (125, 9), (96, 8)]
                for out in (9.9, -9.9)
            ],
            (60, -13.8, 45),
        )
    ],
)
TOP = (5, 44, -4)
HOME = (-218, 0.2, 224)
RINGS_HOME = [(-40, 41, 28), (-80, 29, 95), (-112, 18, 165), (-156, 9, 214)]


def pass_rings(pilot: Pilot, edge: Point, rings: Sequence[Point], land: Point) -> None:
    before = len(pilot.of_type("boost"))
    pilot.glide(*[(x, y - 1, z) for x, y, z in rings], edge=edge, land=land)
    assert len(pilot.of_type("boost")) - before == len(rings)


def drift(pilot: Pilot, edge: Point, land: Point) -> None:
    """Steps off at light mass, and keeps to the line that the wind takes until it is over land."""
    way = unit(pilot.to(edge))
    pilot.set_mass("light")
    pilot.run_up(edge, pace="walk")
    pilot.leave_floor(way)
    pilot.face(way)
    for _ in pilot.trying(f"drifting to {show(land)}", 90):
        if pilot.is_standing or along(pilot.to(land), way) < 4:
            break
        aside = along(pilot.to(edge) - flat(pilot.me["vel"]), way * 1j)
        pilot.stick = clamped(way * complex(0.5, aside / 2))
        pilot.step(0.2)
    pilot.set_mass("default")
    pilot.fall_to(land, hover=True)


def by_rings(pilot: Pilot, leg: Leg) -> None:
    pilot.go(leg.lane(RINGS, -1))
    pass_rings(pilot, leg.lane(RINGS, 7.7), leg.rings, TOP if leg is TO_SPIRE else leg.landing)


def by_wind(pilot: Pilot, leg: Leg) -> None:
    pilot.go(leg.lane(WIND, 5))
    drift(pilot, leg.lane(WIND, 7.9), leg.landing)


def by_ropes(pilot: Pilot, leg: Leg) -> None:
    pilot.go(leg.lane(ROPES, 0))
    edge = leg.lane(ROPES, 7.7)
    for nodes, roof in leg.ropes:
        pilot.swing(*nodes, edge=edge, land=roof, rope=16)
        board = flat(roof) + 35.7 * leg.way
        edge = (board.real, roof[1], board.imag)


def ride_fan(pilot: Pilot, fan: Point, top: Point) -> None:
    pilot.go(fan, stop=False, unless=lambda: pilot.pos[1] > fan[1] + 1)
    for _ in pilot.trying(f"rising to {show(top)}", 15):
        if pilot.pos[1] > top[1] + 0.3:
            break
        pilot.stick = clamped(pilot.to(fan) - flat(pilot.me["vel"]))
        pilot.step()
    pilot.fall_to(top, hover=True)


def up_to_garden(pilot: Pilot) -> None:
    ride_fan(pilot, (-224, -19.8, -199), (-224, 0, -206))


def up_to_works(pilot: Pilot) -> None:
    ride_fan(pilot, (199, -19.8, -224), (206, 0, -224))


def up_to_dishes(pilot: Pilot) -> None:
    pilot.go((234, -20, 184), stop=False)
    ride_fan(pilot, (234, -19.8, 199), (234, 0, 206))


def up_the_spire(pilot: Pilot) -> None:
    if pilot.pos[1] < 0:
        pilot.go((4, -14, 42), stop=False)
        ride_fan(pilot, (0, -13.8, 25), (2, 14, 16))
        pilot.go((14, 14, 14), stop=False)
        ride_fan(pilot, (13, 14.2, -4), TOP)


def has_set_off(pilot: Pilot, post: Point, toward: Point, metres: float = 1) -> Callable[[], bool]:
    """Whether the patrol on that beat is walking away from its post, and about that far along."""
    way = flat(toward) - flat(post)

    def is_so() -> bool:
        return any(
            abs(flat(it["pos"]) - flat(post) - unit(way) * (metres + 1)) < 1
            and pilot.faces_away(it["id"], post, degrees=135)
            for it in pilot.living()
            if it["kind"] == "patrol" and abs(it["pos"][1] - post[1]) < 1
        )

    return is_so


GARDEN_CONSOLE = (-236, 0, -235.7)
WEST_TWIN, EAST_TWIN = (218, 0, -236.6), (292, 0, -236.6)
DISHES_CONSOLE = (235.3, 0, 234)
SPIRE_CONSOLE = (-16, 44, -12.7)


def steal_through_garden(pilot: Pilot) -> None:
    pilot.walk((-242, 0, -208))
    pilot.sneak((-242, 0, -232))
    pilot.until("he walks east", has_set_off(pilot, (-232, 0, -232), (-214, 0, -232)))
    pilot.walk((-241, 0, -235.5), GARDEN_CONSOLE)
    pilot.work()
    pilot.walk((-239, 0, -236.5), (-239, 0, -242.5), (-207, 0, -242.5), (-205, 0, -235))


def steal_through_works(pilot: Pilot) -> None:
    pilot.walk((208.5, 0, -231))
    pilot.until("he walks south", has_set_off(pilot, (219, 0, -231), (219, 0, -211), 3))
    pilot.walk((209.5, 0, -235.5), WEST_TWIN)
    pilot.work()
    pilot.go((226, 0, -236), (282, 0, -236), stop=False)
    pilot.walk(EAST_TWIN)
    pilot.work()
    pilot.walk((282, 0, -236))
    pilot.go((246, 0.2, -236), stop=False)
    pilot.walk((241, 0, -235), (241, 0, -206), (235, 0.2, -201))


def steal_through_dishes(pilot: Pilot) -> None:
    pilot.walk((242, 0, 208), (242, 0, 230))
    pilot.until("he walks west", has_set_off(pilot, (235, 0, 228), (215, 0, 228)))
    pilot.walk((241, 0, 234), DISHES_CONSOLE)
    pilot.work()
    pilot.walk((241, 0, 234), (242, 0, 230), (242, 0, 208), (216, 0, 208), (207, 0.2, 207))


def steal_through_spire(pilot: Pilot) -> None:
    pilot.walk((4, 44, -18.5), (-11, 44, -18.5))
    pilot.until("he walks east", has_set_off(pilot, (-11, 44, -11), (-2, 44, -11), 3))
    pilot.walk((-13.4, 44, -17), (-13.4, 44, -13), SPIRE_CONSOLE)
    pilot.work()
    pilot.walk((-13.4, 44, -13), (-13.4, 44, -17), (-11, 44, -18.5), (5, 44, -18.5), (5, 44, 7))


def arm(pilot: Pilot, z: float = 235.2) -> None:
    pilot.go((-231.8, 0, z))
    pilot.take("pistol")
    pilot.wait(1)
    pilot.go((-228, 0, 230), (-224, 0, 210), stop=False)


def storm_garden(pilot: Pilot) -> None:
    pilot.raid((-214.5, 0, -208), (-214, 0, -216), (-219, 0, -219), (-218, 0, -230))
    pilot.raid((-232, 0, -232), GARDEN_CONSOLE)
    pilot.work()
    pilot.go((-232, 0, -232), (-214, 0, -229.5), (-213, 0, -224.6), (-207, 0, -224.6))


def storm_works(pilot: Pilot) -> None:
    pilot.raid((208.5, 0, -235.5), WEST_TWIN, (226, 0, -236), EAST_TWIN)
    pilot.work()
    pilot.go((226, 0, -236), WEST_TWIN)
    pilot.work()
    pilot.go((218, 0, -205), stop=False)


def storm_dishes(pilot: Pilot) -> None:
    pilot.raid((242, 0, 208), (242, 0, 221.5), (236, 0, 221.5), (236, 0, 229), DISHES_CONSOLE)
    pilot.work()
    pilot.raid((235, 0, 228), (215, 0, 228))
    pilot.go((215, 0, 212), (207, 0.2, 207))


def storm_spire(pilot: Pilot) -> None:
    pilot.raid((4, 44, 6), (-14, 44, 5), SPIRE_CONSOLE)
    pilot.work()
    pilot.go((-14, 44, 4))


def home_by_rings(pilot: Pilot) -> None:
    pilot.go((-16, 44, 4))
    pass_rings(pilot, (-22.6, 44.2, 10.6), RINGS_HOME, HOME)


def home_by_wind(pilot: Pilot) -> None:
    pilot.walk((-8, 44.2, 9.5))
    drift(pilot, (-11.7, 44.2, 13.2), HOME)


def see_it_won(pilot: Pilot) -> None:
    pilot.until("it is won", lambda: pilot.mission["state"] == "won", 5)
    print(f"{pilot.travelled:.0f} m in {pilot.time:.0f} s", dict(pilot.modes), pilot.mission)


Travel = Callable[[Pilot, Leg], None]


def tour(pilot: Pilot, travel: Travel, *at_relays: Callable[[Pilot], None]) -> None:
    legs = TO_GARDEN, TO_WORKS, TO_DISHES, TO_SPIRE
    rises = up_to_garden, up_to_works, up_to_dishes, up_the_spire
    for leg, rise, switch_off in zip(legs, rises, at_relays, strict=True):
        travel(pilot, leg)
        rise(pilot)
        switch_off(pilot)


def steal(pilot: Pilot, travel: Travel) -> None:
    pilot.must_hide = True
    pilot.go((-224, 0, 210), (-224, 0.2, 203))
    tour(
        pilot,
        travel,
        steal_through_garden,
        steal_through_works,
        steal_through_dishes,
        steal_through_spire,
    )


def storm(pilot: Pilot, travel: Travel) -> None:
    arm(pilot)
    tour(pilot, travel, storm_garden, storm_works, storm_dishes, storm_spire)


def test_it_is_won_unseen_on_the_wind(play: Play) -> None:
    pilot = play("skyway")
    steal(pilot, by_wind)
    home_by_wind(pilot)
    see_it_won(pilot)
    assert pilot.mission["seen"] == pilot.mission["shots"] == 0
    assert not pilot.of_type("wings_open") and not pilot.of_type("grapple_hook")


def test_it_is_won_by_rings_and_by_force(play: Play) -> None:
    pilot = play("skyway")
    storm(pilot, by_rings)
    home_by_rings(pilot)
    see_it_won(pilot)
    assert len(pilot.of_type("killed")) >= 6


def test_it_is_won_by_rope(play: Play) -> None:
    pilot = play("skyway")
    storm(pilot, by_ropes)
    home_by_rings(pilot)
    see_it_won(pilot)
    assert len(pilot.of_type("grapple_hook")) >= 38
