"""Between them, these take all three ways to the garden and both ways out."""

from concurrent.futures import ThreadPoolExecutor

from rig.pose import distance

WEST_CONSOLE, EAST_CONSOLE = (-60, 2, -234.3), (63, 6, -234.3)
HELIPAD = (170, -5.8, -280)


def take_gun(pilot, kind):
    pilot.go((-2, 0, -2))
    pilot.walk((-4.9, 0, {"pistol": -0.7, "smg": -2}[kind]))
    pilot.take(kind)


def run_north(pilot):
    pilot.go((0, 0, -10))
    pilot.jump((0, 0, -27.5), (-0.5, -2, -38), stop=False)
    pilot.slide((-0.7, -2, -40.5), (-1.5, -2, -44.5))
    pilot.jump((-3, -2, -53.5), (-6, -3, -62))
    pilot.go((-8, -3, -63))
    pilot.wall_run((-8.2, -3, -76.5), ((-9, 0, -76), (-9, 0, -91)), (-7, -4, -97))
    pilot.raid((-17, -4, -99), (-17, -4, -126), (-17, -4, -150), (-12, -4, -156))
    pilot.climb((-12, -0.5, -160))
    pilot.go((-8, -0.5, -171))
    pilot.climb((-8, 3, -174))
    pilot.jump((-8, 3, -195.5), (-6, 2, -208))


def swing_north(pilot):
    pilot.go((-2, 0, -12), (-23, 0, -12))
    pilot.reel((-36.5, 17, -12), land=(-39, 12, -12))
    for roof, z in [(12, 0), (10, -56), (8, -112)]:
        pilot.go((-47, roof, z - 8))
        jib = (-46.97, roof + 22, z - 36.73)
        pilot.swing(jib, edge=(-47, roof, z - 21.5), land=(-47, roof - 2, z - 57))
    pilot.go((-45, 6, -179))
    pilot.swing((-29.25, 28, -195.58), edge=(-34.6, 6, -189.4), land=(-12, 2, -208))


def glide_north(pilot):
    pilot.go((10, 0, -3), (19, 0, -8), (41, 0, -8))
    for step in [(44.5, 7, -8), (50.5, 14, -8), (56.5, 21, -8)]:
        pilot.climb(step, hover=True)
    pilot.go((63, 21, -10))
    pilot.glide((56, 18, -60), (40, 15, -125), edge=(61.5, 21, -23.5), land=(6, 2, -210))


def wait_for_back(pilot, guard, near):
    """Until it has just turned away from the pilot, at that end of its beat."""

    def is_leaving():
        return distance(pilot.guard(guard)["pos"], near) < 3 and pilot.faces_away(guard)

    pilot.until(f"guard {guard} turns its back", is_leaving)


def open_west_switch(pilot):
    beat = pilot.guard_near((-50, 2, -214))
    pilot.go((0, 2, -224), (-16, 2, -224))
    wait_for_back(pilot, beat, (-46, 2, -214))
    pilot.walk((-36.5, 2, -224), (-40, 2, -233), (-54, 2, -233))
    pilot.sneak(WEST_CONSOLE)
    pilot.work()
    pilot.sneak((-55, 2, -233))
    pilot.walk((-40, 2, -233), (-36.5, 2, -224), (-30, 2, -224))


def open_east_switch(pilot):
    pilot.go((0, 2, -224), (30, 2, -224))
    pilot.walk((36.5, 2, -224), (43, 2, -235))
    pilot.climb((46, 6, -235))
    pilot.walk((58, 6, -233))
    pilot.sneak(EAST_CONSOLE)
    pilot.work()
    pilot.sneak((59, 6, -233))
    pilot.walk((47, 6, -235))
    pilot.drop((45, 6, -235), (42.5, 2, -235))
    pilot.walk((36.5, 2, -224), (30, 2, -224))


def wait_for_patrol(pilot):
    """Until the one who circles the vault has turned the corner behind it."""
    pilot.until(
        "the patrol has gone round the corner",
        lambda: any(distance(it["pos"], (-4, 6, -292)) < 1 for it in pilot.living()),
    )


def steal_core(pilot):
    pilot.go((-5, 2, -224), (-14, 2, -238), (-22.5, 2, -239))
    pilot.jump((-22.5, 2, -251.5), (-22.5, 2, -261))
    pilot.walk((-22.5, 2, -298))
    pilot.climb((-20, 6, -298))
    pilot.walk((-19.5, 6, -291))
    wait_for_patrol(pilot)
    pilot.walk((-19.5, 6, -298.5), (4, 6, -298.5))
    pilot.sneak((4, 6, -288.9))
    pilot.take("core")


def slip_out(pilot):
    wait_for_patrol(pilot)
    pilot.sneak((4, 6, -293.8), (0, 6, -296))
    pilot.walk((-8, 6, -298.5), (-19.5, 6, -298.5), (-19.5, 6, -295))
    wait_for_patrol(pilot)
    # The way out is in the marksman's view. His body will be found, but too late.
    pilot.climb((-17.3, 12, -295), hover=True)
    pilot.take_down(pilot.guard_near((-11, 12, -290)))
    pilot.go((-17, 12, -295))
    pilot.glide((56, 3, -298.5), edge=(-10.3, 12, -295.5), land=HELIPAD)


def storm_west_switch(pilot):
    pilot.go((0, 2, -224))
    pilot.raid((-34, 2, -224), (-58, 2, -224), (-58, 2, -233))
    pilot.walk(WEST_CONSOLE)
    pilot.work()
    pilot.raid((-58, 2, -233), (-58, 2, -224), (-34, 2, -224))


def storm_east_switch(pilot):
    pilot.go((0, 2, -224))
    pilot.raid((37, 2, -224), (37.5, 2, -218), (47, 6, -218), (63, 6, -224), EAST_CONSOLE)
    pilot.work()
    pilot.go((63, 6, -224), (47, 6, -218), (37.5, 2, -218), (37, 2, -224))


def storm_archive(pilot):
    pilot.go((4.5, 2, -224))
    pilot.raid((4.5, 2, -236), (0, 2, -237), (0, 6, -258), (0, 6, -266), (-2, 6, -278))
    pilot.raid((4, 6, -280), (4, 6, -287.1))
    # The core will take the hand that reloads.
    pilot.reload()
    pilot.take("core", pilot.off)
    pilot.raid((4, 6, -280))


def run_out(pilot):
    pilot.go((14, 6, -278))
    pilot.jump((27.5, 6, -278), (39, 3, -278), stop=False)
    pilot.jump((53.5, 3, -278), (63, 1, -279), stop=False)
    pilot.wall_run((76.5, 1, -279.2), ((76, 0, -280), (91, 0, -280)), (97, -1, -278), stop=False)
    pilot.slide((106, -1, -278), (118, -3, -278))
    pilot.jump((139.5, -3, -278), (151, -6, -279), stop=False)
    pilot.go(HELIPAD)


def finish(pilot):
    pilot.until("the contract is won", lambda: pilot.mission["state"] == "won", 2)
    modes = {mode: round(seconds) for mode, seconds in pilot.modes.items()}
    print(f"\n{pilot.travelled:.0f} m, seconds by mode {modes}, {pilot.mission}")


def test_a_glider_wins_it_unseen(play):
    pilot = play("rooftops")
    pilot.must_hide = True
    glide_north(pilot)
    open_west_switch(pilot)
    open_east_switch(pilot)
    steal_core(pilot)
    slip_out(pilot)
    finish(pilot)
    assert pilot.mission["seen"] == pilot.mission["shots"] == 0
    assert len(pilot.of_type("boost")) == 3


def test_a_runner_wins_it_by_force(play):
    pilot = play("rooftops")
    take_gun(pilot, "pistol")
    run_north(pilot)
    storm_west_switch(pilot)
    storm_east_switch(pilot)
    storm_archive(pilot)
    run_out(pilot)
    finish(pilot)
    assert pilot.mission["seen"] > 0 and pilot.of_type("guard_shot")
    assert len(pilot.of_type("killed")) >= 6
    assert pilot.modes["wall"] > 2 and pilot.modes["slide"] > 1


def test_the_cranes_lead_to_the_garden(play):
    pilot = play("rooftops")
    swing_north(pilot)
    pilot.go((0, 2, -218))
    assert pilot.mission["number"] == 2
    assert len(pilot.of_type("grapple_hook")) == 5


def test_two_win_it_over_the_network_with_a_switch_each(play, serve):
    invite = serve("rooftops", "--difficulty", "easy")
    thief, partner = (play(None, "--join", invite, "--name", name) for name in ("Ada", "Ben"))

    def steal():
        take_gun(thief, "pistol")
        glide_north(thief)
        storm_west_switch(thief)
        thief.until("both switches are open", lambda: thief.mission["number"] == 3)
        storm_archive(thief)
        run_out(thief)
        finish(thief)

    def assist():
        take_gun(partner, "smg")
        glide_north(partner)
        storm_east_switch(partner)
        while not theft.done():
            partner.fight(within=0, lull=1)
        finish(partner)

    with ThreadPoolExecutor() as threads:
        theft = threads.submit(steal)
        for part in theft, threads.submit(assist):
            part.result()
    assert thief.mission["seconds"] == partner.mission["seconds"]
    assert any(item["kind"] == "core" for item in partner.now["items"])
