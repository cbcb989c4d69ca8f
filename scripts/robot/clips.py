"""The robot's clips. Each is a function of its phase, from 0 to 1, and ends as it begins."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from body import ANKLE, BONE, JOINTS, SIDES
from space import Quat, Vec, add, ease, inverse, rotate, times, turn


@dataclass
class Pose:
    shift: Vec = (0, 0, 0)  # Of the hips.
    turns: dict[str, Quat] = field(default_factory=dict)
    blink: float = 0
    smile: float = 0


@dataclass
class Clip:
    name: str
    seconds: float
    keys: int
    pose: Callable[[float], Pose]
    marks: dict[float, str] = field(default_factory=dict)  # By phase.


def wave(phase: float, lead: float = 0) -> float:
    return math.sin(math.tau * (phase + lead))


def plant(pose: Pose, side: str, forward: float = 0, lift: float = 0, pitch: float = 0) -> None:
    """Bends a leg to put its foot there. A pitched foot stands on its toe or its heel."""
    hips, joint = JOINTS["Hips"][1], JOINTS[f"Thigh{side}"][1]
    pivot = (0.0, -ANKLE, 0.13 if pitch > 0 else -0.06)
    ankle = add(add((joint[0] * 1.1, ANKLE + lift, forward), pivot), rotate(turn(pitch), pivot), -1)
    seen = rotate(inverse(pose.turns["Hips"]), add(ankle, add(hips, pose.shift), -1))
    x, y, z = add(seen, add(joint, hips, -1), -1)
    bend = math.acos(min(math.hypot(x, y, z) / (2 * BONE), 1))
    thigh, shin = turn(-math.atan2(z, math.hypot(x, y)) - bend, 0, math.atan2(x, -y)), turn(2 * bend)
    foot = times(inverse(times(pose.turns["Hips"], thigh, shin)), turn(pitch))
    pose.turns |= {f"Thigh{side}": thigh, f"Shin{side}": shin, f"Foot{side}": foot}


def standing(phase: float, sway: float) -> Pose:
    breath = wave(2 * phase)
    pose = Pose((sway * wave(phase), -0.016 + 0.006 * breath, 0))
    pose.turns = {
        "Hips": turn(0, 0, 1.5 * sway * wave(phase)),
        "Spine": turn(0, 0, -1.5 * sway * wave(phase)),
        "Chest": turn(-0.02 * breath),
        "Antenna": turn(0.08 * wave(2 * phase, -0.2), 0, 0.1 * wave(phase, -0.2)),
        "Scarf": turn(-0.35, -0.9 + 0.06 * wave(phase)),
        "ScarfTip": turn(-0.9 + 0.1 * wave(2 * phase, 0.3)),
    }
    for side, x in SIDES:
        pose.turns[f"Arm{side}"] = turn(0.06, 0, x * (0.16 + 0.025 * wave(2 * phase, -0.1)))
        pose.turns[f"Forearm{side}"] = turn(-0.3 - 0.05 * wave(2 * phase, -0.2))
        plant(pose, side)
    return pose


def idle(phase: float) -> Pose:
    pose = standing(phase, 0.015)
    look = ease(0.1, 0.22, phase) - 1.8 * ease(0.45, 0.6, phase) + 0.8 * ease(0.82, 0.95, phase)
    pose.turns["Head"] = turn(0.02 * wave(2 * phase, -0.1), 0.3 * look, -0.05 * look)
    pose.blink = max(0.0, 1 - abs(phase - 0.5) * 40)
    return pose


@dataclass
class Gait:
    speed: float  # Metres a second, at which its feet do not slide.
    seconds: float
    contact: float  # The part of the cycle for which a foot is down.
    lift: float
    crouch: float
    bounce: float  # Negative if it is lowest over the standing foot, as in a run.
    lean: float
    swing: float
    elbow: float
    wind: float

    def step(self, pose: Pose, side: str, phase: float) -> None:
        half = self.speed * self.seconds * self.contact / 2
        if phase < self.contact:
            t = phase / self.contact
            plant(pose, side, half * (1 - 2 * t), 0, 0.6 * ease(0.55, 1, t) - 0.3 * ease(0.25, 0, t))
        else:
            t = (phase - self.contact) / (1 - self.contact)
            forward = half * (2 * ease(0, 1, t) - 1) - 0.35 * self.lift * wave(t)
            pitch = 0.6 - 0.9 * ease(0.2, 0.95, t) + 2 * self.lift * math.sin(math.pi * t) * (1 - t)
            plant(pose, side, forward, self.lift * math.sin(math.pi * t**0.8), pitch)

    def pose(self, phase: float) -> Pose:
        over_foot, stride = wave(2 * phase, 0.25 - self.contact), wave(phase, 0.25)
        pose = Pose((0.012 * wave(phase), self.bounce * over_foot - self.crouch, 0))
        pose.turns = {
            "Hips": turn(self.lean / 2, -0.13 * stride, 0.035 * wave(phase)),
            "Spine": turn(self.lean / 2, 0.13 * stride, -0.035 * wave(phase)),
            "Chest": turn(0.02 * wave(2 * phase), 0.2 * self.swing * stride),
            "Head": turn(0.03 * wave(2 * phase, -0.15) - 0.7 * self.lean, -0.16 * self.swing * stride),
            "Antenna": turn(-0.3 * self.wind + 0.2 * wave(2 * phase, -0.3)),
            "Scarf": turn(-0.4 + 0.3 * self.wind + 0.15 * wave(2 * phase), -0.7 * (1 - self.wind) + 0.15 * wave(phase)),
            "ScarfTip": turn(-0.7 * (1 - self.wind) + 0.4 * wave(2 * phase, -0.25)),
        }
        for side, x in SIDES:
            pose.turns[f"Arm{side}"] = turn(0.1 + x * self.swing * stride, 0, 0.18 * x)
            pose.turns[f"Forearm{side}"] = turn(-self.elbow + 0.25 * x * wave(phase, 0.17))
            self.step(pose, side, (phase + (0 if x > 0 else 0.5)) % 1)
        return pose

    def travelling(self, phase: float) -> Pose:
        pose = self.pose(phase)
        pose.shift = add(pose.shift, (0, 0, self.speed * self.seconds * phase))
        return pose


def greet(phase: float) -> Pose:
    pose = standing(phase, 0.008)
    pose.turns |= {
        "Chest": turn(0, 0, -0.1),
        "Head": turn(-0.05, 0, -0.12 + 0.04 * wave(2 * phase, -0.2)),
        "ArmR": turn(-0.35, 0, -1.85 + 0.1 * wave(2 * phase, 0.1)),
        "ForearmR": turn(0, 0, -0.6 + 0.38 * wave(2 * phase)),
        "HandR": times(turn(0, 0, 0.3 * wave(2 * phase, -0.15)), turn(0, -1.5)),
    }
    pose.smile = 1
    return pose


def aim(phase: float) -> Pose:
    pose = standing(phase, 0.003)
    pose.turns |= {
        "Chest": turn(0, 0.35),
        "Head": turn(0.03, -0.35, 0.06),
        "ArmR": turn(-1.45, -0.35),
        "ForearmR": turn(-0.12),
        "ArmL": turn(0.35, 0, 0.3),
        "ForearmL": turn(-1.3),
    }
    pose.blink = 0.4
    return pose


def leap(phase: float) -> Pose:
    """In the air, with one knee up and the arms out. It holds for as long as the flight lasts."""
    flap = wave(phase)
    pose = Pose(smile=1)
    pose.turns = {
        "Hips": turn(0.08),
        "Chest": turn(-0.12),
        "Antenna": turn(-0.4 + 0.15 * flap),
        "Scarf": turn(0.1 + 0.15 * flap),
        "ScarfTip": turn(0.4 * wave(phase, -0.25)),
    }
    for side, x in SIDES:
        pose.turns[f"Arm{side}"] = turn(0.45 * x - 0.15, 0, x * (1.05 + 0.08 * flap))
        pose.turns[f"Forearm{side}"] = turn(-0.7)
        plant(pose, side, 0.17 * x - 0.03, 0.15 + 0.04 * x, 0.6 - 0.3 * x)
    return pose


WALK = Gait(1, 0.72, 0.55, lift=0.05, crouch=0.026, bounce=0.014, lean=0.06, swing=0.5, elbow=0.45, wind=0.3)
RUN = Gait(3, 0.52, 0.3, lift=0.17, crouch=0.04, bounce=-0.028, lean=0.26, swing=0.9, elbow=1.4, wind=1)
STEPS = {0.0: "step", 0.5: "step"}

CLIPS = [
    Clip("Idle", 4, 40, idle),
    Clip("Walk", WALK.seconds, 24, WALK.pose, STEPS),
    Clip("Run", RUN.seconds, 20, RUN.pose, STEPS),
    Clip("Wave", 1.2, 20, greet),
    Clip("Aim", 3, 8, aim),
    Clip("WalkForward", WALK.seconds, 24, WALK.travelling, STEPS),
    Clip("Jump", 0.5, 8, leap),
]
