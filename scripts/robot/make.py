"""Writes the project's robot: python3 scripts/robot/make.py examples/robot.glb"""

import json
import struct
import sys
from collections.abc import Sequence
from pathlib import Path

from body import JOINTS, MORPHS, Mesh, Weights, make_lights, make_shell
from clips import CLIPS, Clip
from space import IDENTITY, Vec, add

Json = dict[str, object]
NAMES = list(JOINTS)
FACE_NODE = len(NAMES) + 1
VERTICES, INDICES = 34962, 34963


class Buffer:
    def __init__(self) -> None:
        self.bytes = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []
        self.known: dict[tuple[bytes, str], int] = {}

    def add(self, rows: Sequence[Sequence[float]], code: str = "f", target: int = 0, **more: object) -> int:
        """Returns the accessor. Equal arrays share one."""
        width = len(rows[0])
        # Rounding keeps the last bits of the C library's sines out of the file.
        numbers = [round(x, 6) + 0.0 if code == "f" else x for row in rows for x in row]
        data = struct.pack(f"<{len(numbers)}{code}", *numbers)
        shape = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[width]
        if (data, shape) not in self.known:
            self.known[data, shape] = len(self.accessors)
            view: Json = {"buffer": 0, "byteOffset": len(self.bytes), "byteLength": len(data)}
            self.views.append(view | ({"target": target} if target else {}))
            self.bytes += data + bytes(-len(data) % 4)
            kind = {"B": 5121, "H": 5123, "f": 5126}[code]
            self.accessors.append(
                {"bufferView": len(self.views) - 1, "componentType": kind, "count": len(rows), "type": shape} | more
            )
        return self.known[data, shape]

    def add_bounded(self, rows: Sequence[Sequence[float]], target: int = 0) -> int:
        columns = [[round(x, 6) + 0.0 for x in column] for column in zip(*rows)]
        return self.add(rows, target=target, min=[min(c) for c in columns], max=[max(c) for c in columns])


def linear_bytes(colour: int) -> list[int]:
    channels = [(colour >> shift & 255) / 255 for shift in (16, 8, 0)]
    return [round(255 * (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4)) for c in channels] + [255]


def influences(weights: Weights) -> tuple[list[int], list[int]]:
    """Four joints, and weights that add up to 255."""
    shares = sorted(((round(255 * weight), NAMES.index(name)) for name, weight in weights.items()), reverse=True)
    shares = ([share for share in shares if share[0]] + [(0, 0)] * 4)[:4]
    others = [share for share, _ in shares[1:]]
    return [joint for _, joint in shares], [255 - sum(others), *others]


def primitive(buffer: Buffer, mesh: Mesh, material: int) -> Json:
    bound = [influences(v.weights) for v in mesh.vertices]
    attributes = {
        "POSITION": buffer.add_bounded([v.position for v in mesh.vertices], VERTICES),
        "NORMAL": buffer.add([v.normal for v in mesh.vertices], target=VERTICES),
        "COLOR_0": buffer.add([linear_bytes(v.colour) for v in mesh.vertices], "B", VERTICES, normalized=True),
        "JOINTS_0": buffer.add([joints for joints, _ in bound], "B", VERTICES),
        "WEIGHTS_0": buffer.add([weights for _, weights in bound], "B", VERTICES, normalized=True),
    }
    indices = buffer.add([(i,) for i in mesh.indices], "H", INDICES)
    return {"attributes": attributes, "indices": indices, "material": material}


def morph_targets(buffer: Buffer, mesh: Mesh) -> list[Json]:
    targets: list[Json] = []
    for morph in range(len(MORPHS)):
        shifts = [add(v.morphed[morph] if v.morphed else v.position, v.position, -1) for v in mesh.vertices]
        targets.append({"POSITION": buffer.add_bounded(shifts, VERTICES)})
    return targets


def animation(buffer: Buffer, clip: Clip) -> Json:
    poses = [clip.pose(key / clip.keys) for key in range(clip.keys + 1)]
    times = buffer.add_bounded([(clip.seconds * key / clip.keys,) for key in range(clip.keys + 1)])
    curves: list[tuple[int, str, Sequence[Sequence[float]]]] = [
        (0, "translation", [add(JOINTS["Hips"][1], pose.shift) for pose in poses]),
        (FACE_NODE, "weights", [(weight,) for pose in poses for weight in (pose.blink, pose.smile)]),
    ]
    for node, name in enumerate(NAMES):
        if name in poses[0].turns:
            curves.append((node, "rotation", [pose.turns.get(name, IDENTITY) for pose in poses]))
    result: Json = {
        "name": clip.name,
        "samplers": [{"input": times, "output": buffer.add(values)} for _, _, values in curves],
        "channels": [
            {"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(curves)
        ],
    }
    marks = [{"name": name, "time": round(phase * clip.seconds, 6)} for phase, name in clip.marks.items()]
    return result | ({"extras": {"marks": marks}} if marks else {})


def joint_node(name: str) -> Json:
    parent, place = JOINTS[name]
    origin: Vec = JOINTS[parent][1] if parent else (0, 0, 0)
    node: Json = {"name": name, "translation": [round(x, 6) for x in add(place, origin, -1)]}
    children = [i for i, other in enumerate(NAMES) if JOINTS[other][0] == name]
    return node | ({"children": children} if children else {})


def document(buffer: Buffer) -> Json:
    lights = make_lights()
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in JOINTS.values()]
    return {
        "asset": {"version": "2.0", "generator": "Tern's scripts/robot"},
        "extensionsUsed": ["KHR_materials_emissive_strength"],
        "scene": 0,
        "scenes": [{"name": "Robot", "nodes": [0, FACE_NODE - 1, FACE_NODE]}],
        "nodes": [
            *(joint_node(name) for name in NAMES),
            {"name": "Shell", "mesh": 0, "skin": 0},
            {"name": "Lights", "mesh": 1, "skin": 0},
        ],
        "skins": [{"joints": list(range(len(NAMES))), "inverseBindMatrices": buffer.add(binds)}],
        "materials": [
            {"name": "Shell", "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.38}},
            {
                "name": "Lights",
                "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0},
                "emissiveFactor": [0.15, 0.8, 1],
                "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
            },
        ],
        "meshes": [
            {"name": "Shell", "primitives": [primitive(buffer, make_shell(), 0)]},
            {
                "name": "Lights",
                "primitives": [primitive(buffer, lights, 1) | {"targets": morph_targets(buffer, lights)}],
                "extras": {"targetNames": MORPHS},
            },
        ],
        "animations": [animation(buffer, clip) for clip in CLIPS],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.bytes)}],
    }


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    buffer = Buffer()
    text = json.dumps(document(buffer), separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer.bytes), b"BIN") + buffer.bytes
    )
    Path(sys.argv[1]).write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


if __name__ == "__main__":
    main()
