"""The rooftop, played through OpenXR."""

import pytest
from rig import partner, pixels
from rig.game import HZ, Game, by_id, cheaply, held
from rig.headset import Eye, Headset
from rig.machine import Machine
from rig.pose import Pose, distance
from rig.screen import Picture, Screen
from rig.wearer import Wearer

BENCH_LEG = (0.7, 0.41, -2.7)
TARGET_CHEST = (0.0, 1.2, -10.0)


def put_on(machine: Machine, *arguments: str) -> Wearer:
    headset = Headset(machine, percent=40)
    return Wearer(headset, Game(machine, *arguments, *cheaply()))


def assert_same(field: dict, pose: Pose, metres: float = 1e-4, degrees: float = 0.01) -> None:
    assert distance(field["pos"], pose.pos) < metres
    assert Pose.of(field).degrees_from(pose) < degrees


def assert_scene_is_drawn(wearer: Wearer) -> None:
    for eye in wearer.see():
        # The corners are in the hidden area.
        assert pixels.blue(eye.picture)[:20, 150:-60].mean() > 0.75, "the sky, with a few clouds"
        for thing in (BENCH_LEG, TARGET_CHEST):
            assert pixels.near(pixels.red(eye.picture), eye.pixel_of(thing), 5).any(), thing


def test_the_host_shoots_the_target_and_a_partner_sees_it_fall(machine: Machine) -> None:
    wearer = put_on(machine, "host", "--bind", "127.0.0.1:47800")
    game = wearer.game
    assert_scene_is_drawn(wearer)

    wearer.left.stick = (0.0, 1.0)
    wearer.act()
    game.until("it reached the bench", lambda now: now["player"]["pos"][2] < -1.9)
    wearer.left.stick = (0.0, 0.0)
    wearer.act()
    feet = game.until("it stopped", lambda now: abs(now["player"]["vel"][2]) < 1e-3)["player"][
        "pos"
    ]
    assert feet == pytest.approx([0, 0, -2.15], abs=0.3)

    pistol = wearer.pick_up("pistol")
    wearer.aim_at(TARGET_CHEST, muzzle=wearer.head.point([0.2, -0.3, -0.5]))
    alone = wearer.see()

    # The partner's play space starts 0.9 m to the right. They have walked round the bench.
    their_head = Pose.at(-1.7, 1.7, -4.5).turned(yaw=180)
    their_hand = their_head @ Pose.at(0.3, -0.3, -0.3)
    friend = partner.join(machine, game.invite(), head=their_head.json(), right=their_hand.json())
    them = friend.wait(HZ)["player"]
    seen = game.until(
        "it saw the partner",
        lambda now: (
            now["players"]
            and distance(now["players"][0]["head"]["pos"], them["head"]["pos"]) < 0.01
        ),
    )
    assert_same(seen["players"][0]["right"], Pose.of(them["right"]), 0.01, 1)

    def partner_is_drawn() -> None:
        for before, after in zip(alone, wearer.see(), strict=True):
            drawn = pixels.changed(before.picture, after.picture)
            for part in ("head", "right"):
                assert pixels.near(drawn, after.pixel_of(them[part]["pos"]), 8).sum() > 10, part

    pixels.eventually(partner_is_drawn)

    (host,) = friend.now["players"]
    assert host["right"]["holding"] == pistol
    assert_same(host["head"], wearer.head, 0.01, 1)
    assert_same(by_id(friend.now["items"], pistol), Pose.of(held(game.now)), 0.01, 1)

    for _ in range(3):
        assert not friend.events("killed")
        wearer.steady()
        hit = game.causes("hit", wearer.fire)
        assert distance(hit["pos"], TARGET_CHEST) < 0.03
    assert held(game.now)["counter"]["rounds"] == 13
    assert any(
        pulse["hand"] == "right" and pulse["strength"] == 1 for pulse in game.events("pulse")
    )

    partner.watch_fall(friend, hit["target"])
    for player in (game, friend):
        assert [event["target"] for event in player.events("killed")] == [hit["target"]]
        assert len(player.events("shot")) == 3
    assert not game.complaints()
    assert game.program.interrupt() == 0


def test_poses_and_buttons_arrive(machine: Machine) -> None:
    wearer = put_on(machine)
    game, headset = wearer.game, wearer.headset

    def assert_poses_are_as_sent() -> None:
        player = wearer.act()["player"]
        sent = {"head": headset.head, "left": wearer.left.pose, "right": wearer.right.pose}
        for part, pose in sent.items():
            assert_same(player[part], Pose.of(player["origin"]) @ pose)

    headset.head = Pose.at(0.05, 1.6, -0.04).turned(20, -15, 5)
    wearer.left.pose = Pose.at(-0.31, 1.42, -0.37).turned(-40, 70, 10)
    wearer.right.pose = Pose.at(0.27, 1.13, -0.22).turned(15, 30, -80)
    assert_poses_are_as_sent()

    before = wearer.head
    wearer.tap(wearer.right, "stick", (1.0, 0.0))
    assert wearer.head.yaw_and_pitch() == pytest.approx([20 - 45, -15], abs=0.01)
    assert distance(wearer.head.pos, before.pos) < 1e-3
    assert_poses_are_as_sent()

    game.causes("jump", lambda: wearer.tap(wearer.right, "a"))
    game.until("it was in the air", lambda now: now["player"]["pos"][1] > 0.5)
    game.until("it landed", lambda now: now["player"]["mode"] == "ground")

    wearer.look_from(Pose.at(0, 1.65, -2.2))
    wearer.pick_up("pistol")
    wearer.hold_gun("muzzle", Pose.at(0.2, 1.4, -2.7))
    assert held(game.now)["magazine"] is not None
    game.causes("magazine_out", lambda: wearer.tap(wearer.right, "b"))
    assert held(game.now)["magazine"] is None

    # A controller that goes to sleep must not drop what it holds.
    wearer.right.active = False
    wearer.act()
    assert game.wait(5)["player"]["right"]["holding"] is not None
    assert not game.complaints()


def test_both_eyes_show_the_scene_with_parallax_until_the_head_is_in_a_wall(
    machine: Machine,
) -> None:
    wearer = put_on(machine)
    wearer.left.pose = wearer.right.pose = Pose.at(0, 1, 0.3)

    pixels.eventually(lambda: assert_scene_is_drawn(wearer))

    def leg_column(eye: Eye) -> float:
        row = round(eye.pixel_of(BENCH_LEG)[1])
        return pixels.middle(pixels.red(eye.picture[row : row + 1]))[0]

    wearer.look_from(Pose.at(0.7, 0.45, -2.2))
    left, right = wearer.see()
    assert leg_column(left) - leg_column(right) > 20
    for eye in (left, right):
        assert leg_column(eye) == pytest.approx(eye.pixel_of(BENCH_LEG)[0], abs=1.5)

    wearer.look_from(Pose.at(0.7, 0.45, -2.72))

    def all_is_black() -> None:
        for eye in wearer.see():
            assert eye.picture.max() == 0

    pixels.eventually(all_is_black)
    assert not wearer.game.complaints()


def test_by_default_the_monitor_shows_the_wearers_view(machine: Machine) -> None:
    monitor = Screen(machine, "monitor", 1280, 720)
    machine.env["DISPLAY"] = monitor.display
    headset = Headset(machine, percent=25)
    wearer = Wearer(headset, Game(machine, "--hz", "5"))

    def pictures() -> list[Picture]:
        return [eye.picture for eye in wearer.see()] + [monitor.picture()]

    def all_show_the_roof() -> None:
        for picture in pictures():
            assert pixels.red(picture).any(), "the bench"
            assert 0.1 < pixels.blue(picture).mean() < 0.6, "the sky, above the city"

    pixels.eventually(all_show_the_roof)
    wearer.look_from(wearer.head.turned(pitch=80))

    def all_show_the_sky() -> None:
        for picture in pictures():
            assert pixels.blue(picture).mean() > 0.8, "the sky alone"

    pixels.eventually(all_show_the_sky)
    assert not wearer.game.complaints()


def test_settings_turn_off_the_monitor_and_scale_the_eyes(machine: Machine) -> None:
    monitor = Screen(machine, "monitor", 1280, 720)
    machine.env["DISPLAY"] = monitor.display
    machine.env["RUST_LOG"] = "warn,bevy_mod_openxr=info"
    machine.set_up_game("graphics: low, render_scale: 0.5, spectator: false")
    wearer = Wearer(Headset(machine, percent=25), Game(machine, "--hz", "5"))

    def eyes_show_the_roof() -> None:
        assert all(pixels.red(eye.picture).any() for eye in wearer.see()), "the bench"

    pixels.eventually(eyes_show_the_roof)
    assert "resolution: [120, 135]" in wearer.game.program.output()
    assert not monitor.picture().any()
