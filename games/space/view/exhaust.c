// Paints puffs from far to near, with the flames among them.
#include "exhaust.h"

#include "../flight/flight.h"

#include <stdlib.h>
#include <string.h>

enum {
    THINNING = 4 // At low quality, one in so many large puffs is drawn.
};

// Flames and blots are both three vectors.
static const TernVertexLayout instance_layout = {sizeof(SpaceBlot),
                                                 {{TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT4, 0, 0},
                                                  {TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT4, 16, 1},
                                                  {TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT4, 32, 2}}};
_Static_assert(sizeof(SpaceFlame) == sizeof(SpaceBlot), "they share a layout and a buffer");

// The array `scene` of exhaust.glsl, which names its parts.
typedef struct Scene {
    TernMat4 to_clip;
    TernVec4 eye, up, to_sun, sun, sky, ground, glow;
} Scene;

typedef struct Moment {
    SpaceSight sight; // From the eye.
    uint32_t body;
    int64_t now;
    double lag;    // The seconds by which the frame is behind `now`.
    double ground; // Its distance from the centre, under the focus.
    bool thinned;
} Moment;

static bool find_blot(const SpacePuff *puff, const Moment *moment, SpaceBlot *blot)
{
    const double age = ((double)moment->now - (double)puff->born) / SPACE_RATE - moment->lag;
    const bool thinned = moment->thinned && puff->life > 6;
    if (!(age >= 0 && age < puff->life) || puff->body != moment->body || (thinned && puff->serial % THINNING)) {
        return false;
    }
    const double coast = puff->drag > 0 ? (1 - tern_dexp(-puff->drag * age)) / puff->drag : age;
    const double fall = puff->drag > 0 ? (age - coast) / puff->drag : age * age / 2;
    const TernDVec3 place = tern_dvec3_add_scaled(tern_dvec3_add_scaled(puff->position, puff->velocity, coast),
                                                  tern_dvec3_from_vec3(puff->pull), fall);
    const float share = (float)age / puff->life, left = 1 - share;
    const float opacity =
        puff->opacity * tern_smoothstep(-1e-3f, puff->fade_in, (float)age) * tern_smoothstep(1, 0.3f, share);
    const float cooled = tern_max(1 - (float)age / tern_min(puff->life / 3, 1.7f), 0);
    *blot = (SpaceBlot){tern_vec3_from_dvec3(tern_dvec3_add(moment->sight.centre,
                                                            tern_dquat_rotate(moment->sight.pose.rotation, place))),
                        tern_lerp(puff->radii.y, puff->radii.x, left * left * left) * (thinned ? 1.15f : 1),
                        puff->albedo,
                        tern_max(thinned ? opacity * (2 - opacity) : opacity, 1e-4f),
                        puff->heat * cooled,
                        (float)(tern_hash_u64(puff->serial) % 4096) / 4096,
                        (float)age,
                        (float)(tern_dvec3_length(place) - moment->ground)};
    return true;
}

// A flame is a sheet that turns about its axis, so it takes these to show it from the end.
static size_t add_halos(SpaceBlot *blots, const SpaceFlame *flame, TernVec3 eye)
{
    if (flame->kind == SPACE_FLAME_GAS) {
        return 0;
    }
    const TernVec3 start = tern_vec3_sub(flame->start, eye);
    const float end_on = tern_pow(tern_abs(tern_vec3_dot(tern_vec3_normalize(start), flame->way)), 6);
    const TernVec3 tint =
        flame->kind == SPACE_FLAME_PLASMA
            ? tern_vec3(0.35f, 0.1f, 0.05f)
            : tern_vec3_lerp(tern_vec3(1, 0.5f, 0.16f), tern_vec3(0.5f, 0.42f, 0.6f), flame->vacuum * flame->vacuum);
    blots[0] = (SpaceBlot){tern_vec3_add_scaled(start, flame->way, 0.8f * flame->radius), 2.4f * flame->radius,
                           tern_vec3_scale(tint, flame->power * (0.8f + 7 * end_on)), .height = 1e6f};
    blots[1] = (SpaceBlot){tern_vec3_add_scaled(start, flame->way, 6 * flame->radius), 8 * flame->radius,
                           tern_vec3_scale(tint, flame->power * (0.2f - 0.15f * flame->vacuum + 0.7f * end_on)),
                           .height = 1e6f};
    return 2;
}

static int farther_first(const void *a, const void *b)
{
    const TernVec3 p = ((const SpaceBlot *)a)->position, q = ((const SpaceBlot *)b)->position;
    return (int)tern_sign(tern_vec3_dot(q, q) - tern_vec3_dot(p, p));
}

static void draw(const SpacePaints *paints, const TernScenePassView *pass, SpaceBrush brush, size_t first, size_t count)
{
    const TernDrawState state = {.blend.mode = TERN_BLEND_PREMULTIPLIED,
                                 .depth = {TERN_DEPTH_TEST_ONLY, pass->in_front},
                                 .raster.cull = TERN_CULL_NONE};
    tern_gfx_draw(paints->gfx,
                  &(TernDraw){.effect = paints->brushes[brush],
                              .state = &state,
                              .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                              .streams = {{paints->instances, &instance_layout, first * sizeof(SpaceBlot), 1}},
                              .count = brush == SPACE_BRUSH_PUFF ? 8 : 4,
                              .instances = (uint32_t)count});
}

static Moment find_moment(const TernScenePassView *pass, const SpaceSight *focus)
{
    const SpaceUniverse *universe = tern_resource(pass->world, SpaceUniverse);
    const SpacePilot *pilot = tern_resource(pass->world, SpacePilot);
    const float alpha = tern_resource(pass->world, TernFrame)->alpha;
    return (Moment){space_sight(universe, universe->frame.body, alpha, pass->eye),
                    universe->frame.body,
                    universe->now,
                    (1.0 - alpha) * (double)(pilot ? pilot->step : 1) / SPACE_RATE,
                    tern_dvec3_length(focus->centre) - space_sight_height(focus),
                    !tern_resource(pass->world, SpaceBudget)->fine};
}

static void dip(const SpacePaints *paints, const TernScenePassView *pass, const SpaceAirBlock *air,
                const SpaceSight *focus, const Moment *moment)
{
    const SpaceDaylight light = space_daylight(focus);
    const TernVec4 glow = tern_resource(pass->world, SpaceFlames)->list.glow;
    const double seconds = (double)(moment->now % ((int64_t)SPACE_RATE * 600)) / SPACE_RATE - moment->lag;
    const Scene scene = {pass->to_clip,
                         space_padded(pass->eye, pass->depth_scale),
                         space_padded(focus->up, (float)seconds),
                         space_padded(focus->to_sun, 0),
                         space_padded(light.sun, 0),
                         space_padded(light.sky, 0),
                         space_padded(light.ground, 0),
                         tern_vec4_sub(glow, space_padded(pass->eye, 0))};
    for (SpaceBrush brush = SPACE_BRUSH_PUFF; brush <= SPACE_BRUSH_FLAME; brush++) {
        space_brush_dip(paints, brush, air);
        space_brush_set(paints, brush, "scene", &scene, sizeof scene);
    }
}

void space_paint_exhaust(const SpacePaints *paints, const TernScenePassView *pass, const SpaceAirBlock *air)
{
    const SpaceUniverse *universe = tern_resource(pass->world, SpaceUniverse);
    const SpaceFlameList *flames = &tern_resource(pass->world, SpaceFlames)->list;
    SpaceSmokeStore *store = tern_resource(pass->world, SpaceSmoke)->store;
    const SpaceSight focus = space_sight(universe, universe->frame.body, tern_resource(pass->world, TernFrame)->alpha,
                                         tern_resource(pass->world, SpaceFocus)->position);
    const Moment moment = find_moment(pass, &focus);
    size_t count = 0, behind = 0;
    for (size_t i = 0; i < SPACE_MAX_PUFFS; i++) {
        count += find_blot(&store->puffs[i], &moment, &store->blots[count]);
    }
    for (size_t i = 0; i < flames->count; i++) {
        count += add_halos(&store->blots[count], &flames->items[i], pass->eye);
    }
    qsort(store->blots, count, sizeof *store->blots, farther_first);
    const float to_flames = flames->count ? tern_vec3_distance(flames->items[0].start, pass->eye) - 4 : 0;
    while (behind < count && tern_vec3_length(store->blots[behind].position) > to_flames) {
        behind++;
    }
    const size_t total = count + flames->count;
    SpaceBlot *mapped =
        total ? tern_buffer_map(paints->gfx, paints->instances, 0, total * sizeof *mapped, TERN_MAP_DISCARD) : NULL;
    if (mapped) {
        memcpy(mapped, store->blots, count * sizeof *mapped);
        memcpy(mapped + count, flames->items, flames->count * sizeof *mapped);
        tern_buffer_unmap(paints->gfx, paints->instances);
        dip(paints, pass, air, &focus, &moment);
        draw(paints, pass, SPACE_BRUSH_PUFF, 0, behind);
        draw(paints, pass, SPACE_BRUSH_FLAME, count, flames->count);
        draw(paints, pass, SPACE_BRUSH_PUFF, behind, count - behind);
    }
}
