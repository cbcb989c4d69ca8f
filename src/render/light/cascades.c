#include "cascades.h"

#include <math.h>

enum {
    MARGIN_TEXELS = 6, // For the snapping, the filter and the offset along the normal.
    // How far shadows reach by default, in metres, and from a camera that is far from everything.
    LEAST_REACH = 128,
    REACH_PER_NEAREST = 16,
    OCTAVES = 5, // From the end of the first cascade to that of the last.
};

static float power_of_two_above(float x)
{
    int exponent = 0;
    const float share = frexpf(tern_clamp(x, 1e-12f, 1e15f), &exponent);
    return ldexpf(share == 0.5f ? 0.5f : 1, exponent);
}

// These two write the depths between cascades, and return how many cascades there are. What is in view changes with
// every step, so its range is rounded coarsely.

static int split_perspective(const CascadeDesc *desc, float *edges)
{
    const float usual = tern_max(LEAST_REACH, power_of_two_above(desc->nearest) * REACH_PER_NEAREST);
    const float back =
        tern_min(power_of_two_above(desc->farthest / (1 - CASCADE_BLEND)), desc->distance > 0 ? desc->distance : usual);
    if (!(back > desc->nearest)) {
        return 0;
    }
    // The edges follow from the last alone. Something that comes near adds a cascade, and leaves the others as they
    // are.
    const float step = OCTAVES / (float)TERN_MAX(desc->most - 1, 2);
    const int count = (int)tern_clamp(tern_ceil(tern_log2(back / desc->nearest) / step), 1, (float)desc->most);
    for (int i = 0; i <= count; i++) {
        edges[i] = count - i == desc->most ? 0 : back * tern_exp2(-step * (float)(count - i));
    }
    return count;
}

static int split_orthographic(const CascadeDesc *desc, float *edges)
{
    const float unit = power_of_two_above(tern_vec2_length(desc->half_size)) / 2;
    const float front = tern_floor(desc->nearest / unit) * unit;
    const float limit = desc->distance > 0 ? desc->distance - front : 64 * unit;
    const float span =
        tern_min(power_of_two_above(tern_max(desc->farthest - front, unit) / (1 - CASCADE_BLEND)), limit);
    if (!(span > 0)) {
        return 0;
    }
    const int count = TERN_MIN((int)tern_ceil(tern_min(span / unit, 64) / 2), desc->most);
    for (int i = 0; i <= count; i++) {
        edges[i] = front + span * (float)i / (float)count;
    }
    return count;
}

// In doubles, since the eye may be far more texels from the world's origin than a float can count.
static float snapped(TernVec3 axis, TernVec3 eye, TernVec3 center, double texel)
{
    const double base = (double)axis.x * eye.x + (double)axis.y * eye.y + (double)axis.z * eye.z;
    return (float)(floor((base + tern_vec3_dot(axis, center)) / texel + 0.5) * texel - base);
}

// Around the smallest ball that holds a slice of the frustum, which is the same whichever way the camera faces.
static Cascade enclose(const CascadeDesc *desc, const TernVec3 axes[3], float front, float back)
{
    const float corner = tern_vec2_length(desc->half_size), middle = (front + back) / 2;
    const float depth = desc->orthographic ? middle : tern_min(middle * (1 + corner * corner), back);
    const float radius = tern_vec2_length(tern_vec2(back - depth, desc->orthographic ? corner : corner * back));
    const float side = 2 * radius * (float)desc->texels / (float)(desc->texels - 2 * MARGIN_TEXELS);
    const TernVec3 center = tern_vec3_scale(desc->forward, depth);
    const double texel = (double)side / desc->texels;
    return (Cascade){{snapped(axes[0], desc->eye, center, texel), snapped(axes[1], desc->eye, center, texel),
                      snapped(axes[2], desc->eye, center, texel)},
                     side,
                     0,
                     back};
}

Cascades tern_cascades_fit(const CascadeDesc *desc)
{
    const TernVec3 along = tern_vec3_scale(desc->to_sun, -1);
    const TernVec3 up = tern_abs(along.y) < 0.9999f ? tern_vec3(0, 1, 0) : tern_vec3(0, 0, -1);
    const TernVec3 right = tern_vec3_normalize(tern_vec3_cross(along, up));
    Cascades cascades = {.axes = {right, tern_vec3_cross(along, right), along}};
    float edges[MAX_CASCADES + 1] = {0};
    cascades.count = desc->orthographic ? split_orthographic(desc, edges) : split_perspective(desc, edges);
    float front = edges[0];
    for (int i = 0; i < cascades.count; i++) {
        cascades.list[i] = enclose(desc, cascades.axes, front, edges[i + 1]);
        front = cascades.list[i].fades = tern_lerp(edges[i + 1], edges[i], CASCADE_BLEND);
    }
    return cascades;
}

TernMat4 tern_cascade_to_clip(const Cascades *cascades, int index)
{
    const Cascade *cascade = &cascades->list[index];
    const float center[3] = {cascade->center.x, cascade->center.y, cascade->center.z};
    TernMat4 to_clip = {{[15] = 1}};
    for (int row = 0; row < 3; row++) {
        const float scale = (row == 1 ? -2.0f : 2.0f) / cascade->side;
        to_clip.m[row] = cascades->axes[row].x * scale;
        to_clip.m[4 + row] = cascades->axes[row].y * scale;
        to_clip.m[8 + row] = cascades->axes[row].z * scale;
        to_clip.m[12 + row] = -center[row] * scale;
    }
    return to_clip;
}
