/// Rigid bodies, and the forces on them. Every vector is in world space.
#ifndef TERN_PHYSICS_BODY_H
#define TERN_PHYSICS_BODY_H

#include <tern/scene/transform.h>

TERN_ENUM(TernMotion,
          TERN_MOTION_DYNAMIC, ///< Moved by forces. Writing its transform teleports it.
          /// Moved by the game, and pushes dynamic bodies aside. It travels to wherever its transform was put, and in
          /// other ticks at its velocity.
          TERN_MOTION_KINEMATIC,
          TERN_MOTION_STATIC); ///< Writing its transform teleports it.

/// Bits of TernBody.locks.
enum {
    TERN_LOCK_X = 1,
    TERN_LOCK_Y = 2,
    TERN_LOCK_Z = 4,
    TERN_LOCK_TURN_X = 8,
    TERN_LOCK_TURN_Y = 16,
    TERN_LOCK_TURN_Z = 32,
    TERN_LOCK_TURNS = 56,
};

/// Makes one rigid thing of the entity's collider and those below it. Without any it is a 1 kg ball, a metre wide, that
/// touches nothing. Any field may be written at any time, which wakes it.
#define TERN_DEFAULTS_TernBody (.gravity_scale = 1, .angular_damping = 0.05f)
TERN_COMPONENT(TernBody, brings(TernTransform), //
               (TernMotion, motion),            //
               (TernVec3, velocity),            ///< Of its centre of mass; if kinematic, of its origin.
               (TernVec3, angular_velocity),    ///< Its axis, times radians a second.
               (TernVec3, force),               ///< At the centre of mass, for one step, which clears it. Add to it.
               (TernVec3, torque),              ///< Likewise.
               (TernVec3, gravity),             ///< Its own, in m/s², on top of the world's.
               (float, gravity_scale),          ///< Multiplies the world's.
               (float, damping),                ///< Speed falls by this share a second, compounded.
               (float, angular_damping),        //
               (uint8_t, locks),                ///< World axes that it cannot move along or turn about.
               (bool, continuous),              ///< Never passes through a thin thing, however fast. Costs more.
               (bool, gyroscopic),              ///< Keeps its angular momentum, so that a lopsided body tumbles.
               (bool, never_sleeps),            //
               (bool, asleep),                  ///< At rest, and free until something wakes it.
               (bool, teleport));               ///< A kinematic body jumps to its transform. The step clears it.

/// Acts on the body that `entity` is or belongs to, in the next step. A system declares `send(TernPush)` for this and
/// for the three functions below.
TERN_EVENT(TernPush, (TernEntity, entity), //
           (TernVec3, force),              ///< In N, for one step.
           (TernVec3, impulse),            ///< In N·s.
           (TernVec3, angular_impulse),    //
           (TernVec3, point),              ///< Where `force` and `impulse` act, if `at_point`.
           (bool, at_point));              ///< Otherwise they act at the centre of mass.

/// Each sends a TernPush, so a system declares `send(TernPush)`. Points are in the world.
TERN_API void tern_apply_impulse(TernWorld *world, TernEntity entity, TernVec3 impulse);
TERN_API void tern_apply_impulse_at(TernWorld *world, TernEntity entity, TernVec3 impulse, TernVec3 point);
TERN_API void tern_apply_force_at(TernWorld *world, TernEntity entity, TernVec3 force, TernVec3 point);

// What physics has worked out, for the body that an entity is or belongs to. Any system may ask, as with queries.

typedef struct TernBodyInfo {
    TernEntity entity; ///< The body's. Null if physics knows of none, and then the rest is zero.
    TernMotion motion;
    float mass;                          ///< Zero unless dynamic.
    TernVec3 center;                     ///< Of mass. Unless dynamic, the entity's origin.
    TernVec3 inertia[3];                 ///< The tensor's rows in kg·m², about `center` and in the body's own axes.
    TernVec3 velocity, angular_velocity; ///< For a kinematic body, what it moved at in the last step.
} TernBodyInfo;

TERN_API TernBodyInfo tern_body_info(const TernWorld *world, TernEntity entity);
/// The velocity of the body's material at a point.
TERN_API TernVec3 tern_body_velocity_at(const TernWorld *world, TernEntity entity, TernVec3 point);

#endif
