"""A runtime that is late, loses focus, recentres, fails and dies."""

import pytest
from PIL import Image
from rig import menu, partner, pixels
from rig.desk import Desk
from rig.game import HZ, Game, Json, cheaply
from rig.headset import Headset
from rig.layer import FORM_FACTOR_UNAVAILABLE, RUNTIME_FAILURE, SESSION_LOST, Layer
from rig.machine import Machine
from rig.pose import Pose, distance
from rig.wearer import Wearer
from test_headset import assert_scene_is_drawn

# Where the window says why there is no headset.
TOP_RIGHT = (slice(16, 60), slice(-300, -20))


def is_flat(now: Json) -> bool:
    """The simulated headset is lower than the flat screen's eyes."""
    return abs(now["player"]["head"]["pos"][1] - now["player"]["pos"][1] - 1.7) < 1e-3


def assert_says_why(machine: Machine, desk: Desk, cause: str) -> None:
    line = desk.game.program.wait_for_line(cause)
    assert "The active runtime is Monado" in line and line in machine.log()
    desk.game.until("it was on the flat screen", is_flat)

    def is_in_the_window() -> None:
        picture = desk.see()
        Image.fromarray(picture).save(machine.home / "why.png")
        assert pixels.dark(picture)[TOP_RIGHT].mean() > 0.5

    pixels.eventually(is_in_the_window)


def test_a_hosts_game_goes_on_while_the_runtime_dies_and_comes_back(machine: Machine) -> None:
    headset = Headset(machine, percent=40)
    desk = Desk(machine, "host", "--bind", "127.0.0.1:47800", is_shown=False)
    game, wearer = desk.game, Wearer(headset, desk.game)
    friend = partner.join(machine, game.invite())
    wearer.look_from(Pose.at(0.1, 1.65, -2.2).turned(yaw=25))
    pistol = wearer.pick_up("pistol")
    before = game.wait(HZ)["player"]

    def assert_nothing_is_lost() -> None:
        now = game.wait(5)
        assert now["player"]["right"]["holding"] == pistol and len(now["players"]) == 1
        assert distance(now["player"]["pos"], before["pos"]) < 0.01
        heading = Pose.of(now["player"]["head"]).yaw_and_pitch()[0]
        assert heading == pytest.approx(25, abs=0.1)
        assert len(friend.wait(5)["players"]) == 1

    headset.runtime.kill()
    desk.show()
    assert_says_why(machine, desk, "the OpenXR runtime has stopped")
    desk.click()
    assert_nothing_is_lost()

    headset.right.squeeze = 0.0
    headset.start_runtime()
    game.until("it left the flat screen", lambda now: not is_flat(now), frames=10_000)
    wearer = Wearer(headset, game)
    assert_nothing_is_lost()
    wearer.look_from(Pose.at(0, 1.65, 0))
    pixels.eventually(lambda: assert_scene_is_drawn(wearer))
    assert game.program.interrupt() == 0
    assert "panicked" not in game.program.output()


def test_a_headset_that_is_still_connecting_is_waited_for(machine: Machine) -> None:
    layer, headset = Layer(machine), Headset(machine, percent=15)
    layer.fail(xrGetSystem=FORM_FACTOR_UNAVAILABLE)
    desk = Desk(machine, "--level", "flat")
    assert_says_why(machine, desk, "the OpenXR runtime sees no headset")
    layer.fail()
    assert not Wearer(headset, desk.game).act()["paused"]
    assert not desk.game.complaints()


def test_each_failure_falls_back_to_the_window_and_is_got_over(machine: Machine) -> None:
    # A session that has lasted for any time has worked, so that the waits do not grow.
    (tuning := machine.home / "assets/tuning").mkdir(parents=True)
    (tuning / "headset.ron").write_text(
        """(retry: (Seconds(0.2), Seconds(0.2)), good_session: Seconds(0.0),
        longest_fault: Seconds(0.5), longest_silence: Seconds(1.0), menu_hold: Seconds(0.7))"""
    )
    layer, headset = Layer(machine), Headset(machine, percent=15)
    layer.fail(xrCreateSession=RUNTIME_FAILURE)
    desk = Desk(machine, "--level", "flat", "--assets", tuning.parent)
    game = desk.game
    assert_says_why(machine, desk, "failed in xrCreateSession")
    desk.take_mouse()
    with desk.holding("w"):
        game.until("it walked", lambda now: now["player"]["pos"][2] < -0.5)

    for call in "xrCreateSwapchain", "xrAttachSessionActionSets", "xrBeginSession":
        layer.fail(**{call: RUNTIME_FAILURE})
        game.program.wait_for_line(f"failed in {call}")
    in_play = "xrPollEvent xrWaitFrame xrBeginFrame xrAcquireSwapchainImage xrWaitSwapchainImage"
    in_play += " xrReleaseSwapchainImage xrEndFrame xrSyncActions xrLocateViews xrLocateSpace"
    failures = [(call, RUNTIME_FAILURE, f"failed in {call}") for call in in_play.split()]
    for call, result, cause in [*failures, ("xrWaitFrame", SESSION_LOST, "has lost the headset")]:
        layer.fail()
        game.until("it was in the headset", lambda now: not is_flat(now), frames=10_000)
        layer.fail(**{call: result})
        game.program.wait_for_line(cause)
    assert game.program.interrupt() == 0
    assert "panicked" not in game.program.output()
    assert headset.runtime.process.poll() is None


def test_the_dashboard_pauses_and_a_late_recentre_moves_nobody(machine: Machine) -> None:
    layer, headset = Layer(machine, "touch"), Headset(machine, percent=15)
    game = Game(machine, *cheaply())
    wearer = Wearer(headset, game, layer.kind.aim_pitch)
    wearer.look_from(Pose.at(0, 1.65, -2.2))
    pistol = wearer.pick_up("pistol")

    layer.focus(False)
    game.until("it paused", lambda now: now["paused"])
    wearer.let_go(wearer.right)
    layer.focus(True)
    menu.choose(wearer, "Close")
    before = game.wait(HZ)
    assert not before["paused"] and before["player"]["right"]["holding"] == pistol

    shift = Pose.at(1.1, 0, 0.6).turned(yaw=70)
    headset.head = shift @ headset.head
    for hand in wearer.left, wearer.right:
        hand.pose = shift @ hand.pose
    wearer.act()
    layer.announce_recentre()
    after = game.wait(HZ)["player"]
    assert distance(after["pos"], before["player"]["pos"]) < 0.01
    assert distance(after["head"]["pos"], before["player"]["head"]["pos"]) < 1e-3
    assert Pose.of(after["head"]).degrees_from(Pose.of(before["player"]["head"])) < 0.05
    assert not game.complaints()


def test_a_headset_that_is_not_yet_worn_is_named_as_the_cause(machine: Machine) -> None:
    layer, headset = Layer(machine), Headset(machine, percent=15)
    layer.focus(False)
    game = Game(machine, "--level", "flat", *cheaply())
    game.program.wait_for_line("Waiting for the headset, because the headset is asleep")
    layer.focus(True)
    Wearer(headset, game)
