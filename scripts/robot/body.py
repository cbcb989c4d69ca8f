"""The robot's skeleton and meshes, in metres."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from space import Vec, add, ease, unit

SIDES = (("L", 1.0), ("R", -1.0))
ANKLE, BONE = 0.11, 0.235  # The ankle's height, and the length of a thigh or a shin.

# Each joint's parent, and its place in the model at rest. None is turned.
JOINTS: dict[str, tuple[str | None, Vec]] = {
    "Hips": (None, (0, 0.61, 0)),
    "Spine": ("Hips", (0, 0.70, 0)),
    "Chest": ("Spine", (0, 0.82, 0)),
    "Head": ("Chest", (0, 1.02, 0)),
    "Antenna": ("Head", (0, 1.42, -0.02)),
    "Scarf": ("Chest", (0.09, 0.99, -0.11)),
    "ScarfTip": ("Scarf", (0.09, 0.99, -0.27)),
}
for _side, _x in SIDES:
    JOINTS |= {
        f"Arm{_side}": ("Chest", (0.235 * _x, 0.91, 0)),
        f"Forearm{_side}": (f"Arm{_side}", (0.235 * _x, 0.73, 0)),
        f"Hand{_side}": (f"Forearm{_side}", (0.235 * _x, 0.56, 0)),
        f"Thigh{_side}": ("Hips", (0.095 * _x, ANKLE + 2 * BONE, 0)),
        f"Shin{_side}": (f"Thigh{_side}", (0.095 * _x, ANKLE + BONE, 0)),
        f"Foot{_side}": (f"Shin{_side}", (0.095 * _x, ANKLE, 0)),
    }

MORPHS = ("Blink", "Smile")
SHELL, TEAL, RUBBER, GLASS, ORANGE = 0xF1EDE4, 0x2A9DB0, 0x3A4150, 0x0C1220, 0xF2652A
HEAD: Vec = (0, 1.225, 0.01)
HEAD_RADII: Vec = (0.275, 0.205, 0.225)
HEAD_POWER = 3.0

Weights = dict[str, float]
Binding = Callable[[Vec], Weights]


@dataclass
class Vertex:
    position: Vec
    normal: Vec
    colour: int
    weights: Weights
    morphed: tuple[Vec, ...] = ()  # Its position under each of MORPHS.


@dataclass
class Mesh:
    vertices: list[Vertex] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def add_grid(self, rows: list[list[Vertex]], closed: bool = True) -> None:
        """Seen from outside, the rows run downward and each runs to the right."""
        first, width = len(self.vertices), len(rows[0])
        self.vertices += [vertex for row in rows for vertex in row]
        for row in range(len(rows) - 1):
            for column in range(width if closed else width - 1):
                a, b = first + row * width + column, first + row * width + (column + 1) % width
                for corners in ((a, a + width, b + width), (a, b + width, b)):
                    if len({tuple(round(x, 6) for x in self.vertices[i].position) for i in corners}) == 3:
                        self.indices += corners


def rigid(joint: str) -> Binding:
    return lambda _: {joint: 1.0}


def bending(*joints: str, axis: int = 1, reach: float = 0.07) -> Binding:
    """Hands over to each joint in turn, within `reach` of it. The joints run toward minus `axis`."""

    def weigh(position: Vec) -> Weights:
        weights = {joints[0]: 1.0}
        for joint in joints[1:]:
            at = JOINTS[joint][1][axis]
            share = ease(at + reach, at - reach, position[axis])
            weights = {name: weight * (1 - share) for name, weight in weights.items()} | {joint: share}
        return weights

    return weigh


def torso(position: Vec) -> Weights:
    chest, spine = ease(0.72, 0.86, position[1]), ease(0.60, 0.72, position[1])
    return {"Chest": chest, "Spine": spine * (1 - chest), "Hips": (1 - spine) * (1 - chest)}


def signed_power(x: float, power: float) -> float:
    return math.copysign(abs(round(x, 12)) ** power, x)


def pebble_normal(offset: Vec, radii: Vec, power: float) -> Vec:
    x, y, z = (signed_power(offset[i] / radii[i], power - 1) / radii[i] for i in range(3))
    return unit((x, y, z))


def pebble(mesh: Mesh, centre: Vec, radii: Vec, colour: int, bind: Binding, power: float = 2, around: int = 10) -> None:
    """An ellipsoid, which a higher `power` makes boxier."""
    rings, rows = around * 2 // 3, []
    for ring in range(rings + 1):
        row = []
        for column in range(around):
            down, angle = math.pi * ring / rings, math.tau * column / around
            way = (math.sin(down) * math.sin(angle), math.cos(down), math.sin(down) * math.cos(angle))
            size = sum(abs(x) ** power for x in way) ** (1 / power)
            offset = (way[0] / size * radii[0], way[1] / size * radii[1], way[2] / size * radii[2])
            position = add(centre, offset)
            row.append(Vertex(position, pebble_normal(offset, radii, power), colour, bind(position)))
        rows.append(row)
    mesh.add_grid(rows)


Outline = list[tuple[float, float]]


def lathe(
    mesh: Mesh, axis: Vec, outline: Outline, colour: int, bind: Binding, around: int = 8, depth: float = 1
) -> None:
    """Turns (height, radius) pairs, from the top down, about an upright axis."""
    rows = []
    for i, (y, radius) in enumerate(outline):
        above, below = outline[max(i - 1, 0)], outline[min(i + 1, len(outline) - 1)]
        outward, upward = above[0] - below[0], below[1] - above[1]
        row = []
        for column in range(around):
            x, z = math.sin(math.tau * column / around), math.cos(math.tau * column / around)
            position = (axis[0] + x * radius, y, axis[2] + z * radius * depth)
            row.append(Vertex(position, unit((x * outward, upward, z * outward / depth)), colour, bind(position)))
        rows.append(row)
    mesh.add_grid(rows)


def hose(top: float, bottom: float, radius: float) -> Outline:
    return [(top + (bottom - top) * i / 8, radius) for i in range(9)]


def on_head(x: float, y: float, lift: float, colour: int) -> Vertex:
    """The point of the face that lies `x` and `y` from its middle."""
    left = 1 - abs(x / HEAD_RADII[0]) ** HEAD_POWER - abs(y / HEAD_RADII[1]) ** HEAD_POWER
    offset = (x, y, HEAD_RADII[2] * left ** (1 / HEAD_POWER))
    normal = pebble_normal(offset, HEAD_RADII, HEAD_POWER)
    return Vertex(add(add(HEAD, offset), normal, lift), normal, colour, {"Head": 1.0})


def add_visor(mesh: Mesh) -> None:
    rows = []
    for reach, lift in ((0, 0.005), (0.4, 0.005), (0.7, 0.005), (0.88, 0.005), (0.98, 0.005), (1.02, -0.008)):
        angles = [math.tau * column / 24 for column in range(24)]
        sizes = [reach / (abs(math.cos(a)) ** 3.4 + abs(math.sin(a)) ** 3.4) ** (1 / 3.4) for a in angles]
        rows.append(
            [
                on_head(0.212 * size * math.cos(a), 0.135 * size * math.sin(a) - 0.008, lift, GLASS)
                for a, size in zip(angles, sizes)
            ]
        )
    mesh.add_grid(rows)


def add_scarf(mesh: Mesh) -> None:
    coil = [(0.995 + 0.042 * math.cos(math.pi * i / 4), 0.105 + 0.048 * math.sin(math.pi * i / 4)) for i in range(6)]
    lathe(mesh, (0, 0, 0), coil, ORANGE, rigid("Chest"), 14, 0.92)
    bind, rows = bending("Scarf", "ScarfTip", axis=2, reach=0.1), []
    for z, width in ((-0.08, 0.02), (-0.15, 0.034), (-0.22, 0.046), (-0.29, 0.054), (-0.36, 0.05), (-0.45, 0.002)):
        row = []
        for column in range(6):
            x, y = math.cos(math.tau * column / 6), math.sin(math.tau * column / 6)
            position = (0.09 + x * width, 0.99 + y * min(width, 0.011), z)
            row.append(Vertex(position, unit((x * 0.4, y, 0)), ORANGE, bind(position)))
        rows.append(row)
    mesh.add_grid(rows)


def add_limbs(mesh: Mesh, side: str, x: float) -> None:
    arm, leg = (0.235 * x, 0.0, 0.0), (0.095 * x, 0.0, 0.0)
    hand, foot, forearm = rigid(f"Hand{side}"), rigid(f"Foot{side}"), rigid(f"Forearm{side}")
    pebble(mesh, (0.215 * x, 0.905, 0), (0.068, 0.066, 0.068), TEAL, rigid(f"Arm{side}"))
    lathe(mesh, arm, hose(0.89, 0.56, 0.031), RUBBER, bending(f"Arm{side}", f"Forearm{side}"))
    cuff = [(0.672, 0.03), (0.655, 0.044), (0.59, 0.055), (0.565, 0.052), (0.56, 0.02)]
    lathe(mesh, arm, cuff, SHELL, forearm, 10)
    pebble(mesh, (0.235 * x, 0.505, 0), (0.043, 0.066, 0.056), RUBBER, hand, 2.4, 9)
    pebble(mesh, (0.222 * x, 0.518, 0.055), (0.021, 0.026, 0.034), RUBBER, hand, 2, 6)
    lathe(mesh, leg, hose(0.58, 0.14, 0.04), RUBBER, bending(f"Thigh{side}", f"Shin{side}", reach=0.08))
    greave = [(0.275, 0.038), (0.258, 0.055), (0.16, 0.07), (0.125, 0.068), (0.11, 0.03)]
    lathe(mesh, leg, greave, SHELL, rigid(f"Shin{side}"), 10)
    pebble(mesh, (0.095 * x, 0.07, 0.035), (0.073, 0.062, 0.125), TEAL, foot, 2.6, 12)
    pebble(mesh, (0.095 * x, 0.02, 0.035), (0.078, 0.02, 0.13), RUBBER, foot, 3.2, 12)
    pebble(mesh, (0.27 * x, 1.22, 0), (0.036, 0.085, 0.085), TEAL, rigid("Head"), 2.4, 12)


def make_shell() -> Mesh:
    mesh = Mesh()
    pebble(mesh, HEAD, HEAD_RADII, SHELL, rigid("Head"), HEAD_POWER, 24)
    add_visor(mesh)
    lathe(mesh, (0, 0, -0.02), [(1.56, 0.007), (1.45, 0.01), (1.435, 0.03), (1.42, 0.04)], RUBBER, rigid("Antenna"), 6)
    chest = [(1.0, 0.06), (0.975, 0.13), (0.93, 0.175), (0.86, 0.192), (0.78, 0.188), (0.715, 0.17), (0.69, 0.15)]
    lathe(mesh, (0, 0, 0), chest, SHELL, torso, 16, 0.8)
    lathe(mesh, (0, 0, 0), [(0.70, 0.15), (0.655, 0.147)], RUBBER, torso, 16, 0.8)
    hips = [(0.668, 0.14), (0.655, 0.162), (0.6, 0.164), (0.55, 0.135), (0.52, 0.075), (0.512, 0.0)]
    lathe(mesh, (0, 0, 0), hips, TEAL, torso, 16, 0.8)
    pebble(mesh, (0, 0.835, 0.142), (0.055, 0.055, 0.02), RUBBER, torso, 2, 12)
    pebble(mesh, (0, 0.815, -0.165), (0.115, 0.11, 0.06), TEAL, rigid("Chest"), 3.5, 12)
    add_scarf(mesh)
    for side, x in SIDES:
        add_limbs(mesh, side, x)
    return mesh


# A mark on the visor: its half width, and the heights of its top and bottom at the ends and in the middle.
Glyph = tuple[float, float, float, float]


def add_glyph(mesh: Mesh, x: float, shapes: tuple[Glyph, Glyph, Glyph]) -> None:
    """`shapes` are at rest, and under each of MORPHS."""
    rows = []
    for edge in (2, 3):
        row = []
        for column in range(11):
            across, bulge = -math.cos(math.pi * column / 10), math.sin(math.pi * column / 10)
            rest, *morphed = (
                on_head(x + across * shape[0], shape[1] + (shape[edge] - shape[1]) * bulge, 0.009, 0xFFFFFF)
                for shape in shapes
            )
            rest.morphed = tuple(vertex.position for vertex in morphed)
            row.append(rest)
        rows.append(row)
    mesh.add_grid(rows, closed=False)


def make_lights() -> Mesh:
    mesh = Mesh()
    for _, x in SIDES:
        eye = ((0.034, 0.012, 0.064, -0.04), (0.042, 0.0, 0.005, -0.007), (0.044, -0.005, 0.055, 0.026))
        add_glyph(mesh, 0.092 * x, eye)
    mouth = (0.03, -0.068, -0.078, -0.088)
    add_glyph(mesh, 0, (mouth, mouth, (0.05, -0.056, -0.06, -0.106)))
    pebble(mesh, (0, 1.575, -0.02), (0.03, 0.03, 0.03), 0xFFFFFF, rigid("Antenna"), 2, 9)
    pebble(mesh, (0, 0.835, 0.154), (0.034, 0.034, 0.014), 0xFFFFFF, torso, 2, 12)
    return mesh
