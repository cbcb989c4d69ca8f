// While the action "throw" is down, balls fly the way that the camera looks.
#include "yard.h"

enum {
    RELOAD = 12,
    LIFETIME = 600,
};
#define SPEED 22.0f
#define LOFT 0.3f // Aims this much above the camera's line, which points at the ground.

TERN_RESOURCE(YardThrower, (uint32_t, wait));
TERN_QUERY(Followers, read(TernFollow, follow), read(TernTransform, transform));

TERN_SYSTEM(throw_balls, write_res(YardThrower, thrower), res(TernInput, input), query(Followers, followers),
            commands(world))
{
    const TernAction action = tern_action(input, "throw");
    thrower->wait -= thrower->wait > 0;
    if (!action.pressed && !(action.down && thrower->wait == 0)) {
        return;
    }
    thrower->wait = RELOAD;
    TernVec3 from = YARD_LOOKOUT, forward = tern_vec3_normalize(tern_vec3_sub(YARD_MIDDLE, from));
    tern_each (Followers, camera, followers) {
        forward = tern_transform_forward(camera.transform);
        from = tern_vec3_add_scaled(camera.transform->position, forward, camera.follow->boom);
    }
    const TernVec3 aim = tern_vec3_normalize(tern_vec3_add(forward, tern_vec3(0, LOFT, 0)));
    tern_spawn(world, (TernTransform, .position = tern_vec3_add_scaled(from, aim, 0.7f), .scale = {0.4f, 0.4f, 0.4f}),
               (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0x2b2d42)), (TernCollider, .mass = 8, .bounce = 0.4f),
               (TernBody, .velocity = tern_vec3_scale(aim, SPEED), .continuous = true),
               (YardLifetime, .ticks = LIFETIME));
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (YardThrower));
    return tern_add_system(app, throw_balls);
}

const TernFeature yard_thrower_feature = {.name = "thrower", .setup = setup, .needs = {"input"}};
