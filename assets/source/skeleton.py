"""The right hand's bones, laid out in the frame of a gun that it holds.

The fingers point along -Z, the thumb side is +Y and the back of the hand is +X. Each bone runs
along its own -Z and bends about its own Y.
"""

from dataclasses import dataclass

from space import Array, Point, move, rx, ry, rz

WRIST = move(19, 8, 80)


@dataclass(frozen=True)
class Digit:
    name: str
    root: tuple[float, float, float]
    lengths: tuple[float, float, float]
    # At the root, the two joints and the tip.
    radii: tuple[float, float, float, float]
    # Angles are the spread toward +Y, then the bend of each joint.
    rest: tuple[float, float, float, float]

    @property
    def bones(self) -> list[str]:
        return [f"{self.name}_{i}" for i in (1, 2, 3)]

    def frames(self, angles: Point) -> list[Array]:
        """The poses of the three bones, and of the centre of the rounded tip."""
        spread, first, second, third = angles
        if self.name == "thumb":
            # A thumb rolls to face the fingers as it swings across the palm.
            turn = ry(first) @ rx(spread) @ rz(78 + first)
        else:
            turn = rx(spread) @ ry(first)
        frames = [move(*self.root) @ turn]
        for size, bend in zip(self.lengths, (second, third, 0)):
            frames.append(frames[-1] @ move(z=-size) @ ry(bend))
        return frames


THUMB = Digit("thumb", (11, 23, 62), (47, 34, 21), (15, 12.3, 11, 9.6), (27, 27, 12, 12))
INDEX = Digit("index", (30, 29.5, -14), (43, 25, 16), (11.2, 9.8, 8.8, 8), (5, 24, 26, 14))
MIDDLE = Digit("middle", (31, 8.5, -13), (47, 29, 17), (11.2, 9.9, 8.9, 8.1), (-6, 24, 26, 14))
RING = Digit("ring", (29.5, -11, -4), (44, 27, 17), (10.6, 9.4, 8.5, 7.7), (-15, 24, 26, 14))
LITTLE = Digit("little", (26.5, -28, 8), (36, 21, 15), (9.8, 8.5, 7.7, 7.1), (-26, 24, 26, 14))
DIGITS = [THUMB, INDEX, MIDDLE, RING, LITTLE]
BONES = ["wrist", *(bone for digit in DIGITS for bone in digit.bones)]

Pose = dict[Digit, Point]
REST: Pose = {digit: digit.rest for digit in DIGITS}


def bone_frames(pose: Pose) -> list[Array]:
    """In the order of BONES."""
    return [WRIST, *(frame for digit in DIGITS for frame in digit.frames(pose[digit])[:3])]
