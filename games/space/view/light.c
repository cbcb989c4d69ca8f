// The sun and the ambient light on craft.
#include "optics.h"

TERN_TAG(SpaceSunlight, presentation);

// Against a night so black that nothing could be flown.
static const TernVec3 least = {0.055f, 0.068f, 0.105f};

static float brightest(TernVec3 light)
{
    return tern_max(tern_max(light.x, light.y), tern_max(light.z, 1e-6f));
}

static TernColor8 color_of(TernVec3 light, float intensity)
{
    const TernColor linear = {light.x / intensity, light.y / intensity, light.z / intensity, 1};
    return tern_color_pack(tern_color_to_srgb(linear));
}

TERN_SYSTEM(aim_sun, presentation_only, with(SpaceSunlight), write(TernSun, sun), res(SpaceUniverse, universe),
            res(SpaceFocus, focus), res(TernFrame, frame), res(SpaceBudget, budget))
{
    const SpaceSight sight = space_sight(universe, universe->frame.body, frame->alpha, focus->position);
    const TernVec3 light = space_daylight(&sight).sun;
    sun->direction = tern_vec3_scale(sight.to_sun, -1);
    // It never quite goes out, as the ground far away may still be in daylight, and need its shadows.
    sun->intensity = brightest(light);
    sun->color = color_of(light, sun->intensity);
    // The nearest cascade has a thirty-second of the reach. Steps of an octave keep edges still.
    const bool aloft = space_sight_height(&sight) > 24 * focus->distance;
    const float reach = focus->distance > 0 ? focus->distance * (aloft || !budget->fine ? 1.6f : 24) : 4000;
    sun->shadow_distance = tern_exp2(tern_ceil(tern_log2(tern_clamp(reach, 32, 8000))));
}

TERN_SYSTEM(tint_ambient, presentation_only, entity(id), write(TernCameraAmbient, ambient), res(SpaceView, view),
            res(SpaceUniverse, universe), res(SpaceFocus, focus), res(TernFrame, frame))
{
    if (tern_entity_equal(id, view->camera)) {
        const SpaceSight sight = space_sight(universe, universe->frame.body, frame->alpha, focus->position);
        const SpaceDaylight light = space_daylight(&sight);
        // Where no sky fills the shadows, a little of the sunlight does.
        const TernVec3 fill =
            tern_vec3_add_scaled(least, light.sun, 0.045f * (1 - tern_min(space_sight_air(&sight), 1)));
        const TernVec3 sky = tern_vec3_add(light.sky, fill), ground = tern_vec3_add_scaled(light.ground, fill, 0.6f);
        const float intensity = tern_max(brightest(sky), brightest(ground));
        *ambient = (TernCameraAmbient){color_of(sky, intensity), color_of(ground, intensity), intensity, sight.up};
    }
}

bool space_light_setup(TernApp *app)
{
    tern_spawn(tern_app_world(app), (TernSun), (SpaceSunlight));
    return tern_add_system(app, aim_sun, .stage = TERN_FRAME_UPDATE, .after = {SPACE_CAMERA}) &&
           tern_add_system(app, tint_ambient, .stage = TERN_FRAME_UPDATE, .after = {SPACE_CAMERA});
}
