"""Stages shots at each kind of surface, and the rope, for their pictures."""

from contact_sheet import Sheet
from rig.pose import vector
from rig.studio import Studio

WALLS = ["concrete", "steel", "glass", "leaves"]


def effects(studio: Studio) -> None:
    studio.set_up(give={"right": "smg"})
    for nth, name in enumerate(WALLS):
        mark = vector((5 * nth, 1.3, -2.8))
        studio.stand((5 * nth + 0.6, 0, -1), mark + [0.2, -0.3, 0])
        studio.wait(0.5)
        studio.shoot(mark.copy)
        studio.snap(f"{name}, struck")
        studio.wait(1)
        studio.snap(f"{name}, marked")
    studio.stand((21, 0, 0), (22, 9, -14))
    studio.wait(0.5)
    studio.keep("grapple")
    studio.wait(0.125)
    studio.snap("rope")


SHEETS = {"effects": Sheet(effects, "materials", (480, 360), 65, columns=3)}
