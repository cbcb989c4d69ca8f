"""Vectors and rotations. Y is up, the robot faces +Z, and its left is +X."""

import math

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]

IDENTITY: Quat = (0.0, 0.0, 0.0, 1.0)


def add(a: Vec, b: Vec, scale: float = 1.0) -> Vec:
    return (a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale)


def unit(v: Vec) -> Vec:
    length = math.hypot(*v)
    return (v[0] / length, v[1] / length, v[2] / length)


def times(*rotations: Quat) -> Quat:
    """The last rotation first."""
    x, y, z, w = IDENTITY
    for a, b, c, d in rotations:
        x, y, z, w = (
            w * a + x * d + y * c - z * b,
            w * b - x * c + y * d + z * a,
            w * c + x * b - y * a + z * d,
            w * d - x * a - y * b - z * c,
        )
    return (x, y, z, w)


def inverse(q: Quat) -> Quat:
    return (-q[0], -q[1], -q[2], q[3])


def rotate(q: Quat, v: Vec) -> Vec:
    return times(q, (*v, 0.0), inverse(q))[:3]


def turn(x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Quat:
    """Radians about X, then Z, then Y."""
    return times(
        (0.0, math.sin(y / 2), 0.0, math.cos(y / 2)),
        (0.0, 0.0, math.sin(z / 2), math.cos(z / 2)),
        (math.sin(x / 2), 0.0, 0.0, math.cos(x / 2)),
    )


def ease(low: float, high: float, x: float) -> float:
    """From 0 at `low` to 1 at `high`, level at both."""
    t = min(max((x - low) / (high - low), 0.0), 1.0)
    return t * t * (3 - 2 * t)
