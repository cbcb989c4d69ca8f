/// Colliders: the shapes that things bump into.
#ifndef TERN_PHYSICS_COLLIDER_H
#define TERN_PHYSICS_COLLIDER_H

#include <tern/scene/assets.h>
#include <tern/scene/transform.h>

/// Shapes are centred on the origin with their axis along Y. At the default sizes they fit TERN_CUBE and its kin.
TERN_ENUM(TernShape,
          /// Physics replaces this by what fits the collider's `asset`, or else the entity's TernModel: the same stock
          /// shape, a hull for any other model on a dynamic body, or else a mesh. With neither it is a box.
          TERN_SHAPE_AUTO,
          TERN_SHAPE_BOX,      ///< `size`.
          TERN_SHAPE_SPHERE,   ///< `radius`.
          TERN_SHAPE_CAPSULE,  ///< `radius` and `length`.
          TERN_SHAPE_CYLINDER, ///< `radius` and `length`.
          TERN_SHAPE_HULL,     ///< The convex hull of `points`, or else of `asset`.
          TERN_SHAPE_HULLS,    ///< A convex hull for each node of `asset`: a hollow thing that can move.
          TERN_SHAPE_MESH,     ///< The triangles of `indices`, or else of `asset`. Not for dynamic bodies or sensors.
          TERN_SHAPE_HEIGHTS); ///< A grid of `heights`, `size` across. Not for dynamic bodies or sensors.

/// A collider belongs to the nearest TernBody at or above its entity, and is static if there is none. It follows every
/// scale, mirroring and shear above it. One that is not valid is logged as an error and left out until it is mended.
/// A body has the layers and masks of all its colliders together.
#define TERN_DEFAULTS_TernCollider                                                                                \
    (.size = {1, 1, 1}, .radius = 0.5f, .length = 1, .rotation = {0, 0, 0, 1}, .density = 1000, .friction = 0.5f, \
     .layers = 1, .mask = TERN_ALL_LAYERS)
TERN_COMPONENT(TernCollider, brings(TernTransform), //
               (TernShape, shape),                  //
               (TernVec3, size),                    ///< From side to side. Its y multiplies `heights`.
               (float, radius),                     //
               (float, length),                     ///< Of the straight part, so without a capsule's caps.
               (TernVec3, offset),                  ///< Where the shape is in the entity's space.
               (TernQuat, rotation),                //
               (float, density),                    ///< In kg/m³.
               (float, mass),                       ///< In kg. Above zero, it replaces `density`.
               (float, friction),                   ///< A contact has the geometric mean of its two.
               (float, bounce),                     ///< The share of speed kept, 0 to 1. A contact has the larger.
               (uint32_t, layers),                  ///< A bit for each layer that it is in.
               (uint32_t, mask),                    ///< Two collide if each has a layer in the other's mask.
               (uint32_t, columns),                 ///< How many of `heights` make a row.
               (bool, sensor),                      ///< Stops nothing, and sends TernSensorEvent.
               (bool, seamless),                    ///< A mesh is a tile: nothing catches on its edges. Heights are.
               (TernAsset, asset),                  ///< The default scene of a model, at rest.
               (TernString, nodes),                 ///< Only nodes whose names begin so, and all below them.
               list(TernVec3, points),              //
               list(uint32_t, indices),             ///< Into `points`: three for each triangle of a mesh.
               list(float, heights));               ///< Rows along +X, one after another along +Z.

#endif
