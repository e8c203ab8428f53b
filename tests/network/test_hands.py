"""Two players' hands on one door, one body and each other, over the bad link."""

import numpy as np
import pytest
from lab.network import Server
from lab.player import Player, agree_on_items, together, until, until_all_meet
from rig.pose import Pose, distance, vector

LEVEL = """(version: 1, start: (at: Xyz(0.0, 0.0, 0.0)), lost_below: Altitude(-9.0), {}
    blocks: [(at: Xyz(0.0, -0.5, 0.0), size: Xyz(60.0, 1.0, 60.0)), {}])"""


@pytest.fixture
def meet(here, link, tmp_path):
    """Gives two players, and a way to bring in a third, who knows only what the server does."""

    def meet(fields, blocks=""):
        (level := tmp_path / "level.ron").write_text(LEVEL.format(fields, blocks))
        server = Server(here, *link.ARGUMENTS, "--level", level)

        def join():
            players.append(Player(here, "--join", server.invite))
            until_all_meet(players)

        players = []
        join()
        join()
        return players, join

    return meet


def move_hand(player, to, frames=12):
    for point in np.linspace(player.me["right"]["pos"], to, frames):
        player.send(right=player.in_room(Pose.at(*point)))


def take(player, point):
    move_hand(player, point)
    player.send(frames=4)
    player.send(right={"grip": 1}, frames=3)
    return player.me["grips"]["right"]["on"]


def wait(players, frames):
    together(players, lambda player: player.send(frames=frames))


def test_two_work_one_door_in_turn_and_at_once_and_everyone_agrees(meet):
    players, join = meet('mechanisms: [(kind: "door", spot: (at: Xyz(-0.6, 0.0, -0.7)))],')
    first, second = players

    def door(player):
        return player.now["mechanisms"][0]

    def push(player, metres):
        assert take(player, door(player)["handles"][0]) == "handle"
        move_hand(player, vector(door(player)["handles"][0]) - [0, 0, metres])
        player.send(frames=6)

    def agree():
        return len({door(it)["position"] for it in players}) == 1

    together(players, lambda it: push(it, 0.3) if it is first else it.send(frames=37))
    until(players, "the second sees it ajar", lambda: door(second)["position"] > 0.14)
    together(players, lambda it: push(it, 0.2) if it is second else it.send(frames=37))
    until(players, "the first has let go", lambda: not first.me["grips"]["right"]["on"])
    together(players, lambda it: it.send(right={"grip": 0}, frames=20))
    until(players, "they agree", agree)
    assert door(first)["position"] > 0.24

    together(players, lambda it: push(it, 0.2 if it is first else -0.2))
    wait(players, 20)
    assert sum(bool(it.me["grips"]["right"]["on"]) for it in players) == 1
    together(players, lambda it: it.send(right={"grip": 0}, frames=20))
    join()
    until(players, "all three agree", agree)
    assert door(first)["position"] > 0.05


def test_two_carry_one_body_off_the_floor_and_everyone_agrees_where_it_lies(meet):
    players, join = meet('guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -0.75)))],')
    first, second = players

    def bones(player):
        return player.now["guards"][0]["bones"]

    def agree():
        ours = bones(first)
        return all(
            distance(ours[name], at) < 0.01 for it in players for name, at in bones(it).items()
        )

    assert take(first, vector(bones(first)["neck"]) + [0, 0, 0.12]) == "neck"
    until(players, "it is out", lambda: second.now["guards"][0]["state"] == "unconscious")
    together(players, lambda it: it.send(right={"grip": 0}, frames=120))
    until(players, "they agree where it fell", agree)
    fell = vector(bones(first)["pelvis"])

    def lift(player):
        end = vector(bones(player)["neck" if player is first else "foot_l"])
        assert take(player, end + [0, 0.1, 0]) == "body"
        move_hand(player, [end[0], 1.3, end[2]], frames=30)

    together(players, lift)
    together(players, lambda it: it.send(move=[1, 0], frames=90))
    heights = [bones(it)["pelvis"][1] for it in players]
    assert min(heights) > 0.3 and all(it.me["grips"]["right"]["on"] for it in players), heights
    together(players, lambda it: it.send(move=[0, 0], right={"grip": 0}, frames=120))
    join()
    until(players, "all three agree where it lies", agree)
    assert bones(players[2])["pelvis"][0] - fell[0] > 4


def test_what_one_breaks_or_moves_is_so_for_a_partner_and_a_newcomer(meet):
    things = '("jar", (at: Xyz(0.0, 0.0, -0.5))), ("can", (at: Xyz(0.9, 0.0, -0.5)))'
    players, join = meet(f'things: [{things}, ("mug", (at: Xyz(5.0, 0.0, 0.0)))],')

    def drop(player):
        take(player, vector(player.me["pos"]) + [0, 0.1, -0.5])
        move_hand(player, vector(player.me["pos"]) + [0, 2, -1])
        player.send(frames=9)
        player.send(right={"grip": 0}, frames=90)

    together(players, drop)
    join()
    until(players, "they agree", lambda: agree_on_items(players))
    left = {it["kind"]: it["pos"] for it in players[2].now["items"]}
    assert left.keys() == {"can", "mug"} and distance(left["can"], [0.9, 0, -0.5]) > 0.1


def test_one_lifts_the_other_by_the_hand(meet):
    players, _ = meet("", "(at: Xyz(0.0, 0.5, -2.4), size: Xyz(8.0, 1.0, 4.0))")
    helper, climber = players
    helper.send(move=[0, 1], held=["jump"], frames=14)
    helper.send(move=[0, 0], held=[], frames=30)
    assert helper.me["pos"][1] == pytest.approx(1, abs=0.01)
    meeting = vector([0.6, 1.6, -0.3])
    together(players, lambda it: move_hand(it, meeting))
    wait(players, 20)
    together(players, lambda it: take(it, meeting))
    wait(players, 20)
    together(players, lambda it: move_hand(it, meeting + [0, 0.6, 0]) if it is helper else None)
    until(players, "the climber is lifted", lambda: climber.me["pos"][1] > 0.5)
    assert helper.me["pos"][1] == pytest.approx(1, abs=0.01)


def test_a_partner_on_a_lift_is_drawn_on_its_floor_going_up_and_down(meet, link):
    lift = '(kind: "lift", spot: (at: Xyz(0.4, -0.11, 0.0)), name: "lift", follows: [On("go")])'
    button = '(kind: "button", spot: (at: Xyz(0.0, 1.3, -0.6)), name: "go", rides: "lift")'
    players, _ = meet(f"mechanisms: [{button}, {lift}],")
    heights, was_cut = [], False

    def ride(player):
        nonlocal was_cut
        if player is players[0]:
            handle = vector(player.now["mechanisms"][0]["handles"][0])
            move_hand(player, handle + [0, 0, 0.03])
            move_hand(player, handle + [0, 0, 0.3])
        for _ in range(45):
            player.send(frames=9)
            # The lift goes over two metres with no word of the other rider.
            if player is players[1] and not was_cut and player.me["pos"][1] > 0.3:
                link.cut(1, 2)
                was_cut = True
            heights.append((player.me["pos"][1], player.now["players"][0]["pos"][1]))

    for end in (4, 0):
        together(players, ride)
        assert [it.me["pos"][1] for it in players] == pytest.approx([end, end], abs=0.03)
    assert max(abs(mine - theirs) for mine, theirs in heights) < 0.05
