// Deletes what has fallen out of the yard or outstayed its time.
#include "yard.h"

TERN_SYSTEM(delete_the_fallen, entity(entity), read(TernTransform, transform), with(TernBody), without(TernCharacter),
            commands(world))
{
    if (transform->position.y < YARD_BOTTOM) {
        tern_despawn(world, entity);
    }
}

TERN_SYSTEM(delete_the_old, entity(entity), write(YardLifetime, lifetime), commands(world))
{
    if (lifetime->ticks-- == 0) {
        tern_despawn(world, entity);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, delete_the_fallen) && tern_add_system(app, delete_the_old);
}

const TernFeature yard_bounds_feature = {.name = "bounds", .setup = setup};
