"""A second player in a process of its own, joined over UDP."""

import json
from collections.abc import Iterable

from .game import HZ, Game, Json, by_id
from .machine import Machine

# `drive` runs in real time once it has joined. This outlasts any test.
FRAMES_TO_STAY = 1800 * HZ


def join(machine: Machine, invite: str, by_way_of: Iterable[Json] = (), **controls: object) -> Game:
    """It holds these controls, which are fields of a `drive` line, and watches.

    Its head first goes through the poses `by_way_of`, so that its body gets round obstacles.
    """
    partner = Game(machine, "drive", "--join", invite, "--hz", str(HZ), name="partner")
    for head in by_way_of:
        partner.program.tell(json.dumps({"head": head}))
    partner.program.tell(json.dumps({"frames": FRAMES_TO_STAY, **controls}))
    return partner


def watch_fall(partner: Game, target: int) -> None:
    """It may have fallen and risen already: the server does not wait for a slow renderer."""

    def is_flat(snapshot: Json) -> bool:
        return bool(by_id(snapshot["targets"], target)["tilt"] > 80)

    if not any(map(is_flat, partner.frames)):
        partner.until("the target fell", is_flat)
