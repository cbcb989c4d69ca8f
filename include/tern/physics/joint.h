/// Joints, which hold two bodies together or one to the world.
#ifndef TERN_PHYSICS_JOINT_H
#define TERN_PHYSICS_JOINT_H

#include <tern/ecs.h>

/// Each says what its position is, which limits and motors act on. Angles lie within ±π.
TERN_ENUM(TernJointKind,
          TERN_JOINT_FIXED,     ///< None. Many in a row sag: make one body of several colliders instead.
          TERN_JOINT_HINGE,     ///< How far `body` has turned about the axis, counter-clockwise, since it was joined.
          TERN_JOINT_SLIDER,    ///< How far `body` has moved along the axis.
          TERN_JOINT_BALL,      ///< The angle by which the axis has swung. `min` is not used.
          TERN_JOINT_DISTANCE); ///< The distance between the anchors. Unless `limited`, it is limited to what it is.

/// Hinges and sliders have motors.
TERN_ENUM(TernMotor, TERN_MOTOR_OFF,
          TERN_MOTOR_VELOCITY,  ///< `motor_target` is the position's rate.
          TERN_MOTOR_POSITION); ///< `motor_target` is a position.

/// On any entity: `tern_spawn(w, (TernJoint, .kind = TERN_JOINT_HINGE, .body = door, .other = frame))`. It joins the
/// two as they stand when physics first sees it, and does nothing while either is dead or no part of a body.
#define TERN_DEFAULTS_TernJoint (.axis = {0, 1, 0})
TERN_COMPONENT(TernJoint,                       //
               (TernJointKind, kind),           //
               (TernEntity, body),              ///< Null for the joint's own entity.
               (TernEntity, other),             ///< Null for the world.
               (TernVec3, anchor),              ///< In the space of `body`, as a child's position is.
               (TernVec3, axis),                ///< Likewise.
               (TernVec3, other_anchor),        ///< In the space of `other`. Joining sets it, but for a distance joint.
               (TernQuat, other_rotation),      ///< Joining sets it. Make it zero to join again.
               (float, min), (float, max),      ///< The limits, if `limited`.
               (TernMotor, motor),              //
               (float, motor_target),           //
               (float, motor_strength),         ///< The most that it gives, in N or N·m. Zero is no limit.
               (float, break_force),            ///< In N. Zero never breaks.
               (float, break_torque),           ///< In N·m.
               (float, position),               ///< Each step writes this, and the load on the joint in the next two.
               (float, force), (float, torque), //
               (bool, limited),                 //
               (bool, collides),                ///< The two bodies collide with each other.
               (bool, broken));                 ///< It holds nothing.

/// The joint's load passed its limit, and it is `broken`.
TERN_EVENT(TernJointBreakEvent, (TernEntity, joint), (TernEntity, body), (TernEntity, other));

#endif
