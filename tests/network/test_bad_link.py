"""Play at 150 ms round trip, with jitter, loss and reordering."""

import json
import math

import numpy as np
from lab.network import Server
from lab.player import Player, agree_on_items, together, until, until_all_meet
from rig.game import first_item
from rig.pose import Pose, distance

HZ = 90


def gather(here, link, count, *options, hz=30):
    server = Server(here, *link.ARGUMENTS, *options)
    players = [Player(here, "--join", server.invite, hz=hz) for _ in range(count)]
    until_all_meet(players)
    return server, players


def test_a_hand_at_rest_is_drawn_within_two_millimetres_and_half_a_degree(here, link):
    _, players = gather(here, link, 2, "--level", "flat")
    rng, errors = np.random.default_rng(3), []
    for _ in range(8):
        hand = Pose.at(*rng.uniform([-0.6, 0.8, -0.6], [0.6, 2, 0])).turned(
            *rng.uniform(-180, 180, 3)
        )
        players[0].send(right=hand.json(), turn=1, move=rng.uniform(-1, 1, 2).tolist(), frames=9)
        players[0].send(turn=0, move=[0, 0])
        together(players, lambda player: player.send(frames=45))
        true, drawn = (
            Pose.of(players[0].me["right"]),
            Pose.of(players[1].now["players"][0]["right"]),
        )
        errors.append((1000 * distance(true.pos, drawn.pos), true.degrees_from(drawn)))
    millimetres, degrees = np.max(errors, axis=0)
    print(f"\nAt rest: {millimetres:.2f} mm and {degrees:.2f} degrees at worst")
    assert millimetres <= 2 and degrees <= 0.5


def test_a_moving_hand_is_drawn_smoothly_and_never_goes_back(here, link, tmp_path):
    server, (walker,) = gather(here, link, 1, "--level", "flat", hz=HZ)
    trace = tmp_path / "trace.jsonl"
    watcher = Player(here, "--join", server.invite, "--trace", trace, hz=HZ)
    until_all_meet([walker, watcher])
    walker.send(move=[0, 1])
    together([walker, watcher], lambda player: player.send(frames=18 * HZ))
    watcher.leave()
    frames = [json.loads(line) for line in trace.read_text().splitlines()[-15 * HZ : -HZ]]
    steps = -np.diff([frame["players"][0]["right"]["pos"][2] for frame in frames])
    shares = steps / (-walker.me["vel"][2] / HZ)
    even = np.mean(abs(shares - 1) < 0.5)
    print(f"\nIn motion: {even:.1%} of frames move it within half of its true step")
    # Drawn as it arrives, no frame would: two in three would not move it at all.
    assert even > 0.9 and shares.min() >= 0


def test_a_players_own_hand_and_feet_are_the_same_as_in_solo_play(here, link):
    _, (guest,) = gather(here, link, 1, "--level", "flat")
    alone = Player(here)
    link.cut(0, 1)
    for step in range(60):
        line = {
            "move": [0, 1],
            "right": {"pos": [math.sin(step), 1.3, -0.4]},
            "held": ["jump"] * (step > 30),
        }
        shared, solo = (player.send(**line)["player"] for player in (guest, alone))
        assert distance(shared["right"]["pos"], solo["right"]["pos"]) < 1e-3
        assert distance(shared["pos"], solo["pos"]) < 1e-3


def reach_for_pistol(player):
    pistol = Pose.of(first_item(player.now, "pistol"))
    player.send(
        right=player.in_room(Pose.at(*pistol.pos + [0, 0.05, 0]).turned(pitch=68)), frames=3
    )


def test_of_two_who_grab_one_gun_in_the_same_frame_exactly_one_keeps_it(here, link):
    _, players = gather(here, link, 2)
    for turn in range(1, 5):
        together(players, reach_for_pistol)
        together(players, lambda player: player.send(right={"grip": 1}))
        assert all(player.me["right"]["holding"] for player in players)
        together(players, lambda player: player.send(frames=45))
        assert sum(bool(player.me["right"]["holding"]) for player in players) == 1
        assert sum(len(player.of_type("refused")) for player in players) == turn
        together(players, lambda player: player.send(right={"grip": 0}, frames=60))
        until(players, "they agree where it lies", lambda: agree_on_items(players))


def test_shots_fired_in_a_two_second_outage_all_arrive_and_the_others_play_on(here, link):
    _, players = gather(here, link, 3)
    cut_off, first, second = players
    reach_for_pistol(cut_off)
    cut_off.send(right={"grip": 1}, frames=6)
    cut_off.send(right=Pose.at(0.2, 1.5, -0.4).turned(pitch=90).json())
    until(players, "the gun is seen raised", lambda: agree_on_items(players))
    link.cut(0, 2)
    first.send(held=["mark"])

    def play(player):
        for frame in range(12):
            player.send(right={"trigger": int(player is cut_off and frame % 2 == 0)}, frames=4)

    together(players, play)
    assert second.now["markers"] and not cut_off.now["markers"] and not second.of_type("shot")
    assert len(cut_off.of_type("shot")) == 6

    def has_caught_up():
        return (
            cut_off.now["markers"] and len(second.of_type("shot")) == 6 and agree_on_items(players)
        )

    until(players, "everyone has caught up", has_caught_up)
    assert all(player.now["co_op"] and not player.of_type("refused") for player in players)
