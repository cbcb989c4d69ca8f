// Paints the air, the Sun and the stars behind everything.
#include "painter.h"

#define SUN_LOOKS 1.7f // So many times as wide as it is.

enum {
    STARS = 14000
};

// The ray through a point of clip space, at a depth of 1. The matrix's rows are the camera's axes, stretched.
static void find_lens(const TernMat4 *to_clip, TernVec4 lens[3])
{
    const float *m = to_clip->m;
    const TernVec3 right = {m[0], m[4], m[8]}, up = {m[1], m[5], m[9]};
    lens[0] = tern_vec4(m[3], m[7], m[11], 0);
    lens[1] = space_padded(tern_vec3_scale(right, 1 / tern_vec3_dot(right, right)), 0);
    lens[2] = space_padded(tern_vec3_scale(up, 1 / tern_vec3_dot(up, up)), 0);
}

static TernVec4 fixed_axis(TernDQuat axes, TernDVec3 axis, float w)
{
    return space_padded(tern_vec3_from_dvec3(tern_dquat_rotate(axes, axis)), w);
}

static void find_heavens(const TernScenePassView *pass, TernVec4 heavens[4])
{
    const SpaceUniverse *universe = tern_resource(pass->world, SpaceUniverse);
    const float alpha = tern_resource(pass->world, TernFrame)->alpha;
    const SpaceSight here = space_sight(universe, universe->frame.body, alpha, pass->eye);
    const SpaceSight sun = space_sight(universe, SPACE_SUN, alpha, pass->eye);
    const SpaceDaylight light = space_daylight(&here);
    const float starlight = 1 / (1 + 900 * light.sky.z), sun_seen = tern_smoothstep(0, 0.02f, light.sun.x);
    const TernDQuat axes = space_world_axes(universe);
    const double size = sun.body->shape.radius / tern_dvec3_length(sun.centre);
    // The galaxy's centre, a quarter turn from that, and its pole.
    heavens[0] = fixed_axis(axes, tern_dvec3(-0.0549, -0.8734, -0.4838), starlight);
    heavens[1] = fixed_axis(axes, tern_dvec3(0.4941, -0.4448, 0.7470), sun_seen);
    heavens[2] = fixed_axis(axes, tern_dvec3(-0.8677, -0.1981, 0.4560), 0);
    heavens[3] = space_padded(sun.to_sun, tern_clamp(SUN_LOOKS * (float)size, 1e-3f, 1));
}

void space_paint_sky(const SpacePaints *paints, const TernScenePassView *pass, const SpaceAirBlock *air)
{
    TernVec4 lens[3], heavens[4];
    find_lens(&pass->to_clip, lens);
    find_heavens(pass, heavens);
    const bool high = space_is_over_clouds(air);
    const SpaceBrush sky = high ? SPACE_BRUSH_HIGH_SKY : SPACE_BRUSH_SKY,
                     stars = high ? SPACE_BRUSH_HIGH_STARS : SPACE_BRUSH_STARS;
    TernDrawState state = {.depth = {TERN_DEPTH_TEST_ONLY, pass->in_front},
                           .raster = {.cull = TERN_CULL_NONE, .depth_clamp = true}};
    space_brush_set(paints, sky, "lens", lens, sizeof lens);
    space_brush_set(paints, sky, "heavens", heavens, sizeof heavens);
    tern_gfx_draw(paints->gfx, &(TernDraw){.effect = space_brush_dip(paints, sky, air), .state = &state, .count = 3});
    if (heavens[0].w > 0.01f) {
        state.blend.mode = TERN_BLEND_PREMULTIPLIED;
        space_brush_set(paints, stars, "to_clip", &pass->to_clip, sizeof pass->to_clip);
        space_brush_set(paints, stars, "heavens", heavens, sizeof heavens);
        tern_gfx_draw(paints->gfx, &(TernDraw){.effect = space_brush_dip(paints, stars, air),
                                               .state = &state,
                                               .topology = TERN_TOPOLOGY_POINTS,
                                               .count = paints->fine ? STARS : STARS / 4});
    }
}
