"""Brings guards into each state and reaction, for their pictures."""

from contact_sheet import Sheet
from rig.game import Json
from rig.pose import Pose, Vector, distance, vector
from rig.studio import EYES, Studio

# From a guard's feet, as it first faces +Z.
VIEWS = {
    "front": (1.3, 1.5, 3.8),
    "right": (-4.0, 1.5, 0.3),
    "left": (4.0, 1.5, 0.3),
    "above": (2.8, 3.4, 1.2),
    "far": (8.0, 1.7, 29.0),
}
SIDES = {"front": (0, 0, 3), "back": (0, 0, -3), "left": (3, 0, 0), "right": (-3, 0, 0)}
# Far enough that no guard hears or sees what befalls the last.
NEXT_SET = (120, 0, -10)
COVER, PANE = vector((-400, 0, -200)), vector((-100, 1.5, -300))


class Actor:
    """A guard who is put on a set of its own, with the player standing `away` from it."""

    def __init__(
        self,
        studio: Studio,
        kind: str = "patrol",
        away: tuple[float, float, float] = SIDES["front"],
        blind: bool = False,
        at: Vector | None = None,
    ) -> None:
        self.studio, self.nth = studio, len(studio.now["guards"])
        self.post = vector(NEXT_SET) * self.nth if at is None else at
        height = vector((0, 2.5 if "drone" in kind else 0, 0))
        studio.stand(self.post + away, self.post + [0, 1.3, 0])
        pos = (self.post + height).tolist()
        studio.set_up(guard={"kind": kind, "pos": pos, "yaw": 180, "blind": blind})
        studio.wait(1)

    @property
    def now(self) -> Json:
        guard: Json = self.studio.now["guards"][self.nth]
        return guard

    def until(self, **fields: object) -> None:
        self.studio.until(str(fields), lambda _: fields.items() <= self.now.items())

    def until_it_fires(self) -> None:
        def has_fired(now: Json) -> bool:
            return any(event["type"] == "guard_shot" for event in now["events"])

        self.studio.until("it fired", has_fired)

    def is_shot(self, bone: str) -> None:
        self.studio.shoot(lambda: vector(self.now["bones"].get(bone, self.now["pos"])))

    def snap(self, name: str, *views: str) -> None:
        for view in views:
            snap_guard(self.studio, self.nth, name, view)


def snap_guard(studio: Studio, nth: int, name: str, view: str) -> None:
    studio.get_ready()
    guard = studio.now["guards"][nth]
    middle = vector(guard["pos"])
    if guard["bones"]:
        x, _, z = guard["bones"]["pelvis"]
        middle = vector((x, 0.2 if view == "above" else 1.15, z))
    feet = Pose.at(middle[0], 0, middle[2]).turned(yaw=guard["heading"] - 180)
    if guard["state"] == "dead" and view != "above":
        # A body needs a wider picture.
        feet = feet @ Pose.at(*(vector(VIEWS[view]) * [0.2, 0, 0.2]))
    studio.snap(f"{name}, {view}", feet.point(VIEWS[view]), middle)


def states(studio: Studio) -> None:
    guard = Actor(studio, "wild_patrol", away=(0, 0, -14))
    guard.snap("calm", "front", "right", "far")
    for view in ("front", "right", "left"):
        snap_guard(studio, 0, "walking", view)
    studio.stand(guard.post + [0, 0, 14], guard.post)
    guard.until(state="suspicious")
    studio.wait(0.5)
    guard.snap("suspicious", "front", "right", "far")
    guard.until(activity="aiming")
    studio.wait(0.125)
    guard.snap("aiming", "front", "right", "far")
    guard.until_it_fires()
    guard.snap("firing", "right")
    guard.until_it_fires()
    guard.snap("firing", "front")
    guard.until_it_fires()
    guard.snap("firing", "far")
    guard.until(activity="reloading")
    studio.wait(0.3)
    guard.snap("reloading", "front")
    studio.wait(0.4)
    guard.snap("reloading", "left", "far")
    studio.stand(guard.post + [0, 0, 100], guard.post)
    guard.until(state="searching")
    studio.wait(1)
    guard.snap("searching", "front", "right", "far")

    # One who is shot by someone unseen calls it in.
    studio.set_up(give={"right": "pistol"})
    guard = Actor(studio, blind=True)
    guard.is_shot("chest")
    guard.until(activity="radioing")
    studio.wait(0.75)
    guard.snap("radio", "front", "left", "far")


def fight(studio: Studio) -> None:
    guard = Actor(studio, "wild_patrol", away=(0, 0, 14), at=COVER + [5, 0, -5])
    start = guard.now["pos"]
    guard.until(state="fighting")
    studio.until("it ran", lambda _: distance(guard.now["pos"], start) > 2.5)
    guard.snap("running", "front", "right", "left")
    guard.until(ducking=True)
    studio.wait(0.125)
    guard.snap("ducking", "right", "left", "above")

    marksman = Actor(studio, "wild_marksman", away=(0, 0, -20))
    marksman.snap("marksman", "front", "right", "far")
    studio.stand(marksman.post + [0, 0, 25], marksman.post + [0, 1.5, 0])
    marksman.until(state="suspicious")
    studio.snap("in its sight")
    marksman.until(activity="aiming")
    studio.wait(0.5)
    studio.snap("in its aim")
    marksman.snap("aiming", "left")


def drone(studio: Studio) -> None:
    guard = Actor(studio, "wild_drone", away=(0, 0, -12))
    guard.snap("calm", "front", "far")
    studio.stand(guard.post + [0, 0, 12], guard.post)
    guard.until(state="suspicious")
    guard.snap("suspicious", "front")
    guard.until(activity="aiming")
    guard.snap("aiming", "front", "far")
    guard.until_it_fires()
    guard.snap("firing", "right")
    studio.stand(guard.post + [0, 0, 100], guard.post)
    guard.until(state="searching")
    guard.snap("searching", "front", "far")

    studio.set_up(give={"right": "pistol"})
    guard = Actor(studio, "frail_drone", blind=True)
    guard.is_shot("hull")
    for _ in range(3):
        studio.wait(0.125)
        guard.snap("falling", "right")
    studio.wait(2)
    guard.snap("fallen", "above")


def reactions(studio: Studio) -> None:
    studio.set_up(give={"right": "pistol"})
    for side, bone, peak, views in [
        ("front", "chest", 0, ("right", "front")),
        ("back", "chest", 0, ("right", "front")),
        ("left", "head", 0, ("front", "right")),
        ("right", "head", 0, ("front", "right")),
        ("right", "elbow_r", 0, ("front", "right")),
        ("left", "elbow_l", 0, ("front", "left")),
        ("front", "foot_r", 0.25, ("front", "right", "left")),
    ]:
        guard = Actor(studio, "tough_patrol", away=SIDES[side], blind=True)
        guard.is_shot(bone)
        studio.wait(1 / 32 + peak)
        guard.snap(str(guard.now["reaction"]), *views)

    guard = Actor(studio, blind=True)
    studio.hold("mass")
    while studio.now["player"]["mass"] != "heavy":
        studio.wait(0.5)
        studio.hold("mass")
    studio.set_up(place=(guard.post + [0, 3, 3]).tolist(), velocity=[0, -18, 0])
    guard.until(reaction="stagger")
    studio.wait(0.125)
    guard.snap("stagger", "front", "right", "left")


def falls(studio: Studio) -> None:
    def follow(guard: Actor, name: str, view: str) -> None:
        for _ in range(4):
            guard.snap(name, view)
            studio.wait(0.125)
        studio.wait(3)
        guard.snap("at rest", view, "above")

    studio.set_up(give={"right": "pistol"})
    for side, bone, view in [
        ("front", "chest", "right"),
        ("back", "chest", "right"),
        ("left", "head", "front"),
    ]:
        guard = Actor(studio, "frail_patrol", away=SIDES[side], blind=True)
        guard.is_shot(bone)
        follow(guard, f"shot from the {side}", view)
    guard = Actor(studio, away=(0, 0, -1))
    studio.hold("strike")
    follow(guard, "taken down", "right")


def handled(studio: Studio) -> None:
    """By a second courier, who stands behind it."""
    guard = Actor(studio, away=(0, 0, -30), blind=True)
    feet = guard.post + [0, 0, -0.65]
    about = Pose.at(0, 0, 0).turned(yaw=180)
    studio.set_up(courier=2)
    hands = {
        "left": (about @ Pose.at(-0.25, 1, 0)).json(),
        "right": (about @ Pose.at(0.2, 1.2, -0.1)).json(),
    }
    studio.direct(2, head=(about @ EYES).json(), setup={"place": feet.tolist()}, **hands)
    studio.wait(0.5)

    def take(point: Vector) -> None:
        studio.direct(2, right={"pos": (point - feet).tolist(), "grip": 0})
        studio.wait(0.25)
        studio.direct(2, right={"grip": 1})

    take(vector(guard.now["bones"]["neck"]) + [0, 0.03, -0.12])
    studio.wait(0.75)
    guard.snap("held", "front", "right", "left")
    guard.until(state="unconscious")
    for _ in range(3):
        guard.snap("choked", "right")
        studio.wait(0.25)
    studio.wait(4)
    guard.snap("unconscious", "above")
    collar = vector(guard.now["bones"]["neck"])
    feet = collar * [1, 0, 1] + [0, 0, -0.4]
    studio.direct(2, setup={"place": feet.tolist()})
    take(collar + [0, 0.1, 0])
    for height in 0.4, 0.6, 0.8:
        studio.direct(2, right={"pos": [-0.2, height, 0.35]})
        studio.wait(0.25)
    studio.direct(2, move=[0, -1])
    studio.wait(2)
    guard.snap("dragged", "right", "left", "above")

    floor = guard.post + [20, 0, 0]
    studio.stand(floor + [0, 0, 1.6], floor)
    for kind in "bottle", "plant_pot":
        studio.set_up(prop={"kind": kind, "pos": (floor + [0, 2, 0]).tolist()})
        studio.wait(1.5)
        studio.snap(f"a broken {kind}")
        studio.wait(6)


def harm(studio: Studio) -> None:
    studio.set_up(give={"right": "pistol"})
    studio.stand(PANE + [1.5, -1.5, 4], PANE)
    studio.wait(1)
    studio.snap("glass")
    studio.shoot(lambda: PANE)
    for pause in (0.125, 0.25, 0.75):
        studio.wait(pause)
        studio.snap("shattered")

    guard = Actor(studio, away=(0, 0, 8))
    eyes = guard.post + [0, 1.7, 8]
    studio.until("it was hit", lambda now: now["player"]["health"] < 100)
    for name, way in {"ahead": (0, -1), "the left": (1, 0), "behind": (0, 1)}.items():
        studio.snap(f"stung from {name}", eyes, eyes + [way[0], 0, way[1]])
    studio.until("it was badly hurt", lambda now: now["player"]["health"] <= 30)
    studio.snap("badly hurt")


def yard(studio: Studio) -> None:
    studio.snap("the start")
    studio.snap("the way in", (-14.5, 1.7, -6), (0, 1.5, -30))
    studio.snap("the middle", (-1.5, 1.7, -27), (1, 2, -50))
    studio.snap("from above", (-6, 14, -4), (2, 0, -32))


def debug_view(studio: Studio) -> None:
    studio.hold("jump")
    studio.snap("from above", (0, 30, 6), (0, 0, -24))
    studio.snap("the way in", (-14.5, 1.7, -6), (0, 1.5, -30))


WIDE = (640, 360)
SHEETS = {
    "states": Sheet(states),
    "fight": Sheet(fight),
    "drone": Sheet(drone),
    "reactions": Sheet(reactions),
    "falls": Sheet(falls, size=(320, 320)),
    "handled": Sheet(handled, size=(320, 320), columns=7),
    "harm": Sheet(harm, size=(480, 270), field_of_view=65, columns=4),
    "yard": Sheet(yard, "yard", (960, 540), 65, columns=2),
    "debug-view": Sheet(debug_view, "yard", WIDE, 65, columns=2, flags=("--debug-view",)),
}
