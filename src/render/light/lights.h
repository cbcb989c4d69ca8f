// What the files of this folder share. docs/light.md describes the methods.
#ifndef TERN_RENDER_LIGHT_LIGHTS_H
#define TERN_RENDER_LIGHT_LIGHTS_H

#include "bins.h"
#include "cascades.h"
#include "render/core.h"

enum {
    MAX_LAMPS = 1024, // In one view.
    MAX_SHADOWED_LAMPS = 8,
};

// `Light` in lighting.glsl.
typedef struct LightBlock {
    TernVec4 to_sun, sun;
    TernVec4 sky, ground, up; // Flat ambient light.
    TernVec4 harmonics[9];
    TernVec4 sky_turn; // The cosine and sine of its rotation, and factors on it as a background and in reflections.
    TernVec4 fog_color;
    TernVec4 fog;            // Its density, its start, and 1 over the length of its even fade.
    TernVec4 fog_layer;      // 1 over its thickness, the eye's height above it, and the climb that leaves it behind.
    TernVec4 grid;           // The bins' columns, rows and slices, and how many lamps have shadows.
    TernVec4 slicing;        // As in Bins, then the size of a texel of the lamps' shadow maps.
    TernVec4 shadow_axes[3]; // The first w is the size of a texel, and the second the last cascade's index.
    TernVec4 cascades[MAX_CASCADES]; // The centre, and 1 over the side.
    float cascade_fades[MAX_CASCADES], cascade_ends[MAX_CASCADES];
} LightBlock;

// Light is linear, and places and unit directions are in the game's world.

typedef struct Sun {
    TernVec3 toward, light;
    float intensity; // 0 if there is none.
    float shadow_distance;
    bool shadows;
} Sun;

// A point or spot light.
typedef struct Lamp {
    TernEntity entity;
    TernVec3 position, light;
    float range;
    TernVec3 direction; // Zero for a point light.
    float inner_cosine, outer_cosine;
    bool shadows;
} Lamp;

typedef struct SeenLamp {
    const Lamp *lamp;
    BinSphere sphere;
    float distance; // From the eye, less its range.
    bool shows;     // Its light may fall inside the picture.
} SeenLamp;

// A row of `lamp_table` in lighting.glsl, in the view's space.
typedef struct LampTexels {
    TernVec4 place;          // With 1 over the range's square.
    TernVec4 light;          // With the first layer of its shadow maps.
    TernVec4 cone;           // Its dot product with (a direction, 1) runs from 0 at the outer angle to 1 at the inner.
    TernVec4 right, forward; // Of its shadow map, or zero if it has six; with the focal length and the near distance.
} LampTexels;

typedef struct Lamps {
    TERN_ARRAY(Lamp) list;
    TERN_ARRAY(SeenLamp) seen;
    TERN_ARRAY(BinSphere) spheres;
    TERN_ARRAY(LampTexels) texels;
    Bins bins;
    TernTexture table, lists;
    bool warned_of_too_many;
} Lamps;

typedef struct Lights {
    // As gathered for this frame.
    Sun sun;
    TernAmbient ambient;
    TernSky sky_settings;
    TernFog fog;
    Lamps lamps;

    struct Sky *sky;
} Lights;

// Any number as a factor on light.
static inline float brightness(float intensity)
{
    return intensity > 0 ? tern_min(intensity, 1e20f) : 0;
}

static inline TernVec3 linear_light(TernColor8 srgb, float intensity)
{
    const TernColor color = tern_color_to_linear(tern_color_unpack(srgb));
    return tern_vec3_scale(tern_vec3(color.r, color.g, color.b), brightness(intensity));
}

static inline TernVec4 padded(TernVec3 v, float w)
{
    return tern_vec4(v.x, v.y, v.z, w);
}

static inline TernVec3 unpadded(TernVec4 v)
{
    return tern_vec3(v.x, v.y, v.z);
}

static inline bool is_unset(TernColor8 color)
{
    return (color.r | color.g | color.b | color.a) == 0;
}

// gather.c.

bool tern_lights_add_gathering(TernApp *app);

// The rest fill their parts of the block and set the view's bits and inputs.

// sky.c.

struct Sky *tern_sky_create(void);
void tern_sky_free(Renderer *renderer);
// The scene's sun as it arrives through the sky, or the moon in its place.
Sun tern_sky_sun(Renderer *renderer);
// `ambient` is the factor on its light, or 0 if it does not light the view.
void tern_sky_prepare(Renderer *renderer, View *view, LightBlock *block, float ambient);

// sun_shadows.c. `depths` are those of what is lit.
void tern_sun_shadows_draw(Renderer *renderer, View *view, LightBlock *block, const Sun *sun, TernInterval depths);

// lamps.c.

void tern_lamps_prepare(Renderer *renderer, View *view, LightBlock *block);
void tern_lamps_free(Lamps *lamps);

// lamp_shadows.c. It completes the texels of the first `count` lamps that are seen.
void tern_lamp_shadows_draw(Renderer *renderer, View *view, LightBlock *block, size_t count);

#endif
