// The built-in sky's colours. They are painted, not simulated: a palette for each of a few heights of the sun.
#ifndef TERN_RENDER_LIGHT_DAYLIGHT_H
#define TERN_RENDER_LIGHT_DAYLIGHT_H

#include <tern/core.h>

// daylight_at() in lighting.glsl reads the table. Its columns turn away from the sun, and its rows run down from the
// zenith, closer together near the horizon.
enum {
    DAYLIGHT_COLUMNS = 48,
    DAYLIGHT_ROWS = 65,
};

// Linear light, under a sun that stands toward -Z.
typedef struct Daylight {
    float sun_height; // The sine of its angle above the horizon.
    TernVec3 zenith, middle, horizon, sunward, glow;
    TernVec3 cloud_lit, cloud_shade, land, sea, disc;
    TernVec3 sunlight, moonlight; // What is left of a white sun's light. At most one of them is not black.
    float night;                  // From 0 to 1 as the stars come out.
} Daylight;

Daylight tern_daylight(float sun_height, float clouds, TernVec3 ground_color);
// Without the sun, the moon, stars or single clouds.
TernVec3 tern_daylight_toward(const Daylight *daylight, TernVec3 direction);
void tern_daylight_tabulate(const Daylight *daylight, TernColor table[DAYLIGHT_ROWS][DAYLIGHT_COLUMNS]);

enum {
    CLOUD_NOISE_SIDE = 256
};

// A tile of noise that wraps, around a mean of 128.
void tern_cloud_noise(uint8_t noise[CLOUD_NOISE_SIDE][CLOUD_NOISE_SIDE]);

#endif
