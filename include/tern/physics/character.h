/// Characters, which walk where they are told rather than where forces take them, and a camera to follow one.
#ifndef TERN_PHYSICS_CHARACTER_H
#define TERN_PHYSICS_CHARACTER_H

#include <tern/physics/body.h>
#include <tern/physics/collider.h>
#include <tern/scene/camera.h>

/// Labels. Both come after TERN_PHYSICS_STEP, in this order, and before "world_transforms".
#define TERN_CHARACTER_MOVE "character_move"
#define TERN_CAMERA_FOLLOW "camera_follow"

TERN_ENUM(TernFooting, TERN_FOOTING_AIR, TERN_FOOTING_GROUND,
          TERN_FOOTING_STEEP); ///< Sliding down what is steeper than `max_slope`.

/// What a character stands on or slides down. In the air, all but `velocity` is zero.
TERN_STRUCT(TernGround, (TernFooting, footing), //
            (TernEntity, body),                 ///< For a collider that has no body, its own entity.
            (TernEntity, collider),             //
            (TernVec3, normal),                 //
            (TernVec3, offset),                 ///< From the feet to where it touches.
            (TernVec3, velocity));              ///< Of the ground there. In the air, of the ground that it left.

/// A capsule with its feet at the entity's position, upright along the entity's +Y. The entity must have no parent.
/// Writing its transform teleports or turns it. Sizes are in metres, whatever its scale, but an uneven one widens or
/// narrows the capsule that others meet.
///
/// It makes the entity's TernBody kinematic and its TernCollider a capsule, which is how other bodies, sensors and
/// queries meet it. The body's `gravity` and `gravity_scale` and the collider's `mask` apply to it. One that is not
/// valid is logged as an error and stands still until it is mended.
#define TERN_DEFAULTS_TernCharacter                                                                                \
    (.radius = 0.3f, .height = 1.8f, .crouch_height = 1.1f, .step_height = 0.3f, .max_slope = TERN_DEGREES(45.0f), \
     .jump_height = 1.1f, .jump_grace = 0.1f, .acceleration = 40, .air_acceleration = 10, .mass = 80, .strength = 800)
TERN_COMPONENT(TernCharacter, brings(TernBody), brings(TernCollider), //
               (TernVec3, walk),          ///< The velocity that it wants over the ground, in world space.
               (bool, jump),              ///< Jumps if it can. The move clears it.
               (bool, crouch),            ///< It stands up again once there is room.
               (float, radius),           //
               (float, height),           ///< From its feet to its top: at least twice `radius`.
               (float, crouch_height),    ///< Likewise.
               (float, step_height),      ///< It walks up and down steps of up to this.
               (float, max_slope),        ///< The steepest that it stands on, in radians. Below a right angle.
               (float, jump_height),      //
               (float, jump_grace),       ///< It can still jump so many seconds after walking off an edge.
               (float, acceleration),     ///< Toward `walk`, in m/s².
               (float, air_acceleration), ///< The same in the air, where a `walk` of zero does not brake.
               (float, mass),             ///< Weighs on a dynamic body that it stands on.
               (float, strength),         ///< The most that it pushes a dynamic body with, in N.
               /// In world space, without the rise and fall of slopes that it walks on. Write it to launch it.
               (TernVec3, velocity), (TernGround, ground), ///< Each move writes this and the rest.
               (float, air_time),                          ///< Seconds since it stood on something.
               (bool, jumped),                             ///< It is in the air by a jump.
               (bool, crouching),                          //
               (bool, invalid));

/// Keeps a camera on a boom behind `target`, and shortens the boom at once where a collider is in the way. It writes
/// the camera's transform, which must have no parent, and leaves it alone while `target` is dead.
#define TERN_DEFAULTS_TernFollow                                                                           \
    (.offset = {0, 1.5f, 0}, .up = {0, 1, 0}, .pitch = -0.3f, .distance = 5, .radius = 0.2f, .lag = 0.08f, \
     .recovery = 0.3f, .mask = TERN_ALL_LAYERS)
TERN_COMPONENT(TernFollow, brings(TernCamera), //
               (TernEntity, target),           //
               (TernVec3, offset),             ///< From the target to the point looked at: right, up and back.
               (TernVec3, up),                 //
               (float, yaw),                   ///< At zero it looks along -Z; more turns it left.
               (float, pitch),                 ///< Above zero it looks up.
               (float, distance),              //
               (float, radius),                ///< The room kept around it. At least what its near plane needs.
               (float, lag),                   ///< Seconds in which it makes up 63% of the target's motion.
               (float, recovery),              ///< The same for the boom's growing back.
               (uint32_t, mask),               ///< The layers that it keeps out of.
               (bool, avoids_dynamic),         ///< Keeps out of dynamic bodies too.
               (float, boom),                  ///< Each tick writes the boom's length here.
               (bool, settled));               ///< Make it false to cut to the new place.

#endif
