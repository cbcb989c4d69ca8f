// What a craft is made of: the components that a part's prefab holds. Units are SI.
//
// A craft is an entity whose children are its parts, and its nose points along its +Y. A part's colliders, models and
// machines are on the part's entity or anywhere below it.
#ifndef SPACE_PARTS_H
#define SPACE_PARTS_H

#include <tern/scene.h>

#define SPACE_G0 9.80665 ///< What turns seconds of specific impulse into a speed.

TERN_ENUM(SpaceMounting,
          SPACE_MOUNT_STACK, ///< End to end along Y, with its origin in its middle.
          SPACE_MOUNT_SIDE); ///< Its origin is on the other part's skin, and its +X points away from that.

#define TERN_DEFAULTS_SpacePart (.dry_mass = 100, .height = 1, .radius = 0.5f, .toughness = 8)
TERN_COMPONENT(SpacePart, brings(TernTransform), //
               (char, title, 32), (float, dry_mass), (float, height), (float, radius), (SpaceMounting, mounting),
               /// Its drag coefficient times its area, nose first. Of the parts on the craft's axis only the largest
               /// counts, since it shelters the rest.
               (float, drag_area), //
               (float, toughness), ///< It is destroyed when it hits something faster than so many m/s.
               // Assembling a craft sets these two.
               (TernEntity, mount), ///< The part that it is welded to. The first part has none.
               (uint32_t, stage));  ///< From 1: the press of the key that sets it off. With 0 none does.

/// A machine's connection: the number of one of its craft's links. Wiring sets these, and prefabs leave them out.
TERN_STRUCT(SpacePort, (uint32_t, link));

/// On the part's own entity. It feeds the thrusters of every part that it reaches without crossing a decoupler.
TERN_COMPONENT(SpaceTank, (float, capacity), (double, fuel), ///< Assembling fills it.
               (SpacePort, draw), (SpacePort, level));

/// Pushes along the entity's +Y, at its origin, which is the mouth of its nozzle. It is an engine's or an RCS nozzle.
#define TERN_DEFAULTS_SpaceThruster (.thrust = 1000, .isp = 300, .radius = 0.1f)
TERN_COMPONENT(SpaceThruster, brings(TernTransform), (float, thrust), (float, isp), //
               (float, radius),                                                     ///< Of the mouth.
               (float, output),        ///< The share of `thrust` that it gives in this tick.
               (TernVec3, deflection), ///< What a gimbal adds to its direction, in the craft's space.
               (SpacePort, valve), (SpacePort, share));

/// Makes a thruster follow the throttle once its stage has lit it.
TERN_COMPONENT(SpaceEngine, brings(SpaceThruster), (float, gimbal), ///< How far it swivels, in radians.
               (bool, lit));
/// Makes a thruster turn and shift the craft.
TERN_TAG(SpaceRcs, brings(SpaceThruster));

/// Takes the pilot's commands and holds the attitude. A craft without one is debris.
TERN_COMPONENT(SpaceHelm, (float, torque)); ///< Of its reaction wheels.

// The rest are on the part's own entity.

/// Its stage cuts it from its `mount`, so it leaves with all that hangs on it.
TERN_COMPONENT(SpaceDecoupler, (float, impulse), (bool, fired));

/// Its stage arms it, and it opens once the air is thick and slow enough.
TERN_COMPONENT(SpaceParachute, (float, drag_area), (bool, armed), //
               (float, open),                                     ///< From 0 to 1.
               (TernVec3, trail));                                ///< The way that it streams, in the world.

/// A flat plate in the part's XY plane, which resists the air that crosses it.
TERN_COMPONENT(SpaceFin, (float, area), (TernVec3, center));

#endif
