"""The pages of the menu, as the left eye sees them on a walk through it from a first run."""

from rig.game import Game, cheaply
from rig.headset import Headset
from rig.machine import Machine
from rig.menu import choose, open_by_wrist
from rig.screen import Picture
from rig.wearer import Wearer

FIRST_RUN = ["I am standing", "Right", "Standard"]
WALK = [
    *("Settings", "Comfort...", "More", "Back", "Back", "Body", "More", "Back", "Back"),
    *("Guns", "Back", "Controls", "Buttons", "Jump", "Back", "Back", "Back", "Sound", "Back"),
    *("Sight", "Back", "Comfort presets", "Back", "Back", "Contracts", "Endless", "Back", "Back"),
    *("Play together", "Back", "Quit", "Back"),
]


def take(machine: Machine) -> list[tuple[str, Picture]]:
    machine.settings.unlink()
    wearer = Wearer(Headset(machine, percent=70), Game(machine, "--level", "flat", *cheaply(15)))
    pages: dict[str, Picture] = {}

    def look(_: str) -> None:
        panel = wearer.game.now["panel"]
        if (page := panel["title"] + panel["buttons"][1]["label"]) not in pages:
            pages[page] = wearer.see()[0].picture[220:600, 160:540]

    choose(wearer, *FIRST_RUN, look=look)
    open_by_wrist(wearer)
    choose(wearer, *WALK, look=look)
    return [("", picture) for picture in pages.values()]
