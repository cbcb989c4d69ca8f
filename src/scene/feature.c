#include "scene.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_add_resource(tern_app_world(app), (TernAmbient));
    tern_add_resource(tern_app_world(app), (TernSky));
    tern_add_resource(tern_app_world(app), (TernFog));
    tern_scene_functions_setup(app);
    return tern_assets_setup(app) && tern_world_transforms_setup(app) && tern_animation_setup(app) &&
           tern_emitters_setup(app) && tern_sound_setup(app);
}

const TernFeature *tern_scene_feature(void)
{
    static const TernFeature feature = {.name = "scene", .setup = setup};
    return &feature;
}

bool tern_visible(const TernWorld *world, TernEntity entity)
{
    for (; !tern_entity_is_null(entity); entity = tern_parent(world, entity)) {
        if (tern_enabled(world, entity, TernHidden)) {
            return false;
        }
    }
    return true;
}

void tern_teleport(TernWorld *world, TernEntity entity)
{
    tern_send(world, (TernTeleport, .entity = entity));
}
