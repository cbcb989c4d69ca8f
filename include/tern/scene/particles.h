/// Particle emitters. An emitter is simulation data; its particles are the renderer's, and change no hash.
#ifndef TERN_SCENE_PARTICLES_H
#define TERN_SCENE_PARTICLES_H

#include <tern/scene/assets.h>
#include <tern/scene/transform.h>

enum {
    TERN_MAX_CURVE_KEYS = 8,
    TERN_MAX_PARTICLES = 1 << 20, ///< Of one emitter. It emits no more while so many live.
};

// A curve runs straight from key to key as `at` goes from 0, at birth, to 1. It ends before the first key that lies no
// later than the one before it.

TERN_STRUCT(TernColorKey, (float, at), (TernColor8, color));
TERN_STRUCT(TernSizeKey, (float, at), (float, size));

/// Where particles start. The sphere and box are filled; the disc and ring lie across Y.
TERN_ENUM(TernEmitterShape, TERN_EMIT_POINT, TERN_EMIT_SPHERE, TERN_EMIT_BOX, TERN_EMIT_DISC, TERN_EMIT_RING);

/// Emits squares that face the camera. Each draws its own value from every interval; a `max` below `min` is `min`.
/// The entity's transform applies to all but `gravity`. Particles outlive their emitter, and hide with it.
#define TERN_DEFAULTS_TernEmitter                                                                            \
    (.lifetime = {1, 1}, .extent = {1, 1, 1}, .direction = {0, 1, 0}, .size = {0.1f, 0.1f}, .brightness = 1, \
     .columns = 1, .rows = 1)
TERN_COMPONENT(TernEmitter, brings(TernTransform), //
               (float, rate),                      ///< Particles a second.
               (uint32_t, burst),                  ///< So many at once at age 0,
               (float, burst_interval),            ///< and again after each so many seconds, if above 0.
               (float, duration),                  ///< Above 0, it stops at this age.
               (double, age), ///< Seconds, which ticks count. Set 0 to restart, more to prewarm, less to wait.
               (TernInterval, lifetime),  ///< Seconds.
               (TernEmitterShape, shape), //
               (TernVec3, extent),        ///< The shape's width, height and depth.
               (TernVec3, direction),     ///< Zero is away from the shape's centre.
               (float, spread),           ///< The largest angle from `direction`, in radians. TERN_PI is all around.
               (TernInterval, speed),     ///< At birth, in metres a second.
               (float, inherit_velocity), ///< The share of the entity's own that is added to that.
               (TernVec3, gravity),       ///< An acceleration in the world's space. With drag it is also wind.
               (float, drag),             ///< Velocity falls by e to the power of -drag each second.
               (TernInterval, size),      ///< The width, in metres.
               (TernSizeKey, sizes, TERN_MAX_CURVE_KEYS),   ///< Multiplies that. Default 1.
               (TernColorKey, colors, TERN_MAX_CURVE_KEYS), ///< sRGB. Default: white that fades out.
               (float, brightness),                         ///< Multiplies the light. From about 2 it blooms.
               (TernInterval, angle),                       ///< At birth, in radians, counter-clockwise.
               (TernInterval, spin),                        ///< Radians a second, up to 100.
               (float, stretch), ///< Above 0, each trails back over so many seconds of its velocity, and does not spin.
               (float, softness),    ///< Above 0, they fade within so many metres of the surface behind. Needs `hdr`.
               (TernAsset, texture), ///< Default: a soft dot.
               (int, columns), (int, rows), ///< The texture's frames, which play once in a lifetime.
               (bool, additive),            ///< Adds light, as fire does. Otherwise they blend, sorted by depth.
               (bool, lit),                 ///< Takes the scene's light, as smoke does.
               (bool, local),               ///< Living particles move with the entity.
               (bool, despawn)); ///< The entity goes once it has stopped and its last particle has had its time.

#endif
