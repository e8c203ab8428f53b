"""Finding and joining a game on another machine."""

import re
import subprocess
import time

import pytest
from lab.network import PORT, Server
from lab.player import Player, until, until_all_meet
from lab.router import PUBLIC, Router


def assert_play_together(players):
    until_all_meet(players)
    players[0].send(held=["mark"])
    until(players, "all see the marker", lambda: all(it.now["markers"] for it in players))


def test_one_invite_serves_a_friend_with_only_ipv4_and_one_with_only_ipv6(new_computer):
    machine = new_computer(ipv6=True)
    server = Server(machine)
    said = server.log.read_text()
    assert f"192.168.7.{machine.number}:{PORT} or [fd07::{machine.number}]:{PORT}" in said
    assert "--map-port" in said
    friends = [new_computer(), new_computer(ipv4=False, ipv6=True)]
    assert_play_together([Player(it, "--join", server.invite) for it in friends])


@pytest.mark.parametrize("hours", [1, -1])
def test_clocks_may_be_an_hour_apart(new_computer, hours):
    server, skewed = Server(new_computer()), new_computer()
    # The wrapper would stay between us and the game, so this takes only its library.
    library = subprocess.check_output(
        ["faketime", "-m", "now", "printenv", "LD_PRELOAD"], text=True
    )
    skewed.prefix += ["env", f"LD_PRELOAD={library.strip()}", f"FAKETIME={hours:+}h"]
    skewed.prefix += ["FAKETIME_DONT_FAKE_MONOTONIC=1", "FAKETIME_FORCE_MONOTONIC_FIX=0"]
    their_time = int(subprocess.check_output([*skewed.prefix, "date", "+%s"]))
    assert their_time - time.time() == pytest.approx(hours * 3600, abs=60)
    assert_play_together([Player(it, "--join", server.invite) for it in (skewed, new_computer())])


def start_hosting(computer):
    host = Player(computer, "--name", "Ada")
    host.press("Host a game")
    until([host], "the game has started", lambda: host.now["co_op"])
    return host


def test_a_friend_picks_a_local_game_and_gets_in_only_if_the_host_lets_them(new_computer):
    host, friend = start_hosting(new_computer()), Player(new_computer(), "--name", "Ben")
    both = [host, friend]

    def ask(answer):
        friend.press("Find games")
        until(both, "the game is listed", lambda: friend.button("Join: Ada"))
        friend.press("Join: Ada")
        until(both, "the host is asked", lambda: host.reads("Ben, on your local network"))
        host.send(frames=30)
        assert not friend.send()["co_op"]
        hosts, friends = (re.findall(r"\d{3} \d{3}", it.now["panel"]["text"]) for it in both)
        assert hosts == friends and len(hosts) == 1
        host.press(answer)

    ask("Turn them away")
    until(both, "the friend is told", lambda: friend.reads("said no"))
    ask("Let them in")
    assert_play_together(both)
    assert any("Ben asks to join" in notice["text"] for notice in host.of_type("notice"))


def test_the_router_is_asked_only_once_the_host_agrees_and_the_port_closes_with_the_game(
    new_computer,
):
    with Router() as router:
        machine = new_computer()
        host = start_hosting(machine)
        host.press("Friends on the internet")
        host.send(frames=30)
        assert router.searches == 0
        host.press("Ask the router")
        until([host], "the port is open", lambda: host.reads(f"open, at {PUBLIC}:{PORT}"))
        ((action, fields),) = router.asked
        wanted = {
            "Protocol": "UDP",
            "ExternalPort": str(PORT),
            "InternalClient": f"192.168.7.{machine.number}",
        }
        assert action == "AddPortMapping" and wanted.items() <= fields.items()
        host.leave()
        assert router.asked[1][0] == "DeletePortMapping"


def test_a_server_that_maps_its_port_puts_the_routers_address_first_in_its_invite(new_computer):
    with Router():
        server = Server(new_computer(), "--map-port")
        assert f"connect to UDP {PUBLIC}:{PORT} or 192.168.7." in server.log.read_text()
        # A friend at home still gets in, by the second.
        assert Player(new_computer(), "--join", server.invite).now["co_op"]
        server.process.terminate()
        assert server.process.wait() == 0


def test_with_no_router_to_ask_the_host_is_told_what_else_to_do(new_computer):
    said = Server(new_computer(), "--map-port").log.read_text()
    assert "no router answered" in said and f"Forward UDP port {PORT}" in said
