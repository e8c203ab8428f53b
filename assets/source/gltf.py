"""Writes a model as a .glb.

Blender's exporter is not used: its handling of scenes, bone axes and actions changes between
releases, and the game depends on exact node names and poses.
"""

import json
import struct
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from mathutils import Matrix

from palette import Finish, Material
from scene import Clip, Mesh, Model, Node, merged
from space import IDENTITY, Array, inverse

METRES = 0.001
COMPONENTS = {"<f4": 5126, "<u2": 5123, "<u4": 5125}
KINDS = {"JOINTS_0": "<u2", "COLOR_0": "<u2"}
SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963

Json = dict[str, Any]


def _steady(values: Array) -> Array:
    """Makes near-zeros zero.

    The last bits of a sum depend on the maths library and the processor. Narrowing to 32 bits
    hides that everywhere but round zero, where a float keeps 1e-17 and the sign of -0.
    """
    return np.where(np.abs(values) < 1e-9, 0, values)


def _quaternion(pose: Array) -> list[float]:
    w, x, y, z = Matrix(pose[:3, :3].tolist()).to_quaternion().normalized()
    return list(_steady(np.array([x, y, z, w])).tolist())


def _material(finish: Finish) -> Json:
    colour, metallic, roughness, glow = finish.value
    return {
        "name": finish.name.lower(),
        "alphaMode": "BLEND" if finish is Finish.GLASS else "OPAQUE",
        "emissiveFactor": [channel * glow for channel in colour],
        "pbrMetallicRoughness": {
            "baseColorFactor": [*colour, 0.12 if finish is Finish.GLASS else 1.0],
            "metallicFactor": metallic,
            "roughnessFactor": roughness,
        },
    }


class _Writer:
    def __init__(self) -> None:
        self.tables: dict[str, list[Json]] = defaultdict(list)
        self.binary = bytearray()
        self.nodes: dict[str, int] = {}

    def add(self, table: str, entry: Json) -> int:
        self.tables[table].append(entry)
        return len(self.tables[table]) - 1

    def accessor(self, values: Array, kind: str = "<f4", target: int | None = None) -> int:
        rows = _steady(values).astype(kind).reshape(len(values), -1)
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": rows.nbytes}
        if target:
            view["target"] = target
        self.binary += rows.tobytes() + bytes(-rows.nbytes % 4)
        entry = {
            "bufferView": self.add("bufferViews", view),
            "componentType": COMPONENTS[kind],
            "count": len(rows),
            "type": SHAPES[rows.shape[1]],
            "min": rows.min(axis=0).tolist(),
            "max": rows.max(axis=0).tolist(),
        }
        return self.add("accessors", entry)

    def primitive(self, parts: list[Mesh], pose: Array) -> Json:
        mesh, finish = merged(parts).at(inverse(pose)), parts[0].material.finish
        columns = {"POSITION": mesh.points * METRES, "NORMAL": mesh.normals}
        colours = np.concatenate([part.colours() for part in parts])
        if colours.min() < 1:
            # Eight bits would band in the darks, since these are linear.
            columns["COLOR_0"] = np.round(np.c_[colours, np.ones(len(colours))] * 0xFFFF)
        if mesh.uvs is not None:
            columns["TEXCOORD_0"] = mesh.uvs
        if mesh.weights is not None:
            joints = np.argsort(-mesh.weights.round(6), axis=1, kind="stable")[:, :4]
            weights = np.take_along_axis(mesh.weights, joints, axis=1).round(4)
            columns["JOINTS_0"] = np.where(weights > 0, joints, 0)
            columns["WEIGHTS_0"] = weights / weights.sum(axis=1, keepdims=True)
        material = _material(finish)
        if material not in self.tables["materials"]:
            self.add("materials", material)
        index_kind = "<u2" if len(mesh.points) < 0xFFFF else "<u4"
        attributes = {
            name: self.accessor(values, KINDS.get(name, "<f4"), VERTEX_BUFFER)
            for name, values in columns.items()
        }
        if "COLOR_0" in attributes:
            self.tables["accessors"][attributes["COLOR_0"]]["normalized"] = True
        return {
            "attributes": attributes,
            "indices": self.accessor(mesh.triangles.ravel(), index_kind, INDEX_BUFFER),
            "material": self.tables["materials"].index(material),
        }

    def node(self, node: Node, parent: Array) -> int:
        if node.name in self.nodes:
            raise ValueError(f"two nodes are named {node.name}")
        local = inverse(parent) @ node.pose
        entry: Json = {"name": node.name}
        if not np.allclose(local, IDENTITY):
            entry["translation"] = _steady((local[:3, 3] * METRES).round(7)).tolist()
            entry["rotation"] = _quaternion(local)
        self.nodes[node.name] = self.add("nodes", entry)
        ordered = sorted(node.meshes, key=lambda mesh: list(Material).index(mesh.material))
        groups = [[mesh for mesh in ordered if mesh.material.finish is each] for each in Finish]
        primitives = [self.primitive(group, node.pose) for group in groups if group]
        if primitives:
            mesh = {"name": f"{node.name}_mesh", "primitives": primitives}
            entry["mesh"] = self.add("meshes", mesh)
            if node.meshes[0].weights is not None:
                entry["skin"] = 0
        if node.children:
            entry["children"] = [self.node(child, node.pose) for child in node.children]
        return self.nodes[node.name]

    def skin(self, bones: list[Node]) -> None:
        binds = np.array([inverse(bone.pose) for bone in bones])
        binds[:, :3, 3] *= METRES
        entry = {
            "joints": [self.nodes[bone.name] for bone in bones],
            "inverseBindMatrices": self.accessor(binds.transpose(0, 2, 1)),
        }
        self.add("skins", entry)

    def clip(self, clip: Clip) -> None:
        samplers: list[Json] = []
        channels: list[Json] = []
        times = self.accessor(np.linspace(0, 1, len(next(iter(clip.keys.values())))))
        for bone, poses in clip.keys.items():
            rotations = np.array([_quaternion(pose) for pose in poses])
            rotations[rotations @ rotations[0] < 0] *= -1
            translations = np.array(poses)[:, :3, 3] * METRES
            for path, values in ("rotation", rotations), ("translation", translations):
                target = {"node": self.nodes[bone], "path": path}
                channels.append({"sampler": len(samplers), "target": target})
                samplers.append({"input": times, "output": self.accessor(values)})
        self.add("animations", {"name": clip.name, "samplers": samplers, "channels": channels})


def write(model: Model, path: Path) -> None:
    writer = _Writer()
    for root in model.scenes:
        writer.add("scenes", {"name": root.name, "nodes": [writer.node(root, IDENTITY)]})
    if model.bones:
        writer.skin([model.scenes[0].find(name) for name in model.bones])
    for clip in model.clips:
        writer.clip(clip)
    writer.add("buffers", {"byteLength": len(writer.binary)})
    document = {"asset": {"version": "2.0", "generator": "Parapet"}, "scene": 0, **writer.tables}
    text = json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(writer.binary), b"BIN") + writer.binary
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
