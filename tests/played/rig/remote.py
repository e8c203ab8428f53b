"""The packet of Monado's remote driver, version 3, as its `r_interface.h` lays it out."""

from ctypes import Structure, c_bool, c_char, c_float, c_uint32
from dataclasses import dataclass

from .pose import Pose

# An orientation, then a position.
_Pose = c_float * 7


@dataclass
class Controller:
    """It is an Index controller, unless a `Layer` says otherwise. The pose is the grip's."""

    pose: Pose
    trigger: float = 0.0
    squeeze: float = 0.0
    stick: tuple[float, float] = (0.0, 0.0)
    stick_click: bool = False
    a: bool = False
    b: bool = False
    active: bool = True


class _Controller(Structure):
    _fields_ = (
        ("pose", _Pose),
        ("velocities", c_float * 6),
        ("hand_curl", c_float * 5),
        ("trigger_value", c_float),
        ("squeeze_value", c_float),
        ("squeeze_force", c_float),
        ("thumbstick", c_float * 2),
        ("trackpad", c_float * 3),
        ("hand_tracking_active", c_bool),
        ("active", c_bool),
        ("system", c_bool * 2),
        ("a_click", c_bool),
        ("a_touch", c_bool),
        ("b_click", c_bool),
        ("b_touch", c_bool),
        ("trigger_buttons", c_bool * 2),
        ("thumbstick_click", c_bool),
        ("other_buttons", c_bool * 5),
    )


class _View(Structure):
    _fields_ = (("fov", c_float * 4), ("pose", _Pose), ("padding", c_uint32))


class _Packet(Structure):
    _fields_ = (
        ("header", c_char * 8),
        ("views", _View * 2),
        ("center", _Pose),
        ("per_view_data_valid", c_bool),
        ("left", _Controller),
        ("right", _Controller),
    )


def packet(head: Pose, left: Controller, right: Controller) -> bytes:
    hands = {"left": _controller(left), "right": _controller(right)}
    return bytes(_Packet(header=b"mndrmt3", center=_pose(head), **hands))


def _pose(pose: Pose) -> tuple[float, ...]:
    return (*pose.rot, *pose.pos)


def _controller(hand: Controller) -> _Controller:
    return _Controller(
        pose=_pose(hand.pose),
        trigger_value=hand.trigger,
        squeeze_value=hand.squeeze,
        thumbstick=hand.stick,
        thumbstick_click=hand.stick_click,
        active=hand.active,
        a_click=hand.a,
        b_click=hand.b,
    )
