// The kinds of part that there are, and what the builder and the figures need to know of each.
#ifndef SPACE_KINDS_H
#define SPACE_KINDS_H

#include "../craft/parts.h"

#include <tern/physics/collider.h>

enum {
    SPACE_NAME_SIZE = 32,
    SPACE_MAX_KINDS = 512,
    SPACE_MAX_PART_ENTITIES = 256,
};

/// On a child of a decoupler: a model 1 m tall, which is stretched over the engine above or else left out.
TERN_TAG(SpaceShroud, brings(TernTransform));

TERN_ENUM(SpaceGroup, SPACE_GROUP_COMMAND, SPACE_GROUP_TANKS, SPACE_GROUP_ENGINES, SPACE_GROUP_STAGING,
          SPACE_GROUP_OTHER);

/// One entity of a part that came from glTF, in the part's space.
TERN_STRUCT(SpaceNode, (TernTransform, transform), (TernAsset, model), //
            (TernShape, shape),                                        ///< TERN_SHAPE_AUTO for no collider.
            (TernAsset, hull), (float, friction),                      //
            (SpaceThruster, thruster), (float, gimbal),                ///< No thruster if it has no thrust.
            (bool, rcs));

TERN_STRUCT(SpaceKind, (char, name, SPACE_NAME_SIZE), //
            (TernAsset, prefab),                      ///< Or else `nodes`.
            list(SpaceNode, nodes), (SpacePart, part), (SpaceGroup, group), (TernVec3, lower),
            (TernVec3, upper),                           ///< The box around its colliders.
            (float, top_radius), (float, bottom_radius), //
            (float, capacity),                           //
            (double, thrust), (double, flow),            ///< Of all its engines, in N and kg/s.
            (float, mouth),                              ///< The radius of its widest nozzle.
            (float, rcs_thrust), (uint32_t, nozzles),    ///< Of its strongest RCS nozzle; how many it has.
            (float, torque), (float, impulse), (float, canopy), (SpaceFin, fin), //
            (bool, helm), (bool, decoupler), (bool, own));                       ///< `own`: it is the player's.

/// Sorted by group. It never changes once the app has started.
TERN_RESOURCE(SpaceCatalogue, service, list(SpaceKind, kinds), //
              (uint32_t, refused),                             ///< How many files and parts were bad.
              (TernString, complaint));                        ///< Why the first was.

typedef struct SpaceKinds {
    const SpaceKind *items;
    size_t count;
} SpaceKinds;

/// Any system may ask.
SpaceKinds space_kinds(const TernWorld *world);
/// In any letter case. Null if there is none. `name` need not end in a zero if it fills SPACE_NAME_SIZE bytes.
const SpaceKind *space_kind_named(SpaceKinds kinds, const char *name);
/// Whether a stage does anything to it.
bool space_kind_is_staged(const SpaceKind *kind);
/// How far its skin is from its axis, `height` above its origin.
float space_kind_skin(const SpaceKind *kind, float height);

/// Spawns one as the last child of `parent`, with whatever its file says and no more.
TernEntity space_kind_spawn(TernWorld *world, const SpaceKind *kind, TernEntity parent, TernTransform at);
/// Fills in all but `name`, `prefab`, `nodes` and `own` from a spawned part. Returns false and sets tern_error(), with
/// the cause alone, if the part could not fly.
bool space_kind_measure(const TernWorld *world, TernEntity part, SpaceKind *kind);

/// Copies as many whole characters of UTF-8 as fit, and zeroes the rest. Returns whether all did.
bool space_copy_name(char to[SPACE_NAME_SIZE], const char *from);

#endif
