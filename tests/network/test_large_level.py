"""The largest levels that the game accepts, over the bad link."""

import base64
import random
import re
import threading
import time

import pytest
from lab.network import Server
from lab.player import Player, until, until_all_meet

LARGEST = 4 << 20
START = """(version: 1, start: (at: Xyz(0.0, 0.0, 0.0)), lost_below: Altitude(-9.0),
blocks: [(at: Xyz(0.0, -0.5, 0.0), size: Xyz(60.0, 1.0, 60.0))], trim: ["""


def full_of_trim() -> str:
    rng, text = random.Random(1), [START]
    for _ in range(LARGEST // 66):
        x, y, z = (rng.uniform(100, 900) for _ in range(3))
        text.append(f"(at: Xyz({x:.3f}, {y:.3f}, {z:.3f}), size: Xyz(1.0, 2.0, 1.0)),\n")
    return "".join(text) + "])"


def full_of_noise() -> str:
    """It hardly compresses."""
    noise = base64.b85encode(random.Random(1).randbytes(LARGEST)).decode()
    return f"{START}]) // {noise}"[:LARGEST]


def serve(here, link, tmp_path, text: str, *options) -> Server:
    assert 4_000_000 < len(text) <= LARGEST
    (levels := tmp_path / "mod/levels").mkdir(parents=True)
    (levels / "hideout.ron").write_text(text)
    return Server(here, *link.ARGUMENTS, "--assets", levels.parent, *options)


@pytest.mark.parametrize("text", [full_of_trim, full_of_noise])
def test_it_is_joined_and_progress_is_shown(here, link, tmp_path, text):
    server, start = serve(here, link, tmp_path, text()), time.monotonic()
    player = Player(here, "--join", server.invite)
    seconds = time.monotonic() - start
    received = sum(count for (_, way, _), count in link.take_traffic().items() if way == "down")
    print(f"\n{text.__name__}: joined in {seconds:.1f} s, with {received / 1e6:.2f} MB received")
    until_all_meet([player])
    shown = [int(it) for it in re.findall(r"Receiving the level: (\d+)%", player.log.read_text())]
    assert shown == sorted(shown) and len(shown) >= 8
    assert received < (2e6 if text is full_of_trim else 6e6)


@pytest.mark.long
def test_it_may_take_over_a_minute_on_a_link_that_keeps_dropping_out(here, link, tmp_path):
    server, start = serve(here, link, tmp_path, full_of_noise()), time.monotonic()

    def drop_out() -> None:
        time.sleep(3)
        for _ in range(9):
            link.cut(0, 6)
            time.sleep(7)

    (cutting := threading.Thread(target=drop_out)).start()
    player = Player(here, "--join", server.invite)
    assert time.monotonic() - start > 62
    cutting.join()
    until_all_meet([player])


def test_everyone_goes_on_to_it_from_another_level(here, link, tmp_path):
    server = serve(here, link, tmp_path, full_of_noise(), "--level", "flat")
    players = [Player(here, "--join", server.invite) for _ in range(3)]
    until_all_meet(players)
    players[0].press("Back to the hideout")
    for percent in 10, 50, 80:
        until(
            players,
            f"all had {percent}%",
            lambda least=percent: all((it.now["download"] or 0) >= least for it in players),
        )
    until(players, "all arrive", lambda: all(it.now["level"] == "hideout" for it in players))
    until_all_meet(players)
    assert all(it.now["co_op"] and it.now["download"] is None for it in players)
