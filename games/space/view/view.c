#include "stage.h"

extern const TernEmbeddedFile space_view_shaders[];

const char *space_view_shader(const char *name)
{
    const TernEmbeddedFile *file = tern_embedded_find(space_view_shaders, name);
    TERN_ASSERT(file, "there is no view/%s", name);
    return file->data;
}

SpaceSight space_sight(const SpaceUniverse *universe, uint32_t body, float alpha, TernVec3 from)
{
    SpaceSight sight = {.body = space_body(universe, body), .pose = space_drawn_pose(universe, body, alpha)};
    sight.centre = tern_dvec3_sub(sight.pose.position, tern_dvec3_from_vec3(from));
    sight.altitude = tern_dvec3_length(sight.centre) - sight.body->shape.radius;
    sight.up = tern_vec3_from_dvec3(tern_dvec3_scale(tern_dvec3_normalize(sight.centre), -1));
    const TernDVec3 lit = sight.body == space_body(universe, SPACE_SUN) ? tern_dvec3(0, 0, 0) : sight.pose.position;
    sight.to_sun = tern_vec3_from_dvec3(
        tern_dvec3_normalize(tern_dvec3_sub(space_drawn_pose(universe, SPACE_SUN, alpha).position, lit)));
    return sight;
}

float space_sight_air(const SpaceSight *sight)
{
    return (float)(space_air_density(&sight->body->air, sight->altitude) / 1.225);
}

float space_sight_height(const SpaceSight *sight)
{
    const SpaceShape *shape = &sight->body->shape;
    if (!(sight->altitude < 2 * shape->relief)) {
        return (float)sight->altitude;
    }
    const TernDVec3 down = tern_dquat_rotate(tern_dquat_inverse(sight->pose.rotation), sight->centre);
    const double ground = space_ground_height(shape, tern_dvec3_normalize(tern_dvec3_scale(down, -1)));
    return (float)(sight->altitude - (shape->landscape == SPACE_LANDSCAPE_CONTINENTS ? TERN_MAX(ground, 0) : ground));
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    return space_camera_setup(app) && space_budget_setup(app) && space_light_setup(app) && space_painter_setup(app) &&
           space_pad_setup(app) && space_flames_setup(app) && space_smoke_setup(app) && space_canopies_setup(app) &&
           space_stand_ins_setup(app);
}

const TernFeature space_view_feature = {.name = "view", .setup = setup, .needs = {"universe"}, .presentation = true};
