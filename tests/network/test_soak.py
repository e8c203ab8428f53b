"""Four players fight 32 guards over a bad link."""

import re
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from lab.network import Server
from lab.player import Player, agree_on_items, together, until, until_all_meet
from rig.pose import distance, vector

ASSETS = Path(__file__).parents[2] / "assets"
KINDS = ["patrol"] * 6 + ["marksman", "drone"]
# Everyone lasts longer, so that most of the run is a fight with most of the guards in it.
HARDIER = {
    "tuning/combat.ron": 25,
    "guards/patrol.ron": 20,
    "guards/marksman.ron": 20,
    "guards/drone.ron": 20,
}
# The bots spare this many guards, so that the fight never ends but by a return to the start.
SPARED = 26
MOST_KBITS = {"down": 128, "up": 48}


def write_level(path):
    def xyz(*parts):
        return "Xyz({:.2f}, {:.2f}, {:.2f})".format(*parts)

    guards, blocks = [], [f"(at: {xyz(0, -0.5, -20)}, size: {xyz(90, 1, 90)})"]
    for nth in range(32):
        kind, x, z = KINDS[nth % 8], (nth * 11 % 32 - 16) * 1.5, -16 - nth // 8 * 6
        y = 6 if kind == "drone" else 0
        post = f"(at: {xyz(x, y, z)}, yaw: Degrees(180.0))"
        guards.append(f'(kind: "{kind}", post: {post}, route: [{xyz(-x, y, z)}])')
        if nth % 3 == 0:
            blocks.append(f"(at: {xyz(x, 0.55, z + 3)}, size: {xyz(2, 1.1, 0.6)})")
    guns = [f'("rifle", (at: {xyz(x, 0.05, -1)}, roll: Degrees(90.0)))' for x in range(-2, 4)]
    path.write_text(
        f"""(version: 1, start: (at: {xyz(-1.5, 0, 0)}), lost_below: Altitude(-20.0),
        crates: [(at: {xyz(0, 0, 1)})], guns: [{",".join(guns)}],
        guards: [{",".join(guards)}], blocks: [{",".join(blocks)}])"""
    )


def write_assets(folder):
    for name, factor in HARDIER.items():
        text = (ASSETS / name).read_text()
        found = re.compile(r"health: HitPoints\(([\d.]+)\)").search(
            text, max(text.find("player: ("), 0)
        )
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(
            text[: found.start(1)] + str(float(found[1]) * factor) + text[found.end(1) :]
        )
    (folder / "tuning/autopilot.ron").write_text(f"(skirmish: (spared_guards: {SPARED}))")


def fight(player, seconds):
    """Lets its autopilot play. Returns how many guards were alive at each look."""
    end, alive = time.monotonic() + seconds, []
    # It does not stop halfway through a reload.
    while time.monotonic() < end or player.me["left"]["holding"]:
        now = player.send(autopilot=True, frames=4)
        alive.append(sum(guard["health"] > 0 for guard in now["guards"]))
    player.send(autopilot=False)
    return alive


def judge_shots(player):
    """Of their shots that hit a guard on their screen: how many counted, and how many should have.

    Events are in the server's order, so a guard that dies between a shot and the news of the
    shooter's next hit, or the end of the fight, was dead when that shot reached the server.
    """
    counted, waiting, missed = 0, [], 0
    for event in player.events:
        if event["type"] == "shot" and event.get("saw_hit"):
            waiting.append({**event, "is_excused": False})
        elif event["type"] == "killed":
            for shot in waiting:
                shot["is_excused"] |= shot["saw_hit"] == event["target"]
        elif event["type"] == "hit":
            for nth, shot in enumerate(waiting):
                aside = np.cross(vector(event["pos"]) - shot["from"], shot["dir"])
                if np.linalg.norm(aside) < 1e-3 and event["target"] == shot["saw_hit"]:
                    counted += 1
                    missed += sum(not earlier["is_excused"] for earlier in waiting[:nth])
                    del waiting[: nth + 1]
                    break
    return counted, counted + missed + sum(not shot["is_excused"] for shot in waiting)


def agree_on_guards(players):
    def is_same(a, b):
        return (
            a["health"] == b["health"]
            and a["state"] == b["state"]
            and distance(a["eyes"]["pos"], b["eyes"]["pos"]) < 0.5
        )

    first, *others = (player.now["guards"] for player in players)
    return len(first) == 32 and all(all(map(is_same, first, other)) for other in others)


def test_soak(here, link, tmp_path, request):
    level, assets = tmp_path / "arena.ron", tmp_path / "assets"
    write_level(level)
    write_assets(assets)
    server = Server(here, *link.ARGUMENTS, "--level", level, "--assets", assets)

    def join(nth):
        bot = ["--name", f"Bot {nth}", "--autopilot", "skirmish", "--seed", str(nth)]
        player = Player(here, "--join", server.invite, "--assets", assets, *bot)
        player.send(autopilot=False)
        return player

    players = [join(nth) for nth in range(4)]
    until_all_meet(players)
    seconds, alive = 60 * request.config.getoption("--minutes"), []
    link.take_traffic()
    together(players, lambda player: alive.extend(fight(player, seconds)))
    by_second = defaultdict(list)
    for (nth, way, _), count in sorted(link.take_traffic().items()):
        by_second[way, nth].append(count * 8 / 1000)

    assert all(player.now["co_op"] and len(player.now["players"]) == 3 for player in players)
    together(players, lambda player: player.send(frames=60))
    until(players, "all agree", lambda: agree_on_items(players) and agree_on_guards(players))
    counted, seen = np.sum([judge_shots(player) for player in players], axis=0)
    first = players[0]
    print(
        f"\nShots: {len(first.of_type('shot'))}, and {len(first.of_type('guard_shot'))} by guards"
    )
    print(f"Guards alive: {np.mean(alive):.1f} on average")
    print(f"Returns to the start: {len(first.of_type('retry'))}")
    print(f"Hits on the shooter's screen that counted: {counted} of {seen}, {counted / seen:.2%}")
    worst = {}
    for way in MOST_KBITS:
        rates = [by_second[way, nth] for nth in range(4)]
        worst[way] = max(np.convolve(each, np.ones(10) / 10, "valid").max() for each in rates)
        mean = max(map(np.mean, rates))
        print(f"kbit/s {way}: {mean:.1f} on average, {worst[way]:.1f} in the worst 10 s")
    assert seen >= 100 and counted / seen >= 0.99
    assert all(worst[way] <= most for way, most in MOST_KBITS.items())

    # Whoever joins is told the server's own count of every item, and of their own pouch.
    for nth, leaver in enumerate(list(players)):
        pouch, retries = leaver.me["reserve"], len(players[nth - 1].of_type("retry"))
        leaver.leave()
        players[nth] = join(nth)
        until_all_meet(players)
        until(
            players,
            "the server agrees too",
            lambda: agree_on_items(players) and agree_on_guards(players),
        )
        was_refilled = len(players[nth - 1].of_type("retry")) > retries or players[nth].of_type(
            "refill"
        )
        assert players[nth].me["reserve"] == pouch or was_refilled
