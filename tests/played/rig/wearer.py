"""Someone wearing the headset, who sees the trace and acts through OpenXR alone."""

from numpy.typing import ArrayLike

from .game import Game, Json, by_id, first_item, held
from .headset import Eye, Headset
from .pose import Pose, distance, vector
from .remote import Controller

# The frame under way may have read its input already.
FRAMES_TO_ARRIVE = 2
# Down the swapchain, through the compositor, and onto the screen.
FRAMES_TO_SHOW = 3
# Degrees. Its simulated controllers have one pose for both grip and aim.
MONADO_AIM_PITCH = 0
# Metres and degrees in a frame, below which a thing has come to rest.
STILL = (1e-4, 0.01)


class Wearer:
    """Poses given to it are in the world. It holds a gun in its right hand."""

    def __init__(self, headset: Headset, game: Game, aim_pitch: float | None = None) -> None:
        """`aim_pitch` is a `Layer`'s. Without one, the aim pose is Monado's own."""
        self.headset, self.game = headset, game
        self.left, self.right = headset.left, headset.right
        self.aim = Pose.at().turned(pitch=MONADO_AIM_PITCH if aim_pitch is None else aim_pitch)

        def is_tracked(now: Json) -> bool:
            head = Pose.of(now["player"]["origin"]) @ headset.head
            return distance(now["player"]["head"]["pos"], head.pos) < 1e-3

        game.until("the head was tracked", is_tracked, frames=10_000)
        headset.fill_screen()

    @property
    def head(self) -> Pose:
        return Pose.of(self.game.now["player"]["head"])

    def in_room(self, pose: Pose) -> Pose:
        return Pose.of(self.game.now["player"]["origin"]).inverse() @ pose

    def act(self) -> Json:
        """Sends the state of the head and the controllers, and waits for the game to have it."""
        self.headset.send()
        return self.game.wait(FRAMES_TO_ARRIVE)

    def tap(self, hand: Controller, control: str, value: object = True) -> None:
        rest = getattr(hand, control)
        for each in (value, rest):
            setattr(hand, control, each)
            self.act()

    def look_from(self, head: Pose) -> None:
        self.headset.head = self.in_room(head)

    def look_at(self, point: ArrayLike) -> None:
        self.look_from(self.head.facing(point))

    def reach(self, hand: Controller, pose: Pose) -> Json:
        hand.pose = self.in_room(pose)
        return self.act()

    def place(self, hand: Controller, socket: Pose) -> Json:
        """So that the socket of what it holds is there."""
        return self.reach(hand, self.hand_for(socket))

    def grab(self, hand: Controller, socket: Pose) -> Json:
        self.place(hand, socket)
        hand.squeeze = 1.0
        return self.act()

    def let_go(self, hand: Controller) -> Json:
        hand.squeeze = 0.0
        return self.act()

    def pick_up(self, kind: str) -> int:
        gun = first_item(self.game.now, kind)
        self.grab(self.right, Pose.at(0, 0.05, 0) @ Pose.of(gun["sockets"]["grip"]))
        self.game.until(
            f"it held the {kind}", lambda now: now["player"]["right"]["holding"] == gun["id"]
        )
        return int(gun["id"])

    def socket(self, name: str) -> Pose:
        return Pose.of(held(self.game.now)["sockets"][name])

    def hand_for(self, socket: Pose) -> Pose:
        """The grip pose of a controller that holds a socket there."""
        return socket.turned(pitch=-68) @ self.aim.inverse()

    def hold_gun(self, socket: str, at: Pose) -> None:
        """Brings that socket of the gun there, and the left hand too if it is on the foregrip."""
        now = self.game.now
        sockets = {name: Pose.of(pose) for name, pose in held(now)["sockets"].items()}
        move = at @ sockets[socket].inverse()
        if now["player"]["left"]["socket"] == "foregrip":
            self.left.pose = self.in_room(self.hand_for(move @ sockets["foregrip"]))
        self.place(self.right, move @ sockets["grip"])
        self.steady()

    def steady(self) -> None:
        """Waits for the gun to stop easing or recoiling."""
        gun = self.game.now["player"]["right"]["holding"]

        def is_still(_: Json) -> bool:
            frames = self.game.frames
            a, b = (Pose.of(by_id(each["items"], gun)) for each in frames[-2:])
            return distance(a.pos, b.pos) < STILL[0] and a.degrees_from(b) < STILL[1]

        self.game.until("the gun was still", is_still)

    def aim_at(self, point: ArrayLike, muzzle: ArrayLike) -> None:
        self.hold_gun("muzzle", Pose.at(*vector(muzzle)).facing(point))

    def fire(self) -> Json:
        return self.game.causes("shot", lambda: self.tap(self.right, "trigger", 1.0))

    def see(self) -> tuple[Eye, Eye]:
        self.act()
        self.game.wait(FRAMES_TO_SHOW)
        return self.headset.eyes(self.head)
