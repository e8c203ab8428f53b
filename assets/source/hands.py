"""Puts the glove, its bones and its poses together in the grip frame, for either hand."""

from functools import cache

import numpy as np

import glove
import poses
from scene import Clip, Model, Node, placed
from skeleton import BONES, REST, Pose, bone_frames
from space import GRIP, IDENTITY, MIRROR, Array, inverse

# Each bone's parent, as an index into BONES. The wrist has none.
PARENTS = [None if b == "wrist" else 0 if b.endswith("1") else i - 1 for i, b in enumerate(BONES)]

_solve = cache(poses.solve)


def build(left: bool) -> Model:
    flip = MIRROR if left else IDENTITY

    def convert(frame: Array) -> Array:
        # Flipping on both sides mirrors a pose without giving it a negative scale.
        return np.asarray(flip @ inverse(GRIP) @ frame @ flip)

    def local(pose: Pose) -> list[Array]:
        frames = [convert(frame) for frame in bone_frames(pose)]
        return [f if up is None else inverse(frames[up]) @ f for f, up in zip(frames, PARENTS)]

    bones = [Node(name, convert(frame)) for name, frame in zip(BONES, bone_frames(REST))]
    for bone, parent in zip(bones, PARENTS):
        if parent is not None:
            bones[parent].children.append(bone)
    bones[0].children.append(Node("watch", convert(glove.WATCH)))
    skin = Node("glove", meshes=placed(glove.meshes(), flip @ inverse(GRIP)))
    clips = [
        Clip(name, {bone: list(track) for bone, track in zip(BONES, zip(*map(local, keys)))})
        for name, keys in _solve().items()
    ]
    return Model([Node("hand", children=[bones[0], skin])], BONES, clips)
