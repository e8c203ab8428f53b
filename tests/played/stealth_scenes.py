"""Light, security and the guards who come with it, for their pictures."""

from contact_sheet import Sheet
from guard_scenes import Actor
from rig.pose import vector
from rig.studio import EYES, Studio


def kinds(studio: Studio) -> None:
    guard = Actor(studio, "wild_shield_bearer", away=(0, 0, -14))
    guard.snap("shield, calm", "front", "right")
    studio.stand(guard.post + [0, 0, 12], guard.post)
    guard.until(activity="aiming")
    guard.snap("shield, aiming", "front", "right", "left")

    guard = Actor(studio, "wild_pursuer", away=(0, 0, -14))
    guard.snap("pursuer", "front", "right")
    studio.set_up(block={"pos": (guard.post + [0, 1.75, 13]).tolist(), "size": [30, 3.5, 14]})
    studio.wait(1)
    studio.stand(guard.post + [0, 3.5, 19], guard.post)
    studio.set_up(give={"right": "pistol"})
    studio.shoot(lambda: guard.post + [0, 50, 0])
    studio.until("it left the ground", lambda _: guard.now["pos"][1] > 0.3)
    for _ in range(4):
        at = vector(guard.now["pos"])
        studio.snap("climbing", at + [5, 1.5, -2], at + [0, 1, 0])
        studio.wait(0.125)

    feet = vector((-60, 0, 60))
    studio.set_up(courier=2)
    studio.direct(2, head=EYES.json(), setup={"place": feet.tolist()}, held=["cloak"])
    studio.wait(1)
    studio.snap("cloaked", feet + [1, 1.6, -3.5], feet + [0, 1.1, 0])


def dark(studio: Studio) -> None:
    studio.snap("the tools", (-2.5, 9.7, 114), (-6.5, 9.4, 116))
    studio.snap("the forecourt", (1, 1.7, 56), (-3, 1.2, 38))
    studio.snap("a beam", (1, 1.7, 38.5), (0, 1.4, 33))
    studio.snap("a lever", (3, 1.7, 18.5), (3.4, 1.4, 20.8))
    studio.snap("a camera", (-1, 1.7, 19), (-7.5, 2.8, 16.5))
    studio.snap("a panel", (-8.2, 1.7, -3.8), (-9.3, 1.4, -5.9))
    studio.snap("the servers", (2.2, 9.7, -14.2), (-10, 9, -14))
    studio.snap("the lobby", (12, 1.7, 17.5), (-3, 2, 0))
    watchman = next(it for it in studio.now["guards"] if it["torch"] and it["bones"])
    at = vector(watchman["pos"])
    studio.snap("a torch", at + [4, 2.2, 4], at + [0, 1, 0])

    lamp, place = vector((-16, 7.6, 13)), vector((-16, 4, 7.5))
    studio.snap("an office, lit", place + EYES.pos, (-15.5, 5, 19))
    studio.set_up(give={"right": "dart_gun"})
    studio.stand(place + [1, 0, 2], lamp)
    studio.shoot(lambda: lamp)
    studio.stand((0, 8, 112), lamp)
    studio.wait(0.5)
    studio.snap("its lamp darted", place + EYES.pos, (-15.5, 5, 19))

    studio.stand((0, 0, 35.2), (0, 1.7, 20))
    studio.wait(1)
    studio.snap("the alarm")


SHEETS = {"kinds": Sheet(kinds), "dark": Sheet(dark, "tower", (640, 400), 65, columns=3)}
