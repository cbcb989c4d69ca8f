// Keeps the launch complex at its site, swings its arms and switches its floodlights.
#include "../flight/flight.h"
#include "../game.h"
#include "air.h"
#include "complex.h"
#include "optics.h"

#define SHOWN_WITHIN 40000.0
#define STOWED TERN_DEGREES(-100.0f)

TERN_TAG(SpaceComplex, presentation);
TERN_TAG(SpaceFloodlight, presentation);
TERN_COMPONENT(SpaceWoods, presentation, (uint64_t, seed));
TERN_COMPONENT(SpaceArm, presentation, (float, swing)); // From 0, at the craft, to 1. Below 0 until it is first set.

static void feed(void *user, const TernShaderDraw *draw)
{
    (void)user;
    space_air_feed(draw, SPACE_EARTH, NULL);
}

static SpacePose site_pose(const SpaceBody *earth, SpacePose surface)
{
    const TernDVec3 site = {earth->shape.radius + SPACE_SITE_HEIGHT, 0, 0};
    return (SpacePose){tern_dvec3_add(surface.position, tern_dquat_rotate(surface.rotation, site)),
                       tern_dquat_mul(surface.rotation, space_upright(site))};
}

static void add_model(TernWorld *world, TernEntity root, SpaceKit *kit, const char *name, TernSwitch casts)
{
    tern_spawn(world, (TernModel, .asset = space_kit_finish(kit, world, name)),
               (TernRenderState, .cast_shadows = casts), (TernParent, .entity = root));
}

static void build(TernWorld *world, TernEntity root)
{
    SpaceKit kit = {0};
    space_build_paving(&kit);
    add_model(world, root, &kit, "space/paving", TERN_OFF);
    space_build_pad(&kit);
    add_model(world, root, &kit, "space/pad", TERN_ON);
    space_build_yard(&kit);
    add_model(world, root, &kit, "space/yard", TERN_ON);
    tern_spawn(world, (TernModel), (SpaceWoods), (TernParent, .entity = root));
    space_build_arm(&kit);
    const TernAsset arm = space_kit_finish(&kit, world, "space/arm");
    for (int i = 1; i <= 5; i++) {
        tern_spawn(world, (TernModel, .asset = arm), (SpaceArm, .swing = -1), (TernParent, .entity = root),
                   (TernTransform, .position = {0, SPACE_PAD_HEIGHT + 6 * (float)i + 0.2f, SPACE_TOWER_FACE},
                    .scale = {1, 1, 6}));
    }
    for (size_t i = 0; i < 2; i++) {
        const TernVec3 foot = space_mast_foot(i);
        tern_spawn(world, (SpaceFloodlight), (TernParent, .entity = root),
                   (TernTransform, .position = {foot.x * 0.97f, SPACE_MAST_HEIGHT, foot.z * 0.97f}),
                   (TernSpotLight, .direction = {-foot.x, -4, -foot.z}, .color = TERN_RGB(0xfff1d8), .intensity = 0,
                    .range = 90, .inner_angle = TERN_DEGREES(22.0f), .outer_angle = TERN_DEGREES(52.0f)));
    }
}

TERN_SYSTEM(place_complex, presentation_only, with(SpaceComplex), entity(id), write(TernTransform, transform),
            commands(world), lookup(TernHidden), res(SpaceUniverse, universe), res(SpaceView, view),
            res(TernFrame, frame))
{
    const SpacePose site =
        site_pose(space_body(universe, SPACE_EARTH), space_drawn_pose(universe, SPACE_EARTH, frame->alpha));
    const bool near = tern_dvec3_distance(site.position, tern_dvec3_from_vec3(view->eye)) < SHOWN_WITHIN;
    if (near) {
        transform->position = tern_vec3_from_dvec3(site.position);
        transform->rotation = tern_quat_from_dquat(site.rotation);
    }
    if (near && tern_has(world, id, TernHidden)) {
        tern_remove(world, id, TernHidden);
    } else if (!near && !tern_has(world, id, TernHidden)) {
        tern_set(world, id, (TernHidden));
    }
}

// Trees stand on the terrain, and a save may bring another.
TERN_SYSTEM(plant_woods, presentation_only, write(SpaceWoods, woods), write(TernModel, model), world(world),
            res(SpaceUniverse, universe))
{
    const SpaceShape *shape = &space_body(universe, SPACE_EARTH)->shape;
    if (woods->seed != shape->seed) {
        SpaceKit kit = {0};
        space_build_woods(&kit, shape);
        woods->seed = shape->seed;
        model->asset = space_kit_finish(&kit, world, "space/woods");
    }
}

TERN_SYSTEM(switch_floodlights, presentation_only, with(SpaceFloodlight), write(TernSpotLight, lamp),
            res(SpaceUniverse, universe))
{
    const SpaceBody *earth = space_body(universe, SPACE_EARTH);
    const TernVec3 site = tern_vec3_from_dvec3(site_pose(earth, earth->pose).position);
    const SpaceSight sight = space_sight(universe, SPACE_EARTH, 1, site);
    lamp->intensity = 650 * tern_smoothstep(0.12f, 0.02f, tern_vec3_dot(sight.up, sight.to_sun));
}

TERN_QUERY(SpaceFittedParts, read(SpacePart, part), read(SpaceFitting, fitting));

// How far from its axis the craft on the pad reaches at a height over the ground. 0 if there is nothing there.
static float girth_at(const TernWorld *world, TernQuery *parts, float height)
{
    float girth = 0;
    tern_each (SpaceFittedParts, row, parts) {
        const SpaceFlight *flight = tern_get(world, row.fitting->craft, SpaceFlight);
        const SpaceCraft *craft = tern_get(world, row.fitting->craft, SpaceCraft);
        const TernVec3 place = row.fitting->position;
        if (flight && craft && flight->clamped && flight->body == SPACE_EARTH &&
            tern_abs(place.y - craft->lower.y + SPACE_PAD_HEIGHT - height) < row.part->height / 2 + 0.4f) {
            girth = tern_max(girth, tern_vec2_length(tern_vec2(place.x, place.z)) + row.part->radius);
        }
    }
    return girth;
}

TERN_SYSTEM(swing_arms, presentation_only, write(SpaceArm, arm), write(TernTransform, transform), world(world),
            query(SpaceFittedParts, parts), lookup(SpaceFlight), lookup(SpaceCraft), res(TernFrame, frame))
{
    const float girth = girth_at(world, parts, transform->position.y + 0.4f), room = -SPACE_TOWER_FACE - girth;
    const float wanted = girth > 0 && room > 2 ? 0 : 1;
    arm->swing = arm->swing < 0 ? wanted : tern_move_toward(arm->swing, wanted, frame->paused ? 0 : frame->dt * 0.8f);
    transform->scale.z = wanted == 0 ? room : transform->scale.z;
    transform->rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), STOWED * tern_smoothstep(0, 1, arm->swing));
}

bool space_pad_setup(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    char *source = tern_text_format("%s%s", space_air_glsl(), space_view_shader("pad.glsl"));
    const TernAsset shader =
        tern_shader_register(world, &(TernShaderDesc){"space/pad.glsl", source, feed, .user = NULL});
    tern_free(source);
    const TernEntity root = tern_spawn(world, (TernTransform), (SpaceComplex), (TernRenderState, .shader = shader));
    build(world, root);
    return tern_add_system(app, place_complex, .stage = TERN_FRAME_UPDATE, .after = {SPACE_CAMERA}) &&
           tern_add_system(app, plant_woods, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, switch_floodlights, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, swing_arms, .stage = TERN_FRAME_UPDATE);
}
