// What the tests of post effects, particles and debug lines share.
#ifndef TERN_TESTS_RENDER_EFFECTS_H
#define TERN_TESTS_RENDER_EFFECTS_H

#include "rig.h"

#define PIXEL (2.0f / SIDE)

// The float target with every pass off, to switch one on.
static inline TernRenderSettings *plain_settings(Rig *rig)
{
    tern_set_resource(rig->world, (TernRenderSettings, .quality = TERN_QUALITY_LOW, .hdr = TERN_ON, .offscreen = true));
    return tern_edit_resource(rig->world, TernRenderSettings);
}

static inline TernEntity unlit_box(Rig *rig, TernVec3 position, TernVec3 size, TernColor8 tint)
{
    return tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE, .tint = tint, .unlit = true),
                      (TernTransform, .position = position, .scale = size));
}

// The red light of the whole picture, in pixels of white, and where its middle lies as the rig's camera sees it.
typedef struct Glow {
    double sum, x, y;
} Glow;

static inline Glow glow_of(const Rig *rig)
{
    Glow glow = {0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double light = decode(rig->pixels[y][x].r);
            glow = (Glow){glow.sum + light, glow.x + light * (x + 0.5), glow.y + light * (y + 0.5)};
        }
    }
    return (Glow){glow.sum, glow.x / glow.sum * PIXEL - 1, 1 - glow.y / glow.sum * PIXEL};
}

#endif
