// Debug shapes, as the lines that they are made of.
#include "app/hooks.h"

#include <tern/scene/debug.h>

enum {
    CIRCLE_LINES = 32
};

void tern_debug_line(TernWorld *world, TernVec3 from, TernVec3 to, TernPen pen)
{
    tern_send(world, (TernDebugLine, .from = from, .to = to, .pen = pen, .tick = tern_running_tick(world)));
}

// Two vectors of that length, at right angles to the direction and to each other.
static void across(TernVec3 direction, float length, TernVec3 *u, TernVec3 *v)
{
    const TernVec3 axis = tern_vec3_normalize(direction);
    const TernVec3 other = tern_abs(axis.y) < 0.9f ? tern_vec3(0, 1, 0) : tern_vec3(0, 0, 1);
    *u = tern_vec3_scale(tern_vec3_normalize(tern_vec3_cross(other, axis)), length);
    *v = tern_vec3_cross(axis, *u);
}

void tern_debug_arrow(TernWorld *world, TernVec3 from, TernVec3 to, TernPen pen)
{
    const TernVec3 shaft = tern_vec3_sub(to, from), neck = tern_vec3_add_scaled(to, shaft, -0.15f);
    TernVec3 sides[2];
    across(shaft, 0.05f * tern_vec3_length(shaft), &sides[0], &sides[1]);
    tern_debug_line(world, from, to, pen);
    for (size_t i = 0; i < 2; i++) {
        tern_debug_line(world, tern_vec3_add(neck, sides[i]), to, pen);
        tern_debug_line(world, tern_vec3_sub(neck, sides[i]), to, pen);
    }
}

void tern_debug_box(TernWorld *world, TernBounds box, const TernAffine *transform, TernPen pen)
{
    if (tern_bounds_is_empty(box)) {
        return;
    }
    TernVec3 corners[8];
    for (unsigned i = 0; i < 8; i++) {
        const TernVec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                 i & 4 ? box.max.z : box.min.z};
        corners[i] = transform ? tern_affine_point(transform, corner) : corner;
        for (unsigned axis = 1; axis <= i; axis *= 2) {
            if (i & axis) {
                tern_debug_line(world, corners[i - axis], corners[i], pen);
            }
        }
    }
}

void tern_debug_circle(TernWorld *world, TernVec3 center, TernVec3 normal, float radius, TernPen pen)
{
    TernVec3 u, v;
    across(normal, radius, &u, &v);
    TernVec3 from = tern_vec3_add(center, u);
    for (int i = 1; i <= CIRCLE_LINES; i++) {
        const TernVec2 at = tern_vec2_from_angle((float)(i % CIRCLE_LINES) * (2 * TERN_PI / CIRCLE_LINES));
        const TernVec3 to = tern_vec3_add_scaled(tern_vec3_add_scaled(center, u, at.x), v, at.y);
        tern_debug_line(world, from, to, pen);
        from = to;
    }
}

static const TernVec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

void tern_debug_sphere(TernWorld *world, TernVec3 center, float radius, TernPen pen)
{
    for (size_t i = 0; i < 3; i++) {
        tern_debug_circle(world, center, AXES[i], radius, pen);
    }
}

void tern_debug_axes(TernWorld *world, const TernAffine *transform, float length, TernPen pen)
{
    static const TernColor8 colors[3] = {{255, 64, 64, 255}, {64, 224, 64, 255}, {64, 112, 255, 255}};
    for (size_t i = 0; i < 3; i++) {
        pen.color = colors[i];
        tern_debug_arrow(world, tern_affine_position(transform),
                         tern_affine_point(transform, tern_vec3_scale(AXES[i], length)), pen);
    }
}
