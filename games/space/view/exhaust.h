// Flames and smoke, as the systems that gather them hand them to the painter.
#ifndef SPACE_EXHAUST_H
#define SPACE_EXHAUST_H

#include "painter.h"

enum {
    SPACE_MAX_FLAMES = 256,
    SPACE_MAX_PUFFS = 2048, ///< A new one takes the place of the oldest.
};

typedef enum SpaceFlameKind {
    SPACE_FLAME_ENGINE,
    SPACE_FLAME_GAS,    ///< Of an RCS nozzle.
    SPACE_FLAME_PLASMA, ///< Around a craft that comes in fast.
} SpaceFlameKind;

/// In the world, as this frame draws it. It is also an instance of flame.vert.glsl.
typedef struct SpaceFlame {
    TernVec3 start;
    float radius;
    TernVec3 way; ///< That it streams.
    float power;  ///< From 0 to 1.
    float vacuum; ///< From 0, at sea level, to 1.
    float kind, seed;
    float length; ///< In radii.
} SpaceFlame;

typedef struct SpaceFlameList {
    SpaceFlame items[SPACE_MAX_FLAMES];
    size_t count;
    TernVec4 glow; ///< Where the engines' light comes from, and its intensity.
} SpaceFlameList;

TERN_RESOURCE(SpaceFlames, presentation, opaque(SpaceFlameList, list));

/// A ball of smoke, dust, spray or fire. Its path is a formula in its body's surface space, so it stays with the air
/// however the frame moves.
typedef struct SpacePuff {
    TernDVec3 position, velocity;
    TernVec3 pull; ///< An acceleration.
    float drag;    ///< Its velocity falls by e to the power of -drag each second.
    int64_t born;
    uint32_t body, serial;
    float life;     ///< In seconds.
    float fade_in;  ///< Likewise.
    TernVec2 radii; ///< At birth and at death.
    TernVec3 albedo;
    float opacity;
    float heat; ///< At 1 it is born as white-hot fire, and cools over its first third.
} SpacePuff;

/// An instance of puff.vert.glsl.
typedef struct SpaceBlot {
    TernVec3 position; ///< From the eye.
    float radius;
    TernVec3 albedo; ///< Or the light of a halo.
    float opacity;   ///< 0 for a halo.
    float heat, seed, age;
    float height; ///< Over the ground.
} SpaceBlot;

typedef struct SpaceSmokeStore {
    SpacePuff puffs[SPACE_MAX_PUFFS];
    uint32_t made;
    TernRandom random;
    SpaceBlot blots[SPACE_MAX_PUFFS + 2 * SPACE_MAX_FLAMES]; ///< Room for the painter to sort in.
} SpaceSmokeStore;

void space_smoke_free(void *resource);
TERN_RESOURCE(SpaceSmoke, presentation, destroy(space_smoke_free), opaque(SpaceSmokeStore *, store));

/// How long an engine's flame is, in radii of its nozzle.
float space_flame_length(float power, float vacuum);
/// From 0, in air of sea level's density, to 1 in none.
float space_vacuum(float air);

void space_paint_exhaust(const SpacePaints *paints, const TernScenePassView *pass, const SpaceAirBlock *air);

#endif
