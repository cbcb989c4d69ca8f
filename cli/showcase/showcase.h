// The showcase: an island with a lighthouse at dusk, made from code and two small models.
#ifndef TERN_CLI_SHOWCASE_H
#define TERN_CLI_SHOWCASE_H

#include <tern/tern.h>

extern const TernFeature showcase_feature, showcase_view_feature;

// Its parts. Each spawns its entities and adds its systems.
bool showcase_add_land(TernApp *app);
bool showcase_add_buildings(TernApp *app);
bool showcase_add_harbour(TernApp *app);
bool showcase_add_life(TernApp *app);

// The height of the ground above the sea.
float showcase_height(float x, float z);

static inline TernVec3 showcase_ground(float x, float z)
{
    return tern_vec3(x, showcase_height(x, z), z);
}

// Where things stand, as x and z.
#define SHOWCASE_LIGHTHOUSE -6.0f, -3.0f
#define SHOWCASE_COTTAGE 3.2f, -2.6f
#define SHOWCASE_FIRE -2.6f, 6.6f
#define SHOWCASE_PIER 5.2f, 6.0f

enum {
    LAYER_MIRRORED = 1, // What the sea reflects.
    LAYER_ABOVE = 2,    // The sea itself, and what is too small to matter in it.
};

#endif
